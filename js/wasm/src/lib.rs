//! The library as WebAssembly. Each program in `bin/` is one module, which links only what it names.
//!
//! A module exports one function, `call`, and talks to `js/src/worker.js` through [`host`].

mod edges;
mod flood;
pub mod host;
mod operations;
mod request;

use tilewright_core::{Options, Setting, Value};
use tilewright_library::json;
use tilewright_web::Route;

use host::Message;

/// Answers a call of the page by one of these routes.
pub fn answer_page(routes: &[Route]) {
    let (route, body) = host::receive();
    let watch = |answer: String| host::send(Message::Progress, answer.as_bytes());
    match tilewright_web::answer(routes, &route, body, &Options::default(), &watch) {
        Ok(reply) => host::send(Message::Result, reply.as_bytes()),
        Err(error) => host::send(Message::Refusal, tilewright_web::refusal(&error).as_bytes()),
    }
}

/// Answers a call of the npm package.
pub fn answer_package() {
    let (head, body) = host::receive();
    match operations::answer(&head, body) {
        Ok(reply) => host::send(Message::Result, &reply),
        Err(error) => send_note(Message::Refusal, error.note()),
    }
}

fn send_note(message: Message, note: &tilewright_core::Note) {
    host::send(message, json::note(note, option).to_string().as_bytes());
}

/// A setting as JavaScript has it: `board: [3, 3]`, or `edgeOrder: "NSWE"`.
fn option(Setting { name, value, .. }: &Setting) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    let name = words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..]);
    match value {
        Value::Any => name,
        Value::Switch(_) | Value::Number(_) => format!("{name}: {value}"),
        Value::Size(rows, cols) => format!("{name}: [{rows}, {cols}]"),
        word => format!("{name}: {:?}", word.to_string()),
    }
}
