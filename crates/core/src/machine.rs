//! The clock, the cores and the memory. Searches know them only from here, so that a host without
//! an operating system, such as a browser, can supply its own.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

/// Besides its stack, a thread has the C library reserve a heap of 64 MB. Threads may take a
/// quarter of a capped address space, and searches half.
const ADDRESSES_A_THREAD: u64 = 4 * (72 << 20);

static MACHINE: OnceLock<Machine> = OnceLock::new();

/// What a process has to work with.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// The time since any fixed moment.
    pub now: fn() -> Duration,
    /// The threads that are worth running.
    pub cores: usize,
    /// The threads that can be run, whatever a user asks for.
    pub most_threads: usize,
    /// The bytes that a process takes unless it is told otherwise.
    pub memory: u64,
    /// The bytes that it can have, whatever a user asks for.
    pub most_memory: u64,
}

impl Machine {
    /// Puts this in place of the operating system's, unless a search has run already.
    pub fn supply(self) {
        MACHINE.get_or_init(|| self);
    }

    /// The one that was supplied, or else the operating system's.
    pub fn get() -> &'static Self {
        MACHINE.get_or_init(Self::of_system)
    }

    fn of_system() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
        let addresses = address_space();
        Self {
            now: || START.elapsed(),
            cores: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            most_threads: usize::try_from(addresses / ADDRESSES_A_THREAD)
                .unwrap_or(usize::MAX)
                .max(1),
            memory: installed.min(crate::cgroup::memory_limit().unwrap_or(u64::MAX)) / 2,
            most_memory: addresses / 2,
        }
    }
}

/// The cap that `ulimit` or a cluster's scheduler has put on this process.
#[cfg(unix)]
fn address_space() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    caps.into_iter().flatten().min().unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn address_space() -> u64 {
    u64::MAX
}
