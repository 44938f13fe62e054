//! The endless board, and the way from there onto the real one.
//!
//! Triangles lie as hexagons would with every third one left out, and have their sides in every other
//! direction: the even ones where they point up, say, and the odd ones where they point down.

use crate::{Board, Shape};

/// More tiles have too many footprints.
pub const MOST_TILES: usize = 16;

/// A cell of the endless board, by its steps in directions 0 and 1.
pub type Point = (i8, i8);

const SQUARE: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const HEXAGON: [Point; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

pub fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

pub fn subtract(a: Point, b: Point) -> Point {
    (a.0 - b.0, a.1 - b.1)
}

/// The places of the ones in a set of tiles or of their edges.
#[inline]
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The endless board of which a real one is a part.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    board: &'a Board,
    /// The step in each direction.
    pub steps: &'a [Point],
    /// The directions from one side of a cell to the next.
    stride: usize,
    pub may_turn: bool,
}

impl<'a> Plane<'a> {
    pub fn of(board: &'a Board, may_turn: bool) -> Option<Self> {
        let (steps, stride): (&[Point], _) = match board.shape() {
            Shape::Rectangle { .. } => (&SQUARE, 1),
            Shape::Hex { .. } => (&HEXAGON, 1),
            Shape::Triangle { .. } | Shape::HexOfTriangles { .. } if may_turn => (&HEXAGON, 2),
            _ => return None,
        };
        Some(Self { board, steps, stride, may_turn })
    }

    /// The sides of a cell.
    #[inline]
    pub fn sides(self) -> usize {
        self.board.sides()
    }

    /// The direction of a side of a tile that is turned on by `shift` directions.
    #[inline]
    pub fn direction(self, side: usize, shift: usize) -> usize {
        self.after(side * self.stride, shift)
    }

    /// The side of a cell that lies in a direction.
    #[inline]
    pub fn side(self, direction: usize) -> usize {
        direction >> (self.stride - 1)
    }

    /// For each way that the cell at the origin may point, which points are cells.
    pub fn lattices(self) -> impl Iterator<Item = impl Fn(Point) -> bool> {
        let is_whole = self.stride == 1;
        let lattice = move |gap| move |(a, b): Point| is_whole || (a - b).rem_euclid(3) != gap;
        [1, 2].into_iter().take(self.stride).map(lattice)
    }

    /// The direction that lies so many after another.
    #[inline]
    pub fn after(self, direction: usize, by: usize) -> usize {
        (direction + by).checked_sub(self.steps.len()).unwrap_or(direction + by)
    }

    #[inline]
    pub fn before(self, direction: usize, by: usize) -> usize {
        self.after(direction, self.steps.len() - by)
    }

    #[inline]
    pub fn opposite(self, direction: usize) -> usize {
        self.after(direction, self.steps.len() / 2)
    }

    /// Turns a point about the origin, so that direction 0 becomes `by`.
    #[inline]
    pub fn turned(self, (a, b): Point, by: usize) -> Point {
        let (down, across) = (self.steps[by], self.steps[self.after(by, 1)]);
        (a * down.0 + b * across.0, a * down.1 + b * across.1)
    }

    /// The direction from one cell to another that it touches.
    pub fn towards(self, from: Point, to: Point) -> Option<usize> {
        self.steps.iter().position(|&step| step == subtract(to, from))
    }

    /// Whether a footprint is the first of those that turning it gives.
    pub fn is_least_turn(self, cells: &[Point]) -> bool {
        if !self.may_turn {
            return true;
        }
        let turned = |by: usize| {
            let mut cells: Vec<_> = cells.iter().map(|&cell| self.turned(cell, by)).collect();
            cells.sort_unstable();
            let first = cells[0];
            cells.iter_mut().for_each(|cell| *cell = subtract(*cell, first));
            cells
        };
        let own = turned(0);
        (1..self.steps.len()).all(|by| own <= turned(by))
    }

    /// Where a connected footprint can lie on free cells of the real board, and by how many sides
    /// each of its cells is turned there.
    pub fn place(
        self,
        footprint: &[Point],
        is_free: impl Fn(usize) -> bool,
    ) -> Option<Vec<(usize, usize)>> {
        /// The cells that are tried, from the middle on. To miss a place only weakens the search.
        const TRIED: usize = 4 * MOST_TILES * MOST_TILES;
        // A way to each cell from one that has been reached before it.
        let (mut reached, mut ways) = (vec![0], Vec::new());
        for place in 0..footprint.len() {
            let from = reached[place];
            for (to, &point) in footprint.iter().enumerate() {
                if let Some(direction) = self.towards(footprint[from], point)
                    && !reached.contains(&to)
                {
                    reached.push(to);
                    ways.push((from, direction, to));
                }
            }
        }
        let sides = self.sides();
        let lay = |first: usize, by: usize| {
            let mut cells = vec![(first, by); footprint.len()];
            for &(from, direction, to) in &ways {
                let (cell, by) = cells[from];
                let (next, facing) =
                    self.board.across(cell, (self.side(direction) + by) % sides)?;
                cells[to] = (next, (facing + sides - self.side(self.opposite(direction))) % sides);
            }
            cells.iter().all(|&(cell, _)| is_free(cell)).then_some(cells)
        };
        let (rows, cols) = self.board.table_size();
        let firsts = (0..self.board.cells()).cycle().skip(rows / 2 * cols + cols / 2);
        let mut firsts = firsts.take(TRIED.min(self.board.cells()));
        let turns = if self.may_turn { sides } else { 1 };
        firsts.find_map(|first| (0..turns).find_map(|by| lay(first, by)))
    }
}
