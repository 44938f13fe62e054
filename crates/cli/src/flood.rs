//! Flood-It: turn a board into one colour in the fewest moves.
//!
//! A move recolours the region that holds the start cell, which then joins its neighbours of that
//! colour. [`Rules`] has the variants.
//!
//! ```
//! use tilewright::Options;
//! use tilewright::flood::{Board, Problem, Rules, solve, verify};
//!
//! let board = Board::from_names(2, 2, ["red", "blue", "blue", "green"].map(Some))?;
//! let problem = Problem::new(board, Rules::default())?;
//! let answer = solve(&problem, &Options::default());
//! let names = answer.moves.iter().map(|played| problem.board().name(played.colour));
//! assert!(names.eq(["blue", "green"]));
//! assert_eq!(verify(&problem, &answer.moves)?, answer.lower_bound);
//! # Ok::<(), tilewright::Error>(())
//! ```

pub use tilewright_flood::{
    Analysis, Answer, Board, Colour, Difficulty, Grade, Lattice, Level, Move, Problem, Recipe,
    Rules, Start, analyse, difficulty, generate, move_costs, solve, solve_with, verify,
};
pub use tilewright_formats::flood::{Format, ReadOptions};
use tilewright_library::Flood;

use crate::Options;

crate::reader::reader!(Flood);

/// Solves many problems on all cores, and gives each with its answer, in order.
///
/// It is lazy: it reads only a little ahead, so the problems may be endless. The time limit is for
/// each problem, and the memory limit for all together. After a cancel it gives the problems that
/// were started, and ends. Dropping it stops its searches.
///
/// ```
/// use tilewright::Options;
/// use tilewright::flood::{Recipe, generate, solve_many};
///
/// let mut recipe = Recipe::new(6, 6, 4);
/// recipe.count = usize::MAX;
/// let problems = generate(&recipe, &Options::default())?.flatten().map(|level| level.problem);
/// let hard = solve_many(problems, &Options::default()).find(|(_, answer)| answer.cost >= 10);
/// assert!(hard.is_some());
/// # Ok::<(), tilewright::Error>(())
/// ```
pub fn solve_many<I: IntoIterator<Item = Problem>>(
    problems: I,
    options: &Options,
) -> impl Iterator<Item = (Problem, Answer)> + use<I> {
    tilewright_library::solve_many::<Flood, _>(problems.into_iter(), options)
}
