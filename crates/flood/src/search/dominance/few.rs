//! Dominance among a few sets: each against the rows of all the others, without a branch.

use crate::search::lanes::{Lanes, vectorised};

/// The most sets. Past this, tables are quicker.
pub const FEW: usize = 128;
/// The words of a set that are compared in one go.
const WORDS: usize = 4;

/// A bit for each of `count` sets that no other contains, and for only the first of equal ones.
#[inline(always)]
pub fn maximal_of_few<'a, L: Lanes>(count: usize, set: impl Fn(usize) -> &'a [u64]) -> [u64; 2] {
    if count <= FEW / 2 {
        [vectorised!(L, maximal::<L, 1>(count, set))[0], 0]
    } else {
        vectorised!(L, maximal::<L, 2>(count, set))
    }
}

/// The same for up to `H` times 64 sets.
#[inline(always)]
fn maximal<'a, L: Lanes, const H: usize>(
    count: usize,
    set: impl Fn(usize) -> &'a [u64],
) -> [u64; H] {
    // For each set, those that contain it.
    let mut holders = [[[u64::MAX; H]; 64]; H];
    let holders = &mut holders.as_flattened_mut()[..count];
    let words = if count > 0 { set(0).len() } else { 0 };
    for first in (0..words).step_by(WORDS) {
        let set = |state| &set(state)[first..];
        match words - first {
            1 => compare::<L, H, 1>(set, holders),
            2 => compare::<L, H, 2>(set, holders),
            3 => compare::<L, H, 3>(set, holders),
            _ => compare::<L, H, WORDS>(set, holders),
        }
    }
    // What no earlier set contains is the first of its equals. Such a set is maximal if it is the
    // only one of them among its own holders.
    let (mut firsts, mut kept) = ([0_u64; H], [0; H]);
    for (half, holders) in holders.chunks(64).enumerate() {
        firsts[half] = holders.iter().enumerate().rfold(0, |firsts, (bit, holders)| {
            let earlier =
                holders[..half].iter().fold(holders[half] & ((1 << bit) - 1), |a, b| a | b);
            2 * firsts + u64::from(earlier == 0)
        });
    }
    for (half, holders) in holders.chunks(64).enumerate() {
        let held_by_one = holders.iter().rfold(0, |states, holders| {
            let count: u32 = (0..H).map(|half| (holders[half] & firsts[half]).count_ones()).sum();
            2 * states + u64::from(count == 1)
        });
        kept[half] = firsts[half] & held_by_one;
    }
    kept
}

/// Keeps the holders that have all that a set has in its first `N` words.
#[inline(always)]
fn compare<'a, L: Lanes, const H: usize, const N: usize>(
    set: impl Fn(usize) -> &'a [u64],
    holders: &mut [[u64; H]],
) {
    #[repr(align(64))]
    struct Aligned<T>(T);
    let Aligned(words) = &mut Aligned([[[0; 64]; H]; N]);
    for state in 0..holders.len().min(64 * H) {
        let set = &set(state)[..N];
        (0..N).for_each(|word| words[word].as_flattened_mut()[state] = set[word]);
    }
    // A few vectors of sets stay in registers while all take their turns against them.
    const AT_ONCE: usize = 4;
    for first in (0..holders.len().min(64 * H)).step_by(AT_ONCE * L::WORDS) {
        let mut lacking = [[L::NONE; N]; AT_ONCE];
        for (group, lacking) in lacking.iter_mut().enumerate() {
            for word in 0..N {
                lacking[word] =
                    !L::from_words(&words[word].as_flattened()[first + group * L::WORDS..]);
            }
        }
        for (state, holders) in holders.iter_mut().enumerate().take(64 * H) {
            let mut outside = 0;
            for (group, lacking) in lacking.iter().enumerate() {
                let mut missed = L::NONE;
                for word in 0..N {
                    missed = missed | (L::splat(words[word].as_flattened()[state]) & lacking[word]);
                }
                outside |= missed.nonzero_words() << (group * L::WORDS);
            }
            holders[first / 64] &= !(u64::from(outside) << (first % 64));
        }
    }
}
