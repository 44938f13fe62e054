//! The searches for edge-matching puzzles, under the rules `equal` and `opposite`.
//!
//! The bound starts from a count of the colours. An exhaustive search then looks for a layout with
//! exactly that many mismatches: one that it finds is optimal, and if there is none the bound rises
//! by one. A beam search lowers the cost from above. The two take turns, as `schedule` decides.

mod beam;
mod estimate;
mod order;
mod packed;
mod palette;
pub(crate) mod plan;
mod position;
pub(crate) mod puzzle;
mod schedule;
mod stock;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
pub(crate) mod walker;

use std::ops::ControlFlow;
use std::time::Duration;

use tilewright_core::{Budget, Options};

use super::incumbent::Incumbent;
use super::layouts;
use super::poses::Poses;
use crate::Part;
use beam::Beam;
use order::Sweep;
use plan::Plan;
use puzzle::Puzzle;
use schedule::{Prospect, Schedule, Turn};
use stock::Stock;
use symmetry::Symmetry;
use tree::{Outcome, SIP, Tree};
use walker::{Advance, Walk, Walker};

/// Setting up a search cannot be interrupted. It needs this much time and memory for each edge of
/// each tile, with room for a slow machine.
const SETUP_TIME: Duration = Duration::from_nanos(1000);
const SETUP_BYTES: usize = 200;
/// The fuel of the first dive, which settles most puzzles that people solve by hand: about 3 ms,
/// and enough to fill a large board that leaves little choice.
const DIVE_FUEL: u64 = 200_000;
const DIVE_FUEL_A_CELL: u64 = 50;
/// About how much fuel the plain and the packed walk burn in a second.
const FUEL_A_SECOND: f64 = 40e6;
const PACKED_FUEL_A_SECOND: f64 = 160e6;

/// Finds the layout with the fewest mismatches.
pub fn solve(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
    layouts::first(poses, incumbent);
    let edges = poses.tiles() * poses.board().sides();
    let hurried = budget.remaining().is_some_and(|left| left < SETUP_TIME * edges as u32);
    if incumbent.proven() || hurried || budget.memory() < SETUP_BYTES * edges {
        return general_beam(poses, incumbent, budget, options);
    }
    let puzzle = Puzzle::new(poses);
    if let Some(reason) = stock::reason(&puzzle) {
        incumbent.explain(reason);
    }
    incumbent.raise(puzzle.pinned_cost + Stock::new(&puzzle).bound());
    let Some(symmetry) = Symmetry::new(poses, budget) else { return };
    let search = Search { puzzle: &puzzle, symmetry, incumbent };
    search.dive(budget);
    if search.is_over(budget) {
        return;
    }
    let beam = Beam::new(&puzzle, budget);
    let mut schedule = Schedule::new(poses, beam.as_ref(), incumbent, budget, options);
    schedule.open();
    if options.fast {
        schedule.race();
    } else if search.prove(budget, |prospect| schedule.next_turn(prospect))
        == Some(Turn::GeneralBeam)
    {
        general_beam(poses, incumbent, budget, options);
    }
}

fn general_beam(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
    let search = if options.fast { layouts::fast } else { layouts::improve };
    search(poses, incumbent, budget, options.seed);
}

/// The exhaustive searches of one puzzle.
struct Search<'a> {
    puzzle: &'a Puzzle<'a>,
    symmetry: Symmetry<'a>,
    incumbent: &'a Incumbent<'a>,
}

impl Search<'_> {
    fn is_over(&self, budget: &Budget) -> bool {
        self.incumbent.proven() || budget.expired()
    }

    /// A short search on one thread, with no planning.
    fn dive(&self, budget: &Budget) {
        let cells = self.puzzle.cells.len() as u64;
        let mut sips = (DIVE_FUEL + DIVE_FUEL_A_CELL * cells) / SIP;
        while sips > 0 && !self.is_over(budget) {
            let plan = Plan::new(self.puzzle, &self.symmetry, self.incumbent.bound(), Sweep::Patch);
            let (mut walker, mut end) =
                (Walker::new(&plan, plan.order.steps()), Advance::OutOfFuel);
            walker.enter(&[]);
            while end == Advance::OutOfFuel && sips > 0 && !budget.expired() {
                (end, sips) = (walker.advance(&mut { SIP }), sips - 1);
            }
            match end {
                Advance::Leaf => self.offer(&plan, &walker),
                Advance::Done => self.incumbent.raise(plan.allowance + 1),
                Advance::OutOfFuel => {}
            }
        }
    }

    /// Searches until the bound meets the cost, in the stretches that `next_turn` grants. Returns
    /// the turn that ended the search early, if one did.
    fn prove(&self, budget: &Budget, mut next_turn: impl FnMut(Prospect) -> Turn) -> Option<Turn> {
        while !self.is_over(budget) {
            let plan = Plan::best(self.puzzle, &self.symmetry, self.incumbent.bound(), budget);
            let mut tree = Tree::new(&plan, Part::WHOLE, budget);
            let speed = if tree.is_packed() { PACKED_FUEL_A_SECOND } else { FUEL_A_SECOND };
            let prospect = Prospect::of(plan.size, speed, budget);
            while self.incumbent.bound() == plan.allowance && !self.is_over(budget) {
                let fuel = match next_turn(prospect) {
                    Turn::Exhaust { seconds } if !self.is_over(budget) => (seconds * speed) as u64,
                    turn => return Some(turn),
                };
                let (outcome, _) = tree.search(fuel, budget, |(): &mut (), leaf| {
                    self.offer(&plan, leaf);
                    ControlFlow::Break(())
                });
                if outcome == Outcome::Exhausted {
                    self.incumbent.raise(plan.allowance + 1);
                }
            }
        }
        None
    }

    fn offer(&self, plan: &Plan, leaf: &dyn Walk) {
        self.incumbent.offer(&self.puzzle.layout(&plan.order.cells, &leaf.path()));
    }
}
