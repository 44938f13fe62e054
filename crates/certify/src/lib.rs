//! Writes certificates: an answer, with evidence for its bound that `tilewright-check` confirms.
//!
//! The evidence comes from a second pass, so the searches know nothing of it. That pass takes the
//! answer's bound as a goal and never as a fact: it reads the problem back as the checker does, and
//! claims only what the checker's own steps have then shown.
//!
//! [`export`] gives a problem to other solvers instead.
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

mod draft;
pub mod edges;
pub mod export;
pub mod flood;

pub use draft::Certificate;
