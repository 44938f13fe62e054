//! Many problems on all cores, with the results in the problems' order.
//!
//! The caller's thread reads a little ahead, and workers take one problem at a time, so a slow
//! problem holds up only the order of the results. What is read ahead or held back is bounded in
//! bytes, however many problems there are and however large.

mod pool;
mod schedule;
mod source;
#[cfg(test)]
mod tests;

use std::task::Poll;
use std::time::{Duration, Instant};

use crate::{Cancel, Options};
use pool::Pool;
use schedule::Supply;
pub use source::{Background, Source};

/// The longest wait between two looks at the cancel switch.
const NAP: Duration = Duration::from_millis(20);

/// The longest wait for the source while a result is on its way.
const RETRY: Duration = Duration::from_millis(2);

/// The results of some work on every item of a source, in order.
///
/// After a cancel it gives the results of the items that were started, and ends. Dropping it
/// stops its searches, and leaves the caller's own switch alone.
pub struct Batch<S: Source, R> {
    source: S,
    bytes: fn(&S::Item) -> usize,
    pool: Pool<S::Item, R>,
    cancel: Cancel,
}

impl<S: Source<Item: Send + 'static>, R: Send + 'static> Batch<S, R> {
    /// Nothing is read until a result is asked for. `bytes` estimates the size of an item and its
    /// result, and `work` gets the options with its share of the threads and the memory.
    pub fn new(
        source: S,
        options: &Options,
        bytes: fn(&S::Item) -> usize,
        work: impl Fn(S::Item, &Options) -> R + Send + Sync + 'static,
    ) -> Self {
        Self { source, bytes, pool: Pool::new(options, work), cancel: options.cancel.clone() }
    }

    /// The next result, `None` after the last, or `Pending` once `patience` has run out.
    pub fn next_within(&mut self, patience: Duration) -> Poll<Option<R>> {
        let started = Instant::now();
        loop {
            if self.cancel.is_cancelled() {
                self.pool.stop();
            }
            let nap = patience.saturating_sub(started.elapsed()).min(NAP);
            let has_room = self.pool.has_room();
            if has_room {
                self.feed(nap);
            }
            let next = self.pool.take();
            if next.is_ready() || started.elapsed() >= patience {
                return next;
            }
            if !has_room {
                self.pool.wait(nap);
            }
        }
    }

    /// Moves one item from the source to the workers, if the source has one.
    fn feed(&mut self, nap: Duration) {
        let patience = if self.pool.is_empty() { nap } else { nap.min(RETRY) };
        match self.source.pull(patience) {
            Poll::Ready(Some(item)) => self.pool.submit((self.bytes)(&item), item),
            Poll::Ready(None) => self.pool.set_supply(Supply::Ended),
            Poll::Pending if patience.is_zero() => {}
            Poll::Pending => self.pool.set_supply(Supply::Waiting),
        }
    }
}

impl<S: Source<Item: Send + 'static>, R: Send + 'static> Iterator for Batch<S, R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        loop {
            if let Poll::Ready(next) = self.next_within(Duration::MAX) {
                return next;
            }
        }
    }
}
