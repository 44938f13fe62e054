//! Turns the leaves of a search into counts.
//!
//! The search meets each picture once, whichever of several identical tiles makes it up. Their
//! swaps are multiplied in afterwards, and so are the board's turns where an anchor held it still.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::total::{self, Total};
use crate::search::matching::backtracker::Backtracker;
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Face;
use crate::search::symmetry::Symmetry;
use crate::{Pose, verify};

/// Sees one layout of each distinct set, on any of the search's threads, and may stop the count.
pub type Lister<'a> = &'a (dyn Fn(&[Option<Pose>]) -> ControlFlow<()> + Sync);

/// What one thread has found.
#[derive(Default)]
pub struct Tally {
    leaves: u64,
    pub distinct: u64,
    /// The leaves, each as often as identical tiles can make it. Kept only where that varies.
    with_swaps: BigUint,
}

/// Turns leaves into counts.
pub struct Counter<'a> {
    plan: &'a Plan<'a>,
    symmetry: &'a Symmetry<'a>,
    list: Option<Lister<'a>>,
    /// Whether the search meets each picture in all its turns.
    meets_turns: bool,
    /// Whether layouts differ in how many of some identical tiles they use.
    swaps_vary: bool,
}

impl<'a> Counter<'a> {
    pub fn new(plan: &'a Plan, symmetry: &'a Symmetry, list: Option<Lister<'a>>) -> Self {
        let meets_turns = plan.anchor.is_none() && symmetry.turns() > 1;
        let repeats = plan.puzzle.copies().any(|copies| copies > 1);
        let swaps_vary = repeats && plan.puzzle.poses.spare() > 0;
        Self { plan, symmetry, list, meets_turns, swaps_vary }
    }

    pub fn visit(&self, tally: &mut Tally, leaf: &dyn Backtracker) -> ControlFlow<()> {
        let puzzle = self.plan.puzzle;
        tally.leaves += 1;
        if self.swaps_vary {
            tally.with_swaps += self.swaps(&leaf.path());
        }
        let needs_layout = self.meets_turns || self.list.is_some();
        let layout = needs_layout.then(|| puzzle.layout(&self.plan.order.cells, &leaf.path()));
        if self.meets_turns && layout.as_ref().is_some_and(|layout| !self.symmetry.is_least(layout))
        {
            return ControlFlow::Continue(());
        }
        tally.distinct += 1;
        self.list.zip(layout).map_or(ControlFlow::Continue(()), |(list, layout)| {
            let layout = puzzle.poses.without_blanks(&layout);
            assert_eq!(
                verify(puzzle.poses.problem(), &layout),
                Ok(0),
                "a listed layout is perfect"
            );
            list(&layout)
        })
    }

    /// In how many ways tiles can be chosen for these faces.
    fn swaps(&self, faces: &[Face]) -> BigUint {
        let mut left: Vec<u32> = self.plan.puzzle.copies().collect();
        let choices = faces.iter().map(|face| {
            left[face.kind as usize] -= 1;
            left[face.kind as usize] + 1
        });
        total::product(&choices.collect::<Vec<_>>())
    }

    pub fn total(&self, tally: &Tally) -> Total {
        if self.swaps_vary || tally.leaves == 0 {
            return Total(tally.with_swaps.clone());
        }
        let swaps: Vec<u32> = self.plan.puzzle.copies().flat_map(|copies| 2..=copies).collect();
        let turns = if self.plan.anchor.is_some() { self.symmetry.turns() } else { 1 };
        Total(total::product(&swaps) * tally.leaves * turns)
    }
}
