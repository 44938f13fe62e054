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
mod report;

pub use claim::{Claim, Input, Problem, VERSION};
pub use file::{Certificate, Certificates, LONGEST_LINE};
pub use int::Int;
pub use report::{Fault, Report, Tally, Verdict};

/// What a step of a check gives.
pub type Result<T> = std::result::Result<T, Fault>;

/// The memory limit by default, to which tilewright fits the evidence that it writes.
pub const MEMORY: usize = 0xffff_ffff;

/// What one check may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// In bytes. Half is for the certificate and its problem, and half for the proof's tables.
    pub memory: usize,
    /// Says when time is up.
    pub expired: &'a (dyn Fn() -> bool + Sync),
}

impl Limits<'_> {
    /// Stops the check if time is up.
    pub fn poll(&self) -> Result<()> {
        if (self.expired)() { Err(Fault::Undecided("time ran out".into())) } else { Ok(()) }
    }

    /// Stops the check unless `count` things of `bytes` each fit in half the memory.
    pub fn hold(&self, count: usize, bytes: usize) -> Result<()> {
        let needed = count.saturating_mul(bytes).saturating_mul(2);
        let cause = || format!("it needs {} MB of memory or more", needed.div_ceil(1 << 20));
        if needed > self.memory { Err(Fault::Undecided(cause())) } else { Ok(()) }
    }
}

fn refusal(cause: &str) -> Fault {
    Fault::Refused(cause.into())
}

/// The place of a thing that a file numbers from 1, if there are that many.
fn place(number: usize, count: usize, thing: &str) -> Result<usize> {
    let place = number.checked_sub(1).filter(|&place| place < count);
    place.ok_or_else(|| refusal(&format!("there is no {thing} {number}")))
}

/// The number of the cell at a row and a column, all three as a file counts them.
fn cell_number([row, col]: [usize; 2], cols: usize) -> Result<usize> {
    require!(row > 0 && (1..=cols).contains(&col), "there is no row {row}, column {col}");
    Ok(row.saturating_sub(1).saturating_mul(cols).saturating_add(col))
}

/// The members of a set of bits.
#[inline]
pub fn ones(set: &[u64]) -> impl Iterator<Item = usize> {
    let (mut words, mut first, mut left) = ((0_usize..).step_by(64).zip(set), 0, 0_u64);
    std::iter::from_fn(move || {
        while left == 0 {
            (first, left) = words.next().map(|(first, &word)| (first, word))?;
        }
        let bit = left.trailing_zeros();
        left ^= 1 << bit;
        Some(first | usize::try_from(bit).ok()?)
    })
}
