//! `tilewright serve`: the socket, its connections, and the way of a request to its route.

mod assets;
mod guard;
mod intake;
mod queue;
mod refusal;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tilewright_core::{Budget, Cancel, Error, Kind, Note, Options, Result, Setting, Value};
use tokio::net::TcpListener;

use crate::reading::Upload;
use crate::routes::{ROUTES, Work};
use intake::{FILE_MEGABYTES, GAME_MEGABYTES, Intake, Received};
use queue::Queue;
use refusal::Refusal;

/// What a connection may hold of a request, and so the most that its headers may take.
const BUFFER_BYTES: usize = 32 << 10;
/// How often the server looks at its cancel switch.
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// Serves the page on 127.0.0.1 until `options.cancel` is switched.
///
/// Port 0 takes any free one. `on_ready` gets the address, once requests to it will be answered.
/// The time limit of `options` holds for each search, and its memory limit for all together.
pub fn serve(port: u16, options: &Options, on_ready: impl FnOnce(SocketAddr)) -> Result<()> {
    // Searches run on threads of their own, so one is plenty for the sockets.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .map_err(|error| cannot_listen(port, &error))?;
        on_ready(listener.local_addr()?);
        accept(&listener, Server::new(options), &options.cancel).await;
        Ok(())
    })
}

struct Server {
    intake: Intake,
    queue: Queue,
}

impl Server {
    fn new(options: &Options) -> Arc<Self> {
        let tenth = Budget::start(options).memory() / 10;
        Arc::new(Self { intake: Intake::new(tenth), queue: Queue::new(options, 9 * tenth) })
    }

    async fn answer(&self, request: Request<Body>) -> Result<Response, Refusal> {
        let (head, body) = request.into_parts();
        let name = head.uri.path().strip_prefix("/api/");
        let route = ROUTES.iter().find(|route| Some(route.name) == name);
        let work = match (route, head.method) {
            (Some(route), Method::POST) => route.work,
            (None, Method::GET | Method::HEAD) => return assets::file(head.uri.path()),
            _ => {
                return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "there is no such route"));
            }
        };
        let megabytes = if matches!(work, Work::Read(_)) { FILE_MEGABYTES } else { GAME_MEGABYTES };
        let Received { bytes, room } = self.intake.receive(body, megabytes).await?;
        let (media_type, reply) = match work {
            Work::Quick(reply) => ("application/json", Body::from(reply(&bytes)?)),
            Work::Read(read) => {
                let reading = self.queue.read(move |options| {
                    let _held = room;
                    read(Upload { query: head.uri.query().unwrap_or(""), bytes, options })
                });
                ("application/json", Body::from(reading.await?))
            }
            Work::Search(prepare, pace) => {
                ("application/jsonl", self.queue.search(prepare(&bytes)?, pace)?)
            }
        };
        Ok(([(header::CONTENT_TYPE, media_type)], reply).into_response())
    }

    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response, Infallible> {
        Ok(guard::guard(request.headers().clone(), self.answer(request.map(Body::new))).await)
    }
}

async fn accept(listener: &TcpListener, server: Arc<Server>, cancel: &Cancel) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(guard::REQUEST_TIME)
        .max_buf_size(BUFFER_BYTES);
    while !cancel.is_cancelled() {
        match tokio::time::timeout(CANCEL_POLL, listener.accept()).await {
            Ok(Ok((socket, _))) => {
                // Only a matter of latency: without it, each small answer waits for an ACK.
                socket.set_nodelay(true).ok();
                let server = server.clone();
                let service = service_fn(move |request| server.clone().respond(request));
                tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
            }
            // Out of file descriptors, most likely. Open connections will end and return some.
            Ok(Err(_)) => tokio::time::sleep(CANCEL_POLL).await,
            Err(_nobody_came) => {}
        }
    }
}

fn cannot_listen(port: u16, error: &io::Error) -> Error {
    if error.kind() != io::ErrorKind::AddrInUse {
        return Note::new(Kind::Io, format!("cannot listen on port {port}: {error}")).into();
    }
    let note = Note::new(Kind::Io, format!("port {port} is in use: choose another with "));
    note.setting(Setting::new("port", Value::Any)).into()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    /// What a client reads after it sends these bytes and falls silent. The server's clock is
    /// simulated, so no real time passes.
    fn reply_to_stalled(request: &str) -> io::Result<String> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_all().start_paused(true).build()?.block_on(async {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
            let mut client = std::net::TcpStream::connect(listener.local_addr()?)?;
            client.write_all(request.as_bytes())?;
            client.set_read_timeout(Some(Duration::from_secs(10)))?;
            let cancel = Cancel::default();
            let serving = accept(&listener, Server::new(&Options::default()), &cancel);
            tokio::time::timeout(3 * guard::REQUEST_TIME, serving).await.ok();
            let mut reply = String::new();
            client.read_to_string(&mut reply).map(|_| reply)
        })
    }

    #[test]
    fn a_request_that_stalls_is_cut_off() {
        let head = "POST /api/flood/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n";
        assert_eq!(reply_to_stalled(head).unwrap(), "");
        let reply = reply_to_stalled(&format!("{head}\r\n12")).unwrap();
        assert!(reply.starts_with("HTTP/1.1 408"), "{reply}");
    }
}
