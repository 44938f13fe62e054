//! What the two games share.
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

pub mod batch;
mod budget;
mod cgroup;
mod error;
mod fingerprint;
mod machine;
mod note;
mod options;
pub mod parallel;
pub mod random;
mod setting;
mod words;

pub use budget::Budget;
pub use error::{Error, Result};
pub use fingerprint::Fingerprint;
pub use machine::Machine;
pub use note::{Kind, Note};
pub use options::{Cancel, Options, Share};
pub use setting::{Setting, Value};
pub use words::plural;
