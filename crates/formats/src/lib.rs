//! Problems and answers as files hold them: [`flood`] and [`edges`], both on top of [`text`].
//!
//! This crate is an internal part of `tilewright`. Only what that package re-exports is promised.

pub mod colour;
pub mod edges;
pub mod flood;
mod game;
pub mod outline;
pub mod picture;
#[cfg(feature = "screenshots")]
mod screenshot;
pub mod text;

pub use game::{Game, game_of};
