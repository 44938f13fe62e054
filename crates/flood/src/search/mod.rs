//! The search: short solutions, and proofs that there are none shorter.
//!
//! `regions` turns the board into a graph, and `walk` says what a state is. `strategy` runs `beam`
//! for solutions and `exact` for proofs. Both make one `layer` of states from the last through the
//! `kernel`, and thin it by `dominance`. The game where a move may be played anywhere is in `free`.

mod arena;
mod band;
mod beam;
mod dominance;
mod exact;
mod free;
mod incumbent;
mod kernel;
mod lanes;
mod layer;
mod regions;
mod stage;
mod strategy;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

use tilewright_core::{Budget, Options};

pub use self::incumbent::Incumbent;
use self::lanes::{Simd, dispatch};
use self::regions::Regions;
use self::strategy::{Search, Task};
use crate::{Move, Problem};

/// Leaves a solution and a bound in `best`, as close together as the budget allows.
pub fn run(problem: &Problem, options: &Options, budget: &Budget, best: &Incumbent) {
    if problem.rules().free {
        return free::run(problem, options, budget, best);
    }
    solve_from_start(&Regions::new(problem), options, budget, best);
}

/// The game where every move is played on region 0.
fn solve_from_start(board: &Regions, options: &Options, budget: &Budget, best: &Incumbent) {
    dispatch(Simd::chosen(), Task { board, fast: options.fast, budget, best });
}

/// The moves to another colour of the board: at the start, or at each region of a free game.
pub fn possible_moves(problem: &Problem) -> Vec<Move> {
    let regions = Regions::new(problem);
    let mut colours: Vec<_> = (0..regions.len()).map(|region| regions.colour(region)).collect();
    colours.sort_unstable();
    colours.dedup();
    let (free, cols) = (problem.rules().free, problem.board().cols());
    let mut moves = Vec::new();
    for region in 0..if free { regions.len() } else { 1 } {
        let at = free.then(|| (regions.cell(region) / cols, regions.cell(region) % cols));
        let others = colours.iter().filter(|&&colour| colour != regions.colour(region));
        moves.extend(others.map(|&colour| Move { colour, at }));
    }
    moves
}
