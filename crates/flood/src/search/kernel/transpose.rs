//! Turning rows, one for each state, into columns, one for each region, and back.

use std::ops::Range;

use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// One word of each of `L::COUNT` states, or 64 columns.
pub type Square<L> = [L; 64];

/// Fills the square with the columns of a word for each of the first `lanes`. The other lanes
/// keep whatever they held.
#[inline(always)]
pub fn to_columns<L: Lanes>(square: &mut Square<L>, lanes: usize, word_of: impl Fn(usize) -> u64) {
    for (word, first) in (0..L::WORDS).zip((0..lanes).step_by(64)) {
        for (vector, lane) in L::words_mut(square).chunks_exact_mut(L::WORDS).zip(first..lanes) {
            vector[word] = word_of(lane);
        }
    }
    transpose(None, square);
}

/// Sets `columns` to those of some states, over all of the layer's words.
#[inline(always)]
pub fn load<L: Lanes>(layer: &Layer, states: Range<usize>, columns: &mut [L]) {
    if states.len() < L::COUNT {
        columns.fill(L::NONE);
    }
    for (word, square) in columns.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let column = &layer.rows[states.start * layer.stride + word..];
        to_columns(square, states.len(), |lane| column[lane * layer.stride]);
    }
}

/// Writes some lanes of a block as rows, a square at a time.
pub struct Rows<L> {
    square: Square<L>,
    /// Where each picked lane's word lies in the transposed square.
    slots: Vec<u32>,
}

impl<L: Lanes> Rows<L> {
    pub fn new() -> Self {
        Self { square: [L::NONE; 64], slots: Vec::with_capacity(L::COUNT) }
    }

    /// Chooses the lanes to write, and gives their number.
    #[inline(always)]
    pub fn pick(&mut self, lanes: L) -> usize {
        self.slots.clear();
        for (place, &word) in L::words(&[lanes]).iter().enumerate() {
            let mut rest = word;
            self.slots.extend((0..word.count_ones()).map(|_| {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                bit * L::WORDS as u32 + place as u32
            }));
        }
        self.slots.len()
    }

    #[inline(always)]
    pub fn picked(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().map(|&slot| slot as usize % L::WORDS * 64 + slot as usize / L::WORDS)
    }

    /// Sets every `stride`th word of `rows` to a picked lane's bits in `columns`, plus `offset`.
    #[inline(always)]
    pub fn write(&mut self, columns: &Square<L>, offset: u64, rows: &mut [u64], stride: usize) {
        transpose(Some(columns), &mut self.square);
        let words = L::words(&self.square);
        for (row, &slot) in self.slots.iter().enumerate() {
            rows[row * stride] = words[slot as usize % L::COUNT] + offset;
        }
    }
}

/// Transposes the 64x64 matrix of bits at each word of the vectors, from another square or in
/// place, by swapping ever smaller quarters. Three sizes of swap are done on eight vectors at a
/// time, which stay in registers.
fn transpose<L: Lanes>(from: Option<&Square<L>>, square: &mut Square<L>) {
    vectorised!(L, {
        for first in 0..8 {
            let from = from.unwrap_or(square);
            let eight = swap_quarters(std::array::from_fn(|i| from[first + 8 * i]), 8);
            for (i, vector) in eight.into_iter().enumerate() {
                square[first + 8 * i] = vector;
            }
        }
        for eight in square.as_chunks_mut::<8>().0 {
            *eight = swap_quarters(*eight, 1);
        }
    });
}

/// The swaps among eight vectors that lie `step` apart.
#[inline(always)]
fn swap_quarters<L: Lanes>(mut eight: [L; 8], step: usize) -> [L; 8] {
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let bits = (gap * step) as u32;
        let low_halves = L::splat(u64::MAX / ((1 << bits) + 1));
        for upper in uppers {
            let swapped = (eight[upper].shift_down(bits) ^ eight[upper + gap]) & low_halves;
            eight[upper] = eight[upper] ^ swapped.shift_up(bits);
            eight[upper + gap] = eight[upper + gap] ^ swapped;
        }
    }
    eight
}
