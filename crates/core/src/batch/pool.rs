//! The worker threads of a batch, and who wakes whom.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::schedule::{Schedule, Supply};
use crate::{Budget, Cancel, Options, Share};

/// How long a result may lie before the caller is woken for it. Waking a thread costs a tenth as
/// much as an easy board, so the caller collects those by the dozen.
const LINGER: Duration = Duration::from_millis(4);

/// Items and results that wait take at most this part of the memory limit,
const HELD_PART: usize = 32;
/// and at most this many bytes.
const MAX_HELD_BYTES: usize = 64 << 20;

type Work<T, R> = dyn Fn(T, &Options) -> R + Send + Sync;

struct State<T, R> {
    schedule: Schedule<T, thread::Result<R>>,
    idle_workers: usize,
    caller: Caller,
    closed: bool,
}

#[derive(PartialEq, Eq)]
enum Caller {
    Awake,
    Lingering,
    Impatient,
}

struct Shared<T, R> {
    state: Mutex<State<T, R>>,
    wake_worker: Condvar,
    wake_caller: Condvar,
    options: Options,
    work: Box<Work<T, R>>,
}

pub(super) struct Pool<T, R> {
    shared: Arc<Shared<T, R>>,
    workers: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static, R: Send + 'static> Pool<T, R> {
    pub fn new(options: &Options, work: impl Fn(T, &Options) -> R + Send + Sync + 'static) -> Self {
        let whole = Budget::start(options);
        let share = Arc::new(Share::among(whole.threads()));
        let max_bytes = (whole.memory() / HELD_PART).clamp(1, MAX_HELD_BYTES);
        let schedule = Schedule::new(whole.threads(), max_bytes, share.clone());
        let state = State { schedule, idle_workers: 0, caller: Caller::Awake, closed: false };
        let shared = Shared {
            state: Mutex::new(state),
            wake_worker: Condvar::new(),
            wake_caller: Condvar::new(),
            options: Options { share: Some(share), cancel: Cancel::default(), ..options.clone() },
            work: Box::new(work),
        };
        Self { shared: Arc::new(shared), workers: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.shared.lock().schedule.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.shared.lock().schedule.has_room()
    }

    pub fn submit(&mut self, bytes: usize, item: T) {
        self.change(|schedule| schedule.submit(bytes, item));
    }

    pub fn set_supply(&mut self, supply: Supply) {
        self.change(|schedule| schedule.set_supply(supply));
    }

    /// The next result, if it is done. A panic in the work continues here.
    pub fn take(&mut self) -> Poll<Option<R>> {
        let next = self.change(Schedule::take);
        next.map(|next| next.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))))
    }

    /// Sleeps until there is something to take or to refill, for at most `patience`.
    pub fn wait(&self, patience: Duration) {
        let mut state = self.shared.lock();
        let linger = patience.min(LINGER);
        for (caller, time) in [(Caller::Lingering, linger), (Caller::Impatient, patience - linger)]
        {
            if state.schedule.next_is_done() || state.schedule.needs_caller() {
                break;
            }
            state.caller = caller;
            let woken = self.shared.wake_caller.wait_timeout(state, time);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        state.caller = Caller::Awake;
    }

    /// Changes the schedule, and finds workers for what can then start.
    fn change<U>(&mut self, change: impl FnOnce(&mut Schedule<T, thread::Result<R>>) -> U) -> U {
        let mut state = self.shared.lock();
        let outcome = change(&mut state.schedule);
        self.shared.offer_work(&state);
        let needed = state.schedule.workers_needed();
        drop(state);
        while self.workers.len() < needed {
            let shared = self.shared.clone();
            self.workers.push(thread::spawn(move || shared.serve()));
        }
        outcome
    }
}

impl<T, R> Pool<T, R> {
    /// Starts nothing more, and makes the running searches return what they have.
    pub fn stop(&self) {
        self.shared.lock().schedule.stop();
        self.shared.options.cancel.cancel();
    }
}

impl<T, R> Drop for Pool<T, R> {
    fn drop(&mut self) {
        self.stop();
        self.shared.lock().closed = true;
        self.shared.wake_worker.notify_all();
        for worker in self.workers.drain(..) {
            // A panic in the work was caught, and its result is not wanted any more.
            drop(worker.join());
        }
    }
}

impl<T, R> Shared<T, R> {
    fn lock(&self) -> MutexGuard<'_, State<T, R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn offer_work(&self, state: &State<T, R>) {
        if state.idle_workers > 0 && state.schedule.can_start() {
            self.wake_worker.notify_one();
        }
    }

    fn serve(&self) {
        let mut state = self.lock();
        while !state.closed {
            let Some((place, item)) = state.schedule.start() else {
                state.idle_workers += 1;
                state = self.wake_worker.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle_workers -= 1;
                continue;
            };
            self.offer_work(&state);
            drop(state);
            let result = catch_unwind(AssertUnwindSafe(|| (self.work)(item, &self.options)));
            state = self.lock();
            state.schedule.finish(place, result);
            let awaited = state.caller == Caller::Impatient && state.schedule.next_is_done();
            if awaited || (state.caller != Caller::Awake && state.schedule.needs_caller()) {
                state.caller = Caller::Awake;
                self.wake_caller.notify_one();
            }
        }
    }
}
