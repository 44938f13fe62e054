//! Solves Flood-It and the Tile Game, with a proven lower bound on every answer.
//!
//! The two games mirror each other. In both [`flood`] and [`edges`], `read` or `Problem::new`
//! gives a problem, `solve` gives its best answer within some [`Options`], and `verify` checks any
//! answer by the rules alone. Rows, columns, tiles and sides count from 0 here, and from 1 in
//! messages and files.
//!
//! ```
//! use std::time::Duration;
//! use tilewright::{Options, flood};
//!
//! let mut options = Options::default();
//! options.time_limit = Some(Duration::from_secs(60));
//! for problem in flood::read("123\n231\n312".as_bytes(), &Default::default())? {
//!     let answer = flood::solve(&problem?, &options);
//!     assert_eq!((answer.cost, answer.optimal()), (4, true));
//! }
//! # Ok::<(), tilewright::Error>(())
//! ```
//!
//! Two features are on by default. `screenshots` lets [`flood::read`] take pictures, and `command`
//! builds the `tilewright` command and its server.

#[cfg(feature = "command")]
pub mod command;
pub mod edges;
mod flag;
pub mod flood;
mod reader;

pub use tilewright_core::{Cancel, Error, Kind, Note, Options, Result, Setting, Value};
