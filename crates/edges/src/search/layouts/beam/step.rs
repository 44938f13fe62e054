//! One cell of a beam: which poses fit the values around it, and what each adds to a score.
//!
//! Poses are sorted by the value on one side, so only those near the wanted value are scanned.

use std::collections::HashMap;
use std::ops::Range;

use super::state::Choice;
use crate::Match;
use crate::search::messages::Messages;
use crate::search::messages::patch::{Facing, Patch, partner};

/// Poses are scanned in blocks of this many, whose sums stay in registers.
const BLOCK: usize = 16;

/// A pose that may go on the cell, with what it adds to a state's score and key.
#[derive(Clone, Copy)]
pub struct Fit {
    pub score: f32,
    pub choice: Choice,
    pub key: u64,
}

/// A side whose neighbour is known.
#[derive(Clone, Copy)]
pub enum Closed {
    Fixed(u32),
    Placed { step: usize, side: usize },
}

/// Every pose, by ascending value of one edge: the axis.
struct Shelf {
    /// The kind, and which of its edges is the axis.
    entries: Vec<Choice>,
    /// The values at each distance clockwise from the axis, padded to whole blocks.
    columns: Vec<Vec<[i32; BLOCK]>>,
}

/// The part of each shelved pose's score that no neighbour changes.
#[derive(Default)]
struct Own {
    scores: Vec<[f32; BLOCK]>,
    least: f32,
}

/// The tables that the steps of one beam share.
pub struct Shelves<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    /// One for each side where tiles can't turn. Otherwise the first serves all.
    shelves: Vec<Option<Shelf>>,
    /// By shelf, and the open sides as bits from the axis on.
    own: HashMap<(usize, u32), Own>,
    square: f32,
    bytes: usize,
}

/// The cell that a beam is filling.
pub struct Step<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    pub index: usize,
    /// With their sides. The last is the axis.
    pub closed: Vec<(usize, Closed)>,
    open: Vec<usize>,
    axis: usize,
    square: f32,
    shelf: &'a Shelf,
    own: &'a Own,
}

impl<'a> Shelves<'a> {
    pub fn new(
        patch: &'a Patch,
        messages: &'a Messages,
        score: super::Score,
        bytes: usize,
    ) -> Self {
        let square =
            if score == super::Score::Likelihood && patch.poses.matching() == Match::Difference {
                0.25 / messages.temperature
            } else {
                0.0
            };
        let shelves = (0..patch.sides).map(|_| None).collect();
        Self { patch, messages, shelves, own: HashMap::new(), square, bytes }
    }

    pub fn step(&mut self, index: usize) -> Step<'_> {
        let Self { patch, messages, square, .. } = *self;
        let (mut closed, mut open) = (Vec::new(), Vec::new());
        for (side, &facing) in patch.facing(index).iter().enumerate() {
            match facing {
                Facing::Fixed(rank) => closed.insert(0, (side, Closed::Fixed(rank))),
                Facing::Seam { step, .. } if step as usize > index => open.push(side),
                Facing::Seam { step, side: across } if (step as usize) < index => {
                    closed
                        .push((side, Closed::Placed { step: step as usize, side: across.into() }));
                }
                _ => {}
            }
        }
        let axis = closed.last().map_or(0, |&(side, _)| side);
        let place = if patch.may_turn() { 0 } else { axis };
        let shelf = self.shelves[place].get_or_insert_with(|| Shelf::new(patch, place));

        if !messages.is_pooled()
            || self.own.len() * shelf.entries.len() * size_of::<f32>() > self.bytes
        {
            self.own.clear();
        }
        let from_axis = |side: usize| (side + patch.sides - axis) % patch.sides;
        let pattern = open.iter().map(|&side| 1 << from_axis(side)).sum();
        let own = self.own.entry((place, pattern)).or_insert_with(|| {
            let ahead = open.iter().map(|&side| (from_axis(side), messages.ahead(index, side)));
            Own::new(patch, shelf, &messages.prices, &ahead.collect::<Vec<_>>())
        });
        Step { patch, messages, index, closed, open, axis, shelf, own, square }
    }
}

impl Shelf {
    fn new(patch: &Patch, axis: usize) -> Self {
        let edges = patch.ascending.iter().map(|&edge| edge as usize);
        let entries = edges.map(|edge| Choice::new(edge / patch.sides, edge % patch.sides));
        let allowed =
            |entry: &Choice| (axis..axis + patch.kinds[entry.kind()].turns).contains(&entry.turn());
        let entries: Vec<_> = entries.filter(allowed).collect();
        let column = |distance| {
            let rank = |entry: Choice| patch.rank(entry.kind(), entry.turn(), distance);
            blocks(&entries, |entry| patch.values[rank(entry) as usize])
        };
        Self { columns: (0..patch.sides).map(column).collect(), entries }
    }

    /// The blocks that hold all axis values within `reach` of `value`.
    #[inline]
    fn near(&self, value: i32, reach: i32) -> Range<usize> {
        let axis = &self.columns[0];
        let start = axis.partition_point(|block| block[BLOCK - 1] < value.saturating_sub(reach));
        start..axis.partition_point(|block| block[0] <= value.saturating_add(reach))
    }
}

