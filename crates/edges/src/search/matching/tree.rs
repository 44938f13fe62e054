//! A plan's tree, divided among threads and machines.
//!
//! The nodes at one depth are the roots of the *subtrees*. That depth and the order of the roots
//! depend only on the plan and the number of parts. Part K takes every Nth subtree, and its threads
//! take those one at a time. So each leaf is reached by exactly one thread of exactly one part.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use tilewright_core::{Budget, parallel};

use super::packed::{Packed, Tables};
use super::plan::{Plan, Size};
use super::puzzle::Face;
use super::walker::{Advance, Walk, Walker};
use crate::Part;

/// The fuel between two looks at the clock: a millisecond at most, on boards of usual size.
pub const SIP: u64 = 10_000;
/// Enough subtrees to even out their sizes, which differ a hundredfold.
const SUBTREES_A_PART: usize = 1024;
/// A tree of fewer placements takes one thread a few milliseconds.
const LEAST_DIVIDED: f64 = 3e5;
const MOST_SUBTREES: usize = 1 << 22;
/// What a thread holds for each side of each cell, generously.
const THREAD_BYTES_A_SIDE: usize = 32;
const PACKED_THREAD_BYTES: usize = 2 << 20;

/// How a stretch of search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every leaf has been visited.
    Exhausted,
    /// The fuel or the budget ran out, or a visitor asked to stop.
    Paused,
}

/// A search that can be paused and taken up again.
pub struct Tree<'a> {
    plan: &'a Plan<'a>,
    tables: Option<Arc<Tables>>,
    roots: Mutex<Roots<'a>>,
    workers: Vec<Box<dyn Walk + 'a>>,
}

/// The roots of one part's subtrees.
struct Roots<'a> {
    walker: Walker<'a>,
    part: Part,
    passed: usize,
}

impl<'a> Tree<'a> {
    /// One part of a plan's tree. If the budget expires meanwhile, parts may overlap, but a search
    /// within that budget then visits nothing.
    pub fn new(plan: &'a Plan, part: Part, budget: &Budget) -> Self {
        let small = matches!(plan.size, Size::Small);
        let subtrees = if is_worth_dividing(plan) || part != Part::WHOLE {
            part.parts().saturating_mul(SUBTREES_A_PART).min(MOST_SUBTREES)
        } else {
            1
        };
        let depth = depth_with(plan, subtrees, budget);
        let mut walker = Walker::new(plan, depth);
        walker.enter(&[]);
        let tables = if small { None } else { Tables::new(plan).map(Arc::new) };
        Self {
            plan,
            tables,
            roots: Mutex::new(Roots { walker, part, passed: 0 }),
            workers: Vec::new(),
        }
    }

    /// Whether the fast kind of walk serves this tree.
    pub fn is_packed(&self) -> bool {
        self.tables.is_some()
    }

    /// The tiles placed so far.
    pub fn placements(&self) -> u64 {
        let roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner);
        roots.walker.placements() + self.workers.iter().map(|walk| walk.placements()).sum::<u64>()
    }

    /// Searches on, with this much fuel for each thread. `visit` sees each walk that stands at a
    /// leaf, together with its thread's notes, which are returned.
    pub fn search<T: Default + Send>(
        &mut self,
        fuel: u64,
        budget: &Budget,
        visit: impl Fn(&mut T, &dyn Walk) -> ControlFlow<()> + Sync,
    ) -> (Outcome, Vec<T>) {
        self.hire(budget);
        let (roots, stop) = (&self.roots, AtomicBool::new(false));
        let leaf_fuel = self.plan.order.steps() as u64;
        let work = |walk: &mut Box<dyn Walk + 'a>| {
            let (mut notes, mut sips) = (T::default(), fuel.div_ceil(SIP));
            while sips > 0 && !stop.load(Ordering::Relaxed) && !budget.expired() {
                sips -= 1;
                let mut sip = SIP;
                while sip > 0 {
                    match walk.advance(&mut sip) {
                        Advance::OutOfFuel => {}
                        Advance::Leaf if visit(&mut notes, walk.as_ref()).is_break() => {
                            stop.store(true, Ordering::Relaxed);
                            return (Outcome::Paused, notes);
                        }
                        Advance::Leaf => {}
                        Advance::Done => match next_root(roots, &mut sip) {
                            Ok(root) => walk.enter(&root),
                            Err(Outcome::Paused) => {}
                            Err(Outcome::Exhausted) => return (Outcome::Exhausted, notes),
                        },
                    }
                    // Visiting a leaf, or entering a subtree, takes time for each cell.
                    sip = sip.saturating_sub(leaf_fuel);
                }
            }
            (Outcome::Paused, notes)
        };
        let ends = parallel::map(self.workers.len(), self.workers.iter_mut(), work);
        let exhausted = ends.iter().all(|end| end.0 == Outcome::Exhausted);
        let outcome = if exhausted { Outcome::Exhausted } else { Outcome::Paused };
        (outcome, ends.into_iter().map(|end| end.1).collect())
    }

    /// Adds a walk for each thread that the budget has gained.
    fn hire(&mut self, budget: &Budget) {
        let plan = self.plan;
        let sides = plan.puzzle.poses.tiles() * plan.puzzle.sides;
        let bytes =
            if self.is_packed() { PACKED_THREAD_BYTES } else { THREAD_BYTES_A_SIDE * sides };
        let threads = budget.threads().min(budget.memory() / 2 / bytes).max(1);
        let threads = if is_worth_dividing(plan) { threads } else { 1 };
        while self.workers.len() < threads {
            self.workers.push(match &self.tables {
                Some(tables) => Box::new(Packed::new(tables.clone())),
                None => Box::new(Walker::new(plan, plan.order.steps())),
            });
        }
    }
}

fn is_worth_dividing(plan: &Plan) -> bool {
    match plan.size {
        Size::Small => false,
        Size::About(placements) => placements >= LEAST_DIVIDED,
        Size::Unknown => true,
    }
}

fn next_root(roots: &Mutex<Roots>, fuel: &mut u64) -> Result<Vec<Face>, Outcome> {
    let mut roots = roots.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        match roots.walker.advance(fuel) {
            Advance::Leaf => roots.passed += 1,
            Advance::OutOfFuel => return Err(Outcome::Paused),
            Advance::Done => return Err(Outcome::Exhausted),
        }
        if roots.part.holds(roots.passed - 1) {
            return Ok(roots.walker.path());
        }
    }
}

/// A shallow depth with this many nodes, or else the depth of the leaves.
fn depth_with(plan: &Plan, nodes: usize, budget: &Budget) -> usize {
    let mut depth = 0;
    while depth < plan.order.steps() {
        let (mut walker, mut found, mut fuel) = (Walker::new(plan, depth), 0, 0);
        walker.enter(&[]);
        loop {
            match walker.advance(&mut fuel) {
                Advance::Leaf if found + 1 < nodes => found += 1,
                Advance::OutOfFuel if !budget.expired() => fuel = SIP,
                Advance::Done if found > 0 => break,
                _ => return depth,
            }
        }
        // Growing by a share keeps the work linear on long, thin trees.
        depth += 1 + depth / 8;
    }
    plan.order.steps()
}
