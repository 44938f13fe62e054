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
        return free::run(problem, options, budget, best, solve_from_start);
    }
    solve_from_start(&Regions::new(problem), options, budget, best);
}

/// The game where every move is played on region 0.
fn solve_from_start(board: &Regions, options: &Options, budget: &Budget, best: &Incumbent) {
    // A finish can only lengthen a game, and by one move at most.
    let finish = |moves: &[Move], bound| {
        let last = moves.last().map_or(board.colour(0), |last| last.colour);
        let recolour = board.finish().filter(|&finish| finish != last).map(Move::from);
        best.offer(moves.iter().copied().chain(recolour).collect());
        best.raise(bound);
    };
    let best = if board.finish().is_some() { &Incumbent::new(&finish) } else { best };
    dispatch(Simd::chosen(), Task { board, fast: options.fast, budget, best });
}
