//! The built-in shapes, as rows of cells on a lattice.

use std::fmt;

use tilewright_core::Result;

use super::Board;

/// The height of a triangle with sides of length 1.
const RISE: f64 = 0.866_025_403_784_438_6;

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
    first_cell: usize,
    indent: usize,
    cells: usize,
}

/// One side of a cell: the rows and columns to the cell that it touches, and that cell's side.
type Step = (isize, isize, usize);

impl Shape {
    /// The number of cells, saturating, and the sides of each.
    fn size(self) -> (usize, usize) {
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
    fn row(self, row: usize) -> Option<(usize, usize)> {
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

    fn columns_per_cell(self) -> usize {
        if matches!(self, Self::Hex { .. }) { 2 } else { 1 }
    }

    fn points_up(self, row: usize, column: usize) -> bool {
        matches!(self, Self::Triangle { side } | Self::HexOfTriangles { side }
            if (row + column + side) % 2 == 1)
    }

    fn steps(self, row: usize, column: usize) -> &'static [Step] {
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

impl Board {
    pub(super) fn built_in(shape: Shape) -> Result<Self> {
        let (cells, sides) = shape.size();
        let mut board = Self::unjoined(shape, cells, sides)?;
        let mut first_cell = 0;
        while let Some((indent, cells)) = shape.row(board.rows.len()) {
            board.rows.push(Row { first_cell, indent, cells });
            first_cell += cells;
        }
        for cell in 0..cells {
            let (row, column) = board.position(cell);
            for (side, &(down, right, facing)) in shape.steps(row, column).iter().enumerate() {
                let there = row.checked_add_signed(down).zip(column.checked_add_signed(right));
                let other = there.and_then(|(row, column)| board.cell_at(row, column));
                board.across[cell * sides + side] = other.map(|other| (other as u32, facing as u8));
            }
        }
        Ok(board)
    }

    fn position(&self, cell: usize) -> (usize, usize) {
        let row = self.rows.partition_point(|row| row.first_cell <= cell) - 1;
        let Row { first_cell, indent, .. } = self.rows[row];
        (row, indent + (cell - first_cell) * self.shape.columns_per_cell())
    }

    fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        let row = self.rows.get(row)?;
        let place = column.checked_sub(row.indent)? / self.shape.columns_per_cell();
        (place < row.cells).then_some(row.first_cell + place)
    }

    /// A cell's corners as `(x, y)`, or `None` on a custom board. Side `i` runs clockwise from
    /// corner `i`, and has length 1. The board touches both axes, and y grows downwards.
    pub fn corners(&self, cell: usize) -> Option<Vec<(f64, f64)>> {
        let (row, column) = (self.shape != Shape::Custom).then(|| self.position(cell))?;
        let (width, height, outline): (f64, f64, &[(u8, u8)]) = match self.shape {
            Shape::Rectangle { .. } => (1.0, 1.0, &[(0, 0), (1, 0), (1, 1), (0, 1)]),
            Shape::Hex { .. } => (RISE, 0.5, &[(0, 1), (1, 0), (2, 1), (2, 3), (1, 4), (0, 3)]),
            shape if shape.points_up(row, column) => (0.5, RISE, &[(0, 1), (1, 0), (2, 1)]),
            _ => (0.5, RISE, &[(0, 0), (2, 0), (1, 1)]),
        };
        let top = if matches!(self.shape, Shape::Hex { .. }) { 3 * row } else { row };
        let corner = |&(x, y): &(u8, u8)| {
            ((column + usize::from(x)) as f64 * width, (top + usize::from(y)) as f64 * height)
        };
        Some(outline.iter().map(corner).collect())
    }
}