impl Own {
    fn new(patch: &Patch, shelf: &Shelf, prices: &[f32], ahead: &[(usize, &[f32])]) -> Self {
        let mut scores = blocks(&shelf.entries, |entry| {
            let rank = |distance| patch.rank(entry.kind(), entry.turn(), distance) as usize;
            let ahead = ahead.iter().map(|&(distance, table)| table[rank(distance)]);
            prices[entry.kind()] + ahead.sum::<f32>()
        });
        scores.as_flattened_mut()[shelf.entries.len()..].fill(f32::INFINITY);
        let least = scores.as_flattened().iter().copied().fold(f32::INFINITY, f32::min);
        Self { scores, least }
    }
}

/// A value for each entry, with the last repeated to fill its block.
fn blocks<T>(entries: &[Choice], value: impl Fn(Choice) -> T) -> Vec<[T; BLOCK]> {
    let block = |run: &[Choice]| std::array::from_fn(|at| value(run[at.min(run.len() - 1)]));
    entries.chunks(BLOCK).map(block).collect()
}

impl Step<'_> {
    /// Appends every pose that adds less than `limit`, where the closed sides face these ranks.
    pub fn fits(&self, ranks: &[u32], limit: f32, fits: &mut Vec<Fit>) {
        let Self { patch, shelf, own, .. } = *self;
        let matching = patch.poses.matching();
        let (mut refund, mut closed_key) = (0.0, 0u64);
        let mut wanted = [(&shelf.columns[0][..], 0); *crate::SIDES.end()];
        for ((&(side, closed), &rank), wanted) in self.closed.iter().zip(ranks).zip(&mut wanted) {
            let value = partner(matching, patch.values[rank as usize]);
            *wanted = (&shelf.columns[self.less_axis(side)], value);
            if let Closed::Placed { step, side } = closed {
                refund += self.messages.ahead(step, side)[rank as usize];
                closed_key = closed_key.wrapping_add(self.seam_key(step, side, rank));
            }
        }
        let wanted = &wanted[..ranks.len()];
        // The margin covers rounding, so that whether a pose is listed depends on its score alone.
        let ceiling = limit + refund + (limit.abs() + refund.abs() + own.least.abs()) * 1e-5;
        let reach = ceiling - own.least;
        let blocks = match wanted.last() {
            _ if reach < 0.0 => return,
            Some(&(_, value)) if self.square > 0.0 => {
                shelf.near(value, (reach / self.square).sqrt() as i32)
            }
            Some(&(_, value)) if matching == Match::Difference || reach < 1.0 => {
                shelf.near(value, reach as i32)
            }
            _ => 0..own.scores.len(),
        };
        let keep = |place: usize, sum: f32| {
            let entry = shelf.entries[place];
            let choice = Choice::new(entry.kind(), self.less_axis(entry.turn()));
            let key = self.key(choice).wrapping_sub(closed_key);
            fits.push(Fit { score: sum - refund, choice, key });
        };
        match matching {
            _ if self.square > 0.0 => own.scan(
                blocks,
                wanted,
                |a, b| ((a - b) as f32).powi(2) * self.square,
                ceiling,
                keep,
            ),
            Match::Difference => {
                own.scan(blocks, wanted, |a, b| (a - b).abs() as f32, ceiling, keep)
            }
            _ => own.scan(blocks, wanted, |a, b| u8::from(a != b).into(), ceiling, keep),
        }
    }

    #[inline]
    fn less_axis(&self, side: usize) -> usize {
        side + if side < self.axis { self.patch.sides } else { 0 } - self.axis
    }

    #[inline]
    fn key(&self, choice: Choice) -> u64 {
        self.open.iter().fold(scramble(!(choice.kind() as u64)), |key, &side| {
            let rank = self.patch.rank(choice.kind(), choice.turn(), side);
            key.wrapping_add(self.seam_key(self.index, side, rank))
        })
    }

    #[inline]
    fn seam_key(&self, step: usize, side: usize, rank: u32) -> u64 {
        scramble(((step * self.patch.sides + side + 1) as u64) << 32 | u64::from(rank))
    }
}

impl Own {
    #[inline]
    fn scan(
        &self,
        blocks: Range<usize>,
        wanted: &[(&[[i32; BLOCK]], i32)],
        cost: impl Fn(i32, i32) -> f32,
        ceiling: f32,
        mut keep: impl FnMut(usize, f32),
    ) {
        for block in blocks {
            let mut sums = self.scores[block];
            for &(column, value) in wanted {
                for (sum, &edge) in sums.iter_mut().zip(&column[block]) {
                    *sum += cost(edge, value);
                }
            }
            let mut below =
                (0..BLOCK).fold(0u32, |bits, at| bits | u32::from(sums[at] < ceiling) << at);
            while below != 0 {
                let at = below.trailing_zeros() as usize;
                keep(block * BLOCK + at, sums[at]);
                below &= below - 1;
            }
        }
    }
}

/// Spreads the bits of a number, by a folded multiplication.
#[inline]
pub fn scramble(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
