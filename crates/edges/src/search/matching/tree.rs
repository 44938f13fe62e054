//! The search of a plan's tree on many threads, which can be paused, saved and taken up again.
//!
//! Every backtracker meets the nodes of a subtree in one fixed order. So the path to the first node
//! that it has not looked at, its *bookmark*, says exactly which leaves are still to come.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilewright_core::{Budget, parallel};

use super::backtracker::{Advance, Backtracker, TRIES_A_POLL};
use super::order::Link;
use super::packed::{Packed, Tables};
use super::part::Part;
use super::plain::Plain;
use super::plan::Plan;
use super::planner::Choice;
use super::puzzle::Face;
use super::split::Split;

/// What a thread holds besides its backtracker, and a plain one for each side of each tile.
const THREAD_BYTES: usize = 128 << 10;
const PLAIN_BYTES_A_SIDE: usize = 32;

/// How a stretch of search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every leaf has been visited.
    Exhausted,
    /// The tries or the budget ran out, or a visitor asked to stop.
    Paused,
}

/// One part of a plan's tree, and how far its search has come.
pub struct Tree<'a> {
    plan: &'a Plan<'a>,
    tables: Option<Arc<Tables>>,
    split: Mutex<Split<'a>>,
    workers: Vec<Box<dyn Backtracker + 'a>>,
    /// The workers may take this share of the budget's memory.
    pub memory_share: usize,
}

impl<'a> Tree<'a> {
    pub fn new(choice: &'a Choice, part: Part, budget: &Budget) -> Self {
        let Choice { plan, tables, .. } = choice;
        let split = Mutex::new(Split::new(choice, part, budget));
        Self { plan, tables: tables.clone(), split, workers: Vec::new(), memory_share: 2 }
    }

    /// Whether the fast backtracker serves this tree.
    pub fn is_packed(&self) -> bool {
        self.tables.is_some()
    }

    /// A hash of all that decides which leaves a part holds, and in which order: the problem, the
    /// plan, the backtracker and the split. It is the same for each of the parts.
    pub fn fingerprint(&self) -> String {
        let (plan, mut hash) = (self.plan, self.split().sample.clone());
        hash.bytes(plan.puzzle.poses.problem().fingerprint().as_bytes());
        hash.number(plan.anchor.as_ref().map_or(-1, |anchor| anchor.kind.into()));
        for &cell in &plan.order.cells {
            hash.number(cell as i64);
        }
        hash.number(self.is_packed().into()).finish()
    }

    /// Takes first the subtrees that are likeliest to hold a perfect layout. Where the rim is free,
    /// those are the ones that lay on it the edges that have no mates.
    pub fn take_likeliest_first(&mut self) {
        let (plan, puzzle) = (self.plan, self.plan.puzzle);
        if self.is_packed() && puzzle.poses.problem().rules().rim.is_none() {
            let on_rim = |(step, &face): (usize, &Face)| {
                let sides = plan.order.links(step).iter().zip(puzzle.colours(face));
                let free = sides.filter(|side| *side.0 == Link::Free);
                free.map(|side| plan.stock.chance_on_rim(&puzzle.palette, *side.1)).product::<f64>()
            };
            self.split().sort(|root| root.iter().enumerate().map(on_rim).product());
        }
    }

    /// The tiles placed so far.
    pub fn placements(&self) -> u64 {
        self.split().placements() + self.workers.iter().map(|one| one.placements()).sum::<u64>()
    }

    /// How many subtrees have been dealt, and the bookmarks of those that are unfinished.
    pub fn save(&mut self) -> (u64, Vec<Vec<Face>>) {
        let open: Vec<_> = self.workers.iter_mut().filter_map(|one| one.bookmark()).collect();
        let split = self.split();
        (split.dealt, [&split.unfinished[..], &open].concat())
    }

    /// Goes on from what [`save`](Self::save) gave, with any number of threads. Returns false if a
    /// bookmark is not in this tree.
    pub fn restore(&mut self, dealt: u64, bookmarks: Vec<Vec<Face>>) -> bool {
        let mut split = self.split();
        let (mut above, mut below) = (Plain::new(self.plan, split.depth), self.worker());
        let fit = bookmarks.iter().all(|bookmark| {
            let Some((root, rest)) = bookmark.split_at_checked(split.depth) else { return false };
            above.enter(&[]);
            above.skip_to(root) && {
                below.enter(root);
                below.skip_to(rest)
            }
        });
        (split.dealt, split.unfinished) = (dealt, bookmarks);
        fit
    }

    /// Searches on, with this many tries for each thread. `visit` sees each backtracker that stands
    /// at a leaf, together with its thread's notes, which are returned.
    pub fn search<T: Default + Send>(
        &mut self,
        tries: u64,
        budget: &Budget,
        visit: impl Fn(&mut T, &dyn Backtracker) -> ControlFlow<()> + Sync,
    ) -> (Outcome, Vec<T>) {
        self.add_workers(budget);
        let (depth, leaf_tries) = (self.split().depth, self.plan.order.steps() as u64);
        let (split, stop) = (&self.split, AtomicBool::new(false));
        let deal = |tries: &mut _| split.lock().unwrap_or_else(PoisonError::into_inner).deal(tries);
        let work = |worker: &mut Box<dyn Backtracker + 'a>| {
            let (mut notes, mut polls) = (T::default(), tries.div_ceil(TRIES_A_POLL));
            while polls > 0 && !stop.load(Ordering::Relaxed) && !budget.expired() {
                polls -= 1;
                let mut until_poll = TRIES_A_POLL;
                while until_poll > 0 {
                    match worker.advance(&mut until_poll) {
                        Advance::Leaf if visit(&mut notes, worker.as_ref()).is_break() => {
                            stop.store(true, Ordering::Relaxed);
                            return (Outcome::Paused, notes);
                        }
                        Advance::Leaf | Advance::OutOfTries => {}
                        Advance::Done => match deal(&mut until_poll) {
                            Ok(path) => {
                                worker.enter(&path[..depth]);
                                assert!(worker.skip_to(&path[depth..]), "`restore` has tried it");
                            }
                            Err(Advance::Done) => return (Outcome::Exhausted, notes),
                            Err(_) => {}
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

    fn split(&self) -> MutexGuard<'_, Split<'a>> {
        self.split.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn worker(&self) -> Box<dyn Backtracker + 'a> {
        match &self.tables {
            Some(tables) => Box::new(Packed::new(tables.clone())),
            None => Box::new(Plain::new(self.plan, self.plan.order.steps())),
        }
    }

    /// Adds a backtracker for each thread that the budget has gained, as far as the memory goes.
    fn add_workers(&mut self, budget: &Budget) {
        let puzzle = self.plan.puzzle;
        let plain = PLAIN_BYTES_A_SIDE * puzzle.poses.tiles() * puzzle.sides;
        let bytes = THREAD_BYTES + self.tables.as_deref().map_or(plain, Packed::bytes);
        let threads = budget.threads().min(budget.memory() / self.memory_share / bytes).max(1);
        let threads = if self.plan.is_worth_dividing() { threads } else { 1 };
        while self.workers.len() < threads {
            self.workers.push(self.worker());
        }
    }
}
