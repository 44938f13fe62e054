//! How a plan's tree is split among threads and machines.
//!
//! The nodes at one depth are the *roots* of the subtrees. That depth and the order of the roots
//! depend only on the plan and the number of parts. Part K takes every Nth subtree, and its threads
//! take those one at a time. So each leaf is reached by exactly one thread of exactly one part.

use tilewright_core::{Budget, Fingerprint};

use super::backtracker::{Advance, Backtracker, TRIES_A_POLL};
use super::part::Part;
use super::plain::Plain;
use super::plan::Plan;
use super::planner::Choice;
use super::puzzle::Face;

const MOST_SUBTREES: usize = 1 << 22;
const MOST_SORTED: usize = 1 << 14;

/// Deals out the subtrees of one part.
pub struct Split<'a> {
    roots: Plain<'a>,
    part: Part,
    /// The depth of the roots.
    pub depth: usize,
    /// The roots that have been met, of all parts.
    passed: u64,
    /// The roots before this one have been dealt, perhaps by an earlier search.
    pub dealt: u64,
    /// The bookmarks of subtrees that an earlier search left unfinished. They are dealt first.
    pub unfinished: Vec<Vec<Face>>,
    /// A hash of the first roots, which changes with whatever prunes or orders them.
    pub sample: Fingerprint,
}

impl<'a> Split<'a> {
    /// If the budget expires meanwhile, parts may overlap, but a search within that budget then
    /// visits nothing.
    pub fn new(Choice { plan, subtrees, .. }: &'a Choice, part: Part, budget: &Budget) -> Self {
        let subtrees = if plan.is_worth_dividing() || part != Part::WHOLE {
            part.parts().saturating_mul(*subtrees).min(MOST_SUBTREES)
        } else {
            1
        };
        let mut sample = Fingerprint::default();
        let depth = depth_with(plan, subtrees, budget, &mut sample);
        sample.number(depth as i64).number(part.parts() as i64);
        let mut roots = Plain::new(plan, depth);
        roots.enter(&[]);
        Self { roots, part, depth, passed: 0, dealt: 0, unfinished: Vec::new(), sample }
    }

    /// The path to the next subtree's root, or to where its search left off.
    pub fn deal(&mut self, tries: &mut u64) -> Result<Vec<Face>, Advance> {
        if let Some(bookmark) = self.unfinished.pop() {
            return Ok(bookmark);
        }
        loop {
            match self.roots.advance(tries) {
                Advance::Leaf => self.passed += 1,
                end => return Err(end),
            }
            if self.passed > self.dealt && self.part.holds(self.passed - 1) {
                self.dealt = self.passed;
                return Ok(self.roots.path());
            }
        }
    }

    /// Has the first subtrees dealt in falling order of their roots' `promise`.
    pub fn sort(&mut self, promise: impl Fn(&[Face]) -> f64) {
        let roots = std::iter::from_fn(|| self.deal(&mut { u64::MAX }).ok()).take(MOST_SORTED);
        let mut roots: Vec<_> = roots.map(|root| (promise(&root), root)).collect();
        roots.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.unfinished = roots.into_iter().map(|(_, root)| root).collect();
    }

    pub fn placements(&self) -> u64 {
        self.roots.placements()
    }
}

/// A shallow depth with this many nodes, or else the depth of the leaves.
fn depth_with(plan: &Plan, nodes: usize, budget: &Budget, sample: &mut Fingerprint) -> usize {
    let mut depth = 0;
    while depth < plan.order.steps() {
        let (mut plain, mut found, mut tries) = (Plain::new(plan, depth), 0, 0);
        plain.enter(&[]);
        loop {
            match plain.advance(&mut tries) {
                Advance::Leaf if found + 1 < nodes => {
                    let Face { kind, turn } = plain.last_face().unwrap_or_default();
                    sample.number(i64::from(kind) << u8::BITS | i64::from(turn));
                    found += 1;
                }
                Advance::OutOfTries if !budget.expired() => tries = TRIES_A_POLL,
                Advance::Done if found > 0 => break,
                _ => return depth,
            }
        }
        // Growing by a share keeps the work linear on long, thin trees.
        depth += 1 + depth / 8;
    }
    plan.order.steps()
}
