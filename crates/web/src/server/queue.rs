//! Work that takes time and memory: searches, and reading files. It waits its turn.
//!
//! Each kind of work has a lane, with a share of the memory for each job that may run in it. A search
//! that finds its lane full first gets a second in a lane of its own, which settles most games. It
//! lives only as long as its response: when the page stops listening, that cancels it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::StatusCode;
use futures_util::stream;
use tilewright_core::{Cancel, Error, Options, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::refusal::Refusal;
use crate::call::{self, Search};

const SEARCHES: usize = 2;
/// The most jobs, running or waiting.
const JOBS: usize = 16;
/// The time limit of a search, where the server has none.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);
const GLANCE: Duration = Duration::from_secs(1);

pub struct Queue {
    jobs: Arc<Semaphore>,
    searches: Lane,
    glances: Lane,
    readers: Lane,
}

#[derive(Clone)]
struct Lane {
    turns: Arc<Semaphore>,
    /// The options of one job.
    options: Options,
}

impl Queue {
    /// Its jobs together hold at most `memory` bytes.
    pub fn new(options: &Options, memory: usize) -> Self {
        let lane = |jobs: usize, ninths: usize, longest: Duration| {
            let mut options = options.clone();
            options.memory_limit = Some((memory / 9 * ninths / jobs) as u64);
            options.time_limit = Some(longest);
            Lane { turns: Arc::new(Semaphore::new(jobs)), options }
        };
        let time = options.time_limit.unwrap_or(LONGEST_SEARCH);
        Self {
            jobs: Arc::new(Semaphore::new(JOBS)),
            searches: lane(SEARCHES, 5, time),
            glances: lane(1, 1, time.min(GLANCE)),
            readers: lane(1, 3, time),
        }
    }

    pub async fn read(
        &self,
        read: impl FnOnce(&Options) -> Result<String> + Send + 'static,
    ) -> Result<String, Refusal> {
        let (job, turn) = (self.admit()?, self.readers.turn().await);
        let options = self.readers.options.clone();
        let read = on_a_thread((job, turn), move || read(&options));
        Ok(read.await?)
    }

    /// Runs a search, and streams its answers as JSON Lines, at most one for each `pace`. Those
    /// that are overtaken meanwhile are skipped, but the last never is.
    pub fn search(&self, search: Search, pace: Duration) -> Result<Body, Refusal> {
        let job = self.admit()?;
        let (lines, receiver) = watch::channel(String::new());
        let run = Run { search: search.into(), cancel: Cancel::default(), lines };
        let (cancel, searches, glances) =
            (run.cancel.clone(), self.searches.clone(), self.glances.clone());
        let task = tokio::spawn(async move {
            let _job = job;
            let is_full = searches.turns.available_permits() == 0;
            let settled = if is_full { run.glance(&glances).await } else { None };
            let last = match settled {
                Some(last) => last,
                None => run.in_lane(&searches).await.0,
            };
            let refusal = |error| format!(r#"{{"refusal":{}}}"#, call::refusal(&error));
            run.lines.send_replace(last.unwrap_or_else(refusal));
        });
        let first = (receiver, Duration::ZERO, StopOnDrop(cancel, task.abort_handle()));
        let latest = stream::unfold(first, move |(mut receiver, pause, stop)| async move {
            tokio::time::sleep(pause).await;
            receiver.changed().await.ok()?;
            let line = format!("{}\n", *receiver.borrow_and_update());
            Some((Ok::<_, Infallible>(line), (receiver, pace, stop)))
        });
        Ok(Body::from_stream(latest))
    }

    fn admit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.jobs.clone().try_acquire_owned().map_err(|_| {
            let cause = format!("the server is busy with {JOBS} other jobs: try again soon");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        })
    }
}

impl Lane {
    async fn turn(&self) -> OwnedSemaphorePermit {
        self.turns.clone().acquire_owned().await.expect("no lane is ever closed")
    }
}

type Shared = Arc<dyn Fn(&Options, call::Watch) -> Result<String> + Send + Sync>;

/// A search, and where its answers go.
struct Run {
    search: Shared,
    cancel: Cancel,
    lines: watch::Sender<String>,
}

impl Run {
    /// The last answer, unless the search used up its time.
    async fn glance(&self, lane: &Lane) -> Option<Result<String>> {
        let (last, time) = self.in_lane(lane).await;
        (Some(time) < lane.options.time_limit).then_some(last)
    }

    /// Searches when the lane has a turn. Gives the last answer, and the time that it took.
    async fn in_lane(&self, lane: &Lane) -> (Result<String>, Duration) {
        let turn = lane.turn().await;
        let (search, lines, started) = (self.search.clone(), self.lines.clone(), Instant::now());
        let mut options = lane.options.clone();
        options.cancel = self.cancel.clone();
        let last =
            on_a_thread(turn, move || search(&options, &|line| drop(lines.send_replace(line))));
        (last.await, started.elapsed())
    }
}

/// The permits are held until the work ends, even if nobody waits for it any more.
async fn on_a_thread(
    permits: impl Send + 'static,
    work: impl FnOnce() -> Result<String> + Send + 'static,
) -> Result<String> {
    let done = tokio::task::spawn_blocking(move || {
        let _held = permits;
        work()
    });
    done.await.map_err(|_| Error::new("the solver failed, which is a bug in tilewright"))?
}

struct StopOnDrop(Cancel, tokio::task::AbortHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
        self.1.abort();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use axum::body::BodyDataStream;
    use futures_util::StreamExt;

    use super::*;

    /// A search that reports its memory limit. In a glance it then ends, and otherwise it runs until
    /// it is cancelled.
    fn endless(queue: &Queue, ended: &mpsc::Sender<()>) -> Result<BodyDataStream, Refusal> {
        let ended = ended.clone();
        let search: Search = Box::new(move |options, watch| {
            let megabytes = (options.memory_limit.unwrap() >> 20).to_string();
            if options.time_limit != Some(GLANCE) {
                watch(megabytes.clone());
                while !options.cancel.is_cancelled() {
                    std::thread::sleep(Duration::from_millis(1));
                }
                ended.send(()).ok();
            }
            Ok(megabytes)
        });
        queue.search(search, Duration::ZERO).map(Body::into_data_stream)
    }

    #[test]
    fn searches_share_the_memory_hold_up_no_glance_and_end_with_their_responses() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (queue, (ended, endings)) =
            (Queue::new(&Options::default(), 180 << 20), mpsc::channel());
        runtime.block_on(async {
            let mut bodies: Vec<_> = (0..JOBS).map(|_| endless(&queue, &ended).unwrap()).collect();
            assert_eq!(endless(&queue, &ended).unwrap_err().0, StatusCode::SERVICE_UNAVAILABLE);
            for (place, body) in bodies.iter_mut().enumerate() {
                let megabytes = if place < SEARCHES { "50\n" } else { "20\n" };
                assert_eq!(body.next().await.unwrap().unwrap(), megabytes);
            }
            assert!(endings.try_recv().is_err());
            drop(bodies.remove(0));
            endings.recv_timeout(Duration::from_secs(60)).unwrap();
        });
    }
}
