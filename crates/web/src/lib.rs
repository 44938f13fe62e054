//! The web page for both games: the routes that answer it, and a server for them on 127.0.0.1.
//!
//! The page (`page/`) draws and remembers; it knows no rules. The routes keep no games: each
//! request holds a whole one. They are plain functions, so a browser can run them too.
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

mod call;
mod edges;
mod flood;
mod reading;
mod routes;
#[cfg(feature = "server")]
mod server;

pub use call::{Watch, refusal};
pub use routes::{PLAYING_FLOOD, ROUTES, Route, answer};
#[cfg(feature = "server")]
pub use server::serve;
