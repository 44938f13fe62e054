//! Dominance in a wide layer, through a bit-sliced index.
//!
//! The states that contain a set are the AND of its regions' columns. A few of its rarest regions
//! nearly always leave nothing, and the rows settle the lanes that are left. Neighbours in a layer
//! share most of their moves, so a *leaf* of them lacks many regions altogether. The leaves' unions
//! are indexed in the same way, which passes over most leaves without touching them.

use tilewright_core::{Budget, parallel};

use crate::search::kernel::transpose::{Rows, Square, load};
use crate::search::lanes::{Lanes, Ones, vectorised};
use crate::search::layer::Layer;

/// How many of a state's regions are looked up before the rows decide.
const PROBES: usize = 32;
/// The most regions that are indexed.
const MAX_COLUMNS: usize = 1023;
/// Leaves in one thread's turn.
const LEAVES_A_TURN: usize = 8;

struct Index<'a, L> {
    layer: &'a Layer,
    /// The number of columns in a leaf: its regions, rarest first, and then one that is all set.
    width: usize,
    leaves: Vec<L>,
    /// The same columns, with a lane for each leaf's union.
    unions: Vec<L>,
}

pub fn maximal<L: Lanes>(layer: &Layer, budget: &Budget) -> Option<Vec<u32>> {
    let index = Index::<L>::new(layer, budget);
    let leaves = index.leaves.len() / index.width;
    let kept = parallel::map(budget.threads(), (0..leaves).step_by(LEAVES_A_TURN), |first| {
        let mut kept = Vec::new();
        for leaf in first..leaves.min(first + LEAVES_A_TURN) {
            if budget.expired() {
                return None;
            }
            vectorised!(L, index.keep_maximal(leaf, &mut kept));
        }
        Some(kept)
    });
    kept.into_iter().collect::<Option<Vec<_>>>().map(|kept| kept.concat())
}

/// The regions on which the states differ, as places in a row, rarest first in an even sample.
fn rarest<L: Lanes>(layer: &Layer) -> Vec<usize> {
    let mut columns = vec![L::NONE; 64 * layer.words.len()];
    let sample = (0..L::COUNT).map(|lane| lane * layer.len() / L::COUNT);
    vectorised!(L, load(layer, sample, &mut columns));
    let differing: Vec<u64> =
        layer.shared_and_seen().iter().map(|(shared, seen)| seen & !shared).collect();
    let mut regions: Vec<usize> = Ones::of(&differing).collect();
    let holders =
        |region| L::words(&columns[region..=region]).iter().map(|w| w.count_ones()).sum::<u32>();
    regions.sort_by_cached_key(|&region| holders(region));
    regions.truncate(MAX_COLUMNS);
    regions
}

impl<'a, L: Lanes> Index<'a, L> {
    fn new(layer: &'a Layer, budget: &Budget) -> Self {
        let regions = rarest::<L>(layer);
        let width = regions.len() + 1;
        let mut leaves = vec![L::NONE; layer.len().div_ceil(L::COUNT) * width];
        let turns = leaves.chunks_mut(LEAVES_A_TURN * width).enumerate();
        parallel::map(budget.threads(), turns, |(turn, leaves)| {
            let mut columns = vec![L::NONE; 64 * layer.words.len()];
            for (leaf, target) in (turn * LEAVES_A_TURN..).zip(leaves.chunks_exact_mut(width)) {
                let states = leaf * L::COUNT..layer.len().min((leaf + 1) * L::COUNT);
                vectorised!(L, {
                    target[width - 1] = L::first(states.len());
                    load(layer, states, &mut columns);
                    for (target, &region) in target.iter_mut().zip(&regions) {
                        *target = columns[region];
                    }
                });
            }
        });

        let mut unions = vec![L::NONE; (leaves.len() / width).div_ceil(L::COUNT) * width];
        vectorised!(L, {
            for (leaf, columns) in leaves.chunks_exact(width).enumerate() {
                let unions = L::words_mut(&mut unions[leaf / L::COUNT * width..][..width]);
                for (union, column) in unions.chunks_exact_mut(L::WORDS).zip(columns) {
                    union[leaf % L::COUNT / 64] |= u64::from(!column.is_none()) << (leaf % 64);
                }
            }
        });
        Self { layer, width, leaves, unions }
    }

    #[inline(always)]
    fn leaf(&self, leaf: usize) -> &[L] {
        &self.leaves[leaf * self.width..][..self.width]
    }

    /// Appends the maximal states of a leaf.
    #[inline(always)]
    fn keep_maximal(&self, leaf: usize, kept: &mut Vec<u32>) {
        let words = self.width.div_ceil(64);
        let mut keys = vec![0; L::COUNT * words];
        for (word, columns) in self.leaf(leaf).chunks(64).enumerate() {
            let mut square: Square<L> = [L::NONE; 64];
            square[..columns.len()].copy_from_slice(columns);
            let rows = Rows::of(&mut square);
            for (lane, key) in keys.chunks_exact_mut(words).enumerate() {
                key[word] = rows.word::<L>(lane);
            }
        }
        for (state, key) in (leaf * L::COUNT..self.layer.len()).zip(keys.chunks_exact(words)) {
            let mut probes = [self.width as u16 - 1; PROBES];
            for (probe, column) in probes.iter_mut().zip(Ones::of(key)) {
                *probe = column as u16;
            }
            if !self.is_dominated(state, &probes) {
                kept.push(state as u32);
            }
        }
    }

    #[inline(always)]
    fn is_dominated(&self, state: usize, probes: &[u16; PROBES]) -> bool {
        // The state's own leaf is the likeliest to hold a better one.
        let own = state / L::COUNT;
        let mut itself = L::NONE;
        itself.insert(state % L::COUNT);
        if self.is_dominated_in(own, !itself, state, probes) {
            return true;
        }
        for (group, unions) in self.unions.chunks_exact(self.width).enumerate() {
            for lane in holding(unions, L::ALL, probes).ones() {
                let leaf = group * L::COUNT + lane;
                if leaf != own && self.is_dominated_in(leaf, L::ALL, state, probes) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn is_dominated_in(&self, leaf: usize, lanes: L, state: usize, probes: &[u16; PROBES]) -> bool {
        let holders = holding(self.leaf(leaf), lanes, probes);
        if holders.is_none() {
            return false;
        }
        let set = self.layer.set(state);
        holders.ones().map(|lane| leaf * L::COUNT + lane).any(|other| {
            let words = set.iter().zip(self.layer.set(other));
            let (lacks, adds) =
                words.fold((0, 0), |(l, a), (own, other)| (l | own & !other, a | other & !own));
            lacks == 0 && (adds != 0 || other < state)
        })
    }
}

/// Those of `lanes` that are set in all the probed columns.
#[inline(always)]
fn holding<L: Lanes>(columns: &[L], mut lanes: L, probes: &[u16; PROBES]) -> L {
    for probes in probes.as_chunks::<8>().0 {
        for &probe in probes {
            lanes = lanes & columns[usize::from(probe)];
        }
        if lanes.is_none() {
            break;
        }
    }
    lanes
}
