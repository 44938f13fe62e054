//! Proofs: one number of moves after another is refuted, until one wins.
//!
//! To refute t moves, the layers up to t / 2 are made whole. They are the same for every target, so
//! they are kept. No later blob can join one that costs more than they do, so their `coverage`
//! applies to it, and the later layers soon die out.

use tilewright_core::Budget;

use super::coverage::{Coverage, holdings};
use super::graph::Graph;
use super::layers::{Layers, Limits};
use crate::Colour;
use crate::search::incumbent::Incumbent;

pub struct Proof<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    layers: Layers<'a, WORDS>,
    coverage: Coverage,
    /// How far past the bound the next target lies. Long, thin boards take little more work for
    /// each further move, and would repeat nearly all of it.
    stride: usize,
    /// The blobs that the last target took.
    last_work: usize,
}

impl<'a, const WORDS: usize> Proof<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>, budget: &'a Budget) -> Self {
        let (layers, mut coverage) = (Layers::new(graph, budget), Coverage::default());
        coverage.add(graph, &[holdings(graph, &layers.by_cost[0])]);
        Self { graph, layers, coverage, stride: 0, last_work: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.layers.bytes()
    }

    /// How many blobs it has made.
    pub fn work(&self) -> usize {
        self.layers.made
    }

    /// Adds a whole layer or settles a target, and tells whether the proof can go on.
    pub fn advance(&mut self, best: &Incumbent, offer: impl Fn(Vec<(usize, Colour)>)) -> bool {
        let target = (best.bound() + self.stride).min(best.cost() - 1);
        let (whole, work) = (self.layers.next_cost(), self.work());
        // Of the layer half way to the last target, nothing need be whole but its coverage.
        let is_last = target == 2 * whole && target + 1 == best.cost();
        let holdings = |blobs: &[_]| holdings(self.graph, blobs);
        if let Some(parts) = is_last.then(|| self.layers.preview(holdings)).flatten() {
            self.coverage.add(self.graph, &parts);
        } else if whole <= target / 2 {
            let goes_on = self.layers.search(whole, Limits::NONE, best, offer);
            if goes_on {
                self.coverage.add(self.graph, &[holdings(&self.layers.by_cost[whole])]);
            }
            return goes_on;
        }
        let limits = Limits { target, coverage: Some(&self.coverage), ..Limits::NONE };
        let goes_on = self.layers.search(target, limits, best, offer);
        self.layers.by_cost.truncate(whole);
        let work = self.work() - work;
        self.stride = if work < 2 * self.last_work { 2 * self.stride + 1 } else { 0 };
        self.last_work = work;
        goes_on && !best.proven()
    }
}
