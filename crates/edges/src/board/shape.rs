//! The built-in shapes, as rows of cells on a lattice.

use std::fmt;

/// How a board was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// By [`Board::rectangle`].
    Rectangle {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
    },
    /// By [`Board::hex`].
    Hex {
        /// The number of rings around the middle cell.
        radius: usize,
    },
    /// By [`Board::triangle`].
    Triangle {
        /// The number of cells along a side.
        side: usize,
    },
    /// By [`Board::hex_of_triangles`].
    HexOfTriangles {
        /// The number of cells along a side.
        side: usize,
    },
    /// By [`Board::from_seams`].
    Custom,
}

impl fmt::Display for Shape {
    /// Spells a built-in shape as [`Board`] parses it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle { rows, cols } => write!(f, "{rows}x{cols}"),
            Self::Hex { radius } => write!(f, "hex:{radius}"),
            Self::Triangle { side } => write!(f, "triangle:{side}"),
            Self::HexOfTriangles { side } => write!(f, "hex-of-triangles:{side}"),
            Self::Custom => f.write_str("custom"),
        }
    }
}

/// A run of cells. Columns are one square wide, or half a hexagon or triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub first_cell: usize,
    pub indent: usize,
    pub cells: usize,
}

/// One side of a cell: the rows and columns to the cell that it touches, and that cell's side.
type Step = (isize, isize, usize);

impl Shape {
    /// The number of cells, saturating, and the sides of each.
    pub(super) fn size(self) -> (usize, usize) {
        let times = usize::saturating_mul;
        match self {
            Self::Rectangle { rows, cols } => (times(rows, cols), 4),
            Self::Hex { radius } => {
                (times(3, times(radius, radius.saturating_add(1))).saturating_add(1), 6)
            }
            Self::Triangle { side } => (times(side, side), 3),
            Self::HexOfTriangles { side } => (times(6, times(side, side)), 3),
            Self::Custom => (0, 0),
        }
    }

    /// The indent and the number of cells of a row, or `None` below the last.
    pub(super) fn row(self, row: usize) -> Option<(usize, usize)> {
        match self {
            Self::Rectangle { rows, cols } if row < rows => Some((0, cols)),
            Self::Hex { radius } if row <= 2 * radius => {
                let indent = row.abs_diff(radius);
                Some((indent, 2 * radius + 1 - indent))
            }
            Self::Triangle { side } if row < side => Some((side - 1 - row, 2 * row + 1)),
            Self::HexOfTriangles { side } if row < 2 * side => {
                let indent = if row < side { side - 1 - row } else { row - side };
                Some((indent, 4 * side - 1 - 2 * indent))
            }
            _ => None,
        }
    }

    pub(super) fn columns_per_cell(self) -> usize {
        if matches!(self, Self::Hex { .. }) { 2 } else { 1 }
    }

    pub(super) fn points_up(self, row: usize, column: usize) -> bool {
        matches!(self, Self::Triangle { side } | Self::HexOfTriangles { side }
            if (row + column + side) % 2 == 1)
    }

    pub(super) fn steps(self, row: usize, column: usize) -> &'static [Step] {
        match self {
            Self::Rectangle { .. } => &[(-1, 0, 2), (0, 1, 3), (1, 0, 0), (0, -1, 1)],
            Self::Hex { .. } => {
                &[(-1, -1, 3), (-1, 1, 4), (0, 2, 5), (1, 1, 0), (1, -1, 1), (0, -2, 2)]
            }
            _ if self.points_up(row, column) => &[(0, -1, 1), (0, 1, 2), (1, 0, 0)],
            _ => &[(-1, 0, 2), (0, 1, 0), (0, -1, 1)],
        }
    }
}
