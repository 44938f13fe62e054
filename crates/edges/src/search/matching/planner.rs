//! Chooses among the plans for a puzzle, by sampling their trees.

use std::sync::Arc;

use tilewright_core::Budget;

use super::backtracker::{Advance, Backtracker};
use super::estimate::{MOST_TRIES, estimate};
use super::order::Sweep;
use super::packed::{Tables, sample};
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

/// For a compiled tree, whose samples are far cheaper: the size from which plans are compared, the
/// samples of a first estimate, and the placements that pay for one sample of each level.
const MODEST_PACKED_TREE: f64 = 5e6;
const FEW_PACKED_SAMPLES: usize = 128;
const PACKED_PLACEMENTS_A_SAMPLE: f64 = 2e4;
/// A search for one layout that takes the likeliest subtrees first sees about this part of a tree.
const SEEN_IF_SORTED: f64 = 0.05;
/// Enough subtrees to even out their sizes, which differ a hundredfold.
const SUBTREES: usize = 1024;
/// A compiled tree gets fewer, down to this many, where theirs would be too small to fill blocks.
const FEWEST_SUBTREES: usize = 200;
const PLACEMENTS_A_SUBTREE: f64 = 2e5;
/// The first release packed no wider frontier than this.
const MOST_SLOTS_RELEASED: usize = 15;

/// A plan, and its tables if the packed backtracker is to search it.
pub struct Choice<'a> {
    pub plan: Plan<'a>,
    pub tables: Option<Arc<Tables>>,
    /// How many subtrees each part of the search should have, at least.
    pub subtrees: usize,
}

impl<'a> Choice<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        let tables = if matches!(plan.size, Size::Small) { None } else { Tables::new(&plan) };
        Self { plan, tables: tables.map(Arc::new), subtrees: SUBTREES }
    }

    /// The same with its size, if it has tables.
    fn sampled(mut self, samples: usize) -> Option<(f64, Self)> {
        let placements = sample::placements(self.tables.as_ref()?, samples);
        self.plan.size = Size::About(placements);
        self.subtrees =
            ((placements / PLACEMENTS_A_SUBTREE) as usize).clamp(FEWEST_SUBTREES, SUBTREES);
        Some((placements, self))
    }
}

/// What a plan is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// One layout, after a dive has shown that the tree is not small.
    Solving,
    Counting,
    /// What a seed generates depends on which second layout is met first. So this takes the plan
    /// and the backtracker that the first release took.
    Generating,
}

/// The plan with the smallest tree, as far as samples tell. It is the same on every machine
/// unless the budget expires, which the parts of a count rely on.
pub fn best<'a>(
    puzzle: &'a Puzzle,
    symmetry: &Symmetry,
    allowance: u64,
    purpose: Purpose,
    budget: &Budget,
) -> Choice<'a> {
    let plan = |sweep| Plan::new(puzzle, symmetry, allowance, sweep);
    let first = plan(Sweep::Patch);
    if (purpose != Purpose::Solving || !first.is_perfect()) && is_small(&first) {
        return Choice::new(Plan { size: Size::Small, ..first });
    } else if purpose == Purpose::Generating {
        let mut choice = Choice::new(best_plain(first, &plan, budget));
        choice.tables.take_if(|tables| tables.slots > MOST_SLOTS_RELEASED);
        return choice;
    }
    let is_sorted = purpose == Purpose::Solving && puzzle.poses.problem().rules().rim.is_none();
    let seen = if is_sorted { SEEN_IF_SORTED } else { 1.0 };
    match Choice::new(first).sampled(FEW_PACKED_SAMPLES) {
        Some((placements, first)) if seen * placements < MODEST_PACKED_TREE => first,
        Some(first) => best_packed(first, &plan, symmetry, budget),
        None => Choice::new(best_plain(plan(Sweep::Patch), &plan, budget)),
    }
}

/// Compares the orders, and then the anchors for the best one.
fn best_packed<'a>(
    (placements, first): (f64, Choice<'a>),
    plan: &dyn Fn(Sweep) -> Plan<'a>,
    symmetry: &Symmetry,
    budget: &Budget,
) -> Choice<'a> {
    let samples = (placements / PACKED_PLACEMENTS_A_SAMPLE) as usize;
    let samples = samples.clamp(FEW_PACKED_SAMPLES, sample::MOST_SAMPLES);
    let mut best = (first.sampled(samples).expect("it has tables"), Sweep::Patch);
    let try_out = |best: &mut ((f64, _), _), plan, sweep| match Choice::new(plan).sampled(samples) {
        Some(other) if other.0 < best.0.0 => *best = (other, sweep),
        _ => {}
    };
    for &sweep in Sweep::ALL[1..].iter().take_while(|_| !budget.expired()) {
        try_out(&mut best, plan(sweep), sweep);
    }
    let (anchors, sweep) = (best.0.1.plan.anchors(symmetry), best.1);
    for anchor in anchors.into_iter().skip(1).take_while(|_| !budget.expired()) {
        try_out(&mut best, Plan { anchor: Some(anchor), ..plan(sweep) }, sweep);
    }
    best.0.1
}

/// Compares the orders by the plain backtracker's trees.
fn best_plain<'a>(first: Plan<'a>, plan: &dyn Fn(Sweep) -> Plan<'a>, budget: &Budget) -> Plan<'a> {
    let Some(rough) = estimate(&first, FEW_SAMPLES, budget) else { return first };
    if rough.placements < MODEST_TREE {
        return Plan { size: Size::About(rough.placements), ..first };
    }
    // Where mismatches are allowed, the orders differ less and sampling them costs more.
    let most = MOST_TRIES / if first.is_perfect() { 2 } else { 16 };
    let tries = most.min((rough.placements * SAMPLING_SHARE) as usize);
    let samples = (FEW_SAMPLES * tries / rough.tries.max(1)).clamp(FEW_SAMPLES, MANY_SAMPLES);
    let sampled = Sweep::ALL.iter().take_while(|_| !budget.expired()).filter_map(|&sweep| {
        let plan = plan(sweep);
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
