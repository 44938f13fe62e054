//! Pictures of both games.
//!
//! `draw` turns a problem into a scene of plain shapes, and `render` turns scenes into the bytes of
//! a file. This crate is an internal part of `tilewright`.

mod draw;
mod format;
mod labels;
mod render;
mod style;

pub use draw::{draw_edges, draw_flood, unfold};
pub use format::Format;
pub use labels::Labels;
pub use style::{Paper, Style};
pub use tilewright_formats::colour::{Rgb, edge_palette, palette};
