//! The search.

mod free;
mod incumbent;
mod regions;

use tilewright_core::{Budget, Options};

pub use self::incumbent::Incumbent;
use self::regions::Regions;
use crate::{Move, Problem};

/// Leaves a solution and a bound in `best`, as close together as the budget allows.
pub fn run(problem: &Problem, options: &Options, budget: &Budget, best: &Incumbent) {
    let regions = Regions::new(problem);
    if problem.rules().free {
        return free::run(problem, &regions, options, budget, best);
    }
    solve_from_start(&regions, options, budget, best);
}

/// The game where every move is played on region 0.
fn solve_from_start(regions: &Regions, _: &Options, _: &Budget, best: &Incumbent) {
    let mut moves: Vec<_> =
        (1..regions.len()).map(|r| (regions.distance(r), regions.colour(r))).collect();
    moves.sort_unstable();
    moves.dedup();
    best.offer(moves.into_iter().map(|(_, colour)| colour.into()).collect());
    if !best.proven() {
        best.raise(regions.distance(regions.len() - 1));
    }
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
