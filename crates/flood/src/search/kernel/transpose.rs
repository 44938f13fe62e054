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
            let from = &from.unwrap_or(square)[first..];
            let eight =
                [from[0], from[8], from[16], from[24], from[32], from[40], from[48], from[56]];
            let to = &mut square[first..];
            [to[0], to[8], to[16], to[24], to[32], to[40], to[48], to[56]] =
                swap_quarters(eight, 8);
        }
        for eight in square.as_chunks_mut::<8>().0 {
            *eight = swap_quarters(*eight, 1);
        }
    });
}

/// The swaps among eight vectors that lie `step` apart. They are spelled out, since a loop over an
/// array stays in registers under some compiler settings only.
#[inline(always)]
fn swap_quarters<L: Lanes>([a, b, c, d, e, f, g, h]: [L; 8], step: u32) -> [L; 8] {
    let (far, near) = (4 * step, 2 * step);
    let [(a, e), (b, f), (c, g), (d, h)] =
        [swap(a, e, far), swap(b, f, far), swap(c, g, far), swap(d, h, far)];
    let [(a, c), (b, d), (e, g), (f, h)] =
        [swap(a, c, near), swap(b, d, near), swap(e, g, near), swap(f, h, near)];
    let [(a, b), (c, d), (e, f), (g, h)] =
        [swap(a, b, step), swap(c, d, step), swap(e, f, step), swap(g, h, step)];
    [a, b, c, d, e, f, g, h]
}

/// Swaps each high run of `bits` bits in the upper vector with the low run in the lower one.
#[inline(always)]
fn swap<L: Lanes>(upper: L, lower: L, bits: u32) -> (L, L) {
    let swapped = (upper.shift_down(bits) ^ lower) & L::splat(u64::MAX / ((1 << bits) + 1));
    (upper ^ swapped.shift_up(bits), lower ^ swapped)
}
