//! Chooses among the plans for a puzzle, by sampling their trees.

use tilewright_core::Budget;

use super::backtracker::{Advance, Backtracker};
use super::estimate::{MOST_TRIES, estimate};
use super::order::Sweep;
use super::plain::Plain;
use super::plan::{Plan, Size};
use super::puzzle::Puzzle;
use crate::search::symmetry::Symmetry;

/// A tree that this many tries exhaust, in under a millisecond, is not worth planning for.
const SMALL_TREE: u64 = 20_000;
/// Below this many placements, comparing orders takes longer than the search.
const MODEST_TREE: f64 = 1e6;
/// The samples of each level for a first estimate, and at most for those that choose an order.
const FEW_SAMPLES: usize = 32;
const MANY_SAMPLES: usize = 1024;
/// Each of those may take this share of the search's own work.
const SAMPLING_SHARE: f64 = 0.002;

/// The plan with the smallest tree, as far as samples tell. It is the same on every machine
/// unless the budget expires, which the parts of a count rely on.
pub fn best<'a>(
    puzzle: &'a Puzzle,
    symmetry: &Symmetry,
    allowance: u64,
    budget: &Budget,
) -> Plan<'a> {
    let first = Plan::new(puzzle, symmetry, allowance, Sweep::Patch);
    if is_small(&first) {
        return Plan { size: Size::Small, ..first };
    }
    let Some(rough) = estimate(&first, FEW_SAMPLES, budget) else { return first };
    if rough.placements < MODEST_TREE {
        return Plan { size: Size::About(rough.placements), ..first };
    }
    // Where mismatches are allowed, the orders differ less and sampling them costs more.
    let most = MOST_TRIES / if first.is_perfect() { 2 } else { 16 };
    let tries = most.min((rough.placements * SAMPLING_SHARE) as usize);
    let samples = (FEW_SAMPLES * tries / rough.tries.max(1)).clamp(FEW_SAMPLES, MANY_SAMPLES);
    let sampled = Sweep::ALL.iter().take_while(|_| !budget.expired()).filter_map(|&sweep| {
        let plan = Plan::new(puzzle, symmetry, allowance, sweep);
        Some((estimate(&plan, samples, budget)?.placements, plan))
    });
    let best = sampled.min_by(|a, b| a.0.total_cmp(&b.0));
    let (placements, plan) = best.unwrap_or((rough.placements, first));
    Plan { size: Size::About(placements), ..plan }
}

fn is_small(plan: &Plan) -> bool {
    let (mut plain, mut tries) = (Plain::new(plan, plan.order.steps()), SMALL_TREE);
    plain.enter(&[]);
    loop {
        match plain.advance(&mut tries) {
            Advance::Leaf => {}
            end => return end == Advance::Done,
        }
    }
}
