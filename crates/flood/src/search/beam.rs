//! Beam search: layer by layer, keeping only the most promising states.
//!
//! It drops states by the same sound rules as the exact search, and then all but the best few. If
//! it never has to do the latter, it was an exact search, and its result is a proof.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::Search;
use super::band::Band;
use super::dominance::{self, FEW, first_maximal, rank};
use super::kernel::Orders;
use super::lanes::Lanes;
use super::layer::{Layer, Origin, Trail};
use super::stage::Stage;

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
    /// The last layer from which nothing was cut, and its depth, once something has been.
    pub last_complete: Option<(Layer, usize)>,
    /// Whether memory narrowed the pass.
    pub crowded: bool,
}

impl<'a, L: Lanes> Beam<'a, L> {
    /// A pass that goes on from the end of the trail.
    pub fn new(search: &'a Search<'a, L>, trail: &'a mut Trail, effort: Effort) -> Self {
        Self { search, trail, effort, last_complete: None, crowded: false }
    }

    /// Runs on the whole board, from a layer with every state that could lead to a better solution.
    pub fn run_from(&mut self, stage: &Stage<L>, layer: Layer) {
        let _ = self.steps(stage, layer, usize::MAX);
    }

    /// Runs from the start of the game, in a band that moves with the flood.
    pub fn run_in_bands(&mut self) {
        let Search { board, start, budget, .. } = self.search;
        let (mut band, mut layer) = Band::new(board, start.reached(), self.effort.foresight);
        let most = self.search.memory() / 2 / Stage::<L>::region_bytes(budget.threads());
        while let Some((arena, moved)) = band.advance::<L>(layer, most) {
            let Continue(next) = self.steps(&self.search.stage(arena), moved, band.moves()) else {
                return;
            };
            layer = next;
        }
        self.crowded = true;
        self.finish_greedily();
    }

    fn steps(
        &mut self,
        stage: &Stage<L>,
        mut layer: Layer,
        count: usize,
    ) -> ControlFlow<(), Layer> {
        for _ in 0..count {
            let started = self.effort.paced.then(|| self.search.budget.elapsed());
            let states = layer.len();
            layer = self.step(stage, layer)?;
            if let Some(started) = started {
                self.pace(states, self.search.budget.elapsed() - started);
            }
        }
        Continue(layer)
    }

    fn step(&mut self, stage: &Stage<L>, layer: Layer) -> ControlFlow<(), Layer> {
        let Search { board, budget, best, .. } = self.search;
        let Some(moves_left) = self.search.moves_left(best.cost(), self.trail.depth() + 1) else {
            return self.end();
        };
        let moves = layer.moves(board.colours());
        best.count(moves.len());
        let foresight = self.effort.foresight.min(stage.weights.most_foresight());
        let orders = Orders {
            relaxed_moves: moves_left.min(foresight),
            must_win: stage.arena.whole && moves_left <= foresight,
            weights: Some(&stage.weights),
            exact: false,
        };
        let Some(brood) = stage.expand(&layer, &moves, orders, usize::MAX, budget) else {
            return self.out_of_time();
        };
        if let Some(win) = brood.win {
            best.offer(self.search.start.clone().spell(self.trail.moves_to(win)));
            return self.end();
        }
        let width = self.effort.width.min(self.widest(stage, &brood.children, moves_left));
        let Some((next, complete)) = self.best_states(brood.children, width) else {
            return self.out_of_time();
        };
        if !complete {
            self.last_complete.get_or_insert((layer, self.trail.depth()));
            self.crowded |= width < self.effort.width;
        }
        if next.is_empty() {
            return self.end();
        }
        self.trail.push(&next);
        Continue(next)
    }

    /// Nothing shorter than the best solution is left. That proves it, unless states were cut.
    fn end(&self) -> ControlFlow<(), Layer> {
        if self.last_complete.is_none() {
            self.search.best.raise(self.search.best.cost());
        }
        Break(())
    }

    fn out_of_time(&self) -> ControlFlow<(), Layer> {
        self.finish_greedily();
        Break(())
    }

    /// Salvages a pass that cannot go on.
    fn finish_greedily(&self) {
        self.search.best.offer(self.search.start.clone().spell(self.trail.moves_to_state(0)));
    }

    /// The `width` best maximal states, and whether those are all. `None` if time ran out.
    fn best_states(&self, children: Layer, width: usize) -> Option<(Layer, bool)> {
        // Dominance drops about half, so twice the width is enough to look at.
        let (mut ranked, all_ranked) = best_of(&children, 0..children.len() as u32, 2 * width);
        if ranked.len() <= FEW {
            ranked.sort_unstable();
            let (kept, all_kept) = first_maximal::<L>(&children, &ranked, width);
            return Some((children.select(&kept), all_ranked && all_kept));
        }
        let pool = children.select(&states_of(ranked));
        drop(children);
        let (pool, maximal) = dominance::maximal::<L>(pool, &self.search.budget)?;
        let (kept, all_kept) = best_of(&pool, maximal.into_iter(), width);
        Some((pool.select(&states_of(kept)), all_ranked && all_kept))
    }

    /// The most states that memory allows from here to the end of the pass.
    fn widest(&self, stage: &Stage<L>, children: &Layer, moves_left: usize) -> usize {
        let Search { board, budget, .. } = self.search;
        let taken = self.trail.bytes() + stage.bytes(budget.threads());
        // Each child is held twice while the threads' shares are joined, and has a move and a rank.
        let child = 2 * children.state_bytes() + size_of::<Origin>() + size_of::<u64>();
        let state =
            (board.colours() + 1) * child + size_of::<Origin>() * moves_left.min(board.len());
        (self.search.memory().saturating_sub(taken) / state).clamp(1, Layer::MAX_STATES)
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

/// The ranks of the `most` best of these states, in no order, and whether those are all.
fn best_of(layer: &Layer, states: impl Iterator<Item = u32>, most: usize) -> (Vec<u64>, bool) {
    let mut ranked: Vec<u64> =
        states.map(|state| rank(layer.score(state as usize), state as usize)).collect();
    let all = ranked.len() <= most;
    if !all {
        ranked.select_nth_unstable(most);
        ranked.truncate(most);
    }
    (ranked, all)
}

/// The states behind some ranks, in their layer's order, which keeps like states together.
fn states_of(ranked: Vec<u64>) -> Vec<u32> {
    let mut states: Vec<u32> = ranked.into_iter().map(|rank| rank as u32).collect();
    states.sort_unstable();
    states
}
