//! The Tile Game and matching puzzles: their problems and their rules. `counts` bounds a cost by the
//! edges' values alone, `prices` by a price on each tile, and `search` by trying layouts.

mod counts;
mod prices;
mod search;
mod symmetry;
mod table;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

pub use self::prices::{MOST_PRICE, Market, SCALE};
pub use self::search::{MOST_CELLS, Search};
use crate::{Fault, Int, Limits, Result, cell_number, place};

/// With these limits no cost reaches 2^53.
const MOST_TILES: usize = 250_000;
const MOST_VALUE: i64 = 1_000_000_000;

/// What a seam costs.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Match {
    #[default]
    Difference,
    Equal,
    Opposite,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Stated {
    r: Option<usize>,
    c: Option<usize>,
    cells: Option<usize>,
    seams: Option<Vec<[usize; 4]>>,
    tiles: Vec<Vec<Int>>,
    #[serde(rename = "match")]
    rule: Match,
    #[serde(deserialize_with = "present")]
    rim: Option<Option<Int>>,
    turn: Option<bool>,
    pins: Vec<[usize; 4]>,
    name: IgnoredAny,
    shape: IgnoredAny,
    symbols: IgnoredAny,
}

/// Tells a `null` from a missing key.
fn present<'a, D: Deserializer<'a>>(
    value: D,
) -> std::result::Result<Option<Option<Int>>, D::Error> {
    Option::deserialize(value).map(Some)
}

/// The line of evidence. Cells count from 1.
#[derive(Serialize, Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// By tile, blanks included, in 64ths. All are 0 if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<Int>,
    /// The cells without a pin, in the order of the search.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<usize>,
    /// If the order is a cycle: by place in one period of it, what shifts the arcs' allowances.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<Int>,
    /// A cell that some turn of the board keeps in place, and by how many sides that turns it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hub: Option<[usize; 2]>,
    /// The most partial layouts that the search meets, so that a false claim cannot hold it up.
    pub nodes: Int,
}

/// A problem. Cells, sides, tiles and turns count from 0.
#[derive(PartialEq)]
pub struct Game {
    /// By cell and side, the cell and side that it touches, or `None` on the rim.
    across: Vec<Vec<Option<(usize, usize)>>>,
    sides: usize,
    /// The rows and columns, if the board is a rectangle.
    size: Option<(usize, usize)>,
    tiles: Vec<Vec<Int>>,
    rule: Match,
    rim: Option<Int>,
    turn: bool,
    /// By cell, the tile that must lie on it, and its turn.
    pins: Vec<Option<(usize, usize)>>,
}

impl Game {
    /// The problem that some JSON states.
    pub fn read(json: &str, limits: &Limits) -> Result<Self> {
        let Stated { r, c, cells, seams, tiles, rule, rim, turn, pins, .. } =
            serde_json::from_str(json)?;
        let rim = rim.unwrap_or((rule != Match::Opposite).then_some(Int(0)));
        let sides = tiles.first().map_or(0, Vec::len);
        let values = Int(if rule == Match::Opposite { -MOST_VALUE } else { 0 })..=Int(MOST_VALUE);
        require!((3..=16).contains(&sides), "a tile has 3 to 16 edges");
        require!(tiles.iter().all(|tile| tile.len() == sides), "the tiles differ in their edges");
        require!(
            tiles.iter().flatten().chain(&rim).all(|edge| values.contains(edge)),
            "a value is out of range"
        );
        let count = cells.or(r.zip(c).map(|(rows, cols)| rows.saturating_mul(cols))).unwrap_or(0);
        require!(
            count > 0 && count.max(tiles.len()) <= MOST_TILES,
            "a problem has 1 to 250,000 cells and tiles"
        );
        limits.hold(count, sides.saturating_mul(128))?;
        let (size, seams) = match (r, c, cells, seams) {
            (Some(rows), Some(cols), None, None) if sides == 4 => {
                let east = (1..=count).zip(2..).filter(|&(cell, _)| !cell.is_multiple_of(cols));
                let south =
                    (1..).zip((1..=count).skip(cols)).map(|(cell, below)| [cell, 3, below, 1]);
                (
                    Some((rows, cols)),
                    east.map(|(cell, next)| [cell, 2, next, 4]).chain(south).collect(),
                )
            }
            (None, None, Some(_), Some(seams)) => (None, seams),
            _ => {
                return Err(Fault::Refused(
                    "a board is either a rectangle of squares, or seams".into(),
                ));
            }
        };
        let (across, turn) = (vec![vec![None; sides]; count], turn.unwrap_or(true));
        let mut game =
            Self { across, sides, size, tiles, rule, rim, turn, pins: vec![None; count] };
        for [a, a_side, b, b_side] in seams {
            let end = |cell, side| {
                Ok::<_, Fault>((place(cell, count, "cell")?, place(side, sides, "side")?))
            };
            let (a, b) = (end(a, a_side)?, end(b, b_side)?);
            let taken = game.across[a.0][a.1].replace(b).or(game.across[b.0][b.1].replace(a));
            require!(taken.is_none(), "a side is in two seams");
        }
        for [tile, row, col, orientation] in pins {
            let cell = place(cell_number([row, col], game.cols())?, count, "cell")?;
            let pose = game.pose(tile, orientation)?;
            require!(game.pins[cell].replace(pose).is_none_or(|old| old == pose), "two pins clash");
        }
        Ok(game)
    }

