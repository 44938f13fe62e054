//! The socket, its connections and the routes.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tilewright_core::{Cancel, Error, Options, Result};
use tokio::net::TcpListener;

use crate::queue::Queue;
use crate::{assets, edges, flood, guard};

/// The most JSON in a request. The largest games that the page shows fit in it.
const GAME_BYTES: usize = 1 << 20;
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
        accept(&listener, &routes(options), &options.cancel).await;
        Ok(())
    })
}

fn routes(options: &Options) -> Router {
    Router::new()
        .route("/api/flood/generate", post(flood::generate))
        .route("/api/flood/read", post(flood::read))
        .route("/api/flood/play", post(flood::play))
        .route("/api/flood/solve", post(flood::solve))
        .route("/api/edges/generate", post(edges::generate))
        .route("/api/edges/read", post(edges::read))
        .route("/api/edges/play", post(edges::play))
        .route("/api/edges/solve", post(edges::solve))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(GAME_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Queue::new(options))
}

/// Stands in for `axum::serve`, which would wait for ever on a request's headers.
async fn accept(listener: &TcpListener, routes: &Router, cancel: &Cancel) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(guard::REQUEST_TIME);
    while !cancel.is_cancelled() {
        match tokio::time::timeout(CANCEL_POLL, listener.accept()).await {
            Ok(Ok((socket, _))) => {
                // Only a matter of latency: without it, each small answer waits for an ACK.
                socket.set_nodelay(true).ok();
                let service = TowerToHyperService::new(routes.clone());
                tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
            }
            // Out of file descriptors, most likely. Open connections will end and return some.
            Ok(Err(_)) => tokio::time::sleep(CANCEL_POLL).await,
            Err(_nobody_came) => {}
        }
    }
}

fn cannot_listen(port: u16, error: &io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::AddrInUse => format!("port {port} is in use: choose another with --port"),
        _ => format!("cannot listen on port {port}: {error}"),
    })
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
            let (routes, cancel) = (routes(&Options::default()), Cancel::default());
            let serving = accept(&listener, &routes, &cancel);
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
