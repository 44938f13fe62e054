//! What each release promised, and every later one must keep.
//!
//! A folder here holds what a release's own binary wrote, so it is never made anew. Later releases
//! may add keys, and may find other solutions of the same cost.

mod program;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::shell::{Shell, records, workspace};

/// The keys of a solution, which `verify` judges, and of what is measured.
const FREE_KEYS: [&str; 8] =
    ["moves", "at", "board", "orientation", "layout", "seams", "seconds", "placements"];

fn released() -> Shell {
    let shell = Shell::new();
    let files = workspace().join("crates/cli/tests/cli/released/0.1.0");
    shell.run(&format!("cp '{}'/* .", files.display())).ok();
    shell
}

/// Whether `now` has all that `then` had. Under the `free` keys, any value of its type will do.
fn keeps(now: &Value, then: &Value, free: &[&str]) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            now.get(key).is_some_and(|now| match free.contains(&key.as_str()) {
                true => std::mem::discriminant(now) == std::mem::discriminant(then),
                false => keeps(now, then, free),
            })
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(a, b)| keeps(a, b, free))
        }
        _ => now == then,
    }
}

/// The commands of a transcript, each with what it printed.
fn transcript(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("$ ").skip(1).map(|entry| entry.split_once('\n').unwrap())
}

#[test]
fn every_flag_is_still_there() {
    let shell = released();
    for (command, flags) in transcript(&shell.read("flags.txt")) {
        let help = shell.run(command).ok();
        let words: Vec<_> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split_whitespace() {
            assert!(words.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn seeds_and_other_programs_formats_give_the_same_bytes() {
    let shell = released();
    for (command, then) in transcript(&shell.read("bytes.txt")) {
        assert_eq!(shell.run(command).ok(), then, "{command}");
    }
}

#[test]
fn records_keep_their_keys_hashes_and_costs() {
    let shell = released();
    for (command, then) in transcript(&shell.read("records.txt")) {
        let (now, then) = (shell.run(command).records().into(), records(then).into());
        assert!(keeps(&now, &then, &FREE_KEYS), "{command}\nnow  {now}\nthen {then}");
    }
}

#[test]
fn stored_answers_are_verified_and_resumed() {
    let shell = released();
    for game in ["flood", "edges"] {
        for answers in [format!("{game}-answers.jsonl"), format!("{game}-answers.csv")] {
            shell.run(&format!("tilewright {game} verify {game}.jsonl {answers}")).ok();
        }
        let answers = format!("{game}-answers.jsonl");
        let stored = shell.read(&answers);
        shell.run(&format!("tilewright {game} solve {game}.jsonl -o {answers} --resume")).ok();
        assert_eq!(shell.read(&answers), stored);
    }
}

#[test]
fn every_route_keeps_its_keys() {
    let shell = released();
    let mut server = shell.spawn("tilewright serve --port 0");
    let mut announcement = String::new();
    BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut announcement).unwrap();
    let address = announcement.trim_end().rsplit('/').next().unwrap();
    for (request, then) in transcript(&shell.read("routes.txt")) {
        let (route, body) = request.split_once(' ').unwrap();
        let mut socket = TcpStream::connect(address).unwrap();
        let head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length";
        write!(socket, "POST {route} HTTP/1.0\r\n{head}: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut reply = String::new();
        socket.read_to_string(&mut reply).unwrap();
        let (now, then) = (&records(reply.lines().last().unwrap())[0], &records(then)[0]);
        let free = if route.ends_with("solve") { &FREE_KEYS[..] } else { &["fill", "ink"] };
        assert!(keeps(now, then, free), "{request}\nnow  {now}\nthen {then}");
    }
}
