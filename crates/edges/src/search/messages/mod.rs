//! Estimates of what the rest of a layout will cost: a price on each tile, and a message across
//! each seam that says how hard each value is to match from the other side.
//!
//! They come from belief propagation at a temperature near the cost of a good seam. They only
//! guide a search, and no bound rests on them.

mod cellwise;
mod kernel;
pub mod patch;
mod pooled;

use tilewright_core::Budget;

use crate::Match;
use cellwise::Beliefs;
use kernel::Kernel;
use patch::{Facing, Patch};

/// The factor in [`temperature`]. Costs on 7x7 to 45x45 differed by under 1% from 0.3 to 0.8.
const SEAM_FACTOR: f64 = 0.45;
/// The least temperature, as a part of the smallest gap between values: even where nearly all seams
/// can be perfect, some are not.
const GRAIN_FACTOR: f64 = 0.3;
/// The temperature where a seam costs 0 or 1.
const MATCHING_TEMPERATURE: f64 = 0.17;

/// Prices and messages for one patch, in units of cost.
pub struct Messages {
    /// About what a seam costs in a good layout.
    pub temperature: f32,
    /// What using a tile of each kind takes from the other cells, less its reward.
    pub prices: Vec<f32>,
    /// One table over the ranks for each side of each step, or a single one for all.
    tables: Vec<Vec<f32>>,
    sides: usize,
}

impl Messages {
    /// Messages that all seams share. This takes time in proportion to the tiles.
    pub fn pooled(patch: &Patch, temperature: f64, budget: &Budget) -> Self {
        let uses = expected_uses(patch, temperature);
        let factors = pooled::factors(patch, &Kernel::new(patch, temperature), &uses, budget);
        let table: Vec<_> = factors.iter().map(|f| (temperature * f.ln()) as f32).collect();
        let price = |(kind, edges): (usize, &[u32])| {
            let edges: f32 = edges.iter().map(|&rank| table[rank as usize]).sum();
            (-temperature * uses[kind].ln()) as f32 - edges
        };
        let prices = patch.ranks.chunks(patch.sides).enumerate().map(price).collect();
        Self { temperature: temperature as f32, prices, tables: vec![table], sides: patch.sides }
    }

    /// A message for each seam. This takes time and memory in proportion to cells times edges.
    pub fn cellwise(patch: &Patch, temperature: f64, budget: &Budget) -> Self {
        let uses = expected_uses(patch, temperature);
        let kernel = Kernel::new(patch, temperature);
        let beliefs = Beliefs::settle(patch, &kernel, &uses, budget);
        let cost = |weight: f64| (-temperature * weight.ln()) as f32;
        let prices = beliefs.weights.iter().copied().map(cost);
        let table = |at| {
            let (step, side) = (at / patch.sides, at % patch.sides);
            match patch.facing(step)[side] {
                Facing::Seam { step: other, .. } if other as usize >= step => {
                    beliefs.heard_by_rank(step, side).map(cost).collect()
                }
                _ => Vec::new(),
            }
        };
        let tables = (0..patch.cells.len() * patch.sides).map(table).collect();
        let temperature = temperature as f32;
        Self { temperature, prices: prices.collect(), tables, sides: patch.sides }
    }

    /// Whether all seams share one message.
    pub fn is_pooled(&self) -> bool {
        self.tables.len() == 1
    }

    /// What showing each rank on a side will cost, where a later step lies across it.
    #[inline]
    pub fn ahead(&self, step: usize, side: usize) -> &[f32] {
        &self.tables[if self.is_pooled() { 0 } else { step * self.sides + side }]
    }
}

/// About what a seam costs in a good layout of the patch.
///
/// An edge meets a part of all edges that grows as `cost / range`. A cell has half its sides to
/// match, and layouts exist down to the cost at which about one pose is left to match them all.
pub fn temperature(patch: &Patch) -> f64 {
    if patch.poses.matching() != Match::Difference {
        return MATCHING_TEMPERATURE;
    }
    let value = |&edge: &u32| patch.values[patch.ranks[edge as usize] as usize];
    let values: Vec<_> = patch.ascending.iter().map(value).collect();
    // The median octile gives a range that outliers and clusters don't stretch.
    let octile = (values.len() / 8).max(1);
    let mut spans: Vec<_> = values.windows(octile + 1).map(|run| run[octile] - run[0]).collect();
    let middle = spans.len() / 2;
    let span = f64::from(*spans.select_nth_unstable(middle).1);
    let range = span * values.len() as f64 / octile as f64;

    let poses: usize = patch.kinds.iter().map(|kind| kind.turns).sum();
    let poses = (poses * patch.cells.len()) as f64 / patch.pool.len() as f64;
    let seam = SEAM_FACTOR * range * poses.powf(-2.0 / patch.sides as f64);
    let grain = patch.values.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
    seam.max(GRAIN_FACTOR * f64::from(grain))
}

/// How many tiles of each kind a good layout places: most likely those whose reward is above a
/// margin, which is set so that they fill the cells.
fn expected_uses(patch: &Patch, temperature: f64) -> Vec<f64> {
    /// Rewards this many temperatures from the margin leave no doubt.
    const CERTAIN: f64 = 50.0;
    const PRECISION: f64 = 0.05;
    let copies = patch.kinds.iter().map(|kind| kind.copies.len() as f64);
    if patch.pool.len() == patch.cells.len() {
        return copies.collect();
    }
    let rewards = || patch.kinds.iter().map(|kind| kind.reward / temperature);
    let uses = |margin: f64| {
        let chance = move |reward: f64| 1.0 / (1.0 + (margin - reward).min(CERTAIN).exp());
        rewards().map(chance).zip(copies.clone()).map(|(chance, copies)| chance * copies)
    };
    let (mut low, mut high) = (-CERTAIN, rewards().fold(0.0, f64::max) + CERTAIN);
    while high - low > PRECISION {
        let margin = f64::midpoint(low, high);
        if uses(margin).sum::<f64>() > patch.cells.len() as f64 {
            low = margin;
        } else {
            high = margin;
        }
    }
    uses(low).collect()
}
