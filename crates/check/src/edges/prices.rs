//! A price on each tile, and what each open cell is then charged.
//!
//! Placing a tile never costs more than leaving it off, since `|a - b| <= a + b`. So some best
//! layout fills every cell, if blanks stand in for missing tiles, and only such layouts matter.
//!
//! A cell is charged its tile's price, and its sides on the rim, beside pins and against itself.
//! Over all open cells, those charges and the open seams add up to the layout's cost, less the
//! pins' own, plus all prices, less each spare tile's price and cost. That holds for any prices.

use std::collections::BTreeMap;

use super::game::{Face, Game};
use crate::{Int, Limits, Result};

/// Prices are in 64ths of a cost, so that they can be fine and yet whole.
pub const SCALE: Int = Int(64);
/// The largest size of a price or a height.
pub const MOST_PRICE: i64 = 1 << 42;

pub(super) fn are_limited(values: &[Int]) -> bool {
    values.iter().all(|value| (-MOST_PRICE..=MOST_PRICE).contains(&value.0))
}

/// Tiles that have one price and are equal up to an allowed turn, so that any will do for another.
pub(super) struct Kind {
    pub price: Int,
    /// Its price and its cost, if it is left off.
    pub spare: Int,
    pub copies: Int,
    /// What it shows in its least turn, in the next, and so on until that repeats.
    pub faces: Vec<Face>,
}

/// A problem under some prices.
pub struct Market<'a> {
    pub(super) game: &'a Game,
    pinned: Vec<Option<Face>>,
    pub(super) kinds: Vec<Kind>,
    /// By cell, the least that it can be charged, or 0 if it is pinned.
    pub(super) least: Vec<Int>,
    /// A layout's charges and open seams are at most its cost plus this.
    pub(super) premium: Int,
    /// The least that the spare tiles' prices and costs can be.
    pub(super) least_spare: Int,
}

impl<'a> Market<'a> {
    /// The problem under a price for each tile and blank, or under none.
    pub fn new(game: &'a Game, prices: &[Int], limits: &Limits) -> Result<Self> {
        let (cells, tiles) = (game.across.len(), game.across.len().max(game.tiles.len()));
        require!(prices.is_empty() || prices.len() == tiles, "there must be {tiles} prices");
        require!(are_limited(prices), "a price is too large");
        let price = |tile: usize| prices.get(tile).copied().unwrap_or_default();
        let (free, pinned) = (game.free_tiles(), game.pinned_faces());

        let spare = |tile: usize| price(tile) + SCALE * game.left_off(tile);
        let mut spares: Vec<_> = free.iter().map(|&tile| spare(tile)).collect();
        spares.sort_unstable();
        let least_spare = Int::sum(spares.into_iter().take(tiles.abs_diff(cells)));
        let prices = Int::sum(free.iter().map(|&tile| price(tile)));
        let premium = prices - least_spare - SCALE * game.seams_cost(&pinned);

        let mut kinds = BTreeMap::new();
        for tile in free {
            let mut faces: Vec<_> = (0..game.turns()).map(|turn| game.face((tile, turn))).collect();
            let period = (1..faces.len()).find(|&turn| faces[turn] == faces[0]);
            faces.truncate(period.unwrap_or(faces.len()));
            let least = (0..faces.len()).min_by_key(|&turn| &faces[turn]);
            faces.rotate_left(least.unwrap_or(0));
            let kind = Kind { price: price(tile), spare: spare(tile), copies: Int(0), faces };
            let kind = kinds.entry((kind.price, kind.faces[0].clone())).or_insert(kind);
            kind.copies = kind.copies + 1;
        }
        let (kinds, least) = (kinds.into_values().collect(), vec![Int(0); cells]);
        let mut market = Self { game, pinned, kinds, least, premium, least_spare };
        // A large board has few sorts of cell.
        let mut known = BTreeMap::new();
        for cell in (0..cells).filter(|&cell| game.pins[cell].is_none()) {
            limits.poll()?;
            let least = || market.charges(cell).min().unwrap_or_default();
            market.least[cell] = *known.entry(market.surroundings(cell)).or_insert_with(least);
        }
        Ok(market)
    }

    /// No layout costs less than this, even if its open seams cost nothing.
    pub fn bound(&self) -> Int {
        (Int::sum(self.least.iter().copied()) - self.premium + SCALE - 1) / SCALE
    }

    /// By side, the edge that the rim or a pin wants there, or the cell's own side that it meets.
    fn surroundings(&self, cell: usize) -> Vec<(Option<Int>, Option<usize>)> {
        let own = |side| (0..side).find(|&own| self.game.across[cell][own] == Some((cell, side)));
        let side = |side| (self.game.wanted(&self.pinned, cell, side), own(side));
        (0..self.game.sides).map(side).collect()
    }

    /// What a cell is charged for each face of each kind.
    pub(super) fn charges(&self, cell: usize) -> impl Iterator<Item = Int> {
        let (game, around) = (self.game, self.surroundings(cell));
        self.poses().map(move |(kind, _, face)| {
            let miss = |(&edge, &(wanted, own)): (_, &(Option<Int>, Option<usize>))| {
                Some(game.miss(edge, wanted.or(own.map(|side| game.mate(face[side])))?))
            };
            self.kinds[kind].price + SCALE * Int::sum(face.iter().zip(&around).filter_map(miss))
        })
    }

    /// Each kind in each of its turns, with its face.
    pub(super) fn poses(&self) -> impl Iterator<Item = (usize, usize, &[Int])> {
        self.kinds.iter().enumerate().flat_map(|(number, kind)| {
            kind.faces.iter().enumerate().map(move |(turn, face)| (number, turn, &face[..]))
        })
    }
}

impl Game {
    pub(super) fn pinned_faces(&self) -> Vec<Option<Face>> {
        self.pins.iter().map(|pin| pin.map(|pose| self.face(pose))).collect()
    }

    /// The tiles and blanks that no pin holds.
    pub(super) fn free_tiles(&self) -> Vec<usize> {
        let mut is_free = vec![true; self.tiles.len().max(self.across.len())];
        self.pins.iter().flatten().for_each(|&(tile, _)| is_free[tile] = false);
        (0..is_free.len()).filter(|&tile| is_free[tile]).collect()
    }

    /// The edge that the rim or a pin wants on one side of a cell.
    pub(super) fn wanted(&self, pinned: &[Option<Face>], cell: usize, side: usize) -> Option<Int> {
        let Some((other, facing)) = self.across[cell][side] else { return self.rim };
        Some(self.mate(pinned[other].as_ref()?[facing]))
    }
}
