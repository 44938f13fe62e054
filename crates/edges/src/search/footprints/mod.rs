//! A few tiles on a much larger board: one small problem for each shape that they could cover.
//!
//! With a rim of 0, an empty cell is like the rim, so a layout's cost doesn't depend on where it
//! lies. On an endless board, two separate clusters can be moved until they touch (for triangles,
//! see the tests of `grower`), and `|a - b|` is never more than `a + b`. So some connected
//! *footprint* is cheapest there, and no layout on the real board costs less. It is optimal if it fits.
//!
//! A footprint pays for every edge on its perimeter. So they are tried by growing perimeter, until
//! that many of the smallest edges cost too much. The search of [`joins`] takes turns with them, on
//! the perimeters that are left: the longer those are, the more footprints and the fewer joins.

mod clusters;
mod grower;
pub mod joins;
pub mod plane;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use super::gaps::Gaps;
use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::{Board, Pose, Problem};
use joins::Joins;
use plane::{MOST_TILES, Plane, Point};

/// Effort counts the nodes of proofs. A lot of footprints has about this much for each thread.
const LOT_EFFORT: u64 = 5_000_000;
/// To set a footprint up takes as long as this many nodes.
const SET_UP: u64 = 16_000;
/// The joins get a node for so much effort, which is about half of the time.
const EFFORT_PER_JOIN: u64 = 16;
/// Footprints that take more effort than this are too many to finish. For each such effort in one,
/// the joins get their share again, up to this many times.
const DEAR: u64 = 1_000_000;
const MOST_SHARES: u64 = 16;
/// The nodes that the joins get at first. Where most edges are small, they need no more.
const FIRST_JOINS: usize = 100_000;

/// Improves the incumbent of a full board until it is proven, or the budget expires.
pub type Solver<'a> = &'a (dyn Fn(&Poses, &Incumbent, &Budget) + Sync);

/// What some footprints took.
#[derive(Clone, Copy, Default)]
pub struct Lot {
    footprints: u64,
    effort: u64,
}

impl Lot {
    fn each(self) -> u64 {
        self.effort / self.footprints.max(1)
    }

    /// The footprints of the next lot, which grows slowly, since they differ widely.
    fn next_size(self, threads: usize) -> usize {
        let fitting = (threads as u64 * LOT_EFFORT / self.each().max(1)).min(2 * self.footprints);
        threads.max(fitting as usize)
    }
}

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
    incumbent.raise(joins.go_on(FIRST_JOINS, 0, budget));
    let mut rival = |last: Lot, perimeter| {
        let shares = (last.each() / DEAR).clamp(1, MOST_SHARES);
        joins.go_on((shares * last.effort / EFFORT_PER_JOIN) as usize, perimeter, budget)
    };
    by_perimeter(poses, plane, incumbent, budget, solve, &mut rival);
}

/// Solves the footprints. Before each lot the `rival` is told of the last, and of the perimeter. It
/// gives a bound for all connected layouts of that perimeter or more.
pub fn by_perimeter(
    poses: &Poses,
    plane: Plane,
    incumbent: &Incumbent,
    budget: &Budget,
    solve: Solver,
    rival: &mut dyn FnMut(Lot, usize) -> u64,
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
    let mut last = Lot::default();
    // A tree of cells has the longest perimeter.
    let longest = edges.len() - 2 * (tiles - 1);
    for perimeter in (longest % 2..=longest).step_by(2) {
        incumbent.raise(search.least().min(least_with(perimeter)));
        let is_over = || search.least() <= incumbent.bound() || budget.expired();
        let mut solve_all = |last, lot| {
            incumbent.raise(rival(last, perimeter).min(search.least()));
            search.solve_all(lot, budget)
        };
        let mut lot = Vec::new();
        grower::grow(plane, tiles, perimeter, &is_over, &mut |cells| {
            if plane.is_least_turn(cells) {
                lot.push(cells.to_vec());
            }
            if lot.len() >= last.next_size(budget.threads()) {
                last = solve_all(last, std::mem::take(&mut lot));
            }
        });
        if !lot.is_empty() {
            last = solve_all(last, lot);
        }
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
    Joins::new(&poses, plane, &best).go_on(FIRST_JOINS, 0, budget)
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

    fn solve_all(&self, lot: Vec<Vec<Point>>, budget: &Budget) -> Lot {
        /// Less memory than this for each would leave a search without its tables.
        const BYTES_PER_THREAD: usize = 8 << 20;
        let threads =
            budget.threads().min(budget.memory() / BYTES_PER_THREAD).min(lot.len()).max(1);
        let budget = budget.split(threads);
        let efforts = parallel::map(threads, lot.into_iter(), |cells| self.solve(&cells, &budget));
        Lot { footprints: efforts.len() as u64, effort: efforts.iter().sum() }
    }

    /// Gives the effort that it took.
    fn solve(&self, cells: &[Point], budget: &Budget) -> u64 {
        if budget.expired() || self.incumbent.proven() {
            return 0;
        }
        let (problem, plane, sides) = (self.poses.problem(), self.plane, self.plane.sides());
        let seam = |(cell, other): (usize, usize)| {
            let out = plane.towards(cells[cell], cells[other])?;
            Some([(cell, plane.side(out)), (other, plane.side(plane.opposite(out)))])
        };
        let pairs = (0..cells.len()).flat_map(|cell| (0..cell).map(move |other| (cell, other)));
        let board = Board::from_seams(cells.len(), sides, pairs.filter_map(seam));
        let problem = problem.on(board.expect("a footprint is a board"));
        let (poses, place) = (Poses::new(&problem), self.plane.place(cells, |_| true));
        let cutoff = if place.is_some() { self.incumbent.cost() } else { self.least() };
        let best = Incumbent::starting(&poses, poses.as_listed(), &|_| {}).below(cutoff);
        (self.solve)(&poses, &best, budget);

        if place.is_none() || !best.proven() {
            self.unfitting.fetch_min(best.bound(), Relaxed);
        }
        if let Some(cells) = place.filter(|_| best.cost() < cutoff) {
            let mut layout = vec![None; self.poses.board().cells()];
            for ((cell, by), Pose { tile, turn }) in cells.into_iter().zip(best.layout()) {
                layout[cell] = Some(Pose { tile, turn: (turn + sides - by) % sides });
            }
            self.incumbent.offer(&self.poses.filled(&layout));
        }
        SET_UP + best.nodes()
    }
}
