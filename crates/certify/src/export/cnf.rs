//! A formula in DIMACS CNF, with the usual encodings of "at most one" and of a bound on a sum.

use std::fmt::{Display, Write};

/// A variable's number, or its negative for the negation.
pub type Literal = i64;

/// Up to this many literals, a clause for each pair is smaller than a ladder.
const FEW: usize = 6;

#[derive(Default)]
pub struct Cnf {
    comments: String,
    clauses: String,
    count: usize,
    variables: Literal,
}

impl Cnf {
    pub fn comment(&mut self, text: impl Display) {
        writeln!(self.comments, "c {text}").expect("a string takes any text");
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn variables(&mut self, count: usize) -> Vec<Literal> {
        (0..count).map(|_| self.variable()).collect()
    }

    /// A variable with a comment on what it means.
    pub fn named(&mut self, meaning: impl Display) -> Literal {
        let variable = self.variable();
        self.comment(format_args!("{variable}: {meaning}"));
        variable
    }

    /// Some literal holds. Not every solver reads an empty clause, so that becomes two.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let before = self.clauses.len();
        for literal in literals {
            write!(self.clauses, "{literal} ").expect("a string takes any text");
        }
        if self.clauses.len() == before {
            let variable = self.variable();
            self.clause([variable]);
            return self.clause([-variable]);
        }
        self.clauses += "0\n";
        self.count += 1;
    }

    pub fn exactly_one(&mut self, literals: &[Literal]) {
        self.clause(literals.iter().copied());
        if literals.len() <= FEW {
            for (place, a) in literals.iter().enumerate() {
                literals[..place].iter().for_each(|b| self.clause([-a, -b]));
            }
            return;
        }
        // Sinz's ladder, in which a rung says that some literal so far holds.
        let mut rung = literals[0];
        for &literal in &literals[1..] {
            let next = self.variable();
            [[-rung, -literal], [-rung, next], [-literal, next]]
                .into_iter()
                .for_each(|c| self.clause(c));
            rung = next;
        }
    }

    /// The terms add up to at most `limit`. A term is the weights of some literals, and counts at
    /// least the weight of any that holds.
    ///
    /// This is the polynomial watchdog of Bailleux, Boufkhad and Roussel: each binary digit is
    /// counted in unary, and every second of its count carries into the next.
    pub fn sum_at_most(&mut self, terms: &[Vec<(u64, Literal)>], limit: u64) {
        let weights = || terms.iter().flatten().map(|&(weight, _)| weight);
        let top = weights().filter(|&weight| weight <= limit).max().unwrap_or(1).max(1).ilog2();
        terms
            .iter()
            .flatten()
            .filter(|term| term.0 > limit)
            .for_each(|term| self.clause([-term.1]));
        // The tare makes the first sum past the limit a whole number of top digits.
        let (tare, truth) = (!limit & ((1 << top) - 1), self.variable());
        self.clause([truth]);
        let mut count = Vec::new();
        for digit in 0..=top {
            let mut ones: Vec<_> = (tare >> digit & 1 == 1).then_some(truth).into_iter().collect();
            for term in terms {
                let has_digit =
                    term.iter().filter(|term| term.0 <= limit && term.0 >> digit & 1 == 1);
                if has_digit.clone().next().is_some() {
                    let one = self.variable();
                    has_digit.for_each(|term| self.clause([-term.1, one]));
                    ones.push(one);
                }
            }
            let most = usize::try_from((limit + tare) >> digit).unwrap_or(usize::MAX);
            let carries: Vec<_> = count.iter().copied().skip(1).step_by(2).collect();
            let own = self.count(&ones, most);
            count = self.add(&own, &carries, most);
            count.get(most).into_iter().for_each(|over| self.clause([-over]));
        }
    }

    /// A count in unary: its literal `k` holds if more than `k` of these do, up to `k = most`.
    fn count(&mut self, literals: &[Literal], most: usize) -> Vec<Literal> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (a, b) = literals.split_at(literals.len() / 2);
        let (a, b) = (self.count(a, most), self.count(b, most));
        self.add(&a, &b, most)
    }

    fn add(&mut self, a: &[Literal], b: &[Literal], most: usize) -> Vec<Literal> {
        let sum = self.variables((a.len() + b.len()).min(most.saturating_add(1)));
        let fewer = |count: &[Literal], than: usize| than.checked_sub(1).map(|place| -count[place]);
        for i in 0..=a.len().min(sum.len()) {
            for j in (0..=b.len().min(sum.len() - i)).filter(|j| i + j > 0) {
                self.clause(fewer(a, i).into_iter().chain(fewer(b, j)).chain([sum[i + j - 1]]));
            }
        }
        sum
    }

    pub fn finish(mut self) -> String {
        self.comment("All other variables are auxiliary.");
        self.comments + &format!("p cnf {} {}\n", self.variables, self.count) + &self.clauses
    }
}
