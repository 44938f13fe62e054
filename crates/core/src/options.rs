//! What a caller allows a search. Users choose a budget, never an algorithm.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// The limits of a search. Start from [`Options::default`], and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The time for each problem, 10 s by default. A first answer is always completed.
    pub time_limit: Option<Duration>,
    /// Bytes for the whole process. By default, half of what the machine or its cgroup allows.
    pub memory_limit: Option<u64>,
    /// Every core by default.
    pub threads: Option<NonZeroUsize>,
    /// The seed of every random choice.
    pub seed: u64,
    /// One short pass of fixed effort, with no attempt at proof and no clock.
    pub fast: bool,
    /// Stops the search from another thread.
    pub cancel: Cancel,
    /// Set by a batch, whose problems divide the threads and the memory between them.
    pub(crate) share: Option<Arc<Share>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            memory_limit: None,
            threads: None,
            seed: 0,
            fast: false,
            cancel: Cancel::default(),
            share: None,
        }
    }
}

/// A switch that makes searches return their best answer so far. Its clones are one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search that holds this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How many searches divide the threads and the memory. A batch lowers it as it runs out of
/// problems, so that its last searches take over the whole machine.
#[derive(Debug)]
pub struct Share(AtomicUsize);

impl Share {
    /// A machine divided among this many searches.
    pub fn among(searches: usize) -> Self {
        Self(AtomicUsize::new(searches))
    }

    /// Divides the machine anew.
    pub fn set(&self, searches: usize) {
        self.0.store(searches, Ordering::Relaxed);
    }

    pub(crate) fn searches(&self) -> usize {
        self.0.load(Ordering::Relaxed).max(1)
    }
}
