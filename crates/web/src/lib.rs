//! The web page for both games, and the server on 127.0.0.1 that answers it.
//!
//! The page (`page/`) draws and remembers; it knows no rules. The server keeps no games: each
//! request holds a whole one.
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

mod assets;
mod edges;
mod flood;
mod guard;
mod queue;
mod reading;
mod refusal;
mod server;

pub use server::serve;