    fn cols(&self) -> usize {
        self.size.map_or(self.across.len(), |(_, cols)| cols)
    }

    fn turns(&self) -> usize {
        if self.turn { self.sides } else { 1 }
    }

    fn pose(&self, tile: usize, orientation: usize) -> Result<(usize, usize)> {
        Ok((
            place(tile, self.tiles.len(), "tile")?,
            place(orientation, self.turns(), "orientation")?,
        ))
    }

    /// What a tile shows on each side of its cell. One past the last is a blank.
    fn face(&self, (tile, turn): (usize, usize)) -> Vec<Int> {
        let mut face = self.tiles.get(tile).map_or_else(|| vec![Int(0); self.sides], Vec::clone);
        face.rotate_left(turn);
        face
    }

    /// The edge that matches this one across a seam.
    fn mate(&self, edge: Int) -> Int {
        if self.rule == Match::Opposite { Int(0) - edge } else { edge }
    }

    /// The most that one seam can cost.
    fn dearest(&self) -> Int {
        Int(if self.rule == Match::Difference { MOST_VALUE } else { 1 })
    }

    /// The cost of showing an edge where another is wanted.
    fn miss(&self, edge: Int, wanted: Int) -> Int {
        edge.gap(wanted).min(self.dearest())
    }

    /// The cost of leaving a tile off the board.
    fn left_off(&self, tile: usize) -> Int {
        if self.rule == Match::Difference { self.face((tile, 0)).into_iter().sum() } else { Int(0) }
    }

    /// The cost of the rim and the seams of those cells that have a face.
    fn seams_cost(&self, faces: &[Option<Vec<Int>>]) -> Int {
        let side_cost = |(cell, side): (usize, usize)| {
            let wanted = match self.across[cell][side] {
                Some(end) if end < (cell, side) => self.mate(faces[end.0].as_ref()?[end.1]),
                Some(_) => return None,
                None => self.rim?,
            };
            Some(self.miss(faces[cell].as_ref()?[side], wanted))
        };
        self.ends().filter_map(side_cost).sum()
    }

    /// Every side of every cell.
    fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.across.len()).flat_map(|cell| (0..self.sides).map(move |side| (cell, side)))
    }

    /// The cost of a layout, if it keeps the rules.
    pub(crate) fn cost(&self, board: &[Vec<usize>], orientation: &[usize]) -> Result<Int> {
        let (layout, mut faces) = (board.concat(), Vec::new());
        let fits =
            layout.len() == self.across.len() && board.iter().all(|row| row.len() == self.cols());
        require!(fits && orientation.len() == self.tiles.len(), "the layout has the wrong size");
        let poses = (1..).zip(orientation).map(|(tile, &turn)| self.pose(tile, turn).map(Some));
        let mut unused = poses.collect::<Result<Vec<_>>>()?;
        for (&tile, &pin) in layout.iter().zip(&self.pins) {
            let pose = if tile == 0 {
                None
            } else {
                unused[place(tile, self.tiles.len(), "tile")?].take()
            };
            require!(pose.is_some() || tile == 0, "tile {tile} is used twice");
            require!(pose.is_some() || self.rule == Match::Difference, "a cell is empty");
            require!(pin.is_none() || pin == pose, "a tile has left its pin");
            faces.push(Some(self.face(pose.unwrap_or((self.tiles.len(), 0)))));
        }
        Ok(self.seams_cost(&faces)
            + unused.into_iter().flatten().map(|(tile, _)| self.left_off(tile)).sum())
    }

    /// The highest cost under `bound` that a layout could have, given that one costs `cost`.
    pub fn below(&self, bound: Int, cost: Int) -> Int {
        bound - Int(1) - (bound - Int(1) - cost) % self.grain()
    }

    /// Confirms that no layout costs `target` or less.
    pub fn prove(&self, target: Int, evidence: &Evidence, limits: &Limits) -> Result<()> {
        if target < self.counted_bound() {
            return Ok(());
        }
        let market = Market::new(self, &evidence.prices, limits)?;
        if target < market.bound() {
            return Ok(());
        }
        let (search, mut nodes) = (Search::new(&market, evidence, target, limits)?, evidence.nodes);
        for start in search.starts() {
            let overrun = || Fault::Refused("the search is longer than the evidence says".into());
            nodes = nodes - search.run(start, nodes, limits)?.ok_or_else(overrun)?;
        }
        Ok(())
    }
}
