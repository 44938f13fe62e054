//! Work that takes time and memory: searches, and reading files. It waits its turn.
//!
//! The memory limit is cut into equal shares, one for each job that may run. A search lives only as
//! long as its response: when the page stops listening, the response is dropped, and that cancels it.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use tilewright_core::{Budget, Cancel, Options, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::refusal::Refusal;

/// Two, so that a long search in one tab doesn't hold up a game in another.
const SEARCHES: usize = 2;
const READERS: usize = 1;
/// The most jobs, running or waiting.
const JOBS: usize = 16;
/// The time limit of a search, where the server has none.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);
/// The largest file or screenshot.
const UPLOAD_MEGABYTES: usize = 20;

/// What a search calls with each better answer.
pub type Watch<'a, Answer> = &'a (dyn Fn(&Answer) + Sync);

#[derive(Clone)]
pub struct Queue {
    /// The options of one search.
    options: Options,
    jobs: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    readers: Arc<Semaphore>,
}

impl Queue {
    pub fn new(options: &Options) -> Self {
        let share = Budget::start(options).split(SEARCHES + READERS).memory();
        let mut options = options.clone();
        options.memory_limit = Some(share as u64);
        options.time_limit.get_or_insert(LONGEST_SEARCH);
        let [jobs, searches, readers] = [JOBS, SEARCHES, READERS].map(Semaphore::new).map(Arc::new);
        Self { options, jobs, searches, readers }
    }

    /// Takes in an upload and parses it. While it waits, it stays in the sender's memory.
    pub async fn read<T: Send + 'static>(
        &self,
        upload: Body,
        parse: impl FnOnce(Bytes) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permits = (self.admit()?, take_turn(self.readers.clone()).await);
        let bytes = axum::body::to_bytes(upload, UPLOAD_MEGABYTES << 20).await.map_err(|_| {
            let cause = format!("the file is past the page's limit of {UPLOAD_MEGABYTES} MB");
            Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause)
        })?;
        let parsed = tokio::task::spawn_blocking(move || {
            let _held = permits;
            parse(bytes)
        });
        let failed = |_| Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the reader failed".into());
        Ok(parsed.await.map_err(failed)??)
    }

    /// Runs a search, and streams its answers as JSON Lines, at most one for each `pace`. Those
    /// that are overtaken meanwhile are skipped, but the last never is.
    pub fn search<Answer: Serialize + Clone + Send + Sync + 'static>(
        &self,
        pace: Duration,
        solve: impl FnOnce(&Options, Watch<Answer>) -> Answer + Send + 'static,
    ) -> Result<Response, Refusal> {
        let (job, searches) = (self.admit()?, self.searches.clone());
        let mut options = self.options.clone();
        options.cancel = Cancel::default();
        let answers = stream::once(async move {
            let permits = (job, take_turn(searches).await);
            let stop = CancelOnDrop(options.cancel.clone());
            let (sender, receiver) = watch::channel(None);
            tokio::task::spawn_blocking(move || {
                let _held = permits;
                let send = |answer: &Answer| drop(sender.send_replace(Some(answer.clone())));
                send(&solve(&options, &send));
            });
            latest_lines(receiver, pace, stop)
        });
        let body = Body::from_stream(answers.flatten());
        Ok(([(header::CONTENT_TYPE, "application/jsonl")], body).into_response())
    }

    fn admit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.jobs.clone().try_acquire_owned().map_err(|_| {
            let cause = format!("the server is busy with {JOBS} other jobs: try again soon");
            Refusal(StatusCode::SERVICE_UNAVAILABLE, cause)
        })
    }
}

async fn take_turn(lane: Arc<Semaphore>) -> OwnedSemaphorePermit {
    lane.acquire_owned().await.expect("no lane is ever closed")
}

fn latest_lines<Answer: Serialize>(
    receiver: watch::Receiver<Option<Answer>>,
    pace: Duration,
    stop: CancelOnDrop,
) -> impl Stream<Item = serde_json::Result<String>> {
    let first = (receiver, Duration::ZERO, stop);
    stream::unfold(first, move |(mut receiver, pause, stop)| async move {
        tokio::time::sleep(pause).await;
        receiver.changed().await.ok()?;
        let line = serde_json::to_string(&*receiver.borrow_and_update()).map(|json| json + "\n");
        Some((line, (receiver, pace, stop)))
    })
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// A search that reports its memory limit, and then runs until it is cancelled.
    fn endless(queue: &Queue, ended: &mpsc::Sender<()>) -> Result<Response, Refusal> {
        let ended = ended.clone();
        queue.search(Duration::ZERO, move |options, watch| {
            watch(&options.memory_limit);
            while !options.cancel.is_cancelled() {
                std::thread::sleep(Duration::from_millis(1));
            }
            ended.send(()).unwrap();
            None
        })
    }

    #[test]
    fn searches_wait_for_a_share_of_the_memory_and_end_with_their_responses() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut options = Options::default();
        options.memory_limit = Some(300 << 20);
        let (queue, (ended, endings)) = (Queue::new(&options), mpsc::channel());
        runtime.block_on(async {
            let start = |_| endless(&queue, &ended).unwrap().into_body().into_data_stream();
            let mut bodies: Vec<_> = (0..JOBS).map(start).collect();
            assert_eq!(endless(&queue, &ended).unwrap_err().0, StatusCode::SERVICE_UNAVAILABLE);
            for body in &mut bodies[..SEARCHES] {
                let line = body.next().await.unwrap().unwrap();
                assert!(serde_json::from_slice::<u64>(&line).unwrap() <= 100 << 20);
            }
            let waiting = bodies[SEARCHES].next();
            assert!(tokio::time::timeout(Duration::from_millis(100), waiting).await.is_err());
            assert!(endings.try_recv().is_err());

            drop(bodies.remove(0));
            endings.recv_timeout(Duration::from_secs(60)).unwrap();
            assert!(bodies[SEARCHES - 1].next().await.is_some());
            assert!(endless(&queue, &ended).is_ok());
        });
    }
}
