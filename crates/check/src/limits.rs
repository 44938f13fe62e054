//! The time and the memory of a check.

use crate::{Fault, Result};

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
