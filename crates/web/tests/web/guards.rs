//! Whom the server answers, and how much it takes on.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::json;
use tilewright_core::Options;

use crate::server::Server;

#[test]
fn only_our_own_page_is_answered() {
    let server = Server::start();
    assert!(server.address.ip().is_loopback());
    let cases: [(&[&str], u16); 10] = [
        (&["Host: 127.0.0.1:8419"], 200),
        (&["Host: localhost:9000", "Origin: http://localhost:9000"], 200),
        (&[], 403),
        (&["Host: example.test:8419"], 403),
        (&["Host: example.test:8419", "Origin: http://example.test:8419"], 403),
        (&["Host: localhost.example.test"], 403),
        (&["Host: localhost:80@example.test"], 403),
        (&["Host: localhost:8419", "Origin: http://example.test"], 403),
        (&["Host: localhost:8419", "Origin: http://localhost:3000"], 403),
        (&["Host: localhost:8419", "Origin: null"], 403),
    ];
    for (headers, status) in cases {
        for (line, body) in [("GET /", ""), ("POST /api/flood/read", "2x2:0110,2")] {
            assert_eq!(server.send(line, headers, body.as_bytes()).status, status, "{headers:?}");
        }
    }
}

#[test]
fn the_binary_holds_every_file_of_the_page_and_serves_no_other() {
    let server = Server::start();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    for folder in ["", "flood/", "edges/"] {
        for entry in page.join(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_file() && !name.ends_with(".d.ts") {
                let served = server.get(&format!("/{folder}{name}")).text();
                assert!(served == std::fs::read_to_string(entry.path()).unwrap(), "{folder}{name}");
            }
        }
    }
    assert!(server.get("/").head.contains("content-security-policy: default-src 'self';"));
    server.get("/../Cargo.toml").assert_refused(404, "no such page");
}

#[test]
fn requests_and_games_have_size_limits() {
    let server = Server::start();
    server.post("flood/read", " ".repeat((20 << 20) + 1)).assert_refused(413, "20 MB");
    server.post("edges/play", " ".repeat((1 << 20) + 1)).assert_refused(413, "limit");
    let order = json!({"size": 1_000_000, "colours": 6, "seed": 0});
    server.post("flood/generate", order).assert_refused(400, "up to 10000 cells");
    let problem = json!({"r": 51, "c": 50, "tiles": [[1, 2, 3, 4]]});
    server.post("edges/read", problem).assert_refused(400, "up to 2500 cells");
}

#[test]
fn a_search_stops_when_its_page_has_gone() {
    let server = Server::start();
    let order = json!({"board": "12x12", "matching": false, "seed": 0});
    let scene = server.post("edges/generate", order).json();
    let game = json!({"problem": scene["problem"], "layout": scene["as_listed"]});
    // None of these could end by itself, and only two may run at once.
    for _ in 0..4 {
        let mut first_answer = String::new();
        server.post("edges/solve", &game).body.read_line(&mut first_answer).unwrap();
        assert!(first_answer.contains("lower_bound"), "{first_answer}");
    }
}

#[test]
fn two_searches_hold_up_no_third() {
    let server = Server::start();
    let order = json!({"board": "12x12", "seed": 0});
    let game = json!({"problem": server.post("edges/generate", order).json()["problem"]});
    let _endless = [(); 2].map(|()| {
        let mut reply = server.post("edges/solve", &game);
        reply.body.read_line(&mut String::new()).unwrap();
        reply
    });
    let level = &server.post("flood/read", "4x1:0120,3").json()["game"];
    let mut reply = server.post("flood/solve", json!({"level": level, "moves": []}));
    let mut first_answer = String::new();
    reply.body.read_line(&mut first_answer).unwrap();
    assert!(first_answer.contains("lower_bound"), "{first_answer}");
}

#[test]
fn stalled_uploads_are_cut_off_for_room_and_block_no_other() {
    let server = Server::start();
    let stall = |_| {
        let mut socket = TcpStream::connect(server.address).unwrap();
        let head = "POST /api/flood/read HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue";
        write!(socket, "{head}\r\nContent-Length: {}\r\n\r\n", 20 << 20).unwrap();
        let mut lines = BufReader::new(socket).lines().map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "HTTP/1.1 100 Continue");
        lines
    };
    let mut stalled: Vec<_> = (0..3).map(stall).collect();
    assert_eq!(server.post("flood/read", "4x1:0120,3").json()["game"]["cols"], 4);
    for lines in &mut stalled[..2] {
        assert!(lines.any(|line| line == "the upload stalled"));
    }
}

#[test]
fn a_refusal_is_data_for_those_who_ask() {
    let headers = ["Host: localhost", "Accept: application/problem+json"];
    let server = Server::start();
    let reply = server.send("POST /api/edges/read?board=round", &headers, b"1 2 3 4");
    assert_eq!(reply.status, 400);
    let note: serde_json::Value = serde_json::from_str(&reply.text()).unwrap();
    assert_eq!(note["settings"], json!([{"name": "board", "value": "round"}]));
    assert!(note["message"].as_str().unwrap().starts_with("\0: "), "{note}");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let port = server.address.port();
    let error = tilewright_web::serve(port, &Options::default(), |_| panic!("it listens"));
    assert!(error.unwrap_err().cause().starts_with(&format!("port {port} is in use")));
}
