//! The searches for edge-matching puzzles, under the rules `equal` and `opposite`.

mod estimate;
mod order;
mod packed;
mod palette;
pub(crate) mod plan;
mod position;
pub(crate) mod puzzle;
mod stock;
pub(crate) mod symmetry;
pub(crate) mod tree;
pub(crate) mod walker;

use std::ops::ControlFlow;

use tilewright_core::{Budget, Options};

use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::Part;
use plan::Plan;
use puzzle::Puzzle;
use symmetry::Symmetry;
use tree::{Outcome, Tree};

/// Finds the layout with the fewest mismatches.
pub fn solve(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
    let puzzle = Puzzle::new(poses);
    incumbent.raise(puzzle.pinned_cost + stock::Stock::new(&puzzle).bound());
    if let Some(reason) = stock::reason(&puzzle) {
        incumbent.explain(reason);
    }
    let Some(symmetry) = Symmetry::new(poses, budget) else { return };
    while !incumbent.proven() && !budget.expired() && !options.fast {
        let plan = Plan::best(&puzzle, &symmetry, incumbent.bound(), budget);
        let (outcome, _) =
            Tree::new(&plan, Part::WHOLE, budget).search(u64::MAX, budget, |(): &mut (), leaf| {
                incumbent.offer(&puzzle.layout(&plan.order.cells, &leaf.path()));
                ControlFlow::Break(())
            });
        if outcome == Outcome::Exhausted {
            incumbent.raise(plan.allowance + 1);
        }
    }
}
