//! Finds the poses that meet some wanted values, sixteen at a time.
//!
//! Poses are sorted by the value of one edge, the *axis*, so only those near its wanted value are
//! scanned.

use std::ops::Range;

use wide::{CmpLt, f32x8, i32x8};

use super::state::Choice;
use crate::search::messages::patch::Patch;

const LANES: usize = 8;
const BLOCK: usize = 2 * LANES;

/// What it adds to a score that an edge misses its wanted value.
#[derive(Clone, Copy)]
pub enum Miss {
    Difference,
    /// The squared difference, times a factor.
    Square(f32),
    One,
}

/// A value wanted on the edge at some distance clockwise from the axis.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub distance: u32,
    pub value: i32,
}

/// Every pose of a patch, by ascending value of the axis.
pub struct Shelf {
    /// The kind, and which of its edges is the axis.
    entries: Vec<Choice>,
    /// The axis value that each block starts with.
    firsts: Vec<i32>,
    /// The values at each distance from the axis, one column after the other.
    values: Vec<[i32x8; 2]>,
}

/// The part of each shelved pose's score that no neighbour changes.
pub struct Own {
    scores: Vec<[f32x8; 2]>,
    pub least: f32,
}

impl Shelf {
    /// Where tiles can turn, the shelf for side 0 serves any side.
    pub fn new(patch: &Patch, side: usize) -> Self {
        let edges = patch.ascending.iter().map(|&edge| edge as usize);
        let entries = edges.map(|edge| Choice::new(edge / patch.sides, edge % patch.sides));
        let is_allowed =
            |entry: &Choice| (side..side + patch.kinds[entry.kind()].turns).contains(&entry.turn());
        let entries: Vec<_> = entries.filter(is_allowed).collect();
        let value = |entry: Choice, distance| {
            patch.values[patch.rank(entry.kind(), entry.turn(), distance) as usize]
        };
        let column = |distance| blocks(&entries, 0, move |entry| value(entry, distance));
        let values = (0..patch.sides).flat_map(column).collect();
        let firsts = entries.iter().step_by(BLOCK).map(|&entry| value(entry, 0)).collect();
        Self { entries, firsts, values }
    }

    /// The memory that each [`Own`] takes.
    pub fn own_bytes(&self) -> usize {
        self.entries.len() * size_of::<f32>()
    }

    /// Scores each pose by its price, and by a table of ranks for some distances from the axis.
    pub fn own(&self, patch: &Patch, prices: &[f32], ahead: &[(usize, &[f32])]) -> Own {
        let score = |entry: Choice| {
            let rank = |distance| patch.rank(entry.kind(), entry.turn(), distance) as usize;
            let ahead = ahead.iter().map(|&(distance, table)| table[rank(distance)]);
            prices[entry.kind()] + ahead.sum::<f32>()
        };
        let scores: Vec<[f32x8; 2]> = blocks(&self.entries, f32::INFINITY, score).collect();
        let all = scores.iter().flatten().flat_map(|lanes| lanes.to_array());
        Own { least: all.fold(f32::INFINITY, f32::min), scores }
    }

    /// Calls `keep` with each entry whose own score and misses add up to less than `ceiling`, and
    /// with that sum. The last wanted value must be that of the axis.
    #[inline]
    pub fn scan(
        &self,
        own: &Own,
        wanted: &[Wanted],
        miss: Miss,
        ceiling: f32,
        keep: impl FnMut(Choice, f32),
    ) {
        let blocks = self.within(wanted.last(), miss, ceiling - own.least);
        let search = (own, wanted, blocks, ceiling);
        match miss {
            Miss::Difference => self.scan_by(search, |gap| gap.abs(), keep),
            Miss::Square(factor) => self.scan_by(search, |gap| gap * gap * factor, keep),
            Miss::One => self.scan_by(search, |gap| gap.abs().fast_min(f32x8::ONE), keep),
        }
    }

    /// The blocks in which the axis may miss by less than `slack`.
    #[inline]
    fn within(&self, axis: Option<&Wanted>, miss: Miss, slack: f32) -> Range<usize> {
        let reach = match miss {
            _ if slack < 0.0 => return 0..0,
            Miss::Difference => slack as i32,
            Miss::Square(factor) => (slack / factor).sqrt() as i32,
            Miss::One if slack < 1.0 => 0,
            Miss::One => i32::MAX,
        };
        let Some(axis) = axis else { return 0..self.firsts.len() };
        let (low, high) = (axis.value.saturating_sub(reach), axis.value.saturating_add(reach));
        let start = self.firsts.partition_point(|&first| first < low).saturating_sub(1);
        start..self.firsts.partition_point(|&first| first <= high)
    }

    #[inline]
    fn scan_by(
        &self,
        (own, wanted, blocks, ceiling): (&Own, &[Wanted], Range<usize>, f32),
        miss: impl Fn(f32x8) -> f32x8,
        mut keep: impl FnMut(Choice, f32),
    ) {
        for block in blocks {
            let mut sums = own.scores[block];
            for wanted in wanted {
                let values = self.values[wanted.distance as usize * self.firsts.len() + block];
                for (sum, values) in sums.iter_mut().zip(values) {
                    *sum += miss((values - i32x8::splat(wanted.value)).round_float());
                }
            }
            let [low, high] = sums.map(|sum| sum.cmp_lt(f32x8::splat(ceiling)).move_mask());
            let mut below = low | high << LANES;
            while below != 0 {
                let at = below.trailing_zeros() as usize;
                keep(self.entries[block * BLOCK + at], sums[at / LANES].to_array()[at % LANES]);
                below &= below - 1;
            }
        }
    }
}

/// A number for each entry, with the last block filled by `padding`.
fn blocks<T: Copy, Lanes: From<[T; LANES]>>(
    entries: &[Choice],
    padding: T,
    number: impl Fn(Choice) -> T,
) -> impl Iterator<Item = [Lanes; 2]> {
    entries.chunks(BLOCK).map(move |run| {
        let mut block = [[padding; LANES]; 2];
        for (place, &entry) in block.as_flattened_mut().iter_mut().zip(run) {
            *place = number(entry);
        }
        block.map(Lanes::from)
    })
}
