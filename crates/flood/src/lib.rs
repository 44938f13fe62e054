//! Flood-It: turn a board of coloured tiles into one colour in the fewest moves.
//!
//! A [`Board`] and its [`Rules`] make a [`Problem`]. [`solve`] gives an [`Answer`], which holds
//! moves and a proven lower bound, and [`verify`] checks any moves by the rules alone. Rows and
//! columns count from 0 here, and from 1 in messages and files.

mod analysis;
mod answer;
mod board;
mod contacts;
mod difficulty;
mod generate;
mod lattice;
mod links;
mod play;
mod position;
mod problem;
mod rules;
mod search;
mod solve;

pub use analysis::{Analysis, analyse, label};
pub use answer::Answer;
pub use board::{Board, Colour};
pub use difficulty::{Difficulty, difficulty};
pub use generate::{Grade, Level, Recipe, generate};
pub use lattice::Lattice;
pub use play::{Move, verify};
pub use problem::Problem;
pub use rules::{Rules, Start};
pub use solve::{move_costs, solve, solve_with};
