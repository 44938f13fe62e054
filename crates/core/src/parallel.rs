//! Threads for one phase of one search.
//!
//! These are scoped threads and not a work-stealing pool, where a waiting search could pick up
//! another problem and run past its own time limit. Starting one costs tens of microseconds.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on this thread.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    // WebAssembly has no threads, and is smaller without the code for them.
    if cfg!(target_family = "wasm") {
        return (0..threads).map(work).collect();
    }
    let work = &work;
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|id| scope.spawn(move || work(id))).collect();
        let mut results = vec![work(0)];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    })
}

/// Applies `work` to every item, on up to `threads` threads. The results are in the items' order.
pub fn map<I: Iterator + Send, T: Send>(
    threads: usize,
    items: I,
    work: impl Fn(I::Item) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 || cfg!(target_family = "wasm") {
        return items.map(work).collect();
    }
    let queue = Mutex::new(items.enumerate());
    let next = || queue.lock().ok()?.next();
    let shares = on_threads(threads, |_| {
        std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect::<Vec<_>>()
    });
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        let squares: Vec<_> = (0..1000).map(|n| n * n).collect();
        for threads in 1..=4 {
            assert_eq!(super::map(threads, 0..1000, |n| n * n), squares);
        }
    }
}
