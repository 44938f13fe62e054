//! A scene as pixels, and those as PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use tilewright_core::{Error, Result};
use tilewright_formats::picture::check_pixels;
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::font::outline;
use super::{Point, Scene, Shape};
use crate::Rgb;

pub fn png(scene: &Scene) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(scene)?;
    canvas.draw(scene);
    let samples: Vec<u8> = canvas.pixels().flat_map(|pixel| pixel.0).collect();
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up)
        .write_image(&samples, scene.width, scene.height, ExtendedColorType::Rgb8)
        .map_err(|error| Error::new(error.to_string()))?;
    Ok(bytes)
}

/// Pixels that scenes are drawn onto.
pub struct Canvas(Pixmap);

impl Canvas {
    /// A blank canvas of the scene's size.
    pub fn new(scene: &Scene) -> Result<Self> {
        check_pixels(scene.width, scene.height)?;
        let pixmap = Pixmap::new(scene.width, scene.height);
        pixmap.map(Self).ok_or_else(|| Error::new("the picture has no pixels"))
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Rgb> {
        self.0.pixels().iter().map(|pixel| Rgb([pixel.red(), pixel.green(), pixel.blue()]))
    }

    pub fn draw(&mut self, scene: &Scene) {
        for (shape, colour) in &scene.shapes {
            let path = match *shape {
                Shape::Polygon(ref corners) => through(corners),
                Shape::Line { from, to, width } => {
                    let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                    // The stroker flattens curves to a quarter of a pixel over this scale.
                    through(&[from, to]).and_then(|line| line.stroke(&stroke, 4.0))
                }
                Shape::Text(ref text) => outline(text),
                Shape::Blocks(ref blocks) => {
                    blocks.iter().for_each(|&block| self.fill_block(block, *colour));
                    None
                }
            };
            if let Some(path) = path {
                let (mut paint, [red, green, blue]) = (Paint::default(), colour.0);
                paint.set_color_rgba8(red, green, blue, u8::MAX);
                self.0.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            }
        }
    }

    fn fill_block(&mut self, block: [u32; 4], Rgb([red, green, blue]): Rgb) {
        let [left, top, width, height] = block.map(|pixels| pixels as usize);
        let stride = self.0.width() as usize;
        let (pixels, _) = self.0.data_mut().as_chunks_mut::<4>();
        for row in top..top + height {
            pixels[row * stride + left..][..width].fill([red, green, blue, u8::MAX]);
        }
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}
