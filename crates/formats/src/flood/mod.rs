//! Boards and answers as files hold them.
//!
//! [`read`] recognises a format by its content. Where it has to guess it leaves a note, and where
//! it cannot, it names the flag that settles the doubt.

mod answers;
mod claim;
mod colorfill;
mod grid;
mod json;
mod labels;
mod layout;
mod lines;
mod options;
mod palette;
mod reader;
mod record;
#[cfg(feature = "screenshots")]
mod screenshot;
mod sized;
mod tatham;
mod titles;
pub mod write;

pub use answers::{Answers, read_answers};
pub use claim::Claim;
pub use json::{from_json, to_json};
pub use options::{Format, ReadOptions};
pub use reader::{Reader, is_game_id, read};
pub use record::Record;
