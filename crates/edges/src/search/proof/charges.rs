//! What every pose is charged under some terms, and what every arc may be charged for a target.
//!
//! The search sums in words of 16 bits, in the finest unit that holds the largest limit. Every
//! charge is rounded down, so a layout within the exact limits is within those in words. The rules
//! score each layout that is found, so one that only seems to fit does no harm.

use std::sync::Arc;

use super::lanes::{Bytes, Page};
use super::model::{Model, SCALE};
use super::sieve::{self, Sieve, pages};
use super::terms::Terms;

/// A pass also looks for layouts that cost up to this many temperatures more than its target. It
/// allows for them as this power of an arc's share of the cycle: late, where the tree is thin.
const REACH: f64 = 8.0;
const REACH_POWER: i32 = 8;

pub struct Charges<'a> {
    pub model: &'a Model<'a>,
    pub terms: &'a Terms,
    pub sieve: Arc<Sieve>,
    pub cells: Vec<CellCharges>,
    /// By side and pose, the value shown and the value that matches it. They wrap around, which
    /// only brings two values closer.
    pub shown: Vec<Vec<Page>>,
    pub wanted: Vec<Vec<Page>>,
    /// A seam is charged the gap between two such values, less their rounding, up to `dearest`.
    pub rounding: i16,
    pub dearest: i16,
    /// The scaled cost that one step of a word stands for, as a power of two.
    pub unit: u32,
    total: i64,
    reach: i64,
}

/// Own cost plus price, by pose, less the least of these.
pub struct CellCharges {
    least: i64,
    pub exact: Vec<i64>,
    pub words: Vec<Page>,
    pub bytes: Vec<Bytes>,
}

impl<'a> Charges<'a> {
    /// The charges for finding every layout that costs at most `target`, and some up to `goal`.
    pub fn new(model: &'a Model, terms: &'a Terms, target: i64, goal: i64) -> Self {
        let exact = |own: &Vec<i64>| {
            let prices = model.slots.iter().map(|slot| terms.prices[slot.kind]);
            let exact: Vec<_> = own.iter().zip(prices).map(|(own, price)| own + price).collect();
            let poses = model.kinds.iter().flat_map(|kind| kind.poses.clone());
            (poses.map(|pose| exact[pose]).min().unwrap_or(0), exact)
        };
        let cells: Vec<_> = model.own.iter().map(exact).collect();
        let total = terms.total(model, target);
        let reach = (SCALE * (goal - target)).min((REACH * terms.temperature) as i64).max(0);
        let largest = total + reach - cells.iter().map(|(least, _)| least).sum::<i64>();
        let unit = (largest / i64::from(i16::MAX)).checked_ilog2().map_or(0, |log| log + 1);
        let sieve = model.sieve(sieve::unit_for(terms.temperature).max(unit));

        let word = |charge: i64| (charge >> unit).clamp(0, i16::MAX.into()) as i16;
        let cell = |(least, mut exact): (i64, Vec<i64>)| {
            exact.iter_mut().for_each(|charge| *charge -= least);
            let bytes = sieve::bytes(&exact, sieve.unit, |&charge| charge).collect();
            CellCharges { least, words: pages(&exact, |&charge| word(charge)), bytes, exact }
        };
        let wrapped = |sides: &[Vec<i32>]| {
            let value = |&value: &i32| ((SCALE * i64::from(value)) >> unit) as i16;
            sides.iter().map(|values| pages(values, value)).collect()
        };
        Self {
            cells: cells.into_iter().map(cell).collect(),
            shown: wrapped(&model.shown),
            wanted: wrapped(&model.wanted),
            rounding: (unit > SCALE.ilog2()).into(),
            dearest: word(SCALE * i64::from(model.dearest)),
            model,
            terms,
            sieve,
            unit,
            total,
            reach,
        }
    }

    /// The most that each arc from a start may be charged, by its last cell's depth.
    pub fn limits(&self, start: usize) -> Vec<i64> {
        let (cells, mut least) = (self.cells.len(), 0);
        let limit = |(length, cell): (usize, usize)| {
            least += self.cells[cell].least;
            let reach = self.reach as f64 * (length as f64 / cells as f64).powi(REACH_POWER);
            self.terms.allowance(self.total, start, length) + self.reach.min(reach as i64) - least
        };
        let mut limits: Vec<_> = (1..).zip(self.terms.cycle.from(start)).map(limit).collect();
        // Charges only grow, so a later limit holds earlier too.
        for depth in (1..cells).rev() {
            limits[depth - 1] = limits[depth - 1].min(limits[depth]);
        }
        limits
    }
}
