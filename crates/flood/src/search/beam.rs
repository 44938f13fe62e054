//! Beam search: layer by layer, keeping only the most promising states.
//!
//! It drops states by the same sound rules as the exact search, and then all but the best few. If
//! it never has to do the latter, it was an exact search, and its result is a proof.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::Search;
use super::band::Band;
use super::dominance::{self, first_maximal, rank};
use super::frontier::Frontier;
use super::kernel::Lookahead;
use super::lanes::Lanes;
use super::layer::{Layer, Origin};
use super::stage::Stage;
use super::trail::Trail;

/// Up to this many candidates are held against each other in the order of their scores.
const RANKED: usize = 256;

/// How hard a beam works on each layer.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The states that it keeps.
    pub width: usize,
    /// The relaxed moves that a score looks ahead.
    pub foresight: usize,
    /// Whether the width follows the clock, so that the pass ends just as time does.
    pub paced: bool,
}

/// One pass of a beam.
pub struct Beam<'a, L> {
    search: &'a Search<'a, L>,
    trail: &'a mut Trail,
    effort: Effort,
    pub frontier: Frontier,
    /// Whether any state was cut that could have led to a better solution.
    has_cut: bool,
    /// Whether memory narrowed the pass.
    pub short_of_memory: bool,
}

impl<'a, L: Lanes> Beam<'a, L> {
    /// A pass that goes on from the end of the trail.
    pub fn new(search: &'a Search<'a, L>, trail: &'a mut Trail, effort: Effort) -> Self {
        let frontier = Frontier::default();
        Self { search, trail, effort, frontier, has_cut: false, short_of_memory: false }
    }

    /// Runs on the whole board, from a layer with every state that could lead to a better solution.
    pub fn run_from(&mut self, stage: &Stage<L>, layer: Layer) {
        self.frontier.layer = layer;
        let _ = self.steps(stage, usize::MAX);
    }

    /// Runs from the start of the game, in a band that moves with the flood.
    pub fn run_in_bands(&mut self) {
        let Search { board, start, .. } = self.search;
        let mut band;
        (band, self.frontier.layer) = Band::new(board, start.reached(), self.effort.foresight);
        let most = self.search.memory() / 2 / Stage::<L>::REGION_BYTES;
        while let Some((arena, moved)) = band.advance::<L>(&self.frontier.layer, most) {
            self.frontier = Frontier::new(moved);
            if self.steps(&Stage::new(arena), band.moves()).is_break() {
                return;
            }
        }
        self.short_of_memory = true;
        self.finish_greedily();
    }

    fn steps(&mut self, stage: &Stage<L>, count: usize) -> ControlFlow<()> {
        for _ in 0..count {
            let started = self.effort.paced.then(|| self.search.budget.elapsed());
            let states = self.frontier.layer.len();
            self.step(stage)?;
            if let Some(started) = started {
                self.pace(states, self.search.budget.elapsed() - started);
            }
        }
        Continue(())
    }

    fn step(&mut self, stage: &Stage<L>) -> ControlFlow<()> {
        let Search { budget, best, .. } = self.search;
        let Some(moves_left) = self.search.moves_left(best.cost(), self.trail.depth() + 1) else {
            return self.end();
        };
        let weights = self.search.weights(stage);
        let foresight = self.effort.foresight.min(weights.most_foresight());
        let lookahead = Lookahead {
            relaxed_moves: moves_left.min(foresight),
            must_win: stage.arena.whole && moves_left <= foresight,
            weights: Some(weights),
            ..Lookahead::default()
        };
        let Some(win) = stage.expand(&mut self.frontier, lookahead, budget) else {
            return self.out_of_time();
        };
        best.count(self.frontier.moves.len());
        if let Some(win) = win {
            best.offer(self.search.start.clone().spell(self.trail.moves_to(win)));
            return self.end();
        }
        let width = self.effort.width.min(self.widest(stage, moves_left));
        let Some(complete) = self.keep_the_best(width, stage.threads(0, budget)) else {
            return self.out_of_time();
        };
        self.has_cut |= !complete;
        self.short_of_memory |= !complete && width < self.effort.width;
        if self.frontier.layer.is_empty() {
            return self.end();
        }
        self.trail.push(self.frontier.layer.origins.iter().copied());
        Continue(())
    }

