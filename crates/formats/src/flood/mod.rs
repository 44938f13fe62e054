//! Boards and answers as files hold them.
//!
//! [`read`] recognises a format by its content. Where it has to guess it leaves a note, and where
//! it cannot, it names the setting that settles the doubt.

mod address;
mod answers;
mod claim;
mod colorfill;
mod doubts;
mod game;
mod grid;
mod json;
mod labels;
mod layout;
mod lines;
mod options;
mod palette;
mod reader;
#[cfg(feature = "screenshots")]
mod screenshot;
mod shape;
mod sized;
mod tatham;
mod titles;
pub mod write;

pub use answers::{Answers, read_answers};
pub use claim::Claim;
pub use json::{from_json, to_json};
pub use options::{Format, ReadOptions};
pub use reader::{Reader, from_value, is_game_id, read};
