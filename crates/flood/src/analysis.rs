//! What a puzzle's maker or a learning agent asks of a position: which moves are best, and how
//! many ways there are to win.
//!
//! With a fixed start no move can do harm, since whatever won before it still wins after it. So a
//! move leaves either the optimum or one less, and one search tells which for all moves.

use tilewright_core::{Budget, Options, parallel};

use crate::search::{self, Incumbent};
use crate::solve::conclude;
use crate::{Answer, Move, Problem, solve};

/// A position's optimum, and what lies behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best solution, as [`solve`] gives it.
    pub answer: Answer,
    /// The fewest moves still needed after each of [`Problem::legal_moves`]. `None` unless all of
    /// them were proven within the limits.
    pub after: Option<Vec<(Move, u64)>>,
    /// The number of sequences of colours that win in the fewest moves. `None` if they were not
    /// counted within the limits, if there are 2^64 or more, and in a free game.
    pub solutions: Option<u64>,
}

/// The optimum, the cost after each first move and the number of optimal solutions, all within one
/// time limit.
///
/// ```
/// # use tilewright_core::Options;
/// # use tilewright_flood::{Board, Problem, Rules, analyse};
/// let board = Board::from_names(2, 2, ["1", "2", "3", "1"].map(Some))?;
/// let analysis = analyse(&Problem::new(board, Rules::default())?, &Options::default());
/// assert_eq!((analysis.answer.cost, analysis.solutions), (3, Some(4)));
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn analyse(problem: &Problem, options: &Options) -> Analysis {
    study(problem, options, true)
}

/// Like [`analyse`], but without the count of solutions, which takes most of its time.
pub fn label(problem: &Problem, options: &Options) -> Analysis {
    study(problem, options, false)
}

fn study(problem: &Problem, options: &Options, count: bool) -> Analysis {
    let budget = Budget::start(options);
    if problem.rules().free {
        let answer = solve(problem, options);
        let after = answer.optimal().then(|| solve_each_move(problem, options, &budget)).flatten();
        return Analysis { answer, after, solutions: None };
    }
    let best = Incumbent::new(&|_, _| {});
    let findings =
        parallel::with_team(|| search::study(problem, count, options.fast, &budget, &best));
    let answer = conclude(problem, best.moves(), best.bound(), &budget);
    let after = findings.best_first_moves.map(|best| {
        let cost = |played: Move| answer.cost - u64::from(best.contains(&played.colour));
        problem.legal_moves().into_iter().map(|played| (played, cost(played))).collect()
    });
    Analysis { answer, after, solutions: findings.solutions }
}

/// In a free game a move can do harm, so each position is solved anew.
fn solve_each_move(
    problem: &Problem,
    options: &Options,
    budget: &Budget,
) -> Option<Vec<(Move, u64)>> {
    let mut options = options.clone();
    let cost = |played| {
        options.time_limit = budget.remaining();
        let answer = solve(&problem.play(&[played]).ok()?, &options);
        answer.optimal().then_some((played, answer.cost))
    };
    problem.legal_moves().into_iter().map(cost).collect()
}
