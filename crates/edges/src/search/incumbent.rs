//! The best layout and the best bound so far, shared by every search and thread.
//!
//! A layout is scored here by the rules, so no search can report a cost that it didn't reach.
//! Flood-It's incumbent differs, since it starts with no solution and a cost there is a length. Here
//! there is always a layout, and costs come in steps of a grain.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::poses::Poses;
use crate::{Answer, Pose, verify};

/// Sees each better answer.
pub type Watch<'a> = &'a (dyn Fn(&Answer) + Sync);

/// What the searches of one problem have found.
pub struct Incumbent<'a> {
    poses: &'a Poses<'a>,
    watch: Watch<'a>,
    best: Mutex<Best>,
    /// Copies of the answer's two numbers, which inner loops read without the lock.
    cost: AtomicU64,
    bound: AtomicU64,
    grain: u64,
    /// A layout that costs this much is of no use, whatever the best one here costs.
    cutoff: u64,
    nodes: AtomicU64,
}

struct Best {
    layout: Vec<Pose>,
    answer: Answer,
}

impl<'a> Incumbent<'a> {
    /// Starts from the tiles as listed, and a bound of 0.
    #[cfg(test)]
    pub fn new(poses: &'a Poses<'a>, watch: Watch<'a>) -> Self {
        Self::starting(poses, poses.as_listed(), watch)
    }

    /// Starts from a layout with a pose on every cell, and a bound of 0.
    pub fn starting(poses: &'a Poses<'a>, layout: Vec<Pose>, watch: Watch<'a>) -> Self {
        let (placed, cost) = score(poses, &layout);
        let best = Mutex::new(Best { layout, answer: Answer::new(placed, cost, 0) });
        let (cost, bound) = (AtomicU64::new(cost), AtomicU64::new(0));
        Self {
            poses,
            watch,
            best,
            cost,
            bound,
            grain: poses.grain(),
            cutoff: u64::MAX,
            nodes: 0.into(),
        }
    }

    /// The same, for a part of a search that has already found a layout of some cost elsewhere.
    pub fn below(self, cutoff: u64) -> Self {
        Self { cutoff, ..self }
    }

    /// Keeps a layout, with a pose on every cell, if it is the cheapest yet. Returns its cost.
    /// This takes time in proportion to the board.
    pub fn offer(&self, layout: &[Pose]) -> u64 {
        let (placed, cost) = score(self.poses, layout);
        let mut best = self.lock();
        if cost < best.answer.cost {
            best.layout.copy_from_slice(layout);
            (best.answer.layout, best.answer.cost) = (placed, cost);
            self.publish(&best.answer);
        }
        cost
    }

    /// Records a proof that no layout costs less than `bound`, which is rounded up to the grain.
    pub fn raise(&self, bound: u64) {
        let mut best = self.lock();
        let bound = bound + best.answer.cost.saturating_sub(bound) % self.grain;
        if bound > best.answer.lower_bound {
            best.answer.lower_bound = bound;
            self.publish(&best.answer);
        }
    }

    /// Adds to the work done, which is a search's signature.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// Records why no layout is perfect.
    pub fn explain(&self, reason: String) {
        self.lock().answer.reason = Some(reason);
    }

    #[inline]
    pub fn cost(&self) -> u64 {
        self.cost.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn bound(&self) -> u64 {
        self.bound.load(Ordering::Relaxed)
    }

    /// The most that a better layout can cost.
    pub fn to_beat(&self) -> i64 {
        self.on_grain(self.cost().min(self.cutoff) as i64 - 1)
    }

    /// The step between the costs of layouts.
    pub fn grain(&self) -> u64 {
        self.grain
    }

    /// The highest cost up to `cost` that a layout could have.
    pub fn on_grain(&self, cost: i64) -> i64 {
        cost - (cost - self.cost() as i64).rem_euclid(self.grain as i64)
    }

    /// Whether the bound has met the cost, so that every search can stop.
    #[inline]
    pub fn proven(&self) -> bool {
        self.bound() >= self.cost().min(self.cutoff)
    }

    /// The problem by whose rules a layout is scored.
    pub fn poses(&self) -> &'a Poses<'a> {
        self.poses
    }

    /// The best layout, blanks included.
    pub fn layout(&self) -> Vec<Pose> {
        self.lock().layout.clone()
    }

    pub fn into_answer(self) -> Answer {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner).answer
    }

    fn lock(&self) -> MutexGuard<'_, Best> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, answer: &Answer) {
        assert!(answer.lower_bound <= answer.cost, "a search claimed a bound that a layout beats");
        self.cost.store(answer.cost, Ordering::Relaxed);
        self.bound.store(answer.lower_bound, Ordering::Relaxed);
        (self.watch)(answer);
    }
}

fn score(poses: &Poses, layout: &[Pose]) -> (Vec<Option<Pose>>, u64) {
    let placed = poses.without_blanks(layout);
    let cost = verify(poses.problem(), &placed).expect("a search's layout follows the rules");
    (placed, cost)
}
