//! A picture file as pixels, at several scales.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use tilewright_core::{Error, Result};

use crate::{Rgb, check_pixels};

/// Larger pictures are shrunk first. The tallest phones' screenshots are just below this.
const WORKING_PIXELS: usize = 5_000_000;
/// Each has half the width of the last, and so less noise, texture and blur.
const LEVELS: usize = 3;

/// The picture at one scale. Places are given in pixels of the largest scale.
pub struct Level {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
    /// The width of one of these pixels.
    pub scale: f32,
}

/// The levels of a picture, the largest first.
pub struct Picture(pub Vec<Level>);

/// A rectangle within a picture, by axis: across, then down.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

/// The format of a picture that can be read, by its first bytes.
pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let readable = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
    image::guess_format(bytes).ok().filter(|format| readable.contains(format))
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let damaged = |error: ImageError| Error::new(format!("the picture can't be read: {error}"));
        let format = format_of(bytes).ok_or_else(|| Error::new("this is no PNG, JPEG or WebP"))?;
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_pixels(width, height)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);

        let mut first = Level::on_white(image);
        while first.pixels.len() > WORKING_PIXELS {
            first = Level { scale: 1.0, ..first.halved() };
        }
        let mut levels = vec![first];
        (1..LEVELS).for_each(|level| levels.push(levels[level - 1].halved()));
        Ok(Self(levels))
    }

    pub fn area(&self) -> Area {
        Area { low: [0.0; 2], high: [self.0[0].width as f32, self.0[0].height as f32] }
    }

    /// The smallest level on which this length is still so many pixels, or else the largest.
    pub fn level_for(&self, length: f32, pixels: f32) -> &Level {
        self.0.iter().rfind(|level| length / level.scale >= pixels).unwrap_or(&self.0[0])
    }
}

impl Level {
    fn on_white(image: DynamicImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let over_white = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
            u8::MAX => Rgb([red, green, blue]),
            _ => Rgb::WHITE.mix(Rgb([red, green, blue]), f32::from(alpha) / 255.0),
        };
        let pixels = if image.color().has_alpha() {
            image.into_rgba8().as_raw().as_chunks().0.iter().map(over_white).collect()
        } else {
            image.into_rgb8().as_raw().as_chunks().0.iter().copied().map(Rgb).collect()
        };
        Self { width, height, pixels, scale: 1.0 }
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let (upper, lower) = (self.row(2 * y).as_chunks().0, self.row(2 * y + 1).as_chunks().0);
            pixels.extend(upper.iter().zip(lower).map(|(&[a, b], &[c, d])| {
                let sum =
                    |channel| [a, b, c, d].iter().map(|p| u16::from(p.0[channel])).sum::<u16>();
                Rgb(std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8))
            }));
        }
        Self { width, height, pixels, scale: 2.0 * self.scale }
    }

    pub fn row(&self, y: usize) -> &[Rgb] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The colour at a place, unless that is outside the picture.
    #[inline]
    pub fn at(&self, [x, y]: [f32; 2]) -> Option<Rgb> {
        let (col, row) = ((x / self.scale) as usize, (y / self.scale) as usize);
        let inside = x >= 0.0 && y >= 0.0 && col < self.width && row < self.height;
        inside.then(|| self.pixels[row * self.width + col])
    }
}

impl Area {
    pub fn length(&self, axis: usize) -> f32 {
        (self.high[axis] - self.low[axis]).max(0.0)
    }

    pub fn size(&self) -> f32 {
        self.length(0) * self.length(1)
    }

    /// The share of this area that the other covers.
    pub fn covered_by(&self, other: &Self) -> f32 {
        let low = [0, 1].map(|axis| self.low[axis].max(other.low[axis]));
        let high = [0, 1].map(|axis| self.high[axis].min(other.high[axis]));
        Self { low, high }.size() / self.size()
    }

    /// The smallest area that holds both.
    pub fn around(self, other: Self) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])) }
    }
}
