//! A few tiles on a much larger board: one small problem for each shape that they could cover.
//!
//! With a rim of 0, an empty cell is like the rim, so a layout's cost doesn't depend on where it
//! lies. On an endless board of squares or hexagons, two separate clusters can be moved until they
//! touch, and `|a - b|` is never more than `a + b`. So some connected *footprint* is cheapest there,
//! and no layout on the real board costs less. It is optimal if it fits.
//!
//! A footprint pays for every edge on its perimeter. So they are tried by growing perimeter, until
//! that many of the smallest edges cost too much.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::{Board, Pose, Shape};

/// More tiles have too many footprints.
const MOST_TILES: usize = 16;
/// Footprints are solved in lots of this many, so that they need not all be held.
const LOT: usize = 256;

/// A cell of the endless board, by its steps across sides 0 and 1.
type Point = (i8, i8);

/// The step across each side.
const SQUARE: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const HEXAGON: [Point; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// Improves the incumbent of a full board until it is proven, or the budget expires.
pub type Solver<'a> = &'a (dyn Fn(&Poses, &Incumbent, &Budget) + Sync);

/// Does nothing unless the board is at least half empty, and the argument above holds.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget, solve: Solver) {
    let (problem, board) = (poses.problem(), poses.board());
    let (tiles, rules) = (problem.tiles().len(), problem.rules());
    let steps: &[Point] = match board.shape() {
        Shape::Rectangle { .. } => &SQUARE,
        Shape::Hex { .. } => &HEXAGON,
        _ => return,
    };
    let is_sparse = tiles <= MOST_TILES && 2 * tiles <= board.cells();
    if !is_sparse || rules.rim != Some(0) || !rules.pins.is_empty() {
        return;
    }
    let mut edges: Vec<_> = problem.tiles().flatten().map(|&edge| edge as u64).collect();
    edges.sort_unstable();
    let search = Search { poses, incumbent, steps, solve, unfitting: u64::MAX.into() };
    // A tree of cells has the longest perimeter.
    let longest = edges.len() - 2 * (tiles - 1);
    for perimeter in (steps.len()..=longest).step_by(2) {
        incumbent.raise(search.least().min(edges[..perimeter].iter().sum()));
        let is_over = || search.least() <= incumbent.bound() || budget.expired();
        let mut lot = Vec::new();
        Grower::new(steps, tiles, perimeter).grow(0, &is_over, &mut |cells| {
            if !rules.turn || is_least_turn(steps, cells) {
                lot.push(cells.to_vec());
            }
            if lot.len() == LOT {
                search.solve_all(std::mem::take(&mut lot), budget);
            }
        });
        search.solve_all(lot, budget);
        if is_over() {
            return;
        }
    }
    incumbent.raise(search.least());
}

struct Search<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    steps: &'a [Point],
    solve: Solver<'a>,
    /// The least that a footprint might cost which doesn't fit on the board, or was left unproven.
    unfitting: AtomicU64,
}

impl Search<'_> {
    /// The least that any footprint so far might cost.
    fn least(&self) -> u64 {
        self.incumbent.cost().min(self.unfitting.load(Relaxed))
    }

    fn solve_all(&self, lot: Vec<Vec<Point>>, budget: &Budget) {
        /// Less memory than this for each would leave a search without its tables.
        const BYTES_PER_THREAD: usize = 8 << 20;
        let threads =
            budget.threads().min(budget.memory() / BYTES_PER_THREAD).min(lot.len()).max(1);
        let budget = budget.split(threads);
        parallel::map(threads, lot.into_iter(), |cells| self.solve(&cells, &budget));
    }

    fn solve(&self, cells: &[Point], budget: &Budget) {
        if budget.expired() {
            return;
        }
        let (problem, sides) = (self.poses.problem(), self.steps.len());
        let seam = |(cell, side): (usize, usize)| {
            let other =
                cells[..cell].iter().position(|&at| at == add(cells[cell], self.steps[side]))?;
            Some([(cell, side), (other, (side + sides / 2) % sides)])
        };
        let ends = (0..cells.len()).flat_map(|cell| (0..sides).map(move |side| (cell, side)));
        let board = Board::from_seams(cells.len(), sides, ends.filter_map(seam));
        let problem = problem.on(board.expect("a footprint is a board"));
        let (poses, place) = (Poses::new(&problem), self.place(problem.board()));
        let cutoff = if place.is_some() { self.incumbent.cost() } else { self.least() };
        let best = Incumbent::starting(&poses, poses.as_listed(), &|_| {}).below(cutoff);
        (self.solve)(&poses, &best, budget);

        if place.is_none() || !best.proven() {
            self.unfitting.fetch_min(best.bound(), Relaxed);
        }
        if let Some((cells, shift)) = place.filter(|_| best.cost() < cutoff) {
            let mut layout = vec![None; self.poses.board().cells()];
            for (cell, Pose { tile, turn }) in cells.into_iter().zip(best.layout()) {
                layout[cell] = Some(Pose { tile, turn: (turn + sides - shift) % sides });
            }
            self.incumbent.offer(&self.poses.filled(&layout));
        }
    }

    /// Where a footprint's cells can lie on the real board, and by how many sides it is turned there.
    fn place(&self, footprint: &Board) -> Option<(Vec<usize>, usize)> {
        /// The cells that are tried, from the middle on. To miss a place only weakens the search.
        const TRIED: usize = 4 * MOST_TILES * MOST_TILES;
        let (board, sides) = (self.poses.board(), footprint.sides());
        let (rows, cols) = board.table_size();
        let firsts = (0..board.cells()).cycle().skip(rows / 2 * cols + cols / 2);
        let shifts = 0..if self.poses.problem().rules().turn { sides } else { 1 };
        let lay = |first: usize, shift: usize| {
            let mut cells = vec![first];
            for cell in 1..footprint.cells() {
                let mut ends = (0..sides).filter_map(|side| footprint.across(cell, side));
                let (earlier, side) = ends.find(|end| end.0 < cell)?;
                cells.push(board.across(cells[earlier], (side + shift) % sides)?.0);
            }
            Some((cells, shift))
        };
        let mut firsts = firsts.take(TRIED.min(board.cells()));
        firsts.find_map(|first| shifts.clone().find_map(|shift| lay(first, shift)))
    }
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

