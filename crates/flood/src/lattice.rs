//! The shapes that a grid's cells can have.

use std::fmt;
use std::str::FromStr;

use tilewright_core::{Error, Result};

/// How the rows and columns of a grid lie in the plane, and so which cells touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Hexagons in rows. The second row, the fourth and so on lie half a cell to the right.
    Hex,
    /// Hexagons in columns. The second column, the fourth and so on lie half a cell lower.
    HexColumns,
    /// Triangles, as in KAMI 2. A cell touches those above and below it. Where row + column is
    /// even it points right and touches the cell on its left, and otherwise the one on its right.
    Triangle,
}

impl Lattice {
    /// Every lattice.
    pub const ALL: &[Self] = &[Self::Square, Self::Hex, Self::HexColumns, Self::Triangle];

    /// The name that users write, and that fingerprints hold.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::HexColumns => "hex-columns",
            Self::Triangle => "triangle",
        }
    }

    /// After how many rows, and how many columns, the pattern repeats.
    pub(crate) fn period(self) -> (usize, usize) {
        match self {
            Self::Square => (1, 1),
            Self::Hex => (2, 1),
            Self::HexColumns => (1, 2),
            Self::Triangle => (2, 2),
        }
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|lattice| lattice.name() == text).ok_or_else(|| {
            Error::new(format!(
                "{text:?} is not a lattice: give square, hex, hex-columns or triangle"
            ))
        })
    }
}
