//! What a caller can say about a file, beyond what the file says itself.

use std::str::FromStr;

use tilewright_core::{Error, Result};
use tilewright_flood::{Lattice, Start};

use crate::text::quoted;

/// How to [`read`](super::read). Start from [`ReadOptions::default`], and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// By default, the format is recognised from the content.
    pub format: Option<Format>,
    /// Where moves are played, in place of the file's own start or the top left.
    pub start: Option<Start>,
    /// The shape of the cells, in place of the file's own or squares.
    pub lattice: Option<Lattice>,
    /// The colour that the board must end in, in place of the file's own.
    pub finish: Option<String>,
    /// Opposite sides of the board touch.
    pub wrap: bool,
    /// Cells touch at their corners too.
    pub diagonal: bool,
    /// A move may recolour any region.
    pub free: bool,
    /// The limit on moves, in place of the file's own.
    pub moves_left: Option<u64>,
    /// The rows and columns of a screenshot's board.
    pub size: Option<(usize, usize)>,
    /// The number of colours on a screenshot's board.
    pub colours: Option<usize>,
    /// The most bytes that reading a screenshot may take.
    pub memory_limit: Option<usize>,
}

/// A way to write boards down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One square board a line.
    Lines,
    /// [`Lines`](Self::Lines) of one length, as in the challenge's `tiles.txt`.
    Challenge,
    /// A row a line, with blank lines between boards. Numbers are never taken for labels.
    Grid,
    /// A [`Grid`](Self::Grid) whose first row or column is labels wherever it counts 1, 2, 3.
    Labelled,
    /// Lists of rows, alone or in objects with their rules.
    Json,
    /// Game IDs and saves of Simon Tatham's Flood.
    Tatham,
    /// ColorFill's game IDs.
    ColorFill,
    /// The line `rows cols colours` or another that gives the size, then a row a line.
    Ufpr,
    /// The line `rows cols colours`, every cell on one line, and then the optimum.
    Manteuffel,
}

impl Format {
    /// The names that [`FromStr`] knows.
    pub const NAMES: [&str; 9] = [
        "lines",
        "challenge",
        "grid",
        "labelled",
        "json",
        "tatham",
        "colorfill",
        "ufpr",
        "manteuffel",
    ];
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_lowercase().as_str() {
            "lines" => Self::Lines,
            "challenge" => Self::Challenge,
            "grid" | "csv" => Self::Grid,
            "labelled" | "labeled" => Self::Labelled,
            "json" => Self::Json,
            "tatham" => Self::Tatham,
            "colorfill" => Self::ColorFill,
            "ufpr" => Self::Ufpr,
            "manteuffel" => Self::Manteuffel,
            _ => {
                let (name, names) = (quoted(name), Self::NAMES.join(", "));
                return Err(Error::new(format!("{name} is not a format: give one of {names}")));
            }
        })
    }
}
