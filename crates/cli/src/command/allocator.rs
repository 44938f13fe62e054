//! Keeping the C library's allocator within the memory limit.
//!
//! glibc keeps what a thread has freed in that thread's own heap, where no other can use it. That
//! is fast, and can come to tens of megabytes a thread.

use tilewright_core::{Budget, Options};

/// With less than this for each thread, the heaps would matter.
const AMPLE_BYTES: usize = 64 << 20;

/// Where memory is short, has large blocks go back to the system as soon as they are freed.
pub fn fit(options: &Options) {
    let budget = Budget::start(options);
    if budget.memory() / budget.threads() < AMPLE_BYTES {
        return_large_blocks();
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "only the C library can set its allocator's threshold")]
fn return_large_blocks() {
    // SAFETY: this only sets a parameter, under the allocator's own lock.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn return_large_blocks() {}
