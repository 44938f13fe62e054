//! A plan in whole numbers: all that a proof rests on.
//!
//! No sum overflows. A layout costs under 2^53, since there are at most 4 million edges and as many
//! sides, of at most 10^9 each. Scaled, that is 2^59, which bounds a target and a model's constant.
//! A cell's own cost is under 2^48 with the hub's fine, prices and heights are clamped to 2^50, and
//! there are under 2^8 open cells. So a total is under 2^61, and a limit under 2^62.

use serde::{Deserialize, Serialize};

use super::cycle::Cycle;
use super::model::{MAX_CELLS, Model, SCALE};
use crate::{MAX_TILES, MAX_VALUE, SIDES};

/// The largest size of a price or a height.
const MOST: i64 = 1 << 50;

const _: () = {
    let dearest_cell = SCALE * MAX_VALUE as i64 * *SIDES.end() as i64;
    assert!(dearest_cell * (MAX_TILES + crate::MAX_CELLS) as i64 <= 1 << 59);
    assert!(dearest_cell * (2 + MAX_CELLS as i64) <= 1 << 48 && MAX_CELLS < 1 << 8);
};

/// A price or a height as a whole number. One that is not a number becomes 0.
pub fn whole(amount: f64) -> i64 {
    (amount.round() as i64).clamp(-MOST, MOST)
}

/// The terms of a pass, in scaled units of cost. Any that [`fit`](Self::fit) give a sound search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub cycle: Cycle,
    /// By kind, what placing a tile is charged.
    pub prices: Vec<i64>,
    /// By place in one period: an arc is allowed its even share, plus the rise between its ends.
    pub heights: Vec<i64>,
    /// About what a seam costs in a good layout.
    pub temperature: f64,
}

impl Terms {
    /// Whether terms that come from elsewhere are ones for this model.
    pub fn fit(&self, model: &Model) -> bool {
        self.cycle.fits(model)
            && (self.prices.len(), self.heights.len()) == (model.kinds.len(), self.cycle.period)
            && self.prices.iter().chain(&self.heights).all(|amount| (-MOST..=MOST).contains(amount))
    }

    /// What the open cells may be charged in all, in a layout that costs at most `target`.
    /// The tiles placed are never dearer than the dearest tiles.
    pub fn total(&self, model: &Model, target: i64) -> i64 {
        let kinds = model.kinds.iter().zip(&self.prices);
        let prices = kinds.flat_map(|(kind, &price)| std::iter::repeat_n(price, kind.copies));
        let mut prices: Vec<_> = prices.collect();
        prices.sort_unstable();
        SCALE * target - model.constant + prices.iter().rev().take(model.cells.len()).sum::<i64>()
    }

    /// What an arc may be charged, out of `total`. Charges are whole, so rounding down loses none.
    pub fn allowance(&self, total: i64, start: usize, length: usize) -> i64 {
        let height = |place: usize| self.heights[place % self.cycle.period];
        let share = (i128::from(total) * length as i128).div_euclid(self.cycle.order.len() as i128);
        share as i64 + height(start + length) - height(start)
    }
}
