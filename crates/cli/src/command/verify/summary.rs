//! What all the verdicts come to.

use tilewright_library::verify::{Finding, Referee, Verdict};

use crate::command::terminal::{BAD, BOLD, Paint};
use tilewright_library::words::{counted, thousands};

#[derive(Default)]
pub struct Summary {
    right: usize,
    cut: usize,
    wrong: usize,
    missing: usize,
    cost: u128,
    /// Answers that have no cost at all, so that no total can be checked.
    unscored: usize,
    /// Of the right answers that were compared: how many, their excess, and how many are optimal.
    compared: usize,
    excess: u128,
    optimal: usize,
    unproven: usize,
    /// Right answers whose claim of a bound was taken on trust.
    unchecked: usize,
    /// How many answers have no problem, and the line of the first.
    strays: Option<(usize, usize)>,
    pub stated_total: Option<u64>,
}

impl Summary {
    pub fn add(&mut self, verdict: &Verdict) {
        *match verdict.verdict {
            Finding::Right => &mut self.right,
            Finding::Cut => &mut self.cut,
            Finding::Wrong => &mut self.wrong,
            Finding::Missing => &mut self.missing,
        } += 1;
        self.cost += u128::from(verdict.cost.unwrap_or(0));
        self.unscored += usize::from(verdict.cost.is_none());
        self.unchecked += usize::from(verdict.bound_checked == Some(false));
        if let Some(excess) = verdict.excess {
            self.compared += 1;
            self.excess += u128::from(excess);
            self.optimal += usize::from(verdict.cost == verdict.lower_bound);
            self.unproven += usize::from(verdict.best != verdict.lower_bound);
        }
    }

    pub fn add_stray(&mut self, line: usize) {
        self.strays.get_or_insert((0, line)).0 += 1;
    }

    pub fn all_stand(&self) -> bool {
        self.wrong + self.missing == 0 && self.faults().is_empty()
    }

    /// What is wrong with the file as a whole.
    pub fn faults(&self) -> Vec<String> {
        let strays = self.strays.map(|(count, line)| {
            format!(
                "{} with no problem, or out of order, from line {line}",
                counted(count, "answer")
            )
        });
        let is_whole = self.unscored == 0 && self.strays.is_none();
        let total = match self.stated_total {
            Some(stated) if is_whole && u128::from(stated) != self.cost => Some(format!(
                "the total is given as {stated}, but the lines add up to {}",
                self.cost
            )),
            None if self.cut > 0 => Some(
                "lines may be cut only in a results.txt, which ends with `Total Moves = x`".into(),
            ),
            _ => None,
        };
        strays.into_iter().chain(total).collect()
    }

    /// What "right" does not say.
    pub fn caveat(&self) -> Option<String> {
        let answers = counted(self.unchecked, "answer");
        (self.unchecked > 0).then(|| {
            format!("Checked the cost and not the bound of {answers}: --compare searches, and `tilewright check` confirms a certificate")
        })
    }

    /// The lines that end the text.
    pub fn text<G: Referee>(&self, paint: Paint) -> Vec<String> {
        let mut lines = Vec::from_iter(self.caveat());
        if self.right + self.cut + self.wrong + self.missing > 1 {
            let others = [(self.cut, "cut"), (self.wrong, "wrong"), (self.missing, "missing")];
            let counts = [(self.right, "right")]
                .into_iter()
                .chain(others.into_iter().filter(|other| other.0 > 0));
            let counts: Vec<_> =
                counts.map(|(count, what)| format!("{} {what}", thousands(count))).collect();
            let total = paint.styled(BOLD, format!("Total: {}", G::spell_cost(self.cost)));
            lines.push(format!("{total}; {}", counts.join(", ")));
        }
        if self.compared > 1 {
            let [optimal, compared] = [self.optimal, self.compared].map(thousands);
            let mark = if self.unproven == 0 { "the optimum" } else { "the best known" };
            let excess = thousands(self.excess);
            lines.push(format!("{optimal} of the {compared} right answers are optimal; together they are {excess} over {mark}"));
        }
        let wrong = paint.styled(BAD, "Wrong:");
        lines.extend(self.faults().iter().map(|fault| format!("{wrong} {fault}")));
        lines
    }
}
