//! Checks certificates for Flood-It and the Tile Game: that a solution costs what it claims, and
//! that none costs less than the claimed bound.
//!
//! This crate uses nothing of the solvers, and trusts nothing in a file. `file` cuts a stream into
//! certificates, and `claim` judges one. `flood` and `edges` hold each game's rules and the
//! arguments for its bounds, and neither uses the other. `docs/certificates.md` gives the format.

#![forbid(unsafe_code)]
#![deny(clippy::arithmetic_side_effects, clippy::float_arithmetic, clippy::as_conversions)]

/// Refuses the certificate, with this cause, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)*) => {
        $condition.then_some(()).ok_or_else(|| $crate::refusal(&format!($($cause)*)))?
    };
}

mod claim;
pub mod edges;
mod file;
pub mod flood;
mod int;
mod limits;
mod places;
mod report;

pub use claim::{Claim, Input, Problem, VERSION};
pub use file::{Certificate, Certificates, LONGEST_LINE};
pub use int::Int;
pub use limits::{Limits, MEMORY};
pub use places::ones;
use places::{cell_number, place};
use report::refusal;
pub use report::{Fault, Report, Result, Tally, Verdict};
