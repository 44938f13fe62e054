//! A plan's tree, divided among threads and machines.
//!
//! The nodes at one depth are the roots of the *subtrees*. That depth and the order of the roots
//! depend only on the plan and the number of parts. Part K takes every Nth subtree, and its threads
//! take those one at a time. So each leaf is reached by exactly one thread of exactly one part.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use tilewright_core::{Budget, parallel};

use super::backtracker::{Advance, Backtracker};
use super::packed::{Packed, Tables};
use super::part::Part;
use super::plain::Plain;
use super::plan::{Plan, Size};
use super::puzzle::Face;

/// The tries between two looks at the clock: a millisecond at most, on boards of usual size.
pub const TRIES_A_POLL: u64 = 10_000;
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
    /// The tries or the budget ran out, or a visitor asked to stop.
    Paused,
}

/// A search that can be paused and taken up again.
pub struct Tree<'a> {
    plan: &'a Plan<'a>,
    tables: Option<Arc<Tables>>,
    roots: Mutex<Roots<'a>>,
    workers: Vec<Box<dyn Backtracker + 'a>>,
}

/// The roots of one part's subtrees.
struct Roots<'a> {
    plain: Plain<'a>,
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
        let mut plain = Plain::new(plan, depth);
        plain.enter(&[]);
        let tables = if small { None } else { Tables::new(plan).map(Arc::new) };
        Self {
            plan,
            tables,
            roots: Mutex::new(Roots { plain, part, passed: 0 }),
            workers: Vec::new(),
        }
    }

    /// Whether the fast backtracker serves this tree.
    pub fn is_packed(&self) -> bool {
        self.tables.is_some()
    }

    /// The tiles placed so far.
    pub fn placements(&self) -> u64 {
        let roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner);
        roots.plain.placements()
            + self.workers.iter().map(|worker| worker.placements()).sum::<u64>()
    }

    /// Searches on, with this many tries for each thread. `visit` sees each backtracker that stands at a
    /// leaf, together with its thread's notes, which are returned.
    pub fn search<T: Default + Send>(
        &mut self,
        tries: u64,
        budget: &Budget,
        visit: impl Fn(&mut T, &dyn Backtracker) -> ControlFlow<()> + Sync,
    ) -> (Outcome, Vec<T>) {
        self.add_workers(budget);
        let (roots, stop) = (&self.roots, AtomicBool::new(false));
        let leaf_tries = self.plan.order.steps() as u64;
        let work = |worker: &mut Box<dyn Backtracker + 'a>| {
            let (mut notes, mut polls) = (T::default(), tries.div_ceil(TRIES_A_POLL));
            while polls > 0 && !stop.load(Ordering::Relaxed) && !budget.expired() {
                polls -= 1;
                let mut until_poll = TRIES_A_POLL;
                while until_poll > 0 {
                    match worker.advance(&mut until_poll) {
                        Advance::OutOfTries => {}
                        Advance::Leaf if visit(&mut notes, worker.as_ref()).is_break() => {
                            stop.store(true, Ordering::Relaxed);
                            return (Outcome::Paused, notes);
                        }
                        Advance::Leaf => {}
                        Advance::Done => match next_root(roots, &mut until_poll) {
                            Ok(root) => worker.enter(&root),
                            Err(Outcome::Paused) => {}
                            Err(Outcome::Exhausted) => return (Outcome::Exhausted, notes),
                        },
                    }
                    // Visiting a leaf, or entering a subtree, takes time for each cell.
                    until_poll = until_poll.saturating_sub(leaf_tries);
                }
            }
            (Outcome::Paused, notes)
        };
        let ends = parallel::map(self.workers.len(), self.workers.iter_mut(), work);
        let exhausted = ends.iter().all(|end| end.0 == Outcome::Exhausted);
        let outcome = if exhausted { Outcome::Exhausted } else { Outcome::Paused };
        (outcome, ends.into_iter().map(|end| end.1).collect())
    }

    /// Adds a backtracker for each thread that the budget has gained.
    fn add_workers(&mut self, budget: &Budget) {
        let plan = self.plan;
        let sides = plan.puzzle.poses.tiles() * plan.puzzle.sides;
        let bytes =
            if self.is_packed() { PACKED_THREAD_BYTES } else { THREAD_BYTES_A_SIDE * sides };
        let threads = budget.threads().min(budget.memory() / 2 / bytes).max(1);
        let threads = if is_worth_dividing(plan) { threads } else { 1 };
        while self.workers.len() < threads {
            self.workers.push(match &self.tables {
                Some(tables) => Box::new(Packed::new(tables.clone())),
                None => Box::new(Plain::new(plan, plan.order.steps())),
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

fn next_root(roots: &Mutex<Roots>, tries: &mut u64) -> Result<Vec<Face>, Outcome> {
    let mut roots = roots.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        match roots.plain.advance(tries) {
            Advance::Leaf => roots.passed += 1,
            Advance::OutOfTries => return Err(Outcome::Paused),
            Advance::Done => return Err(Outcome::Exhausted),
        }
        if roots.part.holds(roots.passed - 1) {
            return Ok(roots.plain.path());
        }
    }
}

/// A shallow depth with this many nodes, or else the depth of the leaves.
fn depth_with(plan: &Plan, nodes: usize, budget: &Budget) -> usize {
    let mut depth = 0;
    while depth < plan.order.steps() {
        let (mut plain, mut found, mut tries) = (Plain::new(plan, depth), 0, 0);
        plain.enter(&[]);
        loop {
            match plain.advance(&mut tries) {
                Advance::Leaf if found + 1 < nodes => found += 1,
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
