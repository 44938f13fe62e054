//! The socket, its connections and the routes.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::routing::get;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tilewright_core::{Cancel, Error, Options, Result};
use tokio::net::TcpListener;

use crate::{assets, guard};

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
        accept(&listener, &routes(), &options.cancel).await;
        Ok(())
    })
}

fn routes() -> Router {
    Router::new().fallback(get(assets::file)).layer(middleware::from_fn(guard::guard))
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
