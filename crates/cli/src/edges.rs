//! The Tile Game and edge-matching puzzles: lay tiles so that touching edges agree.
//!
//! A tile lists its edges clockwise from north. By default a seam costs the difference of its two
//! edges, and the outside shows 0. [`Rules`] has the variants.
//!
//! ```
//! use tilewright::Options;
//! use tilewright::edges::{Board, Problem, Rules, solve, verify};
//!
//! let tiles = vec![vec![1, 2, 7, 9], vec![3, 6, 5, 2], vec![2, 2, 3, 8], vec![4, 3, 0, 1]];
//! let problem = Problem::new(Board::rectangle(2, 2)?, tiles, Rules::default())?;
//! let answer = solve(&problem, &Options::default());
//! assert!(answer.optimal());
//! assert_eq!(verify(&problem, &answer.layout)?, 18);
//! # Ok::<(), tilewright::Error>(())
//! ```

pub use tilewright_edges::{
    Answer, Board, Count, Lister, Match, Part, Pin, Pose, Problem, Recipe, Rules, Seam, Shape,
    Total, count, count_with, generate, solve, solve_with, verify,
};
pub use tilewright_formats::edges::{EdgeOrder, Format, ReadOptions, Rim};
use tilewright_library::Edges;

use crate::Options;

crate::reader::reader!(Edges);

/// Solves many problems on all cores, and gives each with its answer, in order.
///
/// It is as lazy as [`flood::solve_many`](crate::flood::solve_many), and keeps the same limits.
///
/// ```
/// use tilewright::Options;
/// use tilewright::edges::{Board, Recipe, generate, solve_many};
///
/// let mut recipe = Recipe::new(Board::rectangle(2, 2)?);
/// recipe.count = 20;
/// let problems = generate(&recipe, &Options::default())?.flatten();
/// let answers = solve_many(problems, &Options::default());
/// assert_eq!(answers.filter(|(_, answer)| answer.optimal()).count(), 20);
/// # Ok::<(), tilewright::Error>(())
/// ```
pub fn solve_many<I: IntoIterator<Item = Problem>>(
    problems: I,
    options: &Options,
) -> impl Iterator<Item = (Problem, Answer)> + use<I> {
    tilewright_library::solve_many::<Edges, _>(problems.into_iter(), options)
}
