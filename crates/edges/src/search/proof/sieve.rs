//! Costs as bytes, to test a whole group of poses against an allowance at once.
//!
//! A byte is a cost rounded down to a coarse unit, and sums saturate. Both only make a pose look
//! cheaper, so the sieve passes every pose that fits, and a few more that exact sums then drop.

use tilewright_core::Budget;
use wide::u8x16;

use super::lanes::Bytes;
use super::model::{GROUP, Model, SCALE, SMALL_TABLES};

/// A good seam costs between one and two times this many units.
const UNITS_PER_SEAM: f64 = 16.0;

/// One byte for each of the last cells placed, by its depth modulo [`ROOMS`].
pub type Rooms = u8x16;
pub const ROOMS: usize = 16;
/// As a room, this byte stands for any larger amount too.
pub const UNLIMITED: u8 = u8::MAX;

/// The cost that one step of a byte stands for, as a power of two.
#[derive(Clone, Copy)]
pub struct Unit(u32);

impl Unit {
    #[inline(always)]
    pub fn byte(self, cost: i64) -> u8 {
        (cost >> self.0).clamp(0, u8::MAX.into()) as u8
    }
}

/// The seam costs of every pose against every value.
pub struct Sieve {
    pub unit: Unit,
    /// By side and pose, the place of its value among all values.
    ranks: Vec<Vec<u32>>,
    /// By side, then by the rank of the value across it and the group.
    seams: Vec<Vec<Bytes>>,
}

impl Sieve {
    /// The tables, unless the budget has no memory or time for them.
    pub fn new(model: &Model, temperature: f64, budget: &Budget) -> Option<Self> {
        let mut values = model.shown.concat();
        values.sort_unstable();
        values.dedup();
        let bytes = model.shown.len() * values.len() * model.slots.len();
        if bytes > (budget.memory() / 4).max(SMALL_TABLES) {
            return None;
        }
        let rank = |value: &i32| values.partition_point(|other| other < value) as u32;
        let ranks = model.shown.iter().map(|shown| shown.iter().map(rank).collect()).collect();
        let unit = Unit((temperature / UNITS_PER_SEAM).log2().max(0.0) as u32);
        let mut sieve = Self { unit, ranks, seams: vec![] };
        let matching = model.poses.matching();
        for shown in &model.shown {
            let cost = |value| move |&edge: &i32| SCALE * matching.seam_cost(value, edge) as i64;
            let rows = values.iter().take_while(|_| !budget.expired());
            let rows = rows.flat_map(|&value| sieve.bytes(shown, cost(value))).collect();
            sieve.seams.push(rows);
        }
        (!budget.expired()).then_some(sieve)
    }

    /// A cost for every pose, as bytes.
    pub fn bytes<T, F: Fn(&T) -> i64>(&self, poses: &[T], cost: F) -> impl Iterator<Item = Bytes> {
        let groups = poses.as_chunks::<GROUP>().0.iter();
        groups
            .map(move |group| Bytes::new(std::array::from_fn(|i| self.unit.byte(cost(&group[i])))))
    }

    pub fn ranks(&self, side: usize) -> &[u32] {
        &self.ranks[side]
    }

    pub fn seams(&self, side: usize) -> &[Bytes] {
        &self.seams[side]
    }
}
