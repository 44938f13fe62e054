//! Dominance in a wide layer, a *leaf* of states at a time.
//!
//! A `table` holds one set against a whole leaf. Most sets aren't held against it at all: the layer
//! is clustered, so a leaf lacks many regions altogether, and a set with one of those is passed over.
//!
//! A state goes only for a larger one, or an equal one before it. So whatever is dropped lies within
//! some state that stays.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use super::table::Inquiry;
use crate::search::frontier::Frontier;
use crate::search::kernel::transpose::load;
use crate::search::lanes::{Lanes, Ones, vectorised};
use crate::search::layer::Layer;

/// A wide layer is thinned by groups of this many states, whatever the width of a vector.
pub const GROUP: usize = 512;
/// How many of the states after its own group a leaf is held against. On a 30x30 board, stopping
/// here keeps a sixth more states than going on to the end, and takes less than half the time.
const HORIZON: usize = 4096;
/// The leaves that one thread takes at a time.
const LEAVES: usize = 8;

/// The states that none in their own group, or shortly before it, contains. `None` if time ran out.
pub fn undominated<L: Lanes>(
    frontier: &mut Frontier,
    threads: usize,
    budget: &Budget,
) -> Option<Vec<u32>> {
    let leaves = Leaves::<L>::new(&frontier.layer, &mut frontier.spare, threads);
    // Last first, so that each state meets the nearest leaves, its likeliest betters, first.
    let chunks = (0..leaves.len()).step_by(LEAVES).rev();
    let finished = parallel::map(threads, chunks, |first| {
        let mut inquiry = Inquiry::new(leaves.layer.len().min(GROUP + HORIZON));
        let (end, few) = (leaves.len().min(first + LEAVES), GROUP / L::COUNT);
        (first..end).step_by(few).rev().all(|group| {
            for leaf in group..end.min(group + few) {
                vectorised!(L, leaves.drop_contained_in(leaf, &mut inquiry));
            }
            !budget.expired()
        })
    });
    let alive: Vec<u64> = leaves.alive.into_iter().map(AtomicU64::into_inner).collect();
    let kept = vectorised!(L, Ones::list(&alive));
    finished.iter().all(|&finished| finished).then_some(kept)
}

struct Leaves<'a, L> {
    layer: &'a Layer,
    /// The number of columns in a leaf.
    width: usize,
    columns: &'a [L],
    /// For each leaf, the regions that any of its states has, and those that all have.
    seen: Vec<u64>,
    shared: Vec<u64>,
    /// A bit for each state. A dropped state still drops others, so threads may race over these.
    alive: Vec<AtomicU64>,
}

impl<'a, L: Lanes> Leaves<'a, L> {
    /// The leaves of a layer, whose columns are kept in the `spare` one.
    fn new(layer: &'a Layer, spare: &'a mut Layer, threads: usize) -> Self {
        let (width, leaves) = (64 * layer.words, layer.len().div_ceil(L::COUNT));
        let columns =
            &mut L::vectors_mut(spare.room((leaves * width + 1) * L::WORDS))[..leaves * width];
        let chunks = columns.chunks_mut(4 * LEAVES * width).enumerate();
        let summaries = parallel::map(threads, chunks, |(chunk, columns)| {
            let mut summaries = Vec::new();
            for (leaf, columns) in (4 * LEAVES * chunk..).zip(columns.chunks_exact_mut(width)) {
                vectorised!(L, load(layer, Self::states(layer, leaf), columns));
                summaries.extend(layer.shared_and_seen(Self::states(layer, leaf)));
            }
            summaries
        });
        let (shared, seen) = summaries.into_iter().flatten().unzip();
        let word =
            |place: usize| !u64::MAX.unbounded_shl(layer.len().saturating_sub(64 * place) as u32);
        let alive = (0..leaves * L::WORDS).map(|place| AtomicU64::new(word(place))).collect();
        Self { layer, width, columns, seen, shared, alive }
    }

    fn states(layer: &Layer, leaf: usize) -> Range<usize> {
        leaf * L::COUNT..layer.len().min((leaf + 1) * L::COUNT)
    }

    fn len(&self) -> usize {
        self.columns.len() / self.width
    }

    #[inline(always)]
    fn columns(&self, leaf: usize) -> &[L] {
        &self.columns[leaf * self.width..][..self.width]
    }

    /// Drops the states of this leaf's group and the next ones that a state of this leaf contains.
    #[inline(always)]
    fn drop_contained_in(&self, leaf: usize, inquiry: &mut Inquiry<L>) {
        let own = Self::states(self.layer, leaf);
        let (all, group) = (L::first(own.len()), own.start / GROUP * GROUP);
        inquiry.suspects.clear();
        for other in group / L::COUNT..self.len().min((group + GROUP + HORIZON) / L::COUNT) {
            let lanes = if other == leaf { self.alive(leaf) } else { self.suspects(other, leaf) };
            Ones::append(L::words(&[lanes]), other * L::COUNT, &mut inquiry.suspects);
        }
        let words = leaf * self.width / 64..(leaf + 1) * self.width / 64;
        let differing = self.seen[words.clone()]
            .iter()
            .zip(&self.shared[words])
            .map(|(seen, shared)| seen ^ shared);
        inquiry.find_holders(
            self.layer,
            self.columns(leaf),
            differing,
            #[inline(always)]
            |state| all & !L::lane(state.wrapping_sub(own.start).min(L::COUNT)),
        );
        // A state that is still alive after this is the first of its equals in the group.
        self.drop(
            inquiry.held(),
            #[inline(always)]
            |state| L::first(state.saturating_sub(own.start)),
        );
        // So whatever else it contains is smaller.
        let firsts = self.alive(leaf);
        self.drop(inquiry.held().take_while(|&(state, _)| state < own.end), |_| firsts);
    }

    /// Drops each of these states, which are in order, that has a holder among its `betters`.
    #[inline(always)]
    fn drop<'h>(&self, held: impl Iterator<Item = (usize, &'h L)>, betters: impl Fn(usize) -> L)
    where
        L: 'h,
    {
        let (mut word, mut dropped) = (0, 0);
        for (state, &holders) in held {
            if state / 64 != word {
                self.alive[word].fetch_and(!dropped, Relaxed);
                (word, dropped) = (state / 64, 0);
            }
            dropped |= u64::from(!(holders & betters(state)).is_none()) << (state % 64);
        }
        self.alive[word].fetch_and(!dropped, Relaxed);
    }

    /// The living states of a leaf that have no region which all of the `other` leaf lacks.
    #[inline(always)]
    fn suspects(&self, leaf: usize, other: usize) -> L {
        let words = self.width / 64;
        let of = |summary: &'_ [u64], leaf: usize, word: usize| summary[leaf * words + word];
        if (0..words).any(|word| of(&self.shared, leaf, word) & !of(&self.seen, other, word) != 0) {
            return L::NONE;
        }
        let mut cleared = L::NONE;
        for (word, columns) in self.columns(leaf).as_chunks::<64>().0.iter().enumerate() {
            let lacking = [of(&self.seen, leaf, word) & !of(&self.seen, other, word)];
            for bit in Ones::of(&lacking) {
                cleared = cleared | columns[bit % 64];
            }
        }
        self.alive(leaf) & !cleared
    }

    #[inline(always)]
    fn alive(&self, leaf: usize) -> L {
        let mut alive = [L::NONE];
        for (word, alive) in L::words_mut(&mut alive).iter_mut().zip(&self.alive[leaf * L::WORDS..])
        {
            *word = alive.load(Relaxed);
        }
        alive[0]
    }
}
