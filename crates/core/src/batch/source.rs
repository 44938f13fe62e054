//! Where a batch gets its items.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Items that may be slow to come. Every iterator is a source, read on the caller's thread.
pub trait Source {
    /// What it gives.
    type Item;

    /// The next item, `None` after the last, or `Pending` if none came within `patience`.
    fn pull(&mut self, patience: Duration) -> Poll<Option<Self::Item>>;
}

impl<I: Iterator> Source for I {
    type Item = I::Item;

    fn pull(&mut self, _: Duration) -> Poll<Option<I::Item>> {
        Poll::Ready(self.next())
    }
}

/// An iterator that may block, such as the reader of a pipe, on a thread of its own. Results and
/// a cancel then never wait for the next item.
pub struct Background<T> {
    items: Receiver<T>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Background<T> {
    /// Starts reading. The thread ends with the items, or at the first one after a drop.
    pub fn new(mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        // Items can be huge, and are not yet counted against the batch's memory.
        let (sender, receiver) = sync_channel(2);
        let thread = thread::spawn(move || drop(items.try_for_each(|item| sender.send(item))));
        Self { items: receiver, thread: Some(thread) }
    }
}

impl<T> Source for Background<T> {
    type Item = T;

    fn pull(&mut self, patience: Duration) -> Poll<Option<T>> {
        match self.items.recv_timeout(patience) {
            Ok(item) => Poll::Ready(Some(item)),
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
                    resume_unwind(panic);
                }
                Poll::Ready(None)
            }
        }
    }
}
