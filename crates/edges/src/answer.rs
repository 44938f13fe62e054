//! What a search returns.

use crate::Pose;

/// The best layout found, and how far from the best possible it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What lies on each cell.
    pub layout: Vec<Option<Pose>>,
    /// The layout's cost by the rules.
    pub cost: u64,
    /// No layout costs less than this.
    pub lower_bound: u64,
    /// Whether the search was cancelled before it had a proof.
    pub interrupted: bool,
    /// Why a matching puzzle has no perfect layout, where a count of its symbols shows it.
    pub reason: Option<String>,
    /// About how many bytes the problem and its layouts took, if that alone was past the memory
    /// limit. A problem that cannot fit is answered all the same.
    pub memory_needed: Option<u64>,
}

impl Answer {
    /// An answer as a file states it.
    pub fn new(layout: Vec<Option<Pose>>, cost: u64, lower_bound: u64) -> Self {
        Self { layout, cost, lower_bound, interrupted: false, reason: None, memory_needed: None }
    }

    /// Whether the layout is proven to be a cheapest one.
    pub fn optimal(&self) -> bool {
        self.cost == self.lower_bound
    }
}
