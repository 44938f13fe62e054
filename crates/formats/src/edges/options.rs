//! What a caller can say about a file that doesn't say it itself.

use std::convert::Infallible;
use std::str::FromStr;

use tilewright_core::{Error, Kind, Note, Result, Setting, Value};
use tilewright_edges::{Board, Match, Pin, Pose};

use super::order::EdgeOrder;
use crate::text::{Notes, quoted};

/// How to [`read`](super::read). Start from [`ReadOptions::default`], and set what differs.
///
/// A rule that a file states in JSON stands. A rule that neither gives is assumed, with a note.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// By default, the format is recognised from the content.
    pub format: Option<Format>,
    /// By default, the built-in board that holds the tiles exactly.
    pub board: Option<Board>,
    /// What a seam costs.
    pub matching: Option<Match>,
    /// What the outside shows.
    pub rim: Option<Rim>,
    /// Whether tiles may be turned.
    pub turn: Option<bool>,
    /// The order in which a tile lists its edges.
    pub edge_order: Option<EdgeOrder>,
    /// Leaves out the file's own pins.
    pub ignore_pins: bool,
    /// More pins, from a file of hints.
    pub pins: Vec<Hint>,
    /// Takes a table of numbers for a matching puzzle, and never for the Tile Game.
    pub puzzle: bool,
}

impl ReadOptions {
    /// The pins in force, given a file's own.
    pub(super) fn all_pins(&self, own: Vec<Pin>, board: &Board) -> Result<Vec<Pin>> {
        let own = own.into_iter().filter(|_| !self.ignore_pins).map(Ok);
        own.chain(self.pins.iter().map(|hint| hint.on(board))).collect()
    }
}

/// A rule as the file states it, or else as the setting of this name does.
pub(super) fn stated<T: PartialEq>(
    name: &'static str,
    own: Option<T>,
    given: Option<T>,
    notes: &mut Notes,
) -> Option<T> {
    if own.is_some() && given.is_some() && own != given {
        let note = Note::new(Kind::Warning, "").setting(Setting::new(name, Value::Any));
        notes.once(name, note.then(" was ignored where the file states otherwise"));
    }
    own.or(given)
}

/// A pin by row and column, from 0, before its board is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(super) row: usize,
    pub(super) col: usize,
    pub(super) pose: Pose,
}

impl Hint {
    pub(super) fn on(self, board: &Board) -> Result<Pin> {
        let (rows, cols) = board.table_size();
        if self.row >= rows || self.col >= cols {
            let (tile, row, col) = (self.pose.tile + 1, self.row + 1, self.col + 1);
            return Err(Error::new(format!(
                "tile {tile} is pinned at row {row}, column {col}, which is off the {rows}x{cols} board"
            )));
        }
        Ok(Pin { cell: self.row * cols + self.col, pose: self.pose })
    }
}

/// The turn of a square tile after some quarter turns clockwise, which other programs count in.
pub(super) fn after_clockwise(quarters: usize) -> usize {
    (4 - quarters % 4) % 4
}

/// A way to write problems down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Objects with their rules: one, a list of them, or one a line.
    Json,
    /// A tile a line, or a matrix literal.
    Table,
    /// Tiles of four digits, with any white space between them.
    TetraVex,
}

impl Format {
    /// The names that [`FromStr`] knows.
    pub const NAMES: [&str; 3] = ["json", "table", "tetravex"];
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_lowercase().as_str() {
            "json" => Self::Json,
            "table" | "csv" => Self::Table,
            "tetravex" => Self::TetraVex,
            _ => {
                let (name, names) = (quoted(name), Self::NAMES.join(", "));
                return Err(Error::new(format!("{name} is not a format: give one of {names}")));
            }
        })
    }
}

/// What the outside of the board shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rim {
    /// Nothing: outer edges don't count.
    Free,
    /// A number, or a symbol as the file spells it.
    Shows(String),
}

/// Reads `free`, or else a number or a symbol.
impl FromStr for Rim {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(if text.eq_ignore_ascii_case("free") { Self::Free } else { Self::Shows(text.into()) })
    }
}
