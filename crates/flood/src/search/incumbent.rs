//! The best solution and the best bound so far, shared by all parts of a search.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Move;

/// Hears of each better solution or bound.
pub type Report<'a> = &'a (dyn Fn(&[Move], usize) + Sync);

/// The two ends of the gap that a search closes.
pub struct Incumbent<'a> {
    moves: Mutex<Vec<Move>>,
    cost: AtomicUsize,
    bound: AtomicUsize,
    nodes: AtomicU64,
    report: Report<'a>,
}

impl<'a> Incumbent<'a> {
    pub fn new(report: Report<'a>) -> Self {
        let (cost, bound) = (usize::MAX.into(), 0.into());
        Self { moves: Mutex::default(), cost, bound, nodes: 0.into(), report }
    }

    /// Keeps these moves, which win the game, if they are the fewest yet.
    pub fn offer(&self, moves: Vec<Move>) {
        let mut best = self.lock();
        if moves.len() < self.cost() {
            self.cost.store(moves.len(), Relaxed);
            *best = moves;
            (self.report)(&best, self.bound());
        }
    }

    /// Records a proof that every solution has at least `bound` moves.
    pub fn raise(&self, bound: usize) {
        let best = self.lock();
        if self.bound.fetch_max(bound, Relaxed) < bound && self.cost() != usize::MAX {
            (self.report)(&best, bound);
        }
    }

    /// Counts states that a search has made. Their total is its signature, which tests pin.
    pub fn count(&self, states: usize) {
        self.nodes.fetch_add(states as u64, Relaxed);
    }

    #[cfg(test)]
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn moves(&self) -> Vec<Move> {
        self.lock().clone()
    }

    /// The best solution and the bound, without a copy.
    pub fn into_result(self) -> (Vec<Move>, usize) {
        (self.moves.into_inner().unwrap_or_else(PoisonError::into_inner), self.bound.into_inner())
    }

    /// The length of the best solution, or `usize::MAX` before the first.
    pub fn cost(&self) -> usize {
        self.cost.load(Relaxed)
    }

    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    pub fn proven(&self) -> bool {
        self.bound() >= self.cost()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Move>> {
        self.moves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
