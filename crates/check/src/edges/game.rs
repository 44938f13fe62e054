//! A problem of tiles, and its rules.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Int, Limits, Result, cell_number, place, refusal};

/// With these limits no cost reaches 2^53.
const MOST_TILES: usize = 250_000;
const MOST_VALUE: i64 = 1_000_000_000;

/// What a seam costs.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Match {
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
    rim: Rim,
    turn: Option<bool>,
    pins: Vec<[usize; 4]>,
    name: IgnoredAny,
    shape: IgnoredAny,
    symbols: IgnoredAny,
}

/// What the outside shows: a value, `null` for nothing, or else what is usual for the rule.
#[derive(Deserialize, Default)]
#[serde(untagged, expecting = "the rim must be a whole number or null")]
enum Rim {
    Stated(Option<Int>),
    #[default]
    Usual,
}

/// The cell and side at the far end of each seam of a cell, or `None` on the rim.
type Across = Vec<Option<(usize, usize)>>;
/// What a tile shows on each side of its cell.
pub(super) type Face = Vec<Int>;

/// A problem. Cells, sides, tiles and turns count from 0.
#[derive(PartialEq)]
pub struct Game {
    pub(super) across: Vec<Across>,
    pub(super) sides: usize,
    /// The rows and columns, if the board is a rectangle.
    pub(super) size: Option<(usize, usize)>,
    pub(super) tiles: Vec<Vec<Int>>,
    pub(super) rule: Match,
    pub(super) rim: Option<Int>,
    pub(super) turn: bool,
    /// By cell, the tile that must lie on it, and its turn.
    pub(super) pins: Vec<Option<(usize, usize)>>,
}

impl Game {
    /// The problem that some JSON states.
    pub fn read(json: &str, limits: &Limits) -> Result<Self> {
        let stated: Stated = serde_json::from_str(json)?;
        let Stated { r, c, cells, tiles, rule, .. } = stated;
        let usual = (rule != Match::Opposite).then_some(Int(0));
        let rim = if let Rim::Stated(rim) = stated.rim { rim } else { usual };
        let (sides, size) = (tiles.first().map_or(0, Vec::len), r.zip(c));
        let values = Int(if rule == Match::Opposite { -MOST_VALUE } else { 0 })..=Int(MOST_VALUE);
        let mut edges = tiles.iter().flatten().chain(&rim);
        require!(edges.all(|edge| values.contains(edge)), "a value is out of range");
        require!((3..=16).contains(&sides), "a tile has 3 to 16 edges");
        require!(tiles.iter().all(|tile| tile.len() == sides), "the tiles differ in their edges");
        let count = cells.or(size.map(|(rows, cols)| rows.saturating_mul(cols))).unwrap_or(0);
        require!(count > 0 && count.max(tiles.len()) <= MOST_TILES, "the size is out of range");
        limits.hold(count, sides.saturating_mul(128))?;
        let seams = match (r, c, cells, stated.seams) {
            (Some(_), Some(cols), None, None) if sides == 4 => {
                let east = (1..=count).zip(2..).filter(|&(cell, _)| !cell.is_multiple_of(cols));
                let south = (1..).zip((1..=count).skip(cols)).map(|(a, b)| [a, 3, b, 1]);
                east.map(|(a, b)| [a, 2, b, 4]).chain(south).collect()
            }
            (None, None, Some(_), Some(seams)) => seams,
            _ => return Err(refusal("a board is either a rectangle of squares, or seams")),
        };
        let (across, pins) = (vec![vec![None; sides]; count], vec![None; count]);
        let turn = stated.turn.unwrap_or(true);
        let mut game = Self { across, sides, size, tiles, rule, rim, turn, pins };
        for [a, a_side, b, b_side] in seams {
            let a = (place(a, count, "cell")?, place(a_side, sides, "side")?);
            let b = (place(b, count, "cell")?, place(b_side, sides, "side")?);
            let taken = game.across[a.0][a.1].replace(b).or(game.across[b.0][b.1].replace(a));
            require!(taken.is_none(), "a side is in two seams");
        }
        for [tile, row, col, orientation] in stated.pins {
            let cell = place(cell_number([row, col], game.cols())?, count, "cell")?;
            let pose = game.pose(tile, orientation)?;
            require!(game.pins[cell].replace(pose).is_none_or(|old| old == pose), "two pins clash");
        }
        Ok(game)
    }

