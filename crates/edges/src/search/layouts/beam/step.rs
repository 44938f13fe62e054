//! One cell of a beam: which poses fit the values around it, and what each adds to a score.

use std::collections::HashMap;

use super::shelf::{Miss, Own, Shelf, Wanted};
use super::state::Choice;
use crate::search::messages::Messages;
use crate::search::messages::patch::{Facing, Patch, partner};
use crate::{Match, SIDES};

/// An odd multiplier that spreads bits well: 2^64 over the golden ratio.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a difference of one temperature scores when squared, in temperatures. Narrow hunts rebuilt
/// 15 of 16 noisy boards at 0.65, and 8 at 0.35.
const STIFFNESS: f32 = 0.6;

/// What a seam adds to a score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// Its cost.
    Cost,
    /// The square of a difference, as if it were noise on a hidden layout. One bad seam then weighs
    /// more than many that are a little off.
    Likelihood,
}

/// A pose that may go on the cell, with what it adds to a state's score and key.
#[derive(Clone, Copy)]
pub struct Fit {
    pub score: f32,
    pub choice: Choice,
    pub key: u64,
}

/// What a side with a known neighbour faces.
#[derive(Clone, Copy)]
pub enum Closed {
    Fixed(u32),
    Placed { step: usize, side: usize },
}

/// The tables that the steps of one beam share.
pub struct Steps<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    miss: Miss,
    /// One for each side where tiles can't turn. Otherwise the first serves all.
    shelves: Vec<Option<Shelf>>,
    /// By shelf, and the open sides as bits from the axis on. They take at most `bytes`.
    own: HashMap<(usize, u32), Own>,
    bytes: usize,
}

/// The cell that a beam is filling.
pub struct Step<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    miss: Miss,
    pub index: usize,
    /// With their sides. The last is the axis.
    pub closed: Vec<(usize, Closed)>,
    open: Vec<usize>,
    axis: usize,
    shelf: &'a Shelf,
    own: &'a Own,
}

impl<'a> Steps<'a> {
    pub fn new(patch: &'a Patch, messages: &'a Messages, score: Score, bytes: usize) -> Self {
        let miss = match (patch.poses.matching(), score) {
            (Match::Difference, Score::Cost) => Miss::Difference,
            (Match::Difference, Score::Likelihood) => {
                Miss::Square(STIFFNESS / messages.temperature)
            }
            (Match::Equal | Match::Opposite, _) => Miss::One,
        };
        let shelves = (0..patch.sides).map(|_| None).collect();
        Self { patch, messages, miss, shelves, own: HashMap::new(), bytes }
    }

    pub fn step(&mut self, index: usize) -> Step<'_> {
        let Self { patch, messages, miss, .. } = *self;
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

        if !messages.is_pooled() || self.own.len() * shelf.own_bytes() > self.bytes {
            self.own.clear();
        }
        let from_axis = |side: usize| (side + patch.sides - axis) % patch.sides;
        let pattern = open.iter().map(|&side| 1 << from_axis(side)).sum();
        let own = self.own.entry((place, pattern)).or_insert_with(|| {
            let ahead = open.iter().map(|&side| (from_axis(side), messages.ahead(index, side)));
            shelf.own(patch, &messages.prices, &ahead.collect::<Vec<_>>())
        });
        Step { patch, messages, miss, index, closed, open, axis, shelf, own }
    }
}

impl Step<'_> {
    /// At most how many poses [`fits`](Self::fits) looks at.
    pub fn poses(&self) -> usize {
        self.patch.ranks.len()
    }

    /// A number above every rank. It is odd, so that a product with it loses no bits.
    pub fn radix(&self) -> usize {
        self.patch.values.len() | 1
    }

    /// At most how many ways there are for states to surround the cell.
    pub fn surroundings(&self) -> usize {
        let placed = self.closed.iter().filter(|(_, side)| matches!(side, Closed::Placed { .. }));
        self.radix().saturating_pow(placed.count() as u32)
    }

    /// Appends every pose that adds less than `limit`, where the closed sides face these ranks.
    pub fn fits(&self, ranks: &[u32], limit: f32, fits: &mut Vec<Fit>) {
        let (mut refund, mut closed_key) = (0.0, 0u64);
        let mut wanted = [Wanted::default(); *SIDES.end()];
        for ((&(side, closed), &rank), wanted) in self.closed.iter().zip(ranks).zip(&mut wanted) {
            let value = partner(self.patch.poses.matching(), self.patch.values[rank as usize]);
            *wanted = Wanted { distance: self.less_axis(side) as u32, value };
            if let Closed::Placed { step, side } = closed {
                refund += self.messages.ahead(step, side)[rank as usize];
                closed_key = closed_key.wrapping_add(self.seam_key(step, side, rank));
            }
        }
        // The margin covers rounding, so that whether a pose is listed depends on its score alone.
        let ceiling = limit + refund + (limit.abs() + refund.abs() + self.own.least.abs()) * 1e-5;
        self.shelf.scan(self.own, &wanted[..ranks.len()], self.miss, ceiling, |entry, sum| {
            let choice = Choice::new(entry.kind(), self.less_axis(entry.turn()));
            let key = self.key(choice).wrapping_sub(closed_key);
            fits.push(Fit { score: sum - refund, choice, key });
        });
    }

    #[inline]
    fn less_axis(&self, side: usize) -> usize {
        side + if side < self.axis { self.patch.sides } else { 0 } - self.axis
    }

    #[inline]
    fn key(&self, choice: Choice) -> u64 {
        self.open.iter().fold(scramble(choice.kind() as u64), |key, &side| {
            let rank = self.patch.rank(choice.kind(), choice.turn(), side);
            key.wrapping_add(self.seam_key(self.index, side, rank))
        })
    }

    #[inline]
    fn seam_key(&self, step: usize, side: usize, rank: u32) -> u64 {
        scramble(((step * self.patch.sides + side + 1) as u64) << 32 | u64::from(rank))
    }
}

/// Spreads the bits of a number, by a folded multiplication.
#[inline]
pub fn scramble(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * u128::from(GOLDEN);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
