//! Scenes of plain shapes, and the files that they become.

mod animation;
mod font;
mod pdf;
mod raster;
mod scene;
mod svg;

use tilewright_core::Result;

pub use self::animation::{frames_for, gif};
pub use self::font::{Align, Point, Text, text_width};
pub use self::pdf::{Page, pdf};
pub use self::scene::{Print, Scene, Shape};
use crate::{Format, Paper};

/// The file of one scene, in any format but the animated one.
pub fn still(scene: &Scene, format: Format) -> Result<Vec<u8>> {
    const MARGIN: f32 = 10.0;
    match format {
        Format::Svg => Ok(svg::svg(scene)),
        Format::Pdf => Ok(pdf([Page::fitted(scene, Paper::A4.size(), MARGIN)].into_iter())),
        _ => raster::png(scene),
    }
}
