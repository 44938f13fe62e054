//! The proof: breadth-first layers, one for each spare move, that lose no shortest solution.
//!
//! If any solution is shorter than the target, each layer holds a state from which a shortest one
//! goes on. Every rule that drops a state or a move keeps that so, and says why where it is
//! written: in `playout`, `kernel`, `sift` and `dominance`. So the first win is a
//! shortest solution, and an empty layer proves that nothing is shorter than the target.

use std::iter::successors;
use std::time::Duration;

use super::beam::{Beam, Effort};
use super::frontier::Frontier;
use super::kernel::{Ending, Lookahead};
use super::lanes::Lanes;
use super::layer::{Layer, Origin};
use super::stage::Stage;
use super::trail::Trail;
use super::{Search, dominance};
use crate::Colour;

/// With six colours, a real last move saves more than it costs from this many states on, and a
/// tail of two from that many. Each further move pays once the layer has grown by the factor. On
/// random boards of 10x10 to 30x30, a third more or less of any of these changes little.
const REAL_MOVE_FROM: f64 = 60.0;
const TAIL_FROM: f64 = 900.0;
const TAIL_FACTOR: f64 = 2.2;
/// A beam scouts ahead from the first layer this wide, and again at each such growth.
const SCOUT_FROM: usize = 1000;
const SCOUT_GROWTH: usize = 6;
/// On random boards the layers are widest after about this share of the spare moves.
const PEAK: f64 = 0.6;
/// A layer with fewer states times regions than this is too cheap, and too erratic, to give up on.
const TELLING: usize = 10_000_000;

impl<L: Lanes> Search<'_, L> {
    /// Goes on from a complete layer until it has a shortest solution, or a proof that none has
    /// fewer than `target` moves. Gives `None` if the budget doesn't allow that. With no target it
    /// aims at the best solution so far, and gives up as soon as that looks out of reach.
    pub fn prove(&self, target: Option<usize>, layer: Layer, mut trail: Trail) -> Option<()> {
        let (stage, mut frontier) = (self.whole()?, Frontier::new(layer));
        let mut next_scout = SCOUT_FROM;
        let mut tail = 0;
        loop {
            let cost = target.unwrap_or(usize::MAX).min(self.best.cost());
            let moves_left = self.moves_left(cost, trail.depth() + 1);
            let Some(moves_left) =
                moves_left.filter(|_| !frontier.layer.is_empty() && !self.best.proven())
            else {
                self.best.raise(cost);
                return Some(());
            };
            let parents = frontier.layer.len();
            let started = (target.is_none() && parents * self.board.len() >= TELLING)
                .then(|| self.budget.elapsed());
            // A shorter tail would drop little of what a long one has left.
            tail = self.tail(parents).max(if tail > 1 { tail } else { 0 });
            if let Some(win) = self.deepen(stage, &mut frontier, &mut trail, moves_left, tail)? {
                self.best.offer(self.start.clone().spell(trail.moves_to(win)));
                self.best.raise(self.best.cost());
                return Some(());
            }
            let states = frontier.layer.len();
            let to_peak = PEAK * (trail.depth() + moves_left) as f64 - trail.depth() as f64;
            // About half of the layers that are left before the tail cost as much as the widest.
            let wide_layers = (moves_left.saturating_sub(tail) / 2).max(1) as u32;
            let time = started.map(|started| (self.budget.elapsed() - started) * wide_layers);
            if time.is_some_and(|time| self.is_hopeless(parents, states, to_peak, time)) {
                return None;
            }
            if states >= next_scout && cost == self.best.cost() {
                next_scout = SCOUT_GROWTH * states;
                self.scout(stage, &mut frontier, &mut trail);
            }
        }
    }

    /// Spare moves, at most `moves` of them, that win from some state of a layer, if any do.
    /// `None` if the budget ran out.
    pub fn find_win(&self, layer: Layer, moves: usize) -> Option<Option<Vec<Colour>>> {
        let (stage, mut frontier, mut trail) =
            (self.whole()?, Frontier::new(layer), Trail::default());
        for moves_left in (0..moves).rev() {
            let tail = self.tail(frontier.layer.len());
            let win = self.deepen(stage, &mut frontier, &mut trail, moves_left, tail)?;
            if win.is_some() || frontier.layer.is_empty() {
                return Some(win.map(|win| trail.moves_to(win)));
            }
        }
        Some(None)
    }

    /// Makes the next layer, of the states that may win in `moves_left` more, unless a move wins
    /// now, which it gives. `None` if the budget ran out.
    fn deepen(
        &self,
        stage: &Stage<L>,
        frontier: &mut Frontier,
        trail: &mut Trail,
        moves_left: usize,
        tail: usize,
    ) -> Option<Option<Origin>> {
        let parents = frontier.layer.len();
        let bytes = frontier.bytes_with(parents * self.board.colours());
        if parents > Layer::MAX_STATES || bytes > self.room(stage, trail) {
            return None;
        }
        let tail = tail.min(moves_left);
        let lookahead = Lookahead { exact: true, ..Lookahead::bound(moves_left, tail > 0) };
        let win = stage.expand(frontier, lookahead, &self.budget)?;
        self.best.count(frontier.moves.len());
        if win.is_none() {
            let threads = stage.threads(0, &self.budget);
            let mut kept = dominance::maximal::<L>(frontier, threads, &self.budget)?;
            if tail > 1 {
                kept = stage.sift(&frontier.layer, &kept, moves_left, tail, &self.budget)?;
            }
            frontier.keep(&kept, threads);
            trail.push(frontier.layer.origins.iter().copied());
        }
        Some(win)
    }

    /// The real moves at the end of the bound, for the children of this many states.
    fn tail(&self, states: usize) -> usize {
        let colours = self.board.colours() as f64 / 6.0;
        let factor = TAIL_FACTOR * colours.sqrt().max(1.0);
        let longer = successors(Some(TAIL_FROM), |from| Some(from * factor));
        let thresholds = [REAL_MOVE_FROM].into_iter().chain(longer).take(Ending::LONGEST);
        thresholds.take_while(|from| states as f64 >= from * colours).count()
    }

    /// Runs a beam from this layer. Each move that it saves shrinks the layers to come severalfold.
    fn scout(&self, stage: &Stage<L>, frontier: &mut Frontier, trail: &mut Trail) {
        let (depth, states) = (trail.depth(), frontier.layer.len());
        // Longer tails make a wide layer cheaper for each state, but not a beam.
        let width = (states as f64).powf(0.8) as usize / 3;
        let effort = Effort { width, foresight: self.most_foresight(), paced: false };
        // The beam borrows the spare buffer, and needs another for itself.
        if 3 * frontier.bytes_with(states * self.board.colours()) / 2 <= self.room(stage, trail) {
            let mut beam = Beam::new(self, trail, effort);
            beam.frontier.spare = std::mem::take(&mut frontier.spare);
            beam.run_from(stage, frontier.layer.duplicate());
            trail.truncate(depth);
        }
    }

    /// Whether the widest layers would be past the budget, even if the growth from `parents` to
    /// `states` fades evenly over the layers up to them. Without growth they would take `time`.
    fn is_hopeless(&self, parents: usize, states: usize, to_peak: f64, time: Duration) -> bool {
        let growth = (states as f64 / parents as f64).powf(to_peak.max(0.0) / 2.0);
        match self.budget.remaining() {
            Some(remaining) => time.as_secs_f64() * growth > remaining.as_secs_f64(),
            None => states as f64 * growth > 100.0 * Layer::MAX_STATES as f64,
        }
    }
}
