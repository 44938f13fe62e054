//! [`Options`] as a running search sees them: a clock that has started, and a share of the machine.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::{Cancel, Options};

/// What the process needs besides its searches: code, stacks and buffers.
const PROCESS_BYTES: u64 = 12 << 20;

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

static HALF_THE_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let cgroup = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.total_memory().min(cgroup).min(process_cap()) {
        0 => 1 << 30,
        total => total / 2,
    }
});

/// The cap that `ulimit` or a cluster's scheduler has put on this process.
#[cfg(unix)]
fn process_cap() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    caps.into_iter().flatten().min().unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn process_cap() -> u64 {
    u64::MAX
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

    fn searches(&self) -> usize {
        self.0.load(Ordering::Relaxed).max(1)
    }
}

/// The time, threads and memory of one search.
#[derive(Clone, Debug)]
pub struct Budget {
    started: Instant,
    deadline: Option<Instant>,
    threads: usize,
    memory: usize,
    share: Option<Arc<Share>>,
    cancel: Cancel,
}

impl Budget {
    /// Starts the clock. A `fast` search has none.
    pub fn start(options: &Options) -> Self {
        let started = Instant::now();
        let time_limit = options.time_limit.filter(|_| !options.fast);
        let process = options.memory_limit.unwrap_or_else(|| *HALF_THE_MEMORY);
        let memory = process.saturating_sub(PROCESS_BYTES).max(process / 4);
        Self {
            started,
            deadline: time_limit.and_then(|limit| started.checked_add(limit)),
            threads: options.threads.map_or_else(|| *CORES, NonZeroUsize::get),
            memory: usize::try_from(memory).unwrap_or(usize::MAX),
            share: options.share.clone(),
            cancel: options.cancel.clone(),
        }
    }

    /// The same budget, for a phase that must end within `time` from now.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        let end = Instant::now().checked_add(time);
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..self.clone() }
    }

    /// The budget of each of `parts` searches that run side by side.
    #[must_use]
    pub fn split(&self, parts: usize) -> Self {
        let (threads, memory) = ((self.threads() / parts).max(1), self.memory() / parts);
        Self { threads, memory, share: None, ..self.clone() }
    }

    /// Whether the search must stop. This reads the clock: ask every few microseconds at most.
    pub fn expired(&self) -> bool {
        self.interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the caller cancelled the search.
    pub fn interrupted(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time left, if there is a limit.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The threads that the search may use now. Within a batch this grows, so ask for each phase.
    pub fn threads(&self) -> usize {
        (self.threads / self.searches()).max(1)
    }

    /// The bytes that the search may hold, over all its threads.
    pub fn memory(&self) -> usize {
        self.memory / self.searches()
    }

    fn searches(&self) -> usize {
        self.share.as_deref().map_or(1, Share::searches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_search_has_no_clock_but_can_be_cancelled() {
        let options = Options { time_limit: Some(Duration::ZERO), ..Options::default() };
        assert!(Budget::start(&options).expired());
        let options = Options { fast: true, ..options };
        let budget = Budget::start(&options);
        assert!(!budget.expired());
        options.cancel.cancel();
        assert!(budget.expired() && budget.interrupted());
    }

    #[test]
    fn the_last_search_of_a_batch_takes_the_whole_machine() {
        let share = Arc::new(Share::among(4));
        let threads = NonZeroUsize::new(4);
        let budget =
            Budget::start(&Options { threads, share: Some(share.clone()), ..Options::default() });
        let quarter = budget.memory();
        assert_eq!(budget.threads(), 1);
        share.set(1);
        assert_eq!((budget.threads(), budget.memory() / 4), (4, quarter));
    }
}
