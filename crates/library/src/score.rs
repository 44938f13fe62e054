//! What the answers of both games have in common.

/// The cost and the bound of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// What the solution costs by the rules.
    pub cost: u64,
    /// No solution costs less.
    pub lower_bound: u64,
    /// Whether the search was cancelled before it had a proof.
    pub interrupted: bool,
}

impl Score {
    /// Whether the cost meets the bound.
    pub fn optimal(self) -> bool {
        self.cost == self.lower_bound
    }
}

/// The sum of many scores.
#[derive(Default)]
pub struct Totals {
    /// How many there are.
    pub answers: usize,
    /// How many of them are optimal.
    pub proven: usize,
    /// The sum of their costs.
    pub cost: u128,
    /// The sum of their bounds.
    pub lower_bound: u128,
}

impl Totals {
    /// Counts one more.
    pub fn add(&mut self, score: Score) {
        self.answers += 1;
        self.proven += usize::from(score.optimal());
        self.cost += u128::from(score.cost);
        self.lower_bound += u128::from(score.lower_bound);
    }
}
