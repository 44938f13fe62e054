//! Turning rows, one for each state, into columns, one for each region, and back.

use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// One word of each of `L::COUNT` states, or 64 columns.
pub type Square<L> = [L; 64];

/// The place among a square's words of the word that becomes this lane.
#[inline(always)]
fn slot<L: Lanes>(lane: usize) -> usize {
    lane % 64 * L::WORDS + lane / 64 % L::WORDS
}

/// Fills the square with the columns of these words, one for each lane. Lanes past the last word
/// keep whatever they held.
#[inline(always)]
pub fn to_columns<L: Lanes>(square: &mut Square<L>, words: impl Iterator<Item = u64>) {
    let slots = L::words_mut(square);
    for (lane, word) in words.enumerate() {
        slots[slot::<L>(lane)] = word;
    }
    transpose(square);
}

/// Sets `columns` to those of some states, over all of the layer's words.
#[inline(always)]
pub fn load<L: Lanes>(
    layer: &Layer,
    states: impl Iterator<Item = usize> + Clone,
    columns: &mut [L],
) {
    columns.fill(L::NONE);
    for (word, square) in columns.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        to_columns(square, states.clone().map(|state| layer.rows[state * layer.stride + word]));
    }
}

/// A square of columns, turned to give each lane's word.
pub struct Rows<'a>(&'a [u64]);

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn of<L: Lanes>(square: &'a mut Square<L>) -> Self {
        transpose(square);
        Self(L::words(square))
    }

    #[inline(always)]
    pub fn word<L: Lanes>(&self, lane: usize) -> u64 {
        self.0[slot::<L>(lane)]
    }
}

/// Transposes the 64x64 matrix of bits at each word of the vectors, by swapping ever smaller
/// quarters. Three sizes of swap are done on eight vectors at a time, which stay in registers.
fn transpose<L: Lanes>(square: &mut Square<L>) {
    vectorised!(L, {
        for first in 0..8 {
            swap_eight(square, first, 8);
        }
        for first in 0..8 {
            swap_eight(square, 8 * first, 1);
        }
    });
}

#[inline(always)]
fn swap_eight<L: Lanes>(square: &mut Square<L>, first: usize, step: usize) {
    let mut eight = [L::NONE; 8];
    for (i, vector) in eight.iter_mut().enumerate() {
        *vector = square[first + i * step];
    }
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let bits = (gap * step) as u32;
        let low_halves = L::splat(u64::MAX / ((1 << bits) + 1));
        for upper in uppers {
            let swapped = (eight[upper].shift_down(bits) ^ eight[upper + gap]) & low_halves;
            eight[upper] = eight[upper] ^ swapped.shift_up(bits);
            eight[upper + gap] = eight[upper + gap] ^ swapped;
        }
    }
    for (i, vector) in eight.into_iter().enumerate() {
        square[first + i * step] = vector;
    }
}
