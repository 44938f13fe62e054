//! Dominance in a wide layer, a *leaf* of states at a time.
//!
//! The states of a leaf that contain a set are the AND of its regions' columns. With that AND
//! tabled for every four regions (the method of the Four Russians), one set is held against a whole
//! leaf with hardly a branch. Most sets aren't held against it at all: the layer is clustered, so a
//! leaf lacks many regions altogether, and a set with one of those is passed over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use crate::search::kernel::transpose::load;
use crate::search::lanes::{Lanes, Ones, vectorised};
use crate::search::layer::Layer;

/// How many of the states after it a leaf is held against. On a 30x30 board, stopping here keeps a
/// sixth more states than going on to the end, and takes less than half the time.
const HORIZON: usize = 4096;
/// Leaves in one thread's turn.
const TURN: usize = 8;

/// The states that none in their own leaf, or shortly before it, contains. `None` if time ran out.
pub fn undominated<L: Lanes>(layer: &Layer, budget: &Budget) -> Option<Vec<u32>> {
    let leaves = Leaves::<L>::new(layer, budget.threads());
    // Last first, so that each state meets the nearest leaves, its likeliest betters, first.
    let turns = (0..leaves.len()).step_by(TURN).rev();
    let finished = parallel::map(budget.threads(), turns, |first| {
        let mut table = Table(vec![[[L::ALL; 16]; 16]; layer.words.len()]);
        (first..leaves.len().min(first + TURN)).rev().all(|leaf| {
            vectorised!(L, leaves.drop_contained_in(leaf, &mut table));
            !budget.expired()
        })
    });
    let alive: Vec<u64> = leaves.alive.into_iter().map(AtomicU64::into_inner).collect();
    finished.iter().all(|&finished| finished).then(|| Ones::of(&alive).map(|s| s as u32).collect())
}

struct Leaves<'a, L> {
    layer: &'a Layer,
    /// The number of columns in a leaf.
    width: usize,
    columns: Vec<L>,
    /// For each leaf, the regions that any of its states has, and those that all have.
    seen: Vec<u64>,
    shared: Vec<u64>,
    /// A bit for each state. A dropped state still drops others, so threads may race over these.
    alive: Vec<AtomicU64>,
}

impl<'a, L: Lanes> Leaves<'a, L> {
    fn new(layer: &'a Layer, threads: usize) -> Self {
        let (width, leaves) = (64 * layer.words.len(), layer.len().div_ceil(L::COUNT));
        let states = |leaf: usize| leaf * L::COUNT..layer.len().min((leaf + 1) * L::COUNT);
        let mut columns = vec![L::NONE; leaves * width];
        let turns = columns.chunks_mut(4 * TURN * width).enumerate();
        let summaries = parallel::map(threads, turns, |(turn, columns)| {
            let mut summaries = Vec::new();
            for (leaf, columns) in (4 * TURN * turn..).zip(columns.chunks_exact_mut(width)) {
                vectorised!(L, load(layer, states(leaf), columns));
                summaries.extend(layer.shared_and_seen(states(leaf)));
            }
            summaries
        });
        let (shared, seen) = summaries.into_iter().flatten().unzip();
        let word =
            |place: usize| !u64::MAX.unbounded_shl(layer.len().saturating_sub(64 * place) as u32);
        let alive = (0..leaves * L::WORDS).map(|place| AtomicU64::new(word(place))).collect();
        Self { layer, width, columns, seen, shared, alive }
    }

    fn len(&self) -> usize {
        self.columns.len() / self.width
    }

    #[inline(always)]
    fn columns(&self, leaf: usize) -> &[L] {
        &self.columns[leaf * self.width..][..self.width]
    }

    /// Drops the states of this leaf and the next ones that a state of this leaf contains.
    #[inline(always)]
    fn drop_contained_in(&self, leaf: usize, table: &mut Table<L>) {
        table.fill(self.columns(leaf));
        let states = leaf * L::COUNT..self.layer.len().min((leaf + 1) * L::COUNT);
        // Of equal states the first must stay, so here a dropped state drops no others.
        let all = L::first(states.len());
        let mut standing = all;
        for (lane, state) in states.enumerate().rev() {
            let itself = L::lane(lane);
            let contained = table.holds(self.layer.set(state), standing & !itself);
            standing = standing & !(itself & L::splat(u64::from(contained).wrapping_neg()));
        }
        self.drop(leaf, all & !standing);

        for later in (leaf + 1..self.len()).take(HORIZON / L::COUNT) {
            let suspects = self.suspects(later, leaf);
            let mut dropped = [L::NONE];
            for lane in suspects.ones() {
                let contained = table.holds(self.layer.set(later * L::COUNT + lane), all);
                L::words_mut(&mut dropped)[lane / 64] |= u64::from(contained) << (lane % 64);
            }
            self.drop(later, dropped[0]);
        }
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
        let mut alive = [L::NONE];
        for (word, alive) in L::words_mut(&mut alive).iter_mut().zip(&self.alive[leaf * L::WORDS..])
        {
            *word = alive.load(Relaxed);
        }
        alive[0] & !cleared
    }

    #[inline(always)]
    fn drop(&self, leaf: usize, lanes: L) {
        for (&word, alive) in L::words(&[lanes]).iter().zip(&self.alive[leaf * L::WORDS..]) {
            if word != 0 {
                alive.fetch_and(!word, Relaxed);
            }
        }
    }
}

/// For each word of a set, each four bits of it, and each value of those: the lanes that have them.
struct Table<L>(Vec<[[L; 16]; 16]>);

impl<L: Lanes> Table<L> {
    #[inline(always)]
    fn fill(&mut self, columns: &[L]) {
        for (entries, four) in self.0.as_flattened_mut().iter_mut().zip(columns.as_chunks::<4>().0)
        {
            let low = [L::ALL, four[0], four[1], four[0] & four[1]];
            let high = [L::ALL, four[2], four[3], four[2] & four[3]];
            for (bits, entry) in entries.iter_mut().enumerate() {
                *entry = low[bits % 4] & high[bits / 4];
            }
        }
    }

    /// Whether any of `lanes` contains the set. The far regions are rarer, and go first.
    #[inline(always)]
    fn holds(&self, set: &[u64], mut lanes: L) -> bool {
        for (done, (&word, table)) in set.iter().zip(&self.0).rev().enumerate() {
            let mut halves = [lanes, L::ALL];
            for (four, entries) in table.iter().enumerate() {
                halves[four % 2] = halves[four % 2] & entries[(word >> (4 * four) & 15) as usize];
            }
            lanes = halves[0] & halves[1];
            if done >= 2 && lanes.is_none() {
                break;
            }
        }
        !lanes.is_none()
    }
}
