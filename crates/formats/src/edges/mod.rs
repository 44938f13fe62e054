//! Problems and layouts as files hold them.
//!
//! JSON states its rules. A plain table doesn't, so [`read`] works them out from its tiles, and
//! leaves a note of every rule that it assumed.

mod address;
mod answers;
mod assume;
mod claim;
mod doubts;
mod halves;
mod heading;
mod json;
mod listed;
mod many;
mod options;
mod order;
mod reader;
mod row;
mod shapes;
mod symbols;
mod table;
mod turned;
pub mod write;

pub use answers::{Answers, read_answers, read_hints};
pub use claim::Claim;
pub use doubts::Alternative;
pub use json::{from_json, to_json};
pub use options::{Format, Hint, ReadOptions, Rim};
pub use order::EdgeOrder;
pub use reader::{Reader, from_value, is_game_id, read};
