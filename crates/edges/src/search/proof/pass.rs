//! A pass: the search for every layout up to a target, as plain data.
//!
//! What is left of a pass is a list of subtrees, which need nothing of each other. So any threads or
//! machines can share them, and the list is all that a checkpoint must keep. A subtree that was
//! searched for some target is done for any lower one too, since that only lowers its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tilewright_core::{Budget, parallel};

use super::charges::Charges;
use super::explorer::{Explorer, Subtree};
use super::model::Model;
use super::route::Route;
use super::terms::Terms;
use crate::search::incumbent::Incumbent;

/// Fewer nodes than this are not worth waking a thread for.
const NODES_PER_THREAD: f64 = 200_000.0;
/// Subtrees are very uneven, so each thread or worker should find this many.
const SUBTREES_PER_THREAD: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pass {
    terms: Terms,
    /// The pass sees every layout that costs at most this, and beats the incumbent.
    target: i64,
    /// The subtrees that are left, the next one last.
    pub open: Vec<Subtree>,
    /// The nodes that were expected, those searched so far, and those at which the pass is given up.
    pub expected: f64,
    pub nodes: u64,
    most: u64,
}

impl Pass {
    pub fn new(model: &Model, terms: Terms, target: i64, expected: f64, most: f64) -> Self {
        let open = (0..terms.cycle.period).rev().map(|start| Subtree::whole(model, start));
        Self { open: open.collect(), terms, target, expected, nodes: 0, most: most as u64 }
    }

    /// Whether a pass that comes from elsewhere is one for this model.
    pub fn fits(&self, model: &Model) -> bool {
        let fits = |subtree: &Subtree| subtree.fits(model, self.terms.cycle.period);
        self.terms.fit(model) && self.target >= 0 && self.open.iter().all(fits)
    }

    /// The same pass with other subtrees, none of which has been searched.
    pub fn with(&self, open: Vec<Subtree>) -> Self {
        Self { terms: self.terms.clone(), open, nodes: 0, ..*self }
    }

    pub fn is_given_up(&self) -> bool {
        self.nodes > self.most
    }

    /// The bound that the pass proves, once no subtree is left.
    pub fn bound(&self, incumbent: &Incumbent) -> Option<u64> {
        self.open.is_empty().then(|| incumbent.cost().min((self.target + 1).max(0) as u64))
    }

    /// Searches until no subtree is left, the pass is given up or the budget expires.
    pub fn search(&mut self, model: &Model, incumbent: &Incumbent, budget: &Budget) {
        while !(self.open.is_empty()
            || self.is_given_up()
            || incumbent.proven()
            || budget.expired())
        {
            let worth = 1 + (self.expected.max(self.nodes as f64) / NODES_PER_THREAD) as usize;
            let threads = model.most_threads(budget).min(worth);
            if threads > 1 {
                self.split(model, threads);
            }
            self.stretch(model, incumbent, budget, threads);
        }
    }

    /// Halves the largest subtrees until there are enough for so many threads.
    pub fn split(&mut self, model: &Model, threads: usize) {
        for _ in 0..SUBTREES_PER_THREAD * threads {
            let is_ample = self.open.len() >= 4 * SUBTREES_PER_THREAD * threads;
            let largest = self.open.iter_mut().min_by_key(|subtree| subtree.rank());
            let half = largest.filter(|_| !is_ample).and_then(|largest| largest.split(model));
            self.open.extend(half);
        }
    }

    /// Searches until a thread runs out of subtrees, or a better layout calls for lower limits.
    fn stretch(&mut self, model: &Model, incumbent: &Incumbent, budget: &Budget, threads: usize) {
        let (goal, left) = (incumbent.to_beat(), self.most - self.nodes);
        let charges = Charges::new(model, &self.terms, self.target.min(goal), goal);
        let (nodes, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let go_on = |more: u64| {
            let is_over = nodes.fetch_add(more, Relaxed) + more > left || budget.expired();
            !(is_over || stopped.load(Relaxed) || incumbent.to_beat() < goal)
        };
        let queue = Mutex::new(&mut self.open);
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().pop();
        parallel::on_threads(threads, |_| {
            let mut explorer = Explorer::new(model, budget.memory() / 4 / threads);
            let mut last: Option<Route> = None;
            while let Some(subtree) = next() {
                let route = last.take().filter(|route| route.start == subtree.start);
                let route = route.unwrap_or_else(|| Route::new(&charges, subtree.start));
                let offer = |layout: &[_]| _ = incumbent.offer(layout);
                let rest = explorer.search(&route, &subtree, offer, go_on);
                if !rest.is_empty() {
                    queue().extend(rest);
                    break;
                }
                last = Some(route);
            }
            nodes.fetch_add(explorer.nodes, Relaxed);
            stopped.store(true, Relaxed);
        });
        let nodes = nodes.into_inner();
        incumbent.count(nodes);
        self.nodes += nodes;
    }
}
