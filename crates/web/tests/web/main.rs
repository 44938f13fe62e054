//! The server, as a browser meets it. `e2e/` tests the page.

mod games;
mod guards;
mod server;
