//! The Tile Game and edge-matching puzzles: lay tiles on a board so that touching edges agree.
//!
//! Cells, sides, tiles and turns count from 0 here. Messages count from 1, as users do.
//!
//! ```
//! use tilewright_core::Options;
//! use tilewright_edges::{Board, Problem, Rules, solve, verify};
//!
//! let tiles = vec![vec![1, 2, 7, 9], vec![3, 6, 5, 2], vec![2, 2, 3, 8], vec![4, 3, 0, 1]];
//! let problem = Problem::new(Board::rectangle(2, 2)?, tiles, Rules::default())?;
//! let answer = solve(&problem, &Options::default());
//! assert!(answer.optimal());
//! assert_eq!(verify(&problem, &answer.layout)?, 18);
//! # Ok::<(), tilewright_core::Error>(())
//! ```

// The unit tests share their brute force with the others.
#[cfg(test)]
extern crate self as tilewright_edges;

mod answer;
mod board;
mod breakdown;
mod count;
pub mod evidence;
mod generate;
mod problem;
mod progress;
mod rules;
mod search;
mod solve;
mod verify;

pub use answer::Answer;
pub use board::{Board, MAX_CELLS, SIDES, Seam, Shape};
pub use breakdown::{Breakdown, breakdown};
pub use count::{Count, Lister, Part, SavedCount, Saver, Total, count, count_saving, count_with};
pub use generate::{Recipe, generate, generate_graded};
pub use problem::{MAX_TILES, MAX_VALUE, Problem};
pub use progress::Progress;
pub use rules::{Match, Pin, Pose, Rules};
pub use search::matching::player::difficulty;
pub use search::proof::cluster::{Cluster, Report, Task, work};
pub use solve::{Context, solve, solve_from, solve_in, solve_with};
pub use verify::{side_cost, verify};
