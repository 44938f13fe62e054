//! Threads for the phases of one search.
//!
//! Each search has threads of its own. In a pool for the whole process, a waiting search could pick
//! up another problem and run past its own time limit, and a forked process would have no workers.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// WebAssembly has no threads, and is smaller without the code for them.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

thread_local! {
    /// The team of the search on this thread, between its phases.
    static RESTING: Cell<Option<Team>> = const { Cell::new(None) };
}

/// The threads that help another, each in a pool of its own. A pool of many may leave a job to wait
/// for a busy thread while others sleep.
type Team = Vec<ThreadPool>;

/// Runs a search whose phases share their threads. To wake one takes tens of microseconds, and to
/// start one five times as long.
pub fn with_team<T>(search: impl FnOnce() -> T) -> T {
    struct Outer(Option<Team>);
    impl Drop for Outer {
        fn drop(&mut self) {
            RESTING.set(self.0.take());
        }
    }
    let _outer = HAS_THREADS.then(|| Outer(RESTING.replace(Some(Team::new()))));
    search()
}

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on this thread.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if threads <= 1 || !HAS_THREADS {
        return (0..threads).map(work).collect();
    }
    // The team is taken while it works, so a phase within this one waits for none of its threads.
    let (mut kept, mut passing) = (RESTING.take(), Team::new());
    let team = kept.as_mut().unwrap_or(&mut passing);
    let start =
        || ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    team.resize_with(team.len().max(threads - 1), start);
    let results: Vec<_> = (0..threads).map(|_| Mutex::new(None)).collect();
    side_by_side(0, &team[..threads - 1], &|id| {
        let result = work(id);
        *results[id].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    RESTING.set(kept);
    results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
}

/// Runs `work(first)` here, and the next ones on the helpers. The middle one wakes those after it.
fn side_by_side(first: usize, helpers: &[ThreadPool], work: &(dyn Fn(usize) + Sync)) {
    let (before, rest) = helpers.split_at(helpers.len() / 2);
    let Some((middle, after)) = rest.split_first() else { return work(first) };
    middle.in_place_scope(|scope| {
        scope.spawn(|_| side_by_side(first + 1 + before.len(), after, work));
        side_by_side(first, before, work);
    });
}

/// Applies `work` to every item, on up to `threads` threads. The results are in the items' order.
pub fn map<I: Iterator + Send, T: Send>(
    threads: usize,
    items: I,
    work: impl Fn(I::Item) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 || !HAS_THREADS {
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
    use std::sync::Barrier;
    use std::thread;

    use super::{on_threads, with_team};

    /// The threads of a phase, each of which waits until all the others are at work.
    fn meeting(threads: usize) -> Vec<thread::ThreadId> {
        let barrier = Barrier::new(threads);
        on_threads(threads, |_| (barrier.wait(), thread::current().id()).1)
    }

    #[test]
    fn a_search_keeps_its_threads_until_it_ends() {
        let [first, second] = with_team(|| [meeting(2), meeting(2)]);
        assert_eq!(first, second);
        assert_eq!(first[0], thread::current().id());
        assert_ne!(meeting(2)[1], first[1]);
    }

    #[test]
    fn phases_of_any_size_run_side_by_side_and_within_each_other() {
        with_team(|| {
            for threads in [2, 5, 3, 1, 6].repeat(20) {
                let barrier = Barrier::new(threads);
                let inner = on_threads(threads, |_| (meeting(3).len(), barrier.wait()).0);
                assert_eq!(inner, vec![3; threads]);
            }
        });
    }

    #[test]
    fn results_keep_the_order_of_their_items() {
        let squares: Vec<_> = (0..1000).map(|n| n * n).collect();
        for threads in 1..=4 {
            assert_eq!(super::map(threads, 0..1000, |n| n * n), squares);
        }
    }
}
