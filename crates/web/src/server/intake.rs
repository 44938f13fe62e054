//! Taking in the bodies of requests, within a fixed room.
//!
//! A body takes its room before its first byte. Where none is left, the oldest body that is still
//! arriving is cut off: on one machine an upload takes a moment, so that one has stalled. No request
//! ever waits for another to arrive.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::refusal::Refusal;

/// The largest file or screenshot.
pub const FILE_MEGABYTES: usize = 20;
/// The most JSON in a request. The largest games that the page shows fit in it.
pub const GAME_MEGABYTES: usize = 1;

pub struct Intake {
    /// A permit for each byte.
    room: Arc<Semaphore>,
    /// The switch that cuts off each arriving body, the oldest first.
    arriving: Mutex<VecDeque<watch::Sender<()>>>,
}

/// A whole body, which holds its room until it is dropped.
pub struct Received {
    pub bytes: Vec<u8>,
    pub room: OwnedSemaphorePermit,
}

impl Intake {
    /// However few the bytes, there is room for one file and one game.
    pub fn new(bytes: usize) -> Self {
        let least = (FILE_MEGABYTES + GAME_MEGABYTES) << 20;
        let room = Arc::new(Semaphore::new(bytes.clamp(least, 4 * least)));
        Self { room, arriving: Mutex::default() }
    }

    pub async fn receive(&self, body: Body, megabytes: usize) -> Result<Received, Refusal> {
        let limit = megabytes << 20;
        let stated = body.size_hint().upper().map_or(limit, |size| size as usize);
        // One that is too long is still heard out, or a browser wouldn't show the refusal.
        let size = if stated > limit { 0 } else { stated };
        let room = self.make_room(size).await?;
        let (switch, mut cut_off) = watch::channel(());
        self.with_arriving(|arriving| arriving.push_back(switch));
        let arrival = pin!(collect(body.into_data_stream(), size));
        match select(arrival, pin!(cut_off.changed())).await {
            Either::Left((Ok(Some(bytes)), _)) => Ok(Received { bytes, room }),
            Either::Left((Ok(None), _)) => Err(Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("this is past the page's limit of {megabytes} MB"),
            )),
            _ => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the upload stalled")),
        }
    }

    async fn make_room(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Refusal> {
        loop {
            if let Ok(room) = self.room.clone().try_acquire_many_owned(bytes as u32) {
                return Ok(room);
            }
            let oldest = self.with_arriving(VecDeque::pop_front).ok_or_else(|| {
                let cause = "the server is busy with other files: try again soon";
                Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
            })?;
            oldest.send_replace(());
            oldest.closed().await;
        }
    }

    fn with_arriving<T>(&self, change: impl FnOnce(&mut VecDeque<watch::Sender<()>>) -> T) -> T {
        let mut arriving = self.arriving.lock().unwrap_or_else(PoisonError::into_inner);
        arriving.retain(|switch| !switch.is_closed());
        change(&mut arriving)
    }
}

/// The whole body, or `None` if it is longer than `size`.
async fn collect(mut chunks: BodyDataStream, size: usize) -> Result<Option<Vec<u8>>, axum::Error> {
    let mut bytes = Some(Vec::with_capacity(size));
    while let Some(chunk) = chunks.next().await.transpose()? {
        bytes = bytes.filter(|bytes| bytes.len() + chunk.len() <= size);
        bytes.iter_mut().for_each(|bytes| bytes.extend_from_slice(&chunk));
    }
    Ok(bytes)
}
