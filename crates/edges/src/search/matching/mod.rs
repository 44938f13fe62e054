//! The searches for edge-matching puzzles, under the rules `equal` and `opposite`.
//!
//! The bound starts from a count of the colours. An exhaustive search then looks for a layout with
//! exactly that many mismatches: one that it finds is optimal, and if there is none the bound rises
//! by one. A beam search lowers the cost from above. The two alternate, as `schedule` decides.

pub(crate) mod backtracker;
mod beam;
mod estimate;
mod order;
mod packed;
mod palette;
pub(crate) mod part;
mod plain;
pub(crate) mod plan;
pub(crate) mod planner;
pub(crate) mod player;
mod position;
pub(crate) mod puzzle;
mod schedule;
mod split;
mod stock;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

use std::ops::ControlFlow;

use tilewright_core::{Budget, Options};

use super::incumbent::Incumbent;
use super::poses::Poses;
use super::symmetry::Symmetry;
use super::{layouts, proof};
use backtracker::{Advance, Backtracker, TRIES_A_POLL};
use order::Sweep;
use part::Part;
use plain::Plain;
use plan::{Plan, Size};
use planner::Purpose;
use puzzle::Puzzle;
use schedule::{Phase, Prospect, Schedule};
use stock::Stock;
use tree::{Outcome, Tree};

/// The tries of the first dive, which settles most puzzles that people solve by hand: about 3 ms,
/// and enough to fill a large board that leaves little choice.
const DIVE_TRIES: u64 = 200_000;
const DIVE_TRIES_A_CELL: u64 = 50;
/// The same where the packed backtracker follows, which soon makes up for its setup. On more than a
/// few cells, a dive that has not ended at once seldom does.
const SHORT_DIVE_TRIES: u64 = 20_000;
const SHORTEST_DIVE_TRIES: u64 = 2_000;
const FEW_CELLS: usize = 25;
/// About how many tries the plain and the packed backtracker make in a second.
const TRIES_A_SECOND: f64 = 40e6;
const PACKED_TRIES_A_SECOND: f64 = 500e6;
/// The exhaustive search leaves most of the memory to the beam.
const MEMORY_SHARE: usize = 8;
/// The limits of [`is_for_prices`].
const MOST_PLACEMENTS_UNPRICED: f64 = 2e5;
const MOST_CELLS_PRICED: usize = 30;

/// Finds the layout with the fewest mismatches.
pub fn solve(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
    layouts::first(poses, incumbent, budget);
    let can_start =
        Puzzle::has_time(poses, budget) && Puzzle::bytes_needed(poses) <= budget.memory();
    if incumbent.proven() {
        return;
    }
    if !can_start || alternate(poses, incumbent, budget, options) == Some(Phase::GeneralBeam) {
        let search = if options.fast { layouts::fast } else { layouts::improve };
        search(poses, incumbent, budget, options.seed);
    }
}

/// Runs this module's searches, and returns the phase that ended them early, if one did. Their
/// memory is free again by then, so the general beam may use the whole budget.
fn alternate(
    poses: &Poses,
    incumbent: &Incumbent,
    budget: &Budget,
    options: &Options,
) -> Option<Phase> {
    let puzzle = Puzzle::new(poses);
    if let Some(reason) = stock::reason(&puzzle) {
        incumbent.explain(reason);
    }
    incumbent.raise(puzzle.pinned_cost + Stock::new(&puzzle).bound());
    let symmetry = Symmetry::new(poses, budget)?;
    let search = Search { puzzle: &puzzle, symmetry, incumbent, seed: options.seed };
    let tries = match search.may_be_packed() && !options.fast {
        true if puzzle.cells.len() > FEW_CELLS => SHORTEST_DIVE_TRIES,
        true => SHORT_DIVE_TRIES,
        false => DIVE_TRIES,
    };
    search.dive(tries, budget);
    if search.is_over(budget) {
        return None;
    }
    let mut schedule = Schedule::new(&puzzle, incumbent, budget, options);
    if options.fast {
        schedule.open();
        schedule.race();
        return None;
    }
    search.prove(budget, &mut schedule)
}

