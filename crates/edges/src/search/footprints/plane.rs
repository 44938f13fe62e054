//! The endless board of squares or hexagons, and the way from there onto the real one.

use crate::{Board, Shape};

/// More tiles have too many footprints.
pub const MOST_TILES: usize = 16;

/// A cell of the endless board, by its steps across sides 0 and 1.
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
    /// The step across each side.
    pub steps: &'a [Point],
    pub may_turn: bool,
}

impl<'a> Plane<'a> {
    pub fn of(board: &'a Board, may_turn: bool) -> Option<Self> {
        let steps: &[Point] = match board.shape() {
            Shape::Rectangle { .. } => &SQUARE,
            Shape::Hex { .. } => &HEXAGON,
            _ => return None,
        };
        Some(Self { board, steps, may_turn })
    }

    /// The side that lies so many after another, round a cell.
    #[inline]
    pub fn after(self, side: usize, by: usize) -> usize {
        (side + by).checked_sub(self.steps.len()).unwrap_or(side + by)
    }

    #[inline]
    pub fn before(self, side: usize, by: usize) -> usize {
        self.after(side, self.steps.len() - by)
    }

    #[inline]
    pub fn opposite(self, side: usize) -> usize {
        self.after(side, self.steps.len() / 2)
    }

    /// Turns a point about the origin, so that side 0 becomes side `by`.
    #[inline]
    pub fn turned(self, (a, b): Point, by: usize) -> Point {
        let (down, across) = (self.steps[by], self.steps[self.after(by, 1)]);
        (a * down.0 + b * across.0, a * down.1 + b * across.1)
    }

    /// The side of one cell that touches another.
    fn side_towards(self, from: Point, to: Point) -> Option<usize> {
        self.steps.iter().position(|&step| step == subtract(to, from))
    }

    /// Whether a footprint is the first of those that turning it gives.
    pub fn is_least_turn(self, cells: &[Point]) -> bool {
        let turned = |by: usize| {
            let mut cells: Vec<_> = cells.iter().map(|&cell| self.turned(cell, by)).collect();
            cells.sort_unstable();
            let first = cells[0];
            cells.iter_mut().for_each(|cell| *cell = subtract(*cell, first));
            cells
        };
        let own = turned(0);
        (1..self.turns()).all(|by| own <= turned(by))
    }

    /// Where a connected footprint can lie on free cells of the real board, and by how many sides
    /// it is turned there.
    pub fn place(
        self,
        footprint: &[Point],
        is_free: impl Fn(usize) -> bool,
    ) -> Option<(Vec<usize>, usize)> {
        /// The cells that are tried, from the middle on. To miss a place only weakens the search.
        const TRIED: usize = 4 * MOST_TILES * MOST_TILES;
        // A way to each cell from one that has been reached before it.
        let (mut reached, mut ways) = (vec![0], Vec::new());
        for place in 0..footprint.len() {
            let from = reached[place];
            for (to, &point) in footprint.iter().enumerate() {
                if let Some(side) = self.side_towards(footprint[from], point)
                    && !reached.contains(&to)
                {
                    reached.push(to);
                    ways.push((from, side, to));
                }
            }
        }
        let lay = |first: usize, shift: usize| {
            let mut cells = vec![first; footprint.len()];
            for &(from, side, to) in &ways {
                cells[to] = self.board.across(cells[from], (side + shift) % self.steps.len())?.0;
            }
            cells.iter().all(|&cell| is_free(cell)).then_some((cells, shift))
        };
        let (rows, cols) = self.board.table_size();
        let firsts = (0..self.board.cells()).cycle().skip(rows / 2 * cols + cols / 2);
        let mut firsts = firsts.take(TRIED.min(self.board.cells()));
        firsts.find_map(|first| (0..self.turns()).find_map(|shift| lay(first, shift)))
    }

    fn turns(self) -> usize {
        if self.may_turn { self.steps.len() } else { 1 }
    }
}
