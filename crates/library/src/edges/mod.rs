//! The Tile Game and matching puzzles: the game, and the operations that only it has.

mod answers;
mod count;
mod game;
mod merge;
mod onward;
mod settings;
mod solution;

pub use count::{CountRecord, Counted};
pub use game::Edges;
pub use merge::Parts;
pub use onward::{Layouts, Onward};
pub use solution::{Breakdown, Solution};
