//! Beam search: layer by layer, keeping only the most promising states.
//!
//! It drops states by the same sound rules as the exact search, and then all but the best few. If
//! it never has to do the latter, it was an exact search, and its result is a proof.

use std::time::Duration;

use super::band::Band;
use super::dominance::{self, FEW, first_maximal, rank};
use super::kernel::Orders;
use super::lanes::Lanes;
use super::layer::{Layer, Trail};
use super::stage::Stage;
use super::{Search, knob};

/// How many states a beam keeps.
#[derive(Clone, Copy)]
pub struct Beam {
    width: usize,
    /// Whether the width follows the clock, so that the pass ends just as time does.
    paced: bool,
    narrowed: bool,
    /// Whether memory, and not the width asked for, narrowed it.
    pub crowded: bool,
}

impl Beam {
    pub fn of_width(width: usize) -> Self {
        Self { width, paced: false, narrowed: false, crowded: false }
    }

    /// A beam that starts with this width, and then takes all the time that is left.
    pub fn paced(width: usize) -> Self {
        Self { paced: true, ..Self::of_width(width) }
    }
}

impl<L: Lanes> Search<'_, L> {
    /// One pass from the start of the game.
    pub fn beam(&self, beam: &mut Beam) {
        let mut trail = Trail::default();
        if let Some(stage) = self.whole.as_ref().filter(|_| !self.banded) {
            return self.dive(stage, self.root(), &mut trail, beam);
        }
        let (mut band, mut layer) = Band::new(self.board, self.start.reached());
        let most =
            self.memory() / 2 / Stage::<L>::bytes(1 << 16, self.budget.threads()).div_ceil(1 << 16);
        loop {
            let started = self.budget.elapsed();
            let Some((arena, moved)) = band.advance::<L>(&layer, most) else {
                beam.crowded = true;
                return;
            };
            let stage = self.stage(arena);
            layer = moved;
            let mut states = 0;
            for _ in 0..Band::MOVES {
                states += layer.len();
                let Some(next) = self.step(&stage, layer, &mut trail, beam) else { return };
                layer = next;
            }
            self.pace(beam, states, self.budget.elapsed() - started, trail.depth());
        }
    }

    /// One pass from a layer that holds every state that could lead to a better solution.
    pub fn dive(&self, stage: &Stage<L>, mut layer: Layer, trail: &mut Trail, beam: &mut Beam) {
        loop {
            let (started, states) = (beam.paced.then(|| self.budget.elapsed()), layer.len());
            let Some(next) = self.step(stage, layer, trail, beam) else { return };
            layer = next;
            if let Some(started) = started {
                self.pace(beam, states, self.budget.elapsed() - started, trail.depth());
            }
        }
    }

    /// The next layer, or `None` at the end of the pass.
    fn step(
        &self,
        stage: &Stage<L>,
        layer: Layer,
        trail: &mut Trail,
        beam: &mut Beam,
    ) -> Option<Layer> {
        let moves_left = self.spare_moves_below(self.best.cost()).checked_sub(trail.depth() + 1);
        let Some(moves_left) = moves_left.filter(|_| !layer.is_empty()) else {
            return self.end(beam);
        };
        let bounded = stage.arena.whole && moves_left <= knob!("BB", 12);
        let orders = Orders {
            moves_left: bounded.then_some(moves_left),
            weights: Some(&stage.weights),
            exact: false,
        };
        let moves = layer.moves();
        super::count(0, moves.len());
        let brood = stage.expand(&layer, &moves, orders, usize::MAX, self.budget)?;
        drop((layer, moves));
        if let Some(win) = brood.win {
            self.offer(trail.moves_to(win));
            return self.end(beam);
        }
        let width = beam.width.min(self.widest(stage, &brood.children, trail, moves_left));
        let (next, complete) = self.best_states(&brood.children, width)?;
        beam.narrowed |= !complete;
        beam.crowded |= !complete && width < beam.width;
        trail.push(&next);
        Some(next)
    }

    /// Nothing shorter than the best solution is left. That proves it, unless states were cut.
    fn end(&self, beam: &Beam) -> Option<Layer> {
        if !beam.narrowed {
            self.best.raise(self.best.cost());
        }
        None
    }

    /// The `width` best maximal states, best first, and whether those are all.
    fn best_states(&self, children: &Layer, width: usize) -> Option<(Layer, bool)> {
        let mut ranked: Vec<u64> =
            (0..children.len()).map(|s| rank(children.score(s), s)).collect();
        let pool = width.saturating_mul(knob!("POOL", 20)) / 10;
        if ranked.len() > pool {
            ranked.select_nth_unstable(pool);
            ranked.truncate(pool);
        }
        let all_ranked = ranked.len() == children.len();
        if ranked.len() <= FEW {
            ranked.sort_unstable();
            let (kept, complete) = first_maximal::<L>(children, &ranked, width);
            return Some((children.select(&kept), all_ranked && complete));
        }
        let mut states: Vec<u32> = ranked.into_iter().map(|key| key as u32).collect();
        states.sort_unstable();
        let pool = children.select(&states);
        let mut kept = dominance::maximal::<L>(&pool, self.budget)?;
        let complete = all_ranked && kept.len() <= width;
        if kept.len() > width {
            kept.select_nth_unstable_by_key(width, |&s| rank(pool.score(s as usize), s as usize));
            kept.truncate(width);
            kept.sort_unstable();
        }
        Some((pool.select(&kept), complete))
    }

    /// The most states that memory allows from here to the end of the pass.
    fn widest(&self, stage: &Stage<L>, layer: &Layer, trail: &Trail, moves_left: usize) -> usize {
        let taken = trail.bytes() + Stage::<L>::bytes(stage.arena.len(), self.budget.threads());
        let copies = 2 * self.board.colours() + 4;
        let state = copies * (layer.state_bytes() + 16) + 4 * moves_left.min(self.board.len());
        (self.memory().saturating_sub(taken) / state).clamp(1, Layer::MAX_STATES)
    }

    /// Fits a paced beam to the time left, given that `states` just took `time`.
    fn pace(&self, beam: &mut Beam, states: usize, time: Duration, depth: usize) {
        let Some(remaining) = self.budget.remaining().filter(|_| beam.paced) else { return };
        let layers = self.spare_moves_below(self.best.cost()).saturating_sub(depth) + 1;
        let rate = states as f64 / time.as_secs_f64().max(1e-6);
        let fitting = (0.9 * remaining.as_secs_f64() * rate / layers as f64) as usize;
        if states * 2 > beam.width || fitting > beam.width {
            beam.width = fitting.clamp(beam.width / 4, beam.width + beam.width / 4).max(1);
        }
    }
}
