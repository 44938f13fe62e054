//! The proof: breadth-first layers, one for each spare move, that lose no shortest solution.
//!
//! If any solution is shorter than the target, each layer holds a state from which a shortest one
//! goes on. Every rule that drops a state or a move keeps that so, and says why where it is
//! written: in `walk`, `kernel::bound`, `kernel::choices` and `dominance`. So the first win is a
//! shortest solution, and an empty layer proves that nothing is shorter than the target.

use std::time::Duration;

use super::beam::{Beam, Effort};
use super::kernel::{Brood, Orders};
use super::lanes::Lanes;
use super::layer::{Layer, Origin, Trail};
use super::stage::Stage;
use super::{Search, dominance};
use crate::Colour;

/// From these numbers of states on, each further move of exact tail saves more than it costs.
const TAIL_FROM: [usize; 4] = [100, 600, 2000, 20_000];
/// With many colours the tail is shorter, so that a block tries no more tails than this.
const MOST_TAILS: usize = 2000;
/// A beam scouts ahead from the first layer this wide, and again at each such growth, with this
/// fraction of its states. Half or twice any of these costs a few percent more instructions.
const SCOUT_FROM: usize = 256;
const SCOUT_GROWTH: usize = 6;
const SCOUT_SHARE: usize = 8;
/// On random boards the layers are widest after about this share of the spare moves.
const PEAK: f64 = 0.7;
/// A layer with fewer states times regions than this is too cheap, and too erratic, to give up on.
const TELLING: usize = 10_000_000;

impl<L: Lanes> Search<'_, L> {
    /// Goes on from a complete layer until it has a shortest solution, or a proof that none has
    /// fewer than `target` moves. Gives `None` if the budget doesn't allow that.
    pub fn prove(&self, target: usize, mut layer: Layer, mut trail: Trail) -> Option<()> {
        let stage = self.whole()?;
        let mut next_beam = SCOUT_FROM;
        loop {
            let target = target.min(self.best.cost());
            let moves_left = self.moves_left(target, trail.depth() + 1);
            let Some(moves_left) = moves_left.filter(|_| !layer.is_empty()) else {
                self.best.raise(target);
                return Some(());
            };
            let (started, parents) = (self.budget.elapsed(), layer.len());
            let brood = self.deepen(stage, layer, &trail, moves_left)?;
            if let Some(win) = brood.win {
                self.best.offer(self.start.clone().spell(trail.moves_to(win)));
                self.best.raise(self.best.cost());
                return Some(());
            }
            self.best.raise(target.min(self.final_moves + trail.depth() + 1 + brood.at_least));
            layer = self.survivors(stage, brood.children, moves_left)?;
            trail.push(&layer);

            let to_peak = PEAK * (trail.depth() + moves_left) as f64 - trail.depth() as f64;
            if self.is_hopeless(parents, layer.len(), to_peak, self.budget.elapsed() - started) {
                return None;
            }
            if layer.len() >= next_beam && target == self.best.cost() {
                next_beam = SCOUT_GROWTH * layer.len();
                self.scout(stage, &layer, &mut trail);
            }
        }
    }

    /// Spare moves, at most `moves` of them, that win from some state of a layer, if any do.
    /// `None` if the budget ran out.
    pub fn find_win(&self, mut layer: Layer, moves: usize) -> Option<Option<Vec<Colour>>> {
        let (stage, mut trail) = (self.whole()?, Trail::default());
        for moves_left in (0..moves).rev() {
            let brood = self.deepen(stage, layer, &trail, moves_left)?;
            if brood.win.is_some() || brood.children.is_empty() {
                return Some(brood.win.map(|win| trail.moves_to(win)));
            }
            layer = self.survivors(stage, brood.children, moves_left)?;
            trail.push(&layer);
        }
        Some(None)
    }

    fn deepen(
        &self,
        stage: &Stage<L>,
        layer: Layer,
        trail: &Trail,
        moves_left: usize,
    ) -> Option<Brood> {
        let orders =
            Orders { relaxed_moves: moves_left, must_win: true, weights: None, exact: true };
        let moves = layer.moves(self.board.colours());
        self.best.count(moves.len());
        let room = self.room_for_children(stage, &layer, trail);
        stage.expand(&layer, &moves, orders, room, &self.budget)
    }

    fn survivors(&self, stage: &Stage<L>, children: Layer, moves_left: usize) -> Option<Layer> {
        let (children, mut kept) = dominance::maximal::<L>(children, &self.budget)?;
        let colours = self.board.colours();
        let pays =
            |&(tail, from): &(u32, usize)| kept.len() >= from && colours.pow(tail) <= MOST_TAILS;
        let tail = (1..).zip(TAIL_FROM).take_while(pays).count();
        if tail > 0 {
            kept = stage.sift(&children, &kept, moves_left, tail, &self.budget)?;
        }
        Some(children.select(&kept))
    }

    /// Runs a beam from this layer. Each move that it saves shrinks the layers to come severalfold.
    fn scout(&self, stage: &Stage<L>, layer: &Layer, trail: &mut Trail) {
        let depth = trail.depth();
        let width = (layer.len() / SCOUT_SHARE).max(1);
        let effort = Effort { width, foresight: self.most_foresight(), paced: false };
        // The beam holds all children of its first layer at once, and a copy of the layer.
        if (self.board.colours() + 1) * layer.len() <= self.room_for_children(stage, layer, trail) {
            Beam::new(self, trail, effort).run_from(stage, layer.clone());
            trail.truncate(depth);
        }
    }

    /// The most children of a layer that fit in memory, each with a second copy or its columns.
    fn room_for_children(&self, stage: &Stage<L>, layer: &Layer, trail: &Trail) -> usize {
        let parent = layer.state_bytes() + self.board.colours() * size_of::<Origin>();
        let taken = stage.bytes(self.budget.threads()) + trail.bytes() + layer.len() * parent;
        let child = 2 * (layer.state_bytes() + size_of::<u64>()) + 3 * size_of::<u32>();
        (self.memory().saturating_sub(taken) / child).min(Layer::MAX_STATES)
    }

    /// Whether the widest layer would be past the budget, even if the growth from `parents` to
    /// `states`, which took `time`, fades evenly over the layers up to it.
    fn is_hopeless(&self, parents: usize, states: usize, to_peak: f64, time: Duration) -> bool {
        let growth = (states as f64 / parents as f64).powf(to_peak.max(0.0) / 2.0);
        match self.budget.remaining() {
            _ if states * self.board.len() < TELLING => false,
            Some(remaining) => time.as_secs_f64() * growth > remaining.as_secs_f64(),
            None => states as f64 * growth > 100.0 * Layer::MAX_STATES as f64,
        }
    }
}
