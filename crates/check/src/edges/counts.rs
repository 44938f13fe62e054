//! Bounds from the edges' values alone, as if any edge could meet any other. They need no evidence.

use std::collections::BTreeMap;

use super::{Game, Match};
use crate::Int;

impl Game {
    /// No layout costs less than this.
    pub fn counted_bound(&self) -> Int {
        if self.rule == Match::Difference { self.levels() } else { self.mismatches() }
    }

    /// A number that divides the difference between the costs of any two layouts.
    ///
    /// `|a - b|` is `a + b` less twice the smaller. So where every edge is paid for, on a seam, on
    /// the rim or off the board, a cost is a constant less twice a sum of values.
    pub fn grain(&self) -> Int {
        if self.rule != Match::Difference {
            return Int(1);
        }
        let mut divisor = Int(0);
        for mut value in self.tiles.iter().flatten().copied().chain(self.rim) {
            while value != Int(0) {
                (divisor, value) = (value, divisor % value);
            }
        }
        let all_paid = self.rim.is_some() || self.rim_sides() == Int(0);
        divisor.max(Int(1)) * Int(if all_paid { 2 } else { 1 })
    }

    fn rim_sides(&self) -> Int {
        Int::of(self.across.iter().flatten().filter(|end| end.is_none()).count())
    }

    /// `|a - b|` is the number of levels between `a` and `b`. At one level every value is low or
    /// high, and a layout pays 1 wherever a low meets a high. The rim and the zeros that spare tiles
    /// face can only be met by edges. And unless the rim is free, an odd one out has no like to meet.
    fn levels(&self) -> Int {
        let mut values = self.tiles.concat();
        values.sort_unstable();
        let (tiles, rim_sides) = (Int::of(self.tiles.len()), self.rim_sides());
        // The zeros on blanks, less those that spare tiles face.
        let zeros = (Int::of(self.across.len()) - tiles) * Int::of(self.sides);
        // On a rectangle, every row and column that holds a tile has two ends, which face zeros.
        let ends = self.size.filter(|_| zeros > Int(0)).and_then(|(rows, cols)| {
            let spans = (self.tiles.len().div_ceil(cols)..=rows)
                .map(|rows| [rows, self.tiles.len().div_ceil(rows)]);
            spans.map(|[rows, cols]| Int(2) * (Int::of(rows) + Int::of(cols))).min()
        });
        let cost = |low: Int, rim_is_low: Option<bool>| {
            let (lows, highs) = (low + zeros, Int::of(values.len()) - low);
            match rim_is_low {
                Some(true) => (rim_sides - lows).max(ends.unwrap_or(low) - low).max(highs % Int(2)),
                Some(false) => (rim_sides - highs).max(Int(0) - lows).max(lows % Int(2)),
                None => {
                    (Int(0) - lows).max(if rim_sides == Int(0) { highs % Int(2) } else { Int(0) })
                }
            }
        };
        let (mut level, mut bound) = (Int(0), Int(0));
        for (low, &value) in values.iter().chain(values.last().max(self.rim.as_ref())).enumerate() {
            let turning = self.rim.unwrap_or(level).clamp(level, value);
            bound = bound + (turning - level) * cost(Int::of(low), self.rim.map(|_| false));
            bound = bound + (value - turning) * cost(Int::of(low), self.rim.map(|_| true));
            level = value;
        }
        bound
    }

    /// A side beside the rim or a pin needs one edge of its symbol, and a seam between two open
    /// cells needs a matching pair. Serving such a side spoils at most one pair, so serving those
    /// first matches the most. Whatever is left unserved even so is a mismatch.
    fn mismatches(&self) -> Int {
        // Where tiles cannot turn and each side always meets the same other, sides count apart.
        let ends = self.ends().filter_map(|(cell, side)| Some((side, self.across[cell][side]?.1)));
        let facing: BTreeMap<_, _> = ends.collect();
        let agrees = |(cell, side): (usize, usize)| {
            self.across[cell][side].is_none_or(|end| facing[&side] == end.1)
        };
        let is_sided = !self.turn && self.ends().all(agrees);
        let symbol = |edge: Int, side: usize| (edge, if is_sided { side } else { 0 });

        let (pinned, mut surplus, mut open_ends) = (self.pinned_faces(), BTreeMap::new(), Int(0));
        let mut add = |symbol, change: Int| {
            let sum: &mut Int = surplus.entry(symbol).or_default();
            *sum = *sum + change;
        };
        for (side, &edge) in
            self.free_tiles().iter().flat_map(|&tile| self.tiles[tile].iter().enumerate())
        {
            add(symbol(edge, side), Int(1));
        }
        for (cell, side) in self.ends().filter(|&(cell, _)| pinned[cell].is_none()) {
            match self.wanted(&pinned, cell, side) {
                Some(edge) => add(symbol(edge, side), Int(-1)),
                None => open_ends = open_ends + Int(self.across[cell][side].is_some().into()),
            }
        }
        let (mut shortage, mut paired) = (Int(0), Int(0));
        for (&(edge, side), &own) in &surplus {
            let mate = symbol(self.mate(edge), facing.get(&side).copied().unwrap_or(side));
            let mates = if mate == (edge, side) {
                own - own % Int(2)
            } else {
                surplus.get(&mate).copied().unwrap_or_default()
            };
            (shortage, paired) = (shortage - own.min(Int(0)), paired + own.min(mates).max(Int(0)));
        }
        self.seams_cost(&pinned) + shortage + (open_ends - paired).max(Int(0)) / Int(2)
    }
}
