//! A few tiles on a much larger board: one small problem for each shape that they could cover.
//!
//! With a rim of 0, an empty cell is like the rim, so a layout's cost doesn't depend on where it
//! lies. On an endless board of squares or hexagons, two separate clusters can be moved until they
//! touch, and `|a - b|` is never more than `a + b`. So some connected *footprint* is cheapest there,
//! and no layout on the real board costs less. It is optimal if it fits.
//!
//! A footprint pays for every edge on its perimeter. So they are tried by growing perimeter, until
//! that many of the smallest edges cost too much. Where many edges are small that comes too late, so
//! the search of [`joins`] takes turns with them.

mod grower;
pub mod joins;
pub mod plane;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use super::gaps::Gaps;
use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::{Board, Pose, Problem};
use grower::Grower;
use joins::Joins;
use plane::{MOST_TILES, Plane, Point, add};

/// Footprints are solved in lots of this many, so that they need not all be held.
const LOT: usize = 256;
/// The nodes that the joins get at first, about 50 ms, and then for each footprint: a
/// third of its time or so, since where they win at all they mostly do so at once.
const FIRST_JOINS: usize = 100_000;
const JOINS_A_FOOTPRINT: usize = 500;

/// Improves the incumbent of a full board until it is proven, or the budget expires.
pub type Solver<'a> = &'a (dyn Fn(&Poses, &Incumbent, &Budget) + Sync);

/// Does nothing unless the board is at least half empty, and the argument above holds.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget, solve: Solver) {
    let (problem, board) = (poses.problem(), poses.board());
    let (tiles, rules) = (problem.tiles().len(), problem.rules());
    let Some(plane) = Plane::of(board, rules.turn) else { return };
    let is_sparse = tiles <= MOST_TILES && 2 * tiles <= board.cells();
    if !is_sparse || rules.rim != Some(0) || !rules.pins.is_empty() {
        return;
    }
    let mut joins = Joins::new(poses, plane, incumbent);
    joins.go_on(FIRST_JOINS, budget);
    let mut take_turn = |footprints| joins.go_on(JOINS_A_FOOTPRINT * footprints, budget);
    by_perimeter(poses, plane, incumbent, budget, solve, &mut take_turn);
}

/// Solves the footprints. `take_turn` is told the size of each lot before it is solved.
pub fn by_perimeter(
    poses: &Poses,
    plane: Plane,
    incumbent: &Incumbent,
    budget: &Budget,
    solve: Solver,
    take_turn: &mut dyn FnMut(usize),
) {
    let (problem, tiles) = (poses.problem(), poses.problem().tiles().len());
    let edges = rising_edges(problem);
    // What a few huge edges must pay for the way they lie, they pay on any perimeter.
    let split = Gaps::new(problem).split_at_wide();
    let split = split.map(|[narrow, wide]| (rising_edges(&narrow), by_joins(&wide, plane, budget)));
    let least_with = |perimeter| {
        let apart = split.as_ref().map(|(narrow, wide)| least_with(narrow, perimeter) + wide);
        least_with(&edges, perimeter).max(apart.unwrap_or(0))
    };
    let search = Search { poses, incumbent, plane, solve, unfitting: u64::MAX.into() };
    // A tree of cells has the longest perimeter.
    let longest = edges.len() - 2 * (tiles - 1);
    for perimeter in (plane.steps.len()..=longest).step_by(2) {
        incumbent.raise(search.least().min(least_with(perimeter)));
        let is_over = || search.least() <= incumbent.bound() || budget.expired();
        let mut lot = Vec::new();
        let mut solve_all = |lot: Vec<_>| {
            take_turn(lot.len());
            search.solve_all(lot, budget);
        };
        Grower::new(plane, tiles, perimeter).grow(0, &is_over, &mut |cells| {
            if plane.is_least_turn(cells) {
                lot.push(cells.to_vec());
            }
            if lot.len() == LOT {
                solve_all(std::mem::take(&mut lot));
            }
        });
        solve_all(lot);
        if is_over() {
            return;
        }
    }
    incumbent.raise(search.least());
}

fn rising_edges(problem: &Problem) -> Vec<u64> {
    let mut edges: Vec<_> = problem.tiles().flatten().map(|&edge| edge as u64).collect();
    edges.sort_unstable();
    edges
}

/// A bound on the endless board from a short search of joins, which is exact if few edges are not 0.
fn by_joins(problem: &Problem, plane: Plane, budget: &Budget) -> u64 {
    let poses = Poses::new(problem);
    let best = Incumbent::starting(&poses, poses.as_listed(), &|_| {});
    Joins::new(&poses, plane, &best).go_on(FIRST_JOINS, budget);
    best.bound()
}

/// The least that a footprint of this perimeter or more costs, given the edges in rising order. It
/// pays for each level once for every high edge on its perimeter, and once at least if they are odd.
fn least_with(edges: &[u64], perimeter: usize) -> u64 {
    let levels = edges.iter().zip([0].iter().chain(edges)).map(|(edge, below)| edge - below);
    let times = |low| perimeter.saturating_sub(low).max((edges.len() - low) % 2) as u64;
    levels.enumerate().map(|(low, levels)| levels * times(low)).sum()
}

struct Search<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    plane: Plane<'a>,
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
        if budget.expired() || self.incumbent.proven() {
            return;
        }
        let (problem, sides) = (self.poses.problem(), self.plane.steps.len());
        let seam = |(cell, side): (usize, usize)| {
            let other = cells[..cell]
                .iter()
                .position(|&at| at == add(cells[cell], self.plane.steps[side]))?;
            Some([(cell, side), (other, (side + sides / 2) % sides)])
        };
        let ends = (0..cells.len()).flat_map(|cell| (0..sides).map(move |side| (cell, side)));
        let board = Board::from_seams(cells.len(), sides, ends.filter_map(seam));
        let problem = problem.on(board.expect("a footprint is a board"));
        let (poses, place) = (Poses::new(&problem), self.plane.place(cells, |_| true));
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
}
