//! Turning rows, one for each state, into columns, one for each region, and back.

use std::ops::Range;

use crate::search::lanes::{Lanes, Ones, vectorised};
use crate::search::layer::Layer;

/// One word of each of `L::COUNT` states, or 64 columns.
pub type Square<L> = [L; 64];

/// Fills each square with the columns of one word of some rows, of which the first `lanes` each
/// have a `start`. The other lanes keep whatever they held.
#[inline(always)]
pub fn to_columns<L: Lanes>(
    squares: &mut [Square<L>],
    rows: &[u64],
    lanes: usize,
    start: impl Fn(usize) -> usize,
) {
    // A few words of a row are dealt at once, which share the work of finding it.
    for (squares, first) in squares.chunks_mut(4).zip((0..).step_by(4)) {
        match squares.len() {
            1 => deal::<L, 1>(squares, &rows[first..], lanes, &start),
            2 => deal::<L, 2>(squares, &rows[first..], lanes, &start),
            3 => deal::<L, 3>(squares, &rows[first..], lanes, &start),
            _ => deal::<L, 4>(squares, &rows[first..], lanes, &start),
        }
        for square in squares {
            transpose(None, square);
        }
    }
}

#[inline(always)]
fn deal<L: Lanes, const N: usize>(
    squares: &mut [Square<L>],
    rows: &[u64],
    lanes: usize,
    start: &impl Fn(usize) -> usize,
) {
    let words = L::words_mut(squares[..N].as_flattened_mut());
    for word in 0..lanes.div_ceil(64).min(L::WORDS) {
        for bit in 0..(lanes - 64 * word).min(64) {
            let row = &rows[start(64 * word + bit)..][..N];
            for square in 0..N {
                words[(64 * square + bit) * L::WORDS + word] = row[square];
            }
        }
    }
}

/// Sets `columns` to those of some states, over all of the layer's words.
#[inline(always)]
pub fn load<L: Lanes>(layer: &Layer, states: Range<usize>, columns: &mut [L]) {
    if states.len() < L::COUNT {
        columns.fill(L::NONE);
    }
    let rows = &layer.rows[states.start * layer.stride..];
    to_columns(columns.as_chunks_mut().0, rows, states.len(), |lane| lane * layer.stride);
}

/// Writes some lanes of a block as rows.
pub struct Rows<L> {
    /// A few words of a row are written at once, which share the work of finding it.
    squares: Vec<Square<L>>,
    /// The lanes to write.
    lanes: Vec<u32>,
}

impl<L: Lanes> Rows<L> {
    pub fn new() -> Self {
        Self { squares: Vec::with_capacity(4), lanes: Vec::with_capacity(L::COUNT) }
    }

    /// Chooses the lanes to write, and gives their number.
    #[inline(always)]
    pub fn pick(&mut self, lanes: L) -> usize {
        self.lanes.clear();
        Ones::append(L::words(&[lanes]), 0, &mut self.lanes);
        self.lanes.len()
    }

    #[inline(always)]
    pub fn picked(&self) -> impl Iterator<Item = usize> {
        self.lanes.iter().map(|&lane| lane as usize)
    }

    /// Sets the first words of each row to a picked lane's bits in these squares of columns.
    #[inline(always)]
    pub fn write<'a>(
        &mut self,
        columns: impl Iterator<Item = &'a Square<L>>,
        rows: &mut [u64],
        stride: usize,
    ) where
        L: 'a,
    {
        let mut columns = columns.fuse();
        for first in (0..).step_by(4) {
            let mut count = 0;
            for columns in columns.by_ref().take(4) {
                if count == self.squares.len() {
                    self.squares.push([L::NONE; 64]);
                }
                transpose(Some(columns), &mut self.squares[count]);
                count += 1;
            }
            match count {
                0 => break,
                1 => self.collect::<1>(&mut rows[first..], stride),
                2 => self.collect::<2>(&mut rows[first..], stride),
                3 => self.collect::<3>(&mut rows[first..], stride),
                _ => self.collect::<4>(&mut rows[first..], stride),
            }
        }
    }

    #[inline(always)]
    fn collect<const N: usize>(&self, rows: &mut [u64], stride: usize) {
        let words = L::words(self.squares[..N].as_flattened());
        for (row, lane) in self.picked().enumerate() {
            let slot = lane % 64 * L::WORDS + lane / 64 % L::WORDS;
            let row = &mut rows[row * stride..][..N];
            for square in 0..N {
                row[square] = words[square * L::COUNT + slot];
            }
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
