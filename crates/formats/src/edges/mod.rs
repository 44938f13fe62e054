//! Problems and layouts as files hold them.
//!
//! JSON states its rules. A plain table doesn't, so [`read`] works them out from its tiles, and
//! leaves a note of every rule that it assumed.

mod answers;
mod assume;
mod heading;
mod json;
mod options;
mod order;
mod reader;
mod record;
mod shapes;
mod symbols;
mod table;
mod turned;
pub mod write;

pub use answers::{Answers, Claim, read_answers, read_hints};
pub use json::{from_json, to_json};
pub use options::{Format, Hint, ReadOptions, Rim};
pub use order::{Doubt, EdgeOrder};
pub use reader::{Reader, read};
pub use record::Record;
