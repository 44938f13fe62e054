//! Each operation of tilewright, once. The command line, the server, Python and JavaScript only
//! carry values to it and from it.
//!
//! A front end gathers what its user gave into [`Settings`]. With those, [`Readings`] turns bytes
//! into problems, [`Reading::solve`] answers one, and a [`Record`] is that answer in the user's
//! terms. What differs between the games is behind [`Game`].
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

pub mod certificate;
pub mod check;
mod checkpoint;
#[cfg(feature = "pictures")]
pub mod drawing;
pub mod edges;
pub mod flood;
mod game;
pub mod json;
mod level;
mod reading;
mod record;
mod score;
pub mod settings;
mod solve;
pub mod table;
pub mod verify;
pub mod words;

pub use checkpoint::Checkpoint;
pub use edges::Edges;
pub use flood::Flood;
pub use game::{Game, Level, Levels, Outline, Watch};
pub use reading::{Reading, Readings};
pub use record::{Label, Marks, Record};
pub use score::{Score, Totals};
pub use settings::Settings;
pub use solve::{Solved, solve_many};