/// Whether the Tile Game's exact search should take over. Its prices foresee mismatches that no
/// count of colours does: on 4x4 boards with four or more, it measured over 40 times as fast.
fn is_for_prices(plan: &Plan) -> bool {
    let slow = match plan.size {
        Size::Small => false,
        Size::About(placements) => placements > MOST_PLACEMENTS_UNPRICED,
        Size::Unknown => true,
    };
    slow && !plan.is_perfect() && plan.order.steps() <= MOST_CELLS_PRICED
}

/// The exhaustive searches of one puzzle.
struct Search<'a> {
    puzzle: &'a Puzzle<'a>,
    symmetry: Symmetry<'a>,
    incumbent: &'a Incumbent<'a>,
    seed: u64,
}

impl Search<'_> {
    fn is_over(&self, budget: &Budget) -> bool {
        self.incumbent.proven() || budget.expired()
    }

    fn may_be_packed(&self) -> bool {
        self.incumbent.bound() == self.puzzle.pinned_cost
            && self.puzzle.poses.free_tiles().len() <= packed::TILES
    }

    /// A short search on one thread, with no planning.
    fn dive(&self, tries: u64, budget: &Budget) {
        let cells = self.puzzle.cells.len() as u64;
        let mut left = tries + DIVE_TRIES_A_CELL * cells;
        while left > 0 && !self.is_over(budget) {
            let plan = Plan::new(self.puzzle, &self.symmetry, self.incumbent.bound(), Sweep::Patch);
            let (mut plain, mut end) = (Plain::new(&plan, plan.order.steps()), Advance::OutOfTries);
            plain.enter(&[]);
            while end == Advance::OutOfTries && left > 0 && !budget.expired() {
                let mut until_poll = left.min(TRIES_A_POLL);
                left -= until_poll;
                end = plain.advance(&mut until_poll);
            }
            match end {
                Advance::Leaf => self.offer(&plan, &plain),
                Advance::Done => self.incumbent.raise(plan.allowance + 1),
                Advance::OutOfTries => {}
            }
        }
    }

    /// Searches until the bound meets the cost, in the stretches that the schedule grants. Returns
    /// the phase that ended the search early, if one did.
    fn prove(&self, budget: &Budget, schedule: &mut Schedule) -> Option<Phase> {
        let mut priced = false;
        while !self.is_over(budget) {
            if !(self.may_be_packed() && schedule.can_wait()) {
                schedule.open();
                if self.is_over(budget) {
                    break;
                }
            }
            let allowance = self.incumbent.bound();
            let choice =
                planner::best(self.puzzle, &self.symmetry, allowance, Purpose::Solving, budget);
            let plan = &choice.plan;
            if is_for_prices(plan) && !std::mem::replace(&mut priced, true) {
                proof::search(self.puzzle.poses, self.incumbent, budget, self.seed);
                continue;
            }
            let mut tree = Tree::new(&choice, Part::WHOLE, budget);
            tree.memory_share = MEMORY_SHARE;
            tree.take_likeliest_first();
            let speed = if tree.is_packed() { PACKED_TRIES_A_SECOND } else { TRIES_A_SECOND };
            let prospect = Prospect::of(plan.size, speed, budget);
            while self.incumbent.bound() == plan.allowance && !self.is_over(budget) {
                let tries = match schedule.next_phase(prospect) {
                    Phase::Exhaust { seconds } if !self.is_over(budget) => (seconds * speed) as u64,
                    phase => return Some(phase),
                };
                let (outcome, _) = tree.search(tries, budget, |(): &mut (), leaf| {
                    self.offer(plan, leaf);
                    ControlFlow::Break(())
                });
                if outcome == Outcome::Exhausted {
                    self.incumbent.raise(plan.allowance + 1);
                }
            }
        }
        None
    }

    fn offer(&self, plan: &Plan, leaf: &dyn Backtracker) {
        self.incumbent.offer(&self.puzzle.layout(&plan.order.cells, &leaf.path()));
    }
}
