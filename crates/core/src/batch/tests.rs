use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;

use super::*;
use crate::Budget;

const MEMORY: u64 = 1 << 30;

fn threads(count: usize) -> Options {
    Options { threads: NonZeroUsize::new(count), memory_limit: Some(MEMORY), ..Options::default() }
}

fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn results_keep_the_order_of_their_items() {
    for (count, items) in [(1, 5000), (2, 5000), (7, 5000), (4, 3), (4, 0)] {
        let squares = Batch::new(0..items, &threads(count), |_| 0, |n: u64, _| n * n);
        assert!(squares.eq((0..items).map(|n| n * n)));
    }
}

#[test]
fn a_slow_item_does_not_idle_the_other_workers() {
    let done = AtomicUsize::new(0);
    let work = move |n, _: &Options| {
        wait_until(|| n > 0 || done.load(SeqCst) == 4999);
        done.fetch_add(1, SeqCst)
    };
    assert_eq!(Batch::new(0..5000, &threads(2), |_| 0, work).next(), Some(4999));
}

#[test]
fn behind_a_slow_item_the_reading_stops_and_that_item_gets_every_thread() {
    let read = Cell::new(0);
    let endless = (0..).inspect(|_| read.set(read.get() + 1));
    let work = |n: usize, options: &Options| {
        wait_until(|| n > 0 || Budget::start(options).threads() == 4);
        n
    };
    let mut batch = Batch::new(endless, &threads(4), |_| 1 << 20, work);
    assert_eq!(batch.next(), Some(0));
    assert!(read.get() <= 33, "{} MB were read ahead", read.get());
    assert!(batch.take(200).eq(1..=200));
}

#[test]
fn a_lone_item_and_huge_items_have_the_whole_machine_from_their_start() {
    let work = |_, options: &Options| Budget::start(options).threads();
    assert!(Batch::new(0..1, &threads(4), |_| 0, work).eq([4]));
    assert!(Batch::new(0..3, &threads(4), |_| 1 << 30, work).eq([4, 4, 4]));
}

#[test]
fn a_batch_runs_however_few_items_fit_in_memory() {
    for megabytes in 1..=40 {
        let items = (0..12).map(|n| (n, megabytes << 20));
        assert!(Batch::new(items, &threads(4), |item| item.1, |item, _| item.0).eq(0..12));
    }
}

#[test]
fn the_searches_together_never_have_more_than_the_memory_limit() {
    let claimed = AtomicUsize::new(0);
    let work = move |n: usize, options: &Options| {
        thread::sleep(Duration::from_micros(n as u64 % 7 * 100));
        let mine = Budget::start(options).memory();
        let all = claimed.fetch_add(mine, SeqCst) + mine;
        thread::sleep(Duration::from_micros(n as u64 % 11 * 100));
        claimed.fetch_sub(mine, SeqCst);
        all as u64
    };
    let most = Batch::new(0..300, &threads(4), |n| (n % 5) << 22, work).max();
    assert!(most.is_some_and(|most| most <= MEMORY));
}

#[test]
fn a_cancel_gives_the_started_items_and_no_more() {
    let (options, started) = (threads(2), Arc::new(AtomicUsize::new(0)));
    let counter = started.clone();
    let work = move |n: usize, options: &Options| {
        counter.fetch_add(1, SeqCst);
        wait_until(|| options.cancel.is_cancelled());
        n
    };
    let mut batch = Batch::new(0.., &options, |_| 0, work);
    while started.load(SeqCst) < 2 {
        assert!(batch.next_within(Duration::from_millis(1)).is_pending());
    }
    options.cancel.cancel();
    assert!(batch.eq([0, 1]));
}

#[test]
fn a_drop_stops_the_searches_but_not_the_callers_switch() {
    let options = threads(2);
    let work = |n: usize, options: &Options| wait_until(|| n == 0 || options.cancel.is_cancelled());
    assert_eq!(Batch::new(0.., &options, |_| 0, work).next(), Some(()));
    assert!(!options.cancel.is_cancelled());
}

#[test]
fn a_result_does_not_wait_for_a_blocked_source() {
    let (sender, receiver) = mpsc::channel();
    let source = Background::new(receiver.into_iter());
    let mut batch = Batch::new(source, &threads(2), |_| 0, |n: u32, _| n + 1);
    for n in 0..3 {
        sender.send(n).unwrap();
        assert_eq!(batch.next(), Some(n + 1));
    }
    drop(sender);
    assert_eq!(batch.next(), None);
}

#[test]
#[should_panic = "on purpose"]
fn a_panic_in_the_work_reaches_the_caller() {
    Batch::new(0..9, &threads(2), |_| 0, |n, _| assert!(n != 5, "on purpose")).for_each(drop);
}
