//! The books of a batch: what waits, what runs, what is done, and how the machine is divided.
//!
//! The memory limit holds because no more searches run than the machine is divided among, and a
//! running search's part never shrinks: the division grows finer only while nothing runs.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Poll;

use crate::Share;

/// Items read ahead for each worker: some milliseconds of work on the easiest boards.
const READ_AHEAD: usize = 64;

/// What an item costs besides its own bytes: its slots here, and its small allocations.
const ITEM_BYTES: usize = 1024;

/// What the source did when it was last asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Supply {
    Flowing,
    Waiting,
    Ended,
}

/// An item's place in the order, until its result is taken.
struct Slot<R> {
    bytes: usize,
    result: Option<R>,
}

pub(super) struct Schedule<T, R> {
    workers: usize,
    supply: Supply,
    /// The items not yet started. Their slots are the last ones.
    queue: VecDeque<T>,
    running: usize,
    slots: VecDeque<Slot<R>>,
    /// The place of the first slot.
    taken: usize,
    held_bytes: usize,
    max_bytes: usize,
    /// How many searches divide the machine, as `share` tells them.
    searches: usize,
    share: Arc<Share>,
}

impl<T, R> Schedule<T, R> {
    pub fn new(workers: usize, max_bytes: usize, share: Arc<Share>) -> Self {
        Self {
            workers,
            supply: Supply::Flowing,
            queue: VecDeque::new(),
            running: 0,
            slots: VecDeque::new(),
            taken: 0,
            held_bytes: 0,
            max_bytes,
            searches: workers,
            share,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.supply != Supply::Ended
            && self.queue.len() < READ_AHEAD * self.workers
            && self.held_bytes < self.max_bytes
    }

    pub fn submit(&mut self, bytes: usize, item: T) {
        let bytes = bytes + ITEM_BYTES;
        self.held_bytes += bytes;
        self.slots.push_back(Slot { bytes, result: None });
        self.queue.push_back(item);
        self.set_supply(Supply::Flowing);
    }

    pub fn set_supply(&mut self, supply: Supply) {
        self.supply = supply;
        self.divide();
    }

    /// Forgets the items that were not started, and takes no more.
    pub fn stop(&mut self) {
        self.slots.truncate(self.slots.len() - self.queue.len());
        self.queue.clear();
        self.supply = Supply::Ended;
    }

    /// How many workers have something to do. None, until it is known whether the first item is
    /// alone, so that a lone one has the whole machine from its start.
    pub fn workers_needed(&self) -> usize {
        let filling = self.supply == Supply::Flowing && self.has_room();
        match self.unfinished() {
            few if few < self.workers && filling => 0,
            unfinished => unfinished.min(self.workers),
        }
    }

    pub fn can_start(&self) -> bool {
        !self.queue.is_empty()
            && self.running < self.searches
            && self.searches >= self.fair_division()
    }

    /// The next item to work on, and its place.
    pub fn start(&mut self) -> Option<(usize, T)> {
        if !self.can_start() {
            return None;
        }
        let place = self.taken + self.slots.len() - self.queue.len();
        self.running += 1;
        self.queue.pop_front().map(|item| (place, item))
    }

    pub fn finish(&mut self, place: usize, result: R) {
        self.slots[place - self.taken].result = Some(result);
        self.running -= 1;
        self.divide();
    }

    pub fn next_is_done(&self) -> bool {
        self.slots.front().is_some_and(|slot| slot.result.is_some())
    }

    /// Whether workers will soon stand idle, or already do, unless the caller acts.
    pub fn needs_caller(&self) -> bool {
        self.unfinished() == 0
            || (self.queue.len() < READ_AHEAD * self.workers / 2 && self.has_room())
    }

    pub fn take(&mut self) -> Poll<Option<R>> {
        if self.next_is_done() {
            self.taken += 1;
            self.held_bytes -= self.slots[0].bytes;
            self.divide();
        } else if !self.is_empty() || self.supply != Supply::Ended {
            return Poll::Pending;
        }
        Poll::Ready(self.slots.pop_front().and_then(|slot| slot.result))
    }

    fn unfinished(&self) -> usize {
        self.running + self.queue.len()
    }

    /// Among how many searches the machine would best be divided now.
    fn fair_division(&self) -> usize {
        let unfinished = self.unfinished().clamp(1, self.workers);
        let stalled = self.supply == Supply::Waiting || self.held_bytes >= self.max_bytes;
        // Items that come after a stall must wait for the widened searches to end, which pays
        // only if those gain a thread.
        let widen = self.supply == Supply::Ended || (stalled && 2 * unfinished <= self.workers);
        if widen { unfinished } else { self.workers }
    }

    fn divide(&mut self) {
        let fair = self.fair_division();
        if fair < self.searches || self.running == 0 {
            self.searches = fair;
            self.share.set(fair);
        }
    }
}
