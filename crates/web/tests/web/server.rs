//! A server of the test's own, on a free port of the loopback, and the least of HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;
use tilewright_core::{Cancel, Options, Result};

/// Long enough for any machine, and far shorter than the server's searches.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub address: SocketAddr,
    cancel: Cancel,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Server {
    pub fn start() -> Self {
        let mut options = Options::default();
        (options.time_limit, options.memory_limit) = (None, Some(200 << 20));
        let (cancel, (ready, address)) = (options.cancel.clone(), mpsc::channel());
        let serve = move || tilewright_web::serve(0, &options, |at| ready.send(at).unwrap());
        let thread = Some(thread::spawn(serve));
        Self { address: address.recv().unwrap(), cancel, thread }
    }

    /// Sends a request with exactly these headers. HTTP/1.0 spares us chunks.
    pub fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut body = BufReader::new(socket);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(body.read_line(&mut head).unwrap() > 0, "the reply ends after {head:?}");
        }
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &["Host: localhost"], b"")
    }

    pub fn post(&self, route: &str, body: impl ToString) -> Reply {
        let headers = ["Host: localhost", "Content-Type: application/json"];
        self.send(&format!("POST /api/{route}"), &headers, body.to_string().as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.thread.take().unwrap().join().unwrap().unwrap();
    }
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: BufReader<TcpStream>,
}

impl Reply {
    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// The reply, or of a stream its last line.
    pub fn json(self) -> Value {
        let (status, text) = (self.status, self.text());
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(self, status: u16, cause: &str) {
        let (found, text) = (self.status, self.text());
        assert!(found == status && text.contains(cause), "{found}: {text}");
    }
}