    /// Nothing shorter than the best solution is left. That proves it, unless states were cut.
    fn end(&self) -> ControlFlow<()> {
        if !self.has_cut {
            self.search.best.raise(self.search.best.cost());
        }
        Break(())
    }

    fn out_of_time(&self) -> ControlFlow<()> {
        self.finish_greedily();
        Break(())
    }

    /// Salvages a pass that cannot go on.
    fn finish_greedily(&self) {
        self.search.best.offer(self.search.start.clone().spell(self.trail.moves_to_state(0)));
    }

    /// Keeps the `width` best maximal states, and tells whether those are all. `None` if time ran out.
    fn keep_the_best(&mut self, width: usize, threads: usize) -> Option<bool> {
        let frontier = &mut self.frontier;
        // Dominance drops about half, so twice the width is enough to look at.
        let (children, most) = (frontier.layer.len(), 2 * width);
        let mut ranked = ranks(&frontier.layer, 0..children as u32);
        if children.min(most) <= RANKED {
            if children > 2 * most {
                keep_lowest(&mut ranked, most);
            }
            dominance::sort::<L>(&mut ranked);
            let (kept, all_kept) =
                first_maximal::<L>(&frontier.layer, &ranked[..children.min(most)], width);
            frontier.keep(&kept, 1);
            return Some(all_kept && children <= most);
        }
        keep_lowest(&mut ranked, most);
        frontier.keep(&states_of(ranked), threads);
        let maximal = dominance::maximal::<L>(frontier, threads, &self.search.budget)?;
        let complete = children <= most && maximal.len() <= width;
        let mut ranked = ranks(&frontier.layer, maximal.into_iter());
        keep_lowest(&mut ranked, width);
        frontier.keep(&states_of(ranked), threads);
        Some(complete)
    }

    /// The most states that memory allows from here to the end of the pass.
    fn widest(&self, stage: &Stage<L>, moves_left: usize) -> usize {
        let board = self.search.board;
        let state = board.colours() * self.frontier.child_bytes()
            + size_of::<Origin>() * moves_left.min(board.len());
        (self.search.room(stage, self.trail) / state).clamp(1, Layer::MAX_STATES)
    }

    /// Fits the width to the time left, given that `states` just took `time`.
    fn pace(&mut self, states: usize, time: Duration) {
        let Search { budget, best, .. } = self.search;
        let width = self.effort.width;
        let Some(remaining) = budget.remaining().filter(|_| 2 * states > width) else { return };
        let layers = self.search.moves_left(best.cost(), self.trail.depth()).unwrap_or(0) + 2;
        let fitting = 0.9 * states as f64 * remaining.div_duration_f64(time) / layers as f64;
        self.effort.width = (fitting as usize).clamp(width / 2, width + width / 4 + 1).max(1);
    }
}

fn ranks(layer: &Layer, states: impl Iterator<Item = u32>) -> Vec<u64> {
    states.map(|state| rank(layer.score(state as usize), state as usize)).collect()
}

/// Keeps the `most` best ranks, in no order.
fn keep_lowest(ranked: &mut Vec<u64>, most: usize) {
    if ranked.len() > most {
        ranked.select_nth_unstable(most);
        ranked.truncate(most);
    }
}

/// The states behind some ranks, in their layer's order, which keeps like states together.
fn states_of(ranked: Vec<u64>) -> Vec<u32> {
    let mut states: Vec<u32> = ranked.into_iter().map(|rank| rank as u32).collect();
    states.sort_unstable();
    states
}
