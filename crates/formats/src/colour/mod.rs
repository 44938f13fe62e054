//! Colours on a screen: what their names look like, and in which ones a problem is shown.

mod palette;
mod rgb;
pub(crate) mod words;

pub use self::palette::{edge_palette, palette, picture_name};
pub use self::rgb::Rgb;
pub use self::words::emoji_word;
