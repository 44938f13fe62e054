//! The way in to the search, and the way out through the rules.

use tilewright_core::{Budget, Options, parallel};

use crate::search::{self, Incumbent};
use crate::{Answer, Move, Problem};

/// The shortest solution that can be found within the options' limits.
///
/// ```
/// # use tilewright_core::Options;
/// # use tilewright_flood::{Board, Problem, Rules, solve};
/// let board = Board::from_names(2, 2, ["1", "2", "2", "3"].map(Some))?;
/// let answer = solve(&Problem::new(board, Rules::default())?, &Options::default());
/// assert_eq!((answer.cost, answer.optimal()), (2, true));
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn solve(problem: &Problem, options: &Options) -> Answer {
    run(problem, options, None)
}

/// Like [`solve`], and shows `watch` each better answer or bound as it is found.
pub fn solve_with(
    problem: &Problem,
    options: &Options,
    watch: &(dyn Fn(&Answer) + Sync),
) -> Answer {
    run(problem, options, Some(watch))
}

/// Every possible move, each with the best answer for the position that it leaves.
///
/// The move itself is not part of that answer, and each position has the whole time limit. The
/// moves are those to any other colour on the board: at the start, or at each region of a free game.
pub fn move_costs(problem: &Problem, options: &Options) -> Vec<(Move, Answer)> {
    let after = |played| problem.play(&[played]).expect("a possible move can be played");
    let moves = problem.legal_moves().into_iter();
    moves.map(|played| (played, solve(&after(played), options))).collect()
}

fn run(problem: &Problem, options: &Options, watch: Option<&(dyn Fn(&Answer) + Sync)>) -> Answer {
    let budget = Budget::start(options);
    let report = |moves: &[Move], bound| {
        watch
            .into_iter()
            .for_each(|watch| watch(&conclude(problem, moves.to_vec(), bound, &budget)));
    };
    let best = Incumbent::new(&report);
    let needed = parallel::with_team(|| search::run(problem, options, &budget, &best)) as u64;
    let (moves, bound) = best.into_result();
    let limit = options.memory_limit.unwrap_or(budget.memory() as u64);
    let memory_needed = (needed > limit).then_some(needed);
    Answer { memory_needed, ..conclude(problem, moves, bound, &budget) }
}

/// The answer that a search has come to, once the rules have replayed it.
pub(crate) fn conclude(
    problem: &Problem,
    moves: Vec<Move>,
    bound: usize,
    budget: &Budget,
) -> Answer {
    Answer::checked(problem, moves, bound as u64, budget.interrupted())
        .expect("the search keeps to the rules")
}
