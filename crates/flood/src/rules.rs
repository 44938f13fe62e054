//! The variants of the game: where moves are played, and which cells touch.

use std::str::FromStr;

use tilewright_core::{Error, Result};

/// The rules of a game. The default is the classic one, played from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Where moves are played. It means nothing in a `free` game.
    pub start: Start,
    /// Opposite sides of the board touch, as on a torus.
    pub wrap: bool,
    /// Cells touch at their corners too.
    pub diagonal: bool,
    /// A move may recolour any region.
    pub free: bool,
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
        }
    }
}

/// Reads a start as users write it: `top-left`, `centre`, or `ROW,COL` counted from 1.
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
            _ => {
                text.split_once(',').and_then(|(row, col)| Some(Self::At(place(row)?, place(col)?)))
            }
        };
        start.ok_or_else(|| {
            Error::new(format!(
                "{text:?} is not a start: give top-left, top-right, bottom-left, bottom-right, \
                 centre, or ROW,COL counted from 1"
            ))
        })
    }
}

/// Which cells of a board touch. Cells are numbered row by row.
#[derive(Clone, Copy)]
pub(crate) struct Contacts {
    pub rows: usize,
    pub cols: usize,
    pub wrap: bool,
    pub diagonal: bool,
}

impl Contacts {
    /// Visits the cells that touch `cell`. On a narrow torus some come twice.
    #[inline]
    pub fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let (other_rows, other_cols) = (self.beside(row, self.rows), self.beside(col, self.cols));
        for col in other_cols.into_iter().flatten() {
            visit(row * self.cols + col);
        }
        for row in other_rows.into_iter().flatten() {
            visit(row * self.cols + col);
            if self.diagonal {
                other_cols.into_iter().flatten().for_each(|col| visit(row * self.cols + col));
            }
        }
    }

    /// The places before and after `place`, along a side of this length.
    #[inline]
    fn beside(self, place: usize, length: usize) -> [Option<usize>; 2] {
        let before = place.checked_sub(1).or(self.wrap.then_some(length - 1));
        let after = if place + 1 < length { Some(place + 1) } else { self.wrap.then_some(0) };
        [before, after]
    }
}
