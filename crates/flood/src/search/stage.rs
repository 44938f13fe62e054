//! An arena with its kernels: spreads the work on a layer over the threads, within the budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use tilewright_core::{Budget, parallel};

use super::arena::Arena;
use super::kernel::{Brood, Kernel, Orders, Weights};
use super::lanes::Lanes;
use super::layer::{Layer, Origin};
use crate::Colour;

/// States times regions in one thread's turn: a few hundred microseconds.
const TURN: usize = 1 << 20;

pub struct Stage<L> {
    pub arena: Arena,
    pub weights: Weights,
    idle: Mutex<Vec<Box<Kernel<L>>>>,
}

impl<L: Lanes> Stage<L> {
    pub fn new(arena: Arena, weights: &[u8]) -> Self {
        Self { arena, weights: Weights::new(weights), idle: Mutex::default() }
    }

    /// The memory that a stage takes for each region, on this many threads.
    pub fn region_bytes(threads: usize) -> usize {
        Arena::REGION_BYTES + threads * Kernel::<L>::REGION_BYTES
    }

    pub fn bytes(&self, threads: usize) -> usize {
        self.arena.len() * Self::region_bytes(threads)
    }

    /// The children that `moves` give. `None` if time ran out, or there are more than `most`.
    pub fn expand(
        &self,
        layer: &Layer,
        moves: &[Origin],
        orders: Orders,
        most: usize,
        budget: &Budget,
    ) -> Option<Brood> {
        let made = AtomicUsize::new(0);
        let broods = self.spread(moves, budget, |kernel, moves| {
            let brood = (made.load(Relaxed) <= most)
                .then(|| kernel.expand(&self.arena, layer, moves, orders))?;
            (made.fetch_add(brood.children.len(), Relaxed) + brood.children.len() <= most)
                .then_some(brood)
        })?;
        let win = broods.iter().find_map(|brood| brood.win);
        let at_least = broods.iter().map(|brood| brood.at_least).min().unwrap_or(0);
        let children = Layer::join(broods.into_iter().map(|brood| brood.children).collect());
        let children = children.unwrap_or_else(|| layer.select(&[]));
        Some(Brood { children, win, at_least })
    }

    /// Those of `states` that the bound with an exact tail leaves. `None` if time ran out.
    pub fn sift(
        &self,
        layer: &Layer,
        states: &[u32],
        moves_left: usize,
        tail: usize,
        budget: &Budget,
    ) -> Option<Vec<u32>> {
        let sift = |kernel: &mut Kernel<L>, states: &[u32]| {
            Some(kernel.sift(&self.arena, layer, states, moves_left, tail))
        };
        Some(self.spread(states, budget, sift)?.concat())
    }

    /// Those of `states` from which these spare moves do not win. `None` if time ran out.
    pub fn not_won_by(
        &self,
        layer: &Layer,
        states: &[u32],
        moves: &[Colour],
        budget: &Budget,
    ) -> Option<Vec<u32>> {
        let replay = |kernel: &mut Kernel<L>, states: &[u32]| {
            Some(kernel.not_won_by(&self.arena, layer, states, moves))
        };
        Some(self.spread(states, budget, replay)?.concat())
    }

    fn spread<I: Sync, T: Send>(
        &self,
        items: &[I],
        budget: &Budget,
        work: impl Fn(&mut Kernel<L>, &[I]) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let turn = (TURN / self.arena.len()).clamp(1, 16 * L::COUNT).next_multiple_of(L::COUNT);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let results = parallel::map(budget.threads(), items.chunks(turn), |items| {
            if budget.expired() {
                return None;
            }
            let kernel = idle().pop();
            let mut kernel = kernel.unwrap_or_else(|| Box::new(Kernel::new(&self.arena)));
            let result = work(&mut kernel, items);
            idle().push(kernel);
            result
        });
        results.into_iter().collect()
    }
}
