//! The free game, where a move may recolour any region.
//!
//! The search of the classic game, from starts near the `centre`, gives good solutions on a board
//! of any size. The search over `blobs` covers moves at every region: narrow passes of it find
//! shorter solutions, and a pass that drops nothing is a proof.

mod blobs;
mod centre;
mod islands;
mod joins;
mod maximal;
mod schedule;
mod set;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tilewright_core::{Budget, Options};

use self::blobs::Pass;
use self::centre::Reaches;
use self::set::{Graph, Set};
use super::{Incumbent, Regions, solve_from_start};
use crate::{Move, Problem, Rules, Start};

const FIRST_WIDTH: usize = 64;
/// The first pass is narrower with more colours than this, which give more children in more layers.
const USUAL_COLOURS: usize = 8;
const WIDENING: usize = 4;
/// After this width, a board of few regions gets a pass that is as wide as memory allows.
const LAST_WIDTH: usize = 1024;
const FEW_REGIONS: usize = Set::<4>::CAPACITY;
/// On larger boards, all the time goes to the classic search from the centre.
const MOST_REGIONS: usize = Set::<16>::CAPACITY;
/// How many starts the classic search tries on the smaller boards.
const STARTS: usize = 24;
/// Their share of the time, and what they get where there is no limit.
const STARTS_SHARE: f64 = 0.5;
const STARTS_TIME: Duration = Duration::from_secs(60);
/// The most of the time that goes into finding the centre.
const SWEEPS_SHARE: f64 = 0.15;
/// A huge board's graph is built anew around its centre only with time for this many such builds.
const BUILDS_TO_SPARE: u32 = 8;

struct Search<'a> {
    problem: &'a Problem,
    board: &'a Regions,
    options: &'a Options,
    budget: &'a Budget,
    best: &'a Incumbent<'a>,
}

/// Leaves a solution and a bound in `best`, as close together as the budget allows.
pub fn run(problem: &Problem, options: &Options, budget: &Budget, best: &Incumbent) {
    islands::run(problem, budget, best, |island, budget, best| {
        unite(island, options, budget, best)
    });
}

/// The same for a board in one piece, which may end in any colour.
fn unite(problem: &Problem, options: &Options, budget: &Budget, best: &Incumbent) {
    let mut board = regions_from(problem, middle_cell(problem));
    let building = budget.elapsed();
    let sweeping = budget.remaining().map_or(Duration::MAX, |time| time.mul_f64(SWEEPS_SHARE));
    let reaches = Reaches::new(&board, &budget.within(sweeping));
    best.raise(reaches.radius().max(colours_to_remove(&board)));
    if board.len() > MOST_REGIONS {
        let centre = reaches.better_start().map(|region| place(problem, &board, region));
        drop(reaches);
        let affordable = budget.remaining().is_none_or(|time| time > BUILDS_TO_SPARE * building);
        if let Some(centre) = centre.filter(|_| affordable && !budget.expired()) {
            drop(board);
            board = regions_from(problem, centre);
        }
        return play_from_first(problem, &board, options, budget, best);
    }
    let starts = reaches.most_central(STARTS);
    let search = Search { problem, board: &board, options, budget, best };
    match board.len() {
        regions if regions <= Set::<2>::CAPACITY => search.run::<2>(&starts),
        regions if regions <= FEW_REGIONS => search.run::<4>(&starts),
        _ => search.run::<16>(&starts),
    }
}

/// All colours but one must go, and a move takes at most one off the board.
fn colours_to_remove(board: &Regions) -> usize {
    let mut present = vec![false; board.colours()];
    (0..board.len()).for_each(|region| present[board.colour(region).index()] = true);
    present.into_iter().filter(|&present| present).count() - 1
}

fn place(problem: &Problem, board: &Regions, region: usize) -> (usize, usize) {
    let cols = problem.board().cols();
    (board.cell(region) / cols, board.cell(region) % cols)
}

/// The cell that is closest to the middle of the rectangle.
fn middle_cell(problem: &Problem) -> (usize, usize) {
    let (board, rows, cols) = (problem.board(), problem.board().rows(), problem.board().cols());
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let offset = |&(row, col): &(usize, usize)| row.abs_diff(rows / 2) + col.abs_diff(cols / 2);
    let cell = cells.filter(|&(row, col)| board.get(row, col).is_some()).min_by_key(offset);
    cell.unwrap_or(problem.start())
}

/// The board's regions, with this cell in the first.
fn regions_from(problem: &Problem, (row, col): (usize, usize)) -> Regions {
    let rules = Rules { free: false, start: Start::At(row, col), ..*problem.rules() };
    Regions::new(&Problem::new(problem.board().clone(), rules).expect("any cell can be the start"))
}

/// Offers solutions that play every move on region 0. Their bounds say nothing of the free game.
fn play_from_first(
    problem: &Problem,
    board: &Regions,
    options: &Options,
    budget: &Budget,
    best: &Incumbent,
) {
    let at = Some(place(problem, board, 0));
    let offer = |moves: &[Move], _| best.offer(moves.iter().map(|&m| Move { at, ..m }).collect());
    solve_from_start(board, options, budget, &Incumbent::new(&offer));
}

impl Search<'_> {
    fn run<const WORDS: usize>(&self, starts: &[usize]) {
        let mut fast = self.options.clone();
        fast.fast = true;
        self.play_from(starts[0], &fast, self.budget);
        let graph = Graph::<WORDS>::new(self.board);
        let colours = (colours_to_remove(self.board) + 1).max(USUAL_COLOURS);
        let mut width = (FIRST_WIDTH * USUAL_COLOURS.pow(2)).div_ceil(colours.pow(2));
        if !self.pass(&graph, width) || self.options.fast {
            return;
        }
        self.try_starts(starts);
        width *= WIDENING;
        while self.pass(&graph, width) {
            let provable = self.board.len() <= FEW_REGIONS && width >= LAST_WIDTH;
            width = if provable { usize::MAX } else { width * WIDENING };
        }
    }

    fn play_from(&self, region: usize, options: &Options, budget: &Budget) {
        let board = regions_from(self.problem, place(self.problem, self.board, region));
        play_from_first(self.problem, &board, options, budget, self.best);
    }

    /// Runs the classic search from each start. None gets more than a third of what time is left.
    fn try_starts(&self, starts: &[usize]) {
        let time = self.budget.remaining().map_or(STARTS_TIME, |time| time.mul_f64(STARTS_SHARE));
        let phase = self.budget.within(time);
        for &start in starts.iter().take_while(|_| !self.best.proven() && !phase.expired()) {
            self.play_from(
                start,
                self.options,
                &phase.within(phase.remaining().unwrap_or(time) / 3),
            );
        }
    }

    /// Runs one pass over the blobs, and tells whether a wider one is worth running.
    fn pass<const WORDS: usize>(&self, graph: &Graph<WORDS>, width: usize) -> bool {
        let is_open = || !self.best.proven() && !self.budget.expired();
        if !is_open() {
            return false;
        }
        let mut pass = Pass::new(graph, self.budget, width, self.best.cost() - 1);
        if let Some(moves) = pass.run(|bound| self.best.raise(bound)) {
            let at = |region| Some(place(self.problem, self.board, region));
            self.best.offer(
                moves.into_iter().map(|(region, colour)| Move { colour, at: at(region) }).collect(),
            );
        }
        is_open() && pass.narrowed && !pass.crowded
    }
}
