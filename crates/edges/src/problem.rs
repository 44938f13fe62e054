//! A board, its tiles and the rules, checked against each other.

use std::collections::BTreeMap;

use tilewright_core::{Error, Fingerprint, Result};

use crate::{Board, Match, Pose, Rules};

/// The most tiles that a problem may have.
pub const MAX_TILES: usize = 250_000;
/// The largest size of an edge's value.
pub const MAX_VALUE: i32 = 1_000_000_000;

/// Tiles to lay on a board. Every problem has at least one allowed layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    /// The edges of every tile, one tile after another.
    edges: Vec<i32>,
    rules: Rules,
    name: Option<String>,
    symbols: BTreeMap<i32, String>,
}

impl Problem {
    /// Makes a problem from tiles that list their edges clockwise.
    pub fn new(board: Board, tiles: Vec<Vec<i32>>, rules: Rules) -> Result<Self> {
        check_tiles(&board, &tiles, &rules).map_err(Error::new)?;
        let mut problem =
            Self { board, edges: tiles.concat(), rules, name: None, symbols: BTreeMap::new() };
        problem.check_pins().map_err(Error::new)?;
        problem.rules.pins.sort_unstable();
        problem.rules.pins.dedup();
        Ok(problem)
    }

    /// Names the problem.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Gives the user's own spelling of edge values.
    #[must_use]
    pub fn with_symbols(mut self, symbols: impl IntoIterator<Item = (i32, String)>) -> Self {
        self.symbols = symbols.into_iter().collect();
        self
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules, with the pins in the order of their cells.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Every tile's edges, clockwise.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &[i32]> + Clone {
        self.edges.chunks_exact(self.board.sides())
    }

    /// One tile's edges, clockwise.
    #[inline]
    pub fn tile(&self, tile: usize) -> &[i32] {
        &self.edges[tile * self.board.sides()..][..self.board.sides()]
    }

    /// The value that a pose shows on one side of its cell.
    #[inline]
    pub fn edge(&self, pose: Pose, side: usize) -> i32 {
        let (edge, sides) = (pose.turn + side, self.board.sides());
        self.tile(pose.tile)[if edge < sides { edge } else { edge - sides }]
    }

    /// What it costs to leave a tile off the board.
    pub fn left_off_cost(&self, tile: usize) -> u64 {
        match self.rules.matching {
            Match::Difference => self.tile(tile).iter().map(|&edge| edge as u64).sum(),
            Match::Equal | Match::Opposite => 0,
        }
    }

    /// A value as the user spelled it.
    pub fn symbol(&self, value: i32) -> String {
        self.symbols.get(&value).cloned().unwrap_or_else(|| value.to_string())
    }

    /// The values that have a spelling of their own.
    pub fn symbols(&self) -> &BTreeMap<i32, String> {
        &self.symbols
    }

    /// A stable hash of the board, the tiles and the rules. The name and the symbols play no part.
    pub fn fingerprint(&self) -> String {
        let (rows, cols) = self.board.table_size();
        let Rules { matching, rim, turn, pins } = &self.rules;
        let mut hash = Fingerprint::default();
        hash.bytes(matching.to_string().as_bytes()).number(rim.map_or(i64::MIN, i64::from));
        let sizes = [rows, cols, self.board.sides(), self.edges.len(), pins.len(), (*turn).into()];
        let pins = pins.iter().flat_map(|pin| [pin.cell, pin.pose.tile, pin.pose.turn]);
        let seams = self.board.seams().flat_map(|[a, b]| [a.0, a.1, b.0, b.1]);
        sizes.into_iter().chain(pins).chain(seams).for_each(|number| {
            hash.number(number as i64);
        });
        for &edge in &self.edges {
            hash.number(edge.into());
        }
        hash.finish()
    }

    /// The same problem with other values, which must be allowed ones.
    pub(crate) fn revalued(&self, value: impl Fn(i32) -> i32) -> Self {
        let mut problem = self.clone();
        problem.edges.iter_mut().chain(&mut problem.rules.rim).for_each(|old| *old = value(*old));
        problem
    }

    /// The same tiles on another board, which must suit them and the pins.
    pub(crate) fn on(&self, board: Board) -> Self {
        let (edges, rules) = (self.edges.clone(), self.rules.clone());
        Self { board, edges, rules, name: None, symbols: BTreeMap::new() }
    }

    /// Refuses a pose that names no tile, or a turn that the rules don't allow.
    #[inline]
    pub(crate) fn check_pose(&self, pose: Pose) -> Result<(), String> {
        let (tiles, sides) = (self.tiles().len(), self.board.sides());
        let (tile, orientation) = (pose.tile.saturating_add(1), pose.turn.saturating_add(1));
        if pose.tile >= tiles {
            Err(format!("there is no tile {tile} among {tiles}"))
        } else if pose.turn >= sides {
            Err(format!("tile {tile} has orientation {orientation}, but only {sides} edges"))
        } else if pose.turn > 0 && !self.rules.turn {
            Err(format!("tile {tile} has orientation {orientation}, but tiles may not turn"))
        } else {
            Ok(())
        }
    }

    fn check_pins(&self) -> Result<(), String> {
        let (pins, cells) = (&self.rules.pins, self.board.cells());
        let (mut on_cell, mut of_tile) = (BTreeMap::new(), BTreeMap::new());
        for (index, pin) in pins.iter().enumerate() {
            let (number, cell) = (index + 1, pin.cell.saturating_add(1));
            self.check_pose(pin.pose).map_err(|cause| format!("pin {number}: {cause}"))?;
            if pin.cell >= cells {
                return Err(format!("pin {number}: there is no cell {cell} on a board of {cells}"));
            }
            let rivals = [
                (*on_cell.entry(pin.cell).or_insert(index), "cell", cell),
                (*of_tile.entry(pin.pose.tile).or_insert(index), "tile", pin.pose.tile + 1),
            ];
            if let Some((rival, what, which)) = rivals.iter().find(|rival| pins[rival.0] != *pin) {
                return Err(format!("pins {} and {number} clash over {what} {which}", rival + 1));
            }
        }
        Ok(())
    }
}

fn check_tiles(board: &Board, tiles: &[Vec<i32>], rules: &Rules) -> Result<(), String> {
    let (count, cells, sides) = (tiles.len(), board.cells(), board.sides());
    if count == 0 {
        return Err("there are no tiles".into());
    } else if count > MAX_TILES {
        return Err("the problem is over the limit of 250,000 tiles".into());
    }
    for (number, tile) in (1..).zip(tiles) {
        if tile.len() != sides {
            let edges = tile.len();
            return Err(format!("tile {number} has {edges} edges, but a cell has {sides} sides"));
        }
        for (edge, &value) in (1..).zip(tile) {
            check_value(value, rules.matching)
                .map_err(|cause| format!("tile {number}, edge {edge}: {cause}"))?;
        }
    }
    if let Some(rim) = rules.rim {
        check_value(rim, rules.matching).map_err(|cause| format!("rim: {cause}"))?;
    }
    if rules.matching != Match::Difference && count < cells {
        return Err(format!("a matching puzzle of {cells} cells needs {cells} tiles, not {count}"));
    }
    Ok(())
}

fn check_value(value: i32, matching: Match) -> Result<(), String> {
    if !(-MAX_VALUE..=MAX_VALUE).contains(&value) {
        Err(format!("{value} is over the limit of 1,000,000,000 in size"))
    } else if value < 0 && matching != Match::Opposite {
        Err(format!("{value} is negative, which only the rule `opposite` allows"))
    } else {
        Ok(())
    }
}
