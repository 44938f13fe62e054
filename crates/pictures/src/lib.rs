//! Pictures of both games, and Flood-It boards read from screenshots.
//!
//! `draw` turns a problem into a scene of plain shapes, and `render` turns scenes into the bytes of
//! a file. `screenshot` goes the other way. This crate is an internal part of `tilewright`.

mod draw;
mod input;
mod palette;
mod render;
mod rgb;
mod screenshot;
mod words;

#[doc(hidden)]
pub use draw::unfold;
pub use draw::{draw_edges, draw_flood};
pub use input::read_flood;
pub use palette::{edge_palette, palette};
pub use render::Format;
pub use rgb::Rgb;
pub use screenshot::{Reading, is_picture, read_screenshot};

use tilewright_core::{Error, Result};

/// The most pixels in a picture that is read or drawn.
const MAX_PIXELS: u64 = 50_000_000;

fn check_pixels(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let size = format!("a picture of {width} by {height} pixels");
        return Err(Error::new(format!("{size} is past the limit of 50 megapixels")));
    }
    Ok(())
}
