//! The search: short solutions, and proofs that there are none shorter.
//!
//! `regions` turns the board into a graph, and `playout` says what a state is. `strategy` runs `beam`
//! for solutions and `exact` for proofs. Both make one `layer` of states from the last through the
//! `kernel`, and thin it by `dominance` and by `sift`. On a small board a `sprint` comes first.
//! `count` goes on to all shortest solutions.
//! The game where a move may be played anywhere is in `free`.

mod arena;
mod band;
mod beam;
mod context;
mod count;
mod dominance;
mod exact;
mod free;
mod frontier;
mod incumbent;
mod kernel;
mod lanes;
mod layer;
mod playout;
mod position;
mod regions;
mod sift;
mod sprint;
mod stage;
mod strategy;
#[cfg(test)]
mod tests;
mod trail;
mod weights;

use tilewright_core::{Budget, Options};

use self::context::Search;
pub use self::count::Findings;
use self::count::Study;
pub use self::incumbent::Incumbent;
use self::lanes::{Simd, dispatch};
use self::playout::Playout;
use self::regions::Regions;
use self::strategy::Task;
use crate::{Move, Problem};

/// Leaves a solution and a bound in `best`, as close together as the budget allows. Gives the
/// bytes that the board and its solution take, however little memory the budget has.
pub fn run(problem: &Problem, options: &Options, budget: &Budget, best: &Incumbent) -> usize {
    let cells = problem.board().rows() * problem.board().cols();
    let graph = if problem.rules().free {
        free::run(problem, options, budget, best, solve_from_start);
        0
    } else {
        let board = Regions::new(problem);
        solve_from_start(&board, options, budget, best);
        board.bytes() + board.len() * Playout::REGION_BYTES
    };
    graph + cells * Regions::CELL_BYTES + best.cost() * size_of::<Move>()
}

/// The game where every move is played on region 0.
fn solve_from_start(board: &Regions, options: &Options, budget: &Budget, best: &Incumbent) {
    dispatch(Simd::chosen(), Task { board, fast: options.fast, budget, best });
}

/// Solves a game with a fixed start, and goes on to its best first moves and perhaps their `count`.
pub fn study(
    problem: &Problem,
    count: bool,
    fast: bool,
    budget: &Budget,
    best: &Incumbent,
) -> Findings {
    let task = Task { board: &Regions::new(problem), fast, budget, best };
    dispatch(Simd::chosen(), Study { task, count })
}
