//! Boards of the built-in shapes: their seams, and where their cells lie.

use tilewright_core::Result;

use super::Board;
use super::shape::{Row, Shape};

/// The height of a triangle with sides of length 1.
const RISE: f64 = 0.866_025_403_784_438_6;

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
