//! The variants of the game: where moves are played, and which cells touch.

use std::fmt;
use std::str::FromStr;

use tilewright_core::{Error, Result};

use crate::board::Board;
use crate::lattice::Lattice;

const GRID_STARTS: &str =
    "top-left, top-right, bottom-left, bottom-right, centre, or ROW,COL counted from 1";

/// The rules of a game. The default is the classic one, played from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Where moves are played. It means nothing in a `free` game.
    pub start: Start,
    /// The shape of a grid's cells.
    pub lattice: Lattice,
    /// Opposite sides of the board touch, as on a torus.
    pub wrap: bool,
    /// Squares touch at their corners too.
    pub diagonal: bool,
    /// A move may recolour any region.
    pub free: bool,
}

impl Rules {
    /// Refuses the rules that mean nothing on this board.
    pub(crate) fn check(&self, board: &Board) -> Result<()> {
        let fault =
            if board.is_graph() { self.fault_on_graph() } else { self.fault_on_grid(board) };
        fault.map_or(Ok(()), |cause| Err(Error::new(cause)))
    }

    fn fault_on_graph(&self) -> Option<String> {
        let of_grids = [
            (self.lattice != Lattice::Square, "has no lattice"),
            (self.wrap, "doesn't wrap"),
            (self.diagonal, "has no diagonals"),
        ];
        if let Some((_, lack)) = of_grids.into_iter().find(|&(asked, _)| asked) {
            return Some(format!("a graph {lack}: its links alone say which cells touch"));
        }
        let is_cell = matches!(self.start, Start::TopLeft | Start::Cell(_) | Start::At(0, _));
        (!is_cell && !self.free)
            .then(|| "a graph has no rows, corners or centre: its start is a cell's number".into())
    }

    fn fault_on_grid(&self, board: &Board) -> Option<String> {
        let Self { start, lattice, wrap, diagonal, .. } = *self;
        if let Start::Cell(_) = start {
            return Some(format!("\"{start}\" is not a start on a grid: give {GRID_STARTS}"));
        }
        if diagonal && lattice != Lattice::Square {
            return Some(format!("only squares have diagonals, and the lattice is {lattice}"));
        }
        let (rows, cols) = lattice.period();
        let sides = [(board.rows(), rows, "rows"), (board.cols(), cols, "columns")];
        let (length, _, lines) = sides.into_iter().find(|side| wrap && side.0 % side.1 != 0)?;
        Some(format!("a {lattice} lattice wraps only with an even number of {lines}, not {length}"))
    }
}

/// The cell whose region a move recolours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// The first cell of the first row.
    #[default]
    TopLeft,
    /// The last cell of the first row.
    TopRight,
    /// The first cell of the last row.
    BottomLeft,
    /// The last cell of the last row.
    BottomRight,
    /// Row `rows / 2` and column `cols / 2`.
    Centre,
    /// A row and a column, from 0.
    At(usize, usize),
    /// A cell of a graph, from 0.
    Cell(usize),
}

impl Start {
    /// The row and column on a board of this size.
    pub(crate) fn cell(self, rows: usize, cols: usize) -> (usize, usize) {
        match self {
            Self::TopLeft => (0, 0),
            Self::TopRight => (0, cols - 1),
            Self::BottomLeft => (rows - 1, 0),
            Self::BottomRight => (rows - 1, cols - 1),
            Self::Centre => (rows / 2, cols / 2),
            Self::At(row, col) => (row, col),
            Self::Cell(cell) => (0, cell),
        }
    }
}

/// Writes a start as [`FromStr`] reads it.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TopLeft => f.write_str("top-left"),
            Self::TopRight => f.write_str("top-right"),
            Self::BottomLeft => f.write_str("bottom-left"),
            Self::BottomRight => f.write_str("bottom-right"),
            Self::Centre => f.write_str("centre"),
            Self::At(row, col) => write!(f, "{},{}", row.saturating_add(1), col.saturating_add(1)),
            Self::Cell(cell) => write!(f, "{}", cell.saturating_add(1)),
        }
    }
}

/// Reads a start as users write it: `top-left`, `centre`, `ROW,COL` or a graph's `CELL`, counted
/// from 1.
impl FromStr for Start {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let place = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        let start = match text {
            "top-left" => Some(Self::TopLeft),
            "top-right" => Some(Self::TopRight),
            "bottom-left" => Some(Self::BottomLeft),
            "bottom-right" => Some(Self::BottomRight),
            "centre" | "center" => Some(Self::Centre),
            _ => match text.split_once(',') {
                Some((row, col)) => place(row).zip(place(col)).map(|(row, col)| Self::At(row, col)),
                None => place(text).map(Self::Cell),
            },
        };
        start.ok_or_else(|| {
            Error::new(format!(
                "{text:?} is not a start: give {GRID_STARTS}, or on a graph a cell's number"
            ))
        })
    }
}
