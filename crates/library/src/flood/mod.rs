//! Flood-It: the game, and the operations that only it has.

mod analysis;
mod answers;
mod game;
mod labels;
mod settings;
mod solution;

pub use analysis::{Analysed, AnalysisRecord};
pub use game::Flood;
pub use labels::Labels;
pub use settings::{on, under};
pub use solution::Solution;
