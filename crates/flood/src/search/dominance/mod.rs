//! Dropping the states that another state of their layer contains.
//!
//! Moves are monotone: whatever wins from a set of reached regions also wins from any larger set,
//! in no more spare moves. So a layer needs only its maximal sets, and one of each. Both methods
//! here give exactly those, with the first of any equal sets, so the choice between them, the
//! width of the lanes and the number of threads change no result.

mod index;

use tilewright_core::Budget;

use super::lanes::{Lanes, vectorised};
use super::layer::Layer;

/// Up to this many states, comparing rows beats building an index.
pub const FEW: usize = 400;

/// The maximal states, in the layer's order. `None` if time ran out.
pub fn maximal<L: Lanes>(layer: &Layer, budget: &Budget) -> Option<Vec<u32>> {
    if layer.len() > FEW {
        return index::maximal::<L>(layer, budget);
    }
    vectorised!(L, {
        let size = |state| layer.set(state).iter().map(|word| word.count_ones()).sum::<u32>();
        let mut ranked: Vec<u64> = (0..layer.len()).map(|state| rank(size(state), state)).collect();
        ranked.sort_unstable();
        let mut kept = first_maximal::<L>(layer, &ranked, usize::MAX).0;
        kept.sort_unstable();
        Some(kept)
    })
}

/// A key that sorts higher scores first, and equal ones in order. Its low half is the state.
#[inline(always)]
pub fn rank(score: u32, state: usize) -> u64 {
    u64::from(!score) << 32 | state as u64
}

/// The first `most` maximal states of a ranking in which no set comes before a larger one that
/// contains it, and whether those are all.
pub fn first_maximal<L: Lanes>(layer: &Layer, ranked: &[u64], most: usize) -> (Vec<u32>, bool) {
    vectorised!(L, {
        let words = layer.words.len();
        let room = most.min(ranked.len());
        let mut kept: Vec<u32> = Vec::with_capacity(room);
        // For each few kept states, a vector for each word: the regions that they lack.
        let mut lacking = vec![L::ALL; room.div_ceil(L::WORDS) * words];
        let mut own = vec![L::NONE; words];
        for &key in ranked {
            let set = layer.set(key as u32 as usize);
            for (own, &word) in own.iter_mut().zip(set) {
                *own = L::splat(word);
            }
            if is_contained(&own, &lacking[..kept.len().div_ceil(L::WORDS) * words]) {
                continue;
            }
            if kept.len() == most {
                return (kept, false);
            }
            let group = &mut lacking[kept.len() / L::WORDS * words..][..words];
            for (lacking, word) in L::words_mut(group).chunks_exact_mut(L::WORDS).zip(set) {
                lacking[kept.len() % L::WORDS] = !word;
            }
            kept.push(key as u32);
        }
        (kept, true)
    })
}

#[inline(always)]
fn is_contained<L: Lanes>(own: &[L], lacking: &[L]) -> bool {
    for group in lacking.chunks_exact(own.len()) {
        let mut missed = L::NONE;
        for (&own, &lacking) in own.iter().zip(group) {
            missed = missed | (own & lacking);
        }
        if missed.has_zero_word() {
            return true;
        }
    }
    false
}
