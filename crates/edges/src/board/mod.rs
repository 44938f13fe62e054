//! Boards: cells with equally many sides, joined by seams.

mod built_in;
mod shape;

use std::ops::RangeInclusive;
use std::str::FromStr;

use tilewright_core::{Error, Result};

use shape::Row;
pub use shape::Shape;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 250_000;
/// How many sides a cell, and edges a tile, may have.
pub const SIDES: RangeInclusive<usize> = 3..=16;

/// Two sides that touch, each as `(cell, side)`.
pub type Seam = [(usize, usize); 2];

/// The cells that tiles lie on. Sides run clockwise, and a side in no seam is on the rim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    sides: usize,
    /// The cell and side that each side of each cell touches.
    across: Vec<Option<(u32, u8)>>,
    /// Where a built-in shape's cells lie.
    rows: Vec<Row>,
}

impl Board {
    /// Squares in reading order. Side 0 is north.
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self> {
        Self::built_in(Shape::Rectangle { rows, cols })
    }

    /// A hexagon with `radius` rings of hexagons around it, in reading order. Side 0 is north-west.
    pub fn hex(radius: usize) -> Result<Self> {
        Self::built_in(Shape::Hex { radius })
    }

    /// A triangle of `side`² triangles, in reading order. Side 0 is north-west where a cell points
    /// up, and north where it points down.
    pub fn triangle(side: usize) -> Result<Self> {
        Self::built_in(Shape::Triangle { side })
    }

    /// A hexagon of 6 `side`² triangles, numbered like those of [`triangle`](Self::triangle).
    pub fn hex_of_triangles(side: usize) -> Result<Self> {
        Self::built_in(Shape::HexOfTriangles { side })
    }

    /// Any board. A seam may join two sides of one cell, and two cells may share several seams.
    pub fn from_seams(
        cells: usize,
        sides: usize,
        seams: impl IntoIterator<Item = Seam>,
    ) -> Result<Self> {
        let mut board = Self::unjoined(Shape::Custom, cells, sides)?;
        for (index, seam) in seams.into_iter().enumerate() {
            board.join(seam).map_err(|cause| Error::new(format!("seam {}: {cause}", index + 1)))?;
        }
        Ok(board)
    }

    fn unjoined(shape: Shape, cells: usize, sides: usize) -> Result<Self> {
        if cells == 0 {
            return Err(Error::new("the board has no cells"));
        }
        if cells > MAX_CELLS {
            return Err(Error::new("the board is over the limit of 250,000 cells"));
        }
        if !SIDES.contains(&sides) {
            return Err(Error::new(format!("a tile has 3 to 16 edges, not {sides}")));
        }
        Ok(Self { shape, sides, across: vec![None; cells * sides], rows: Vec::new() })
    }

    fn join(&mut self, [a, b]: Seam) -> Result<(), String> {
        let (cells, sides) = (self.cells(), self.sides);
        for (cell, side) in [a, b] {
            let (cell_number, side_number) = (cell.saturating_add(1), side.saturating_add(1));
            if cell >= cells {
                return Err(format!("there is no cell {cell_number} on a board of {cells}"));
            } else if side >= sides {
                return Err(format!("there is no side {side_number} on a cell with {sides}"));
            } else if self.across(cell, side).is_some() {
                return Err(format!("side {side_number} of cell {cell_number} is in two seams"));
            } else if a == b {
                return Err(format!(
                    "side {side_number} of cell {cell_number} is joined to itself"
                ));
            }
        }
        self.across[a.0 * sides + a.1] = Some((b.0 as u32, b.1 as u8));
        self.across[b.0 * sides + b.1] = Some((a.0 as u32, a.1 as u8));
        Ok(())
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.across.len() / self.sides
    }

    /// The number of sides of each cell.
    #[inline]
    pub fn sides(&self) -> usize {
        self.sides
    }

    /// How the board was made.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell and side that touch this side, or `None` on the rim.
    #[inline]
    pub fn across(&self, cell: usize, side: usize) -> Option<(usize, usize)> {
        self.across[cell * self.sides + side].map(|(cell, side)| (cell as usize, side as usize))
    }

    /// Every seam once, with its lower end first.
    pub fn seams(&self) -> impl Iterator<Item = Seam> + '_ {
        let ends = (0..self.cells()).flat_map(|cell| (0..self.sides).map(move |side| (cell, side)));
        ends.filter_map(|end| Some([end, self.across(end.0, end.1).filter(|&other| end < other)?]))
    }

    /// The number of sides that are in no seam.
    pub(crate) fn rim_sides(&self) -> usize {
        self.across.iter().filter(|across| across.is_none()).count()
    }

    /// The rows and columns by which files name cells. Any board but a rectangle is one row.
    pub fn table_size(&self) -> (usize, usize) {
        match self.shape {
            Shape::Rectangle { rows, cols } => (rows, cols),
            _ => (1, self.cells()),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads `ROWSxCOLS`, `hex:RADIUS`, `triangle:SIDE` or `hex-of-triangles:SIDE`.
    fn from_str(text: &str) -> Result<Self> {
        let unknown = || {
            let forms = "ROWSxCOLS, hex:RADIUS, triangle:SIDE or hex-of-triangles:SIDE";
            Error::new(format!("{text:?} is not a board: give {forms}"))
        };
        let number = |digits: &str| match digits.trim().parse::<usize>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
            parsed => parsed.map_err(|_| unknown()),
        };
        let name = text.trim().to_lowercase();
        match name.split_once(':') {
            Some(("hex", radius)) => Self::hex(number(radius)?),
            Some(("triangle", side)) => Self::triangle(number(side)?),
            Some(("hex-of-triangles", side)) => Self::hex_of_triangles(number(side)?),
            Some(_) => Err(unknown()),
            None => {
                let (rows, cols) = name.split_once(['x', '×']).ok_or_else(unknown)?;
                Self::rectangle(number(rows)?, number(cols)?)
            }
        }
    }
}
