//! An arena with its kernels: spreads the work on a layer over the threads, within the budget.

use std::sync::{Mutex, OnceLock, PoisonError};

use tilewright_core::{Budget, parallel};

use super::arena::Arena;
use super::frontier::Frontier;
use super::kernel::{Kernel, Lookahead, Weights};
use super::lanes::{Lanes, vectorised};
use super::layer::{Layer, Origin};
use super::sift::sift;
use crate::Colour;

/// States times regions in a chunk, which one thread takes at a time: a few hundred microseconds.
const CHUNK: usize = 1 << 20;
/// The states in a chunk whose tails are tried. Only equal sets within a chunk share that work.
const TAIL_CHUNK: usize = 16384;
/// A thread's stack, tables and share of the allocator.
const THREAD_BYTES: usize = 768 << 10;

pub struct Stage<L> {
    pub arena: Arena,
    pub weights: OnceLock<Weights>,
    idle: Mutex<Vec<Box<Kernel<L>>>>,
}

impl<L: Lanes> Stage<L> {
    /// The memory that a stage takes for each region, on one thread.
    pub const REGION_BYTES: usize = Arena::REGION_BYTES + Kernel::<L>::REGION_BYTES;

    pub fn new(arena: Arena) -> Self {
        Self { arena, weights: OnceLock::new(), idle: Mutex::default() }
    }

    /// The memory that is set aside for the stage. It is the same for any number of threads, so
    /// that they never narrow a search.
    pub fn bytes(&self, budget: &Budget) -> usize {
        self.arena.len() * Arena::REGION_BYTES + self.thread_bytes(0).max(budget.memory() / 5)
    }

    /// The threads for which that memory is enough, if they try tails of this length.
    pub fn threads(&self, tail: usize, budget: &Budget) -> usize {
        match budget.threads() {
            1 => 1,
            threads => (budget.memory() / 5 / self.thread_bytes(tail)).clamp(1, threads),
        }
    }

    fn thread_bytes(&self, tail: usize) -> usize {
        // A tail holds a chunk's relaxed sets, and for each move a block's hopeful children.
        let sets = tail.min(1) * TAIL_CHUNK + tail * self.arena.classes.len() * L::COUNT;
        THREAD_BYTES
            + self.arena.len() * Kernel::<L>::REGION_BYTES
            + sets * (self.arena.len() / 16 + 32)
    }

    /// Replaces the layer by its children, unless a move wins, which it gives. `None` if time ran out.
    pub fn expand(
        &self,
        frontier: &mut Frontier,
        lookahead: Lookahead,
        budget: &Budget,
    ) -> Option<Option<Origin>> {
        let Frontier { layer, spare: children, moves } = frontier;
        let (colours, chunk) = (self.arena.classes.len(), self.chunk());
        vectorised!(L, layer.list_moves(colours, moves));
        children
            .reshape(&Layer::empty(self.arena.children_span(&layer.span), colours), moves.len());
        let chunks = moves.chunks(chunk).zip(children.parts(chunk));
        let results = self.spread(chunks, 0, budget, |kernel, (moves, mut part)| {
            (kernel.expand(&self.arena, layer, moves, lookahead, &mut part), part.len)
        })?;
        let win = results.iter().find_map(|&(win, _)| win);
        if win.is_none() {
            children.join_parts(chunk, results.iter().map(|&(_, length)| length));
            frontier.swap();
        }
        Some(win)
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
        // Every thread gets a few chunks, so that they end together.
        let threads = self.threads(tail, budget);
        let share = states.len().div_ceil(if threads == 1 { 1 } else { 4 * threads });
        let chunks = states.chunks(share.clamp(2 * L::COUNT, TAIL_CHUNK));
        let moves = (moves_left.saturating_sub(tail), tail.min(moves_left));
        let sift = |kernel: &mut Kernel<L>, states| {
            sift(kernel, &self.arena, layer, states, moves, budget)
        };
        let passed: Option<Vec<_>> = self.spread(chunks, tail, budget, sift)?.into_iter().collect();
        Some(passed?.concat())
    }

    /// Those of `states` from which these spare moves do not win. `None` if time ran out.
    pub fn not_won_by(
        &self,
        layer: &Layer,
        states: &[u32],
        moves: &[Colour],
        budget: &Budget,
    ) -> Option<Vec<u32>> {
        let replay = |kernel: &mut Kernel<L>, states| {
            kernel.not_won_by(&self.arena, layer, states, &[moves.to_vec()])
        };
        Some(self.spread(states.chunks(self.chunk()), 0, budget, replay)?.concat())
    }

    fn chunk(&self) -> usize {
        (CHUNK / self.arena.len()).clamp(1, 16 * L::COUNT).next_multiple_of(L::COUNT)
    }

    fn spread<I: Iterator + Send, T: Send>(
        &self,
        chunks: I,
        tail: usize,
        budget: &Budget,
        work: impl Fn(&mut Kernel<L>, I::Item) -> T + Sync,
    ) -> Option<Vec<T>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let results = parallel::map(self.threads(tail, budget), chunks, |chunk| {
            if budget.expired() {
                return None;
            }
            let kernel = idle().pop();
            let mut kernel = kernel.unwrap_or_else(|| Box::new(Kernel::new(&self.arena)));
            let result = work(&mut kernel, chunk);
            idle().push(kernel);
            Some(result)
        });
        results.into_iter().collect()
    }
}
