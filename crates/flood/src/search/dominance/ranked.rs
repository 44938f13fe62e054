//! Dominance in a narrow beam: each set against the rows of the better ones that were kept.

use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// A key that sorts higher scores first, and equal ones in order. Its low half is the state.
#[inline(always)]
pub fn rank(score: u32, state: usize) -> u64 {
    u64::from(!score) << 32 | state as u64
}

/// Sorts ranks. A few are each put in place by counting the lower ones, which takes no branch.
pub fn sort<L: Lanes>(ranks: &mut [u64]) {
    const COUNTED: usize = 128;
    if ranks.len() > COUNTED || L::WORDS < 8 {
        return ranks.sort_unstable();
    }
    vectorised!(L, {
        let mut all = [u64::MAX; COUNTED];
        all[..ranks.len()].copy_from_slice(ranks);
        for some in all[..ranks.len().next_multiple_of(16)].as_chunks::<16>().0 {
            let mut places = [0_u64; 16];
            for &other in &all[..ranks.len()] {
                places = std::array::from_fn(|i| places[i] + u64::from(other < some[i]));
            }
            for (&place, &rank) in places.iter().zip(some) {
                // The padding counts all the ranks as lower, and so falls off the end.
                ranks.get_mut(place as usize).into_iter().for_each(|slot| *slot = rank);
            }
        }
    });
}

/// The first `most` maximal states of a ranking in which no set comes before a larger one that
/// contains it, and whether those are all.
pub fn first_maximal<L: Lanes>(layer: &Layer, ranked: &[u64], most: usize) -> (Vec<u32>, bool) {
    // The usual sizes get loops of their own, which the compiler unrolls.
    match layer.words {
        1 => vectorised!(L, scan::<L>(layer, ranked, most, 1)),
        2 => vectorised!(L, scan::<L>(layer, ranked, most, 2)),
        3 => vectorised!(L, scan::<L>(layer, ranked, most, 3)),
        4 => vectorised!(L, scan::<L>(layer, ranked, most, 4)),
        words => vectorised!(L, scan::<L>(layer, ranked, most, words)),
    }
}

#[inline(always)]
fn scan<L: Lanes>(layer: &Layer, ranked: &[u64], most: usize, words: usize) -> (Vec<u32>, bool) {
    let room = ranked.len().min(most.saturating_add(1));
    let (mut kept, mut count) = (vec![0; room], 0_usize);
    // For each few kept states, and each word, the regions that they lack.
    let group = L::WORDS * words;
    let mut lacking = vec![u64::MAX; room.div_ceil(L::WORDS) * group];
    for &key in ranked {
        let set = &layer.set(key as u32 as usize)[..words];
        let mut contained = false;
        for lacking in lacking[..count.div_ceil(L::WORDS) * group].chunks_exact(group) {
            let mut missed = L::NONE;
            for (&own, lacking) in set.iter().zip(lacking.chunks_exact(L::WORDS)) {
                missed = missed | (L::splat(own) & L::from_words(lacking));
            }
            contained |= missed.has_zero_word();
        }
        // Written either way, to spare a branch: a contained set adds nothing to those kept.
        for (word, &own) in set.iter().enumerate() {
            lacking[count / L::WORDS * group + word * L::WORDS + count % L::WORDS] = !own;
        }
        kept[count] = key as u32;
        count += usize::from(!contained);
        if count > most {
            break;
        }
    }
    kept.truncate(count.min(most));
    (kept, count <= most)
}
