//! Bounds from the edges' values alone, as if any edge could meet any other. They need no evidence.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{Game, Match};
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
        divisor.max(Int(1)) * if all_paid { 2 } else { 1 }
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
        let (tiles, rim) = (self.tiles.len(), self.rim_sides());
        // The zeros on blanks, less those that spare tiles face.
        let zeros = (Int::of(self.across.len()) - tiles) * self.sides;
        // On a rectangle, every row and column that holds a tile has two ends, which face zeros.
        let ends = |rows: usize| (Int::of(rows) + tiles.div_ceil(rows)) * 2;
        let size = self.size.filter(|_| zeros > Int(0));
        let ends = size.and_then(|(rows, cols)| (tiles.div_ceil(cols)..=rows).map(ends).min());
        let cost = |low: Int, rim_is_low: Option<bool>| {
            let (lows, highs) = (low + zeros, Int::of(values.len()) - low);
            match rim_is_low {
                Some(true) => (rim - lows).max(ends.unwrap_or(low) - low).max(highs % 2),
                Some(false) => (rim - highs).max(lows * -1).max(lows % 2),
                None => (lows * -1).max(if rim == Int(0) { highs % 2 } else { Int(0) }),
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
        let seams = self.ends().filter_map(|(cell, side)| Some((side, self.across[cell][side]?.1)));
        let seams: BTreeSet<_> = seams.collect();
        let facing: BTreeMap<_, _> = seams.iter().copied().collect();
        let is_sided = !self.turn && facing.len() == seams.len();
        let symbol = |edge: Int, side: usize| (edge, if is_sided { side } else { 0 });

        let (pinned, mut surplus, mut open_ends) = (self.pinned_faces(), BTreeMap::new(), Int(0));
        let mut add = |symbol, change: i64| {
            let sum: &mut Int = surplus.entry(symbol).or_default();
            *sum = *sum + change;
        };
        for tile in self.free_tiles() {
            (0..self.sides).for_each(|side| add(symbol(self.tiles[tile][side], side), 1));
        }
        for (cell, side) in self.ends().filter(|&(cell, _)| pinned[cell].is_none()) {
            match self.wanted(&pinned, cell, side) {
                Some(edge) => add(symbol(edge, side), -1),
                None => open_ends = open_ends + self.across[cell][side].is_some(),
            }
        }
        let (mut shortage, mut paired) = (Int(0), Int(0));
        for (&(edge, side), &own) in &surplus {
            let mate = symbol(self.mate(edge), facing.get(&side).copied().unwrap_or(side));
            let mates = surplus.get(&mate).copied().unwrap_or_default();
            shortage = shortage - own.min(Int(0));
            paired = paired
                + own.min(if mate == (edge, side) { own / 2 * 2 } else { mates }).max(Int(0));
        }
        self.seams_cost(&pinned) + shortage + (open_ends - paired).max(Int(0)) / 2
    }
}
