//! The pass that proves: every node within the allowances, from every start.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use tilewright_core::{Budget, parallel};

use super::nodes::{Child, Nodes, Passed};
use super::route::{Charges, Route};
use crate::search::incumbent::Incumbent;

/// Nodes grown together: enough to hide the cost of a call, few enough to stay in the cache.
const BATCH: usize = 256;
const NODES_PER_POLL: u64 = 2048;
/// The top of the tree is split among threads at the first depth with this many nodes.
const SPLIT_AT: usize = 512;
const NODES_PER_JOB: usize = 8;
/// Fewer nodes than this are not worth starting a thread for.
const NODES_PER_THREAD: f64 = 200_000.0;

/// A search for every layout that costs at most `target` and beats the incumbent.
pub struct Pass<'a> {
    charges: &'a Charges<'a>,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    target: i64,
    /// The pass stops after this many nodes.
    most: u64,
    nodes: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Pass<'a> {
    pub fn new(
        charges: &'a Charges,
        incumbent: &'a Incumbent,
        budget: &'a Budget,
        target: i64,
        most: u64,
    ) -> Self {
        Self { charges, incumbent, budget, target, most, nodes: 0.into(), stopped: false.into() }
    }

    /// Runs a pass of about `expected` nodes, and raises the bound if it completes.
    pub fn run(self, expected: f64) -> u64 {
        for start in 0..self.charges.plan.cycle.period {
            let threads = self.budget.threads().min(1 + (expected / NODES_PER_THREAD) as usize);
            self.exhaust(&Route::new(self.charges, start, self.target), threads);
        }
        if !self.stopped.into_inner() {
            self.incumbent.raise(self.incumbent.cost().min((self.target + 1).max(0) as u64));
        }
        let nodes = self.nodes.into_inner();
        self.incumbent.count(nodes);
        nodes
    }

    fn exhaust(&self, route: &Route, threads: usize) {
        let (mut top, mut explorer) = (Nodes::root(route), Explorer::new(self, route, threads));
        if threads == 1 {
            return explorer.visit(&top);
        }
        let mut children = Vec::new();
        loop {
            top.expand(&explorer.route, &mut explorer.passed, &mut children);
            if children.len() >= SPLIT_AT || top.depth() + 1 == route.steps.len() {
                break;
            }
            let mut next = Nodes::default();
            top.descend(&explorer.route, &children, &mut next);
            top = next;
        }
        parallel::map(threads, children.chunks(NODES_PER_JOB), |job| {
            if !self.stopped.load(Ordering::Relaxed) {
                Explorer::new(self, route, threads).visit_children(&top, job);
            }
        });
    }
}

/// One thread's depth-first search over batches.
struct Explorer<'a> {
    pass: &'a Pass<'a>,
    route: Route<'a>,
    batch: usize,
    /// The limits are those for this cost, which falls when a better layout is found.
    target: i64,
    passed: Passed,
    /// Buffers, by depth.
    children: Vec<Vec<Child>>,
    nodes: Vec<Nodes>,
    /// The nodes since the last poll.
    visited: u64,
}

impl<'a> Explorer<'a> {
    fn new(pass: &'a Pass, route: &Route<'a>, threads: usize) -> Self {
        let cells = route.steps.len();
        let memory = pass.budget.memory() / 2 / threads / cells;
        let mut explorer = Self {
            pass,
            route: route.clone(),
            batch: route.model().widest_batch(memory).min(BATCH),
            target: pass.target,
            passed: vec![],
            children: vec![vec![]; cells],
            nodes: std::iter::repeat_with(Nodes::default).take(cells).collect(),
            visited: 0,
        };
        explorer.poll();
        explorer
    }

    fn visit(&mut self, nodes: &Nodes) {
        let depth = nodes.depth();
        if depth == self.route.steps.len() {
            for path in nodes.paths() {
                self.pass.incumbent.offer(&self.route.layout(path));
            }
            return self.poll();
        }
        let mut children = std::mem::take(&mut self.children[depth]);
        nodes.expand(&self.route, &mut self.passed, &mut children);
        self.visit_children(nodes, &children);
        self.children[depth] = children;
    }

    fn visit_children(&mut self, nodes: &Nodes, children: &[Child]) {
        let mut next = std::mem::take(&mut self.nodes[nodes.depth()]);
        for batch in children.chunks(self.batch) {
            self.visited += batch.len() as u64;
            if self.visited >= NODES_PER_POLL {
                self.poll();
            }
            if self.pass.stopped.load(Ordering::Relaxed) {
                break;
            }
            nodes.descend(&self.route, batch, &mut next);
            self.visit(&next);
        }
        self.nodes[nodes.depth()] = next;
    }

    /// Looks at the clock and the incumbent. A lower target only lowers limits, so all that it
    /// allows has been allowed from the start.
    fn poll(&mut self) {
        let Pass { incumbent, budget, .. } = self.pass;
        let nodes = self.pass.nodes.fetch_add(std::mem::take(&mut self.visited), Ordering::Relaxed);
        if nodes > self.pass.most || budget.expired() || incumbent.proven() {
            self.pass.stopped.store(true, Ordering::Relaxed);
        }
        let target = self.pass.target.min(incumbent.to_beat());
        if target < self.target {
            self.target = target;
            self.route.aim(target);
        }
    }
}

impl Drop for Explorer<'_> {
    fn drop(&mut self) {
        self.pass.nodes.fetch_add(self.visited, Ordering::Relaxed);
    }
}
