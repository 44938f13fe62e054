//! [`Options`] as a running search sees them: a clock that has started, and a share of the machine.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use crate::machine::Machine;
use crate::options::{Cancel, Options, Share};

/// What the process needs besides its searches: code, stacks and buffers.
const PROCESS_BYTES: u64 = 12 << 20;

/// The time, threads and memory of one search.
#[derive(Clone, Debug)]
pub struct Budget {
    started: Duration,
    deadline: Option<Duration>,
    threads: usize,
    memory: usize,
    share: Option<Arc<Share>>,
    cancel: Cancel,
}

impl Budget {
    /// Starts the clock. A `fast` search has none.
    pub fn start(options: &Options) -> Self {
        let machine = Machine::get();
        let started = now();
        let time_limit = options.time_limit.filter(|_| !options.fast);
        let process = options.memory_limit.unwrap_or(machine.memory).min(machine.most_memory);
        let memory = process.saturating_sub(PROCESS_BYTES).max(process / 4);
        Self {
            started,
            deadline: time_limit.and_then(|limit| started.checked_add(limit)),
            threads: options
                .threads
                .map_or(machine.cores, NonZeroUsize::get)
                .min(machine.most_threads),
            memory: usize::try_from(memory).unwrap_or(usize::MAX),
            share: options.share.clone(),
            cancel: options.cancel.clone(),
        }
    }

    /// The same budget, for a phase that must end within `time` from now.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        let end = now().checked_add(time);
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..self.clone() }
    }

    /// The budget of each of `parts` searches that run side by side.
    #[must_use]
    pub fn split(&self, parts: usize) -> Self {
        let (threads, memory) = ((self.threads() / parts).max(1), self.memory() / parts);
        Self { threads, memory, share: None, ..self.clone() }
    }

    /// The budget that is left beside some bytes that are held throughout: at least an eighth.
    #[must_use]
    pub fn beside(&self, bytes: usize) -> Self {
        let left = self.memory.saturating_sub(bytes.saturating_mul(self.searches()));
        Self { memory: left.max(self.memory / 8), ..self.clone() }
    }

    /// Whether the search must stop. This reads the clock: ask every few microseconds at most.
    pub fn expired(&self) -> bool {
        self.interrupted() || self.deadline.is_some_and(|deadline| now() >= deadline)
    }

    /// Whether the caller cancelled the search.
    pub fn interrupted(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        now().saturating_sub(self.started)
    }

    /// The time left, if there is a limit.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(now()))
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

fn now() -> Duration {
    (Machine::get().now)()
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
