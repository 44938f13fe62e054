//! The proof: breadth-first layers, one for each spare move, that lose no shortest solution.
//!
//! A layer holds, for every solution shorter than the target, a state that contains the one that
//! the solution passes through. Each rule that drops a state keeps that so, and says why where it
//! is written: the bound and idle or commuting moves in `kernel`, and `dominance`. So the first
//! win is a shortest one, and an empty layer proves that nothing is shorter than the target.

use std::time::Duration;

use super::beam::Beam;
use super::kernel::Orders;
use super::lanes::Lanes;
use super::layer::{Layer, Trail};
use super::stage::Stage;
use super::{Search, dominance, knob};

impl<L: Lanes> Search<'_, L> {
    /// Finds a shortest solution, or proves that none has fewer than `target` moves. Gives `None`
    /// if the budget doesn't allow it.
    pub fn prove(&self, target: usize) -> Option<()> {
        let stage = self.whole.as_ref()?;
        let (mut layer, mut trail) = (self.root(), Trail::default());
        let mut next_dive = knob!("DIVE0", 256);
        loop {
            let target = target.min(self.best.cost());
            let moves_left = self.spare_moves_below(target).checked_sub(trail.depth() + 1);
            let Some(moves_left) = moves_left.filter(|_| !layer.is_empty()) else {
                self.best.raise(target);
                return Some(());
            };
            let (started, parents) = (self.budget.elapsed(), layer.len());
            let orders = Orders { moves_left: Some(moves_left), weights: None, exact: true };
            let moves = layer.moves();
            super::count(1, moves.len());
            let most = self.most_children(&layer, moves.len(), &trail);
            let brood = stage.expand(&layer, &moves, orders, most, self.budget)?;
            drop((layer, moves));
            if let Some(win) = brood.win {
                self.offer(trail.moves_to(win));
                self.best.raise(self.best.cost());
                return Some(());
            }
            self.best.raise(target.min(self.final_moves + trail.depth() + 1 + brood.at_least));
            layer = self.survivors(stage, brood.children, moves_left)?;
            trail.push(&layer);
            if knob!("V", 0) > 0 {
                eprintln!(
                    "{} {} {:?} {}",
                    trail.depth(),
                    layer.len(),
                    self.budget.elapsed(),
                    self.best.cost()
                );
            }

            if layer.len() > Layer::MAX_STATES
                || self.is_hopeless(
                    parents,
                    layer.len(),
                    trail.depth(),
                    moves_left,
                    self.budget.elapsed() - started,
                )
            {
                return None;
            }
            if layer.len() >= next_dive && target == self.best.cost() {
                next_dive = layer.len() * knob!("DIVEX", 6);
                self.look_ahead(stage, &layer, &mut trail);
            }
        }
    }

    fn survivors(&self, stage: &Stage<L>, children: Layer, moves_left: usize) -> Option<Layer> {
        super::count(2, children.len());
        let mut kept = dominance::maximal::<L>(&children, self.budget)?;
        let tail = usize::from(kept.len() >= knob!("T1", 48))
            + usize::from(kept.len() >= knob!("T2", 100000000));
        if tail > 0 {
            kept = stage.sift(&children, &kept, moves_left, tail, self.budget)?;
        }
        super::count(3, kept.len());
        Some(children.select(&kept))
    }

    /// Runs a beam from this layer. Each move that it saves shrinks the layers to come severalfold.
    fn look_ahead(&self, stage: &Stage<L>, layer: &Layer, trail: &mut Trail) {
        let depth = trail.depth();
        self.dive(
            stage,
            layer.clone(),
            trail,
            &mut Beam::of_width(layer.len() / knob!("DIVEW", 4)),
        );
        trail.truncate(depth);
    }

    /// The most children that fit in memory, each with a second copy or its share of an index.
    fn most_children(&self, layer: &Layer, moves: usize, trail: &Trail) -> usize {
        let taken = trail.bytes() + layer.len() * layer.state_bytes() + 4 * moves;
        self.memory().saturating_sub(taken) / (2 * layer.state_bytes() + 32)
    }

    /// Whether layers that grow as the last one did would outlast the clock by far.
    fn is_hopeless(
        &self,
        parents: usize,
        states: usize,
        depth: usize,
        moves_left: usize,
        time: Duration,
    ) -> bool {
        let Some(remaining) = self.budget.remaining().filter(|_| time > Duration::from_millis(20))
        else {
            return false;
        };
        let to_peak = (0.7 * (depth + moves_left) as f64 - depth as f64).max(0.0);
        let growth = states as f64 / parents as f64;
        time.as_secs_f64() * growth.powf(to_peak / 2.0) > remaining.as_secs_f64()
    }
}