/// Whether a footprint is the first of those that turning it gives.
fn is_least_turn(steps: &[Point], cells: &[Point]) -> bool {
    let turned = |by: usize| {
        let (down, across) = (steps[by], steps[(by + 1) % steps.len()]);
        let turn = |&(a, b): &Point| (a * down.0 + b * across.0, a * down.1 + b * across.1);
        let mut cells: Vec<_> = cells.iter().map(turn).collect();
        cells.sort_unstable();
        let first = cells[0];
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - first.0, cell.1 - first.1));
        cells
    };
    let own = turned(0);
    (1..steps.len()).all(|by| own <= turned(by))
}

/// Lists the footprints of one size and perimeter whose least cell is the origin, by Redelmeier's
/// method: each cell next to the footprint is either taken, or barred for good.
struct Grower<'a> {
    steps: &'a [Point],
    size: usize,
    perimeter: usize,
    cells: Vec<Point>,
    /// The cells that have been next to the footprint, in the order met.
    met: Vec<Point>,
    states: [[State; 2 * MOST_TILES + 1]; 2 * MOST_TILES + 1],
    /// The footprint's sides that face a barred cell, and all that face no cell of its own.
    barred: usize,
    exposed: usize,
    calls: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unmet,
    Met,
    Taken,
    Barred,
}

impl<'a> Grower<'a> {
    fn new(steps: &'a [Point], size: usize, perimeter: usize) -> Self {
        let mut states = [[State::Unmet; 2 * MOST_TILES + 1]; 2 * MOST_TILES + 1];
        let (before, rest) =
            states.as_flattened_mut().split_at_mut(2 * MOST_TILES * (MOST_TILES + 1));
        before.fill(State::Barred);
        rest[0] = State::Met;
        let (cells, met) = (Vec::new(), vec![(0, 0)]);
        Self { steps, size, perimeter, cells, met, states, barred: 0, exposed: 0, calls: 0 }
    }

    fn state(&mut self, (a, b): Point) -> &mut State {
        &mut self.states[(a + MOST_TILES as i8) as usize][(b + MOST_TILES as i8) as usize]
    }

    /// Goes on with the cells that were met from `first` on. Returns false once `is_over`.
    fn grow(
        &mut self,
        first: usize,
        is_over: &dyn Fn() -> bool,
        found: &mut dyn FnMut(&[Point]),
    ) -> bool {
        self.calls = self.calls.wrapping_add(1);
        if self.calls % 4096 == 1 && is_over() {
            return false;
        } else if self.cells.len() == self.size {
            if self.exposed == self.perimeter {
                found(&self.cells);
            }
            return true;
        }
        let (end, barred, exposed) = (self.met.len(), self.barred, self.exposed);
        for place in first..end {
            let (cell, mut taken, mut walls) = (self.met[place], 0, 0);
            for &step in self.steps {
                match *self.state(add(cell, step)) {
                    State::Taken => taken += 1,
                    State::Barred => walls += 1,
                    State::Met => {}
                    State::Unmet => {
                        *self.state(add(cell, step)) = State::Met;
                        self.met.push(add(cell, step));
                    }
                }
            }
            self.cells.push(cell);
            *self.state(cell) = State::Taken;
            (self.barred, self.exposed) =
                (self.barred + walls, exposed + self.steps.len() - 2 * taken);
            if self.is_hopeful() && !self.grow(place + 1, is_over, found) {
                return false;
            }
            self.cells.pop();
            while self.met.len() > end {
                let unmet = self.met.pop().expect("the list is longer than before");
                *self.state(unmet) = State::Unmet;
            }
            *self.state(cell) = State::Barred;
            self.barred = self.barred - walls + taken;
        }
        (first..end).for_each(|place| *self.state(self.met[place]) = State::Met);
        (self.barred, self.exposed) = (barred, exposed);
        true
    }

    /// Whether the perimeter can still be reached. A further cell closes at most all its sides.
    fn is_hopeful(&self) -> bool {
        let left = self.size - self.cells.len();
        self.barred <= self.perimeter && self.exposed <= self.perimeter + self.steps.len() * left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_footprints_as_polyominoes_and_polyhexes() {
        for (steps, size, expected) in [(&SQUARE[..], 8, [2725, 704]), (&HEXAGON, 6, [814, 147])] {
            let mut counts = [0; 2];
            for perimeter in 0..size * steps.len() {
                Grower::new(steps, size, perimeter).grow(0, &|| false, &mut |cells| {
                    counts[0] += 1;
                    counts[1] += usize::from(is_least_turn(steps, cells));
                });
            }
            assert_eq!(counts, expected);
        }
    }
}