    pub(super) fn cols(&self) -> usize {
        self.size.map_or(self.across.len(), |(_, cols)| cols)
    }

    pub(super) fn turns(&self) -> usize {
        if self.turn { self.sides } else { 1 }
    }

    pub(super) fn pose(&self, tile: usize, turn: usize) -> Result<(usize, usize)> {
        Ok((place(tile, self.tiles.len(), "tile")?, place(turn, self.turns(), "orientation")?))
    }

    /// Any tile past the last is a blank.
    pub(super) fn face(&self, (tile, turn): (usize, usize)) -> Face {
        let mut face = self.tiles.get(tile).map_or_else(|| vec![Int(0); self.sides], Vec::clone);
        face.rotate_left(turn);
        face
    }

    /// The edge that matches this one across a seam.
    pub(super) fn mate(&self, edge: Int) -> Int {
        if self.rule == Match::Opposite { Int(0) - edge } else { edge }
    }

    /// The most that one seam can cost.
    pub(super) fn dearest(&self) -> Int {
        Int(if self.rule == Match::Difference { MOST_VALUE } else { 1 })
    }

    /// The cost of showing an edge where another is wanted.
    pub(super) fn miss(&self, edge: Int, wanted: Int) -> Int {
        edge.gap(wanted).min(self.dearest())
    }

    /// The cost of leaving a tile off the board.
    pub(super) fn left_off(&self, tile: usize) -> Int {
        if self.rule == Match::Difference { Int::sum(self.face((tile, 0))) } else { Int(0) }
    }

    /// The cost of the rim and the seams of those cells that have a face.
    pub(super) fn seams_cost(&self, faces: &[Option<Face>]) -> Int {
        let side_cost = |(cell, side): (usize, usize)| {
            let wanted = match self.across[cell][side] {
                Some(end) if end < (cell, side) => self.mate(faces[end.0].as_ref()?[end.1]),
                Some(_) => return None,
                None => self.rim?,
            };
            Some(self.miss(faces[cell].as_ref()?[side], wanted))
        };
        Int::sum(self.ends().filter_map(side_cost))
    }

    /// Every side of every cell.
    pub(super) fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.across.len()).flat_map(|cell| (0..self.sides).map(move |side| (cell, side)))
    }

    /// The cost of a layout, if it keeps the rules.
    pub(crate) fn cost(&self, board: &[Vec<usize>], orientation: &[usize]) -> Result<Int> {
        let (layout, tiles, mut faces) = (board.concat(), self.tiles.len(), Vec::new());
        require!(board.iter().all(|row| row.len() == self.cols()), "a row has the wrong length");
        require!(layout.len() == self.pins.len(), "the layout has the wrong size");
        require!(orientation.len() == tiles, "each tile needs an orientation");
        let poses = (1..).zip(orientation).map(|(tile, &turn)| self.pose(tile, turn).map(Some));
        let mut unused = poses.collect::<Result<Vec<_>>>()?;
        for (&tile, &pin) in layout.iter().zip(&self.pins) {
            let pose = if tile == 0 { None } else { unused[place(tile, tiles, "tile")?].take() };
            require!(pose.is_some() || tile == 0, "tile {tile} is used twice");
            require!(pose.is_some() || self.rule == Match::Difference, "a cell is empty");
            require!(pin.is_none() || pin == pose, "a tile has left its pin");
            faces.push(Some(self.face(pose.unwrap_or((tiles, 0)))));
        }
        let left_off = unused.into_iter().flatten().map(|(tile, _)| self.left_off(tile));
        Ok(self.seams_cost(&faces) + Int::sum(left_off))
    }
}
