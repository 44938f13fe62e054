//! From a picture's file to pixels, within limits on size and memory.

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader};
use tilewright_core::{Error, Kind, Note, Result, Setting, Value};

use super::pixels::Level;
use crate::colour::Rgb;
use crate::picture::{Encoding, check_pixels};

/// Larger pictures are shrunk first. The tallest phones' screenshots are just below this.
const WORKING_PIXELS: u64 = 5_000_000;
/// What reading a board takes for each of those: the levels, and their patches.
const BYTES_A_PIXEL: u64 = 7;

/// The picture, upright and on white.
pub fn decode(bytes: &[u8], encoding: Encoding, memory_limit: Option<usize>) -> Result<Level> {
    // With each format, the copies of the pixels that its decoder may hold at once.
    let (format, copies) = match encoding {
        Encoding::Png => (ImageFormat::Png, 1),
        Encoding::Bmp => (ImageFormat::Bmp, 1),
        Encoding::Gif => (ImageFormat::Gif, 2),
        Encoding::WebP => (ImageFormat::WebP, 3),
        Encoding::Jpeg => (ImageFormat::Jpeg, 3),
        Encoding::Unread(_) => return Err(encoding.refusal()),
    };
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(Error::new("the picture can't be read: its file is cut short"));
    }
    let damaged = |error: ImageError| Error::new(format!("the picture can't be read: {error}"));
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_pixels(width, height)?;
    let pixels = u64::from(width) * u64::from(height);
    let shrink = (1..).find(|side| pixels / (side * side) <= WORKING_PIXELS).unwrap_or(1);
    if u64::from(width.min(height)) < shrink {
        return Err(Error::new("the picture is too narrow to show anything"));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let copies = copies.max(1 + u64::from(orientation.to_exif() > 4));
    let needed = copies * decoder.total_bytes() + BYTES_A_PIXEL * pixels / (shrink * shrink);
    if memory_limit.is_some_and(|limit| needed + bytes.len() as u64 > limit as u64) {
        let size = format!("a picture of {width} by {height} pixels");
        let cause = format!("{size} takes {} MB to read: crop it, or raise ", needed >> 20);
        let limit = Setting::new("memory_limit", Value::Any);
        return Err(Note::new(Kind::TooLarge, cause).setting(limit).into());
    }
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(on_white(&image, shrink as u32))
}

/// Whether the end marker follows the first scan. The decoder would paint what is missing grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Segments are skipped by their lengths, since a thumbnail in one has an end marker too.
    let mut rest = bytes;
    loop {
        let skipped = match *rest {
            [0xff, START_OF_SCAN, ..] => return memchr::memmem::find(rest, b"\xff\xd9").is_some(),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            [_, ..] => 1,
            [] => return false,
        };
        rest = rest.get(skipped..).unwrap_or_default();
    }
}

/// The mean of each square of `shrink` by `shrink` pixels.
fn on_white(image: &DynamicImage, shrink: u32) -> Level {
    let (width, height) = (image.width() / shrink, image.height() / shrink);
    let opaque = |[red, green, blue, alpha]: [u8; 4]| match alpha {
        u8::MAX => Rgb([red, green, blue]),
        _ => Rgb::WHITE.mix(Rgb([red, green, blue]), f32::from(alpha) / 255.0),
    };
    let mean = |x: u32, y: u32| {
        let mut sum = [0; 3];
        for part in 0..shrink * shrink {
            let pixel = image.get_pixel(x * shrink + part % shrink, y * shrink + part / shrink);
            let Rgb(colour) = opaque(pixel.0);
            sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
        }
        Rgb(sum.map(|sum| (sum / (shrink * shrink)) as u8))
    };
    let pixels = match image {
        DynamicImage::ImageRgb8(rgb) if shrink == 1 => {
            rgb.as_raw().as_chunks().0.iter().copied().map(Rgb).collect()
        }
        DynamicImage::ImageRgba8(rgba) if shrink == 1 => {
            rgba.as_raw().as_chunks().0.iter().copied().map(opaque).collect()
        }
        _ => (0..width * height).map(|pixel| mean(pixel % width, pixel / width)).collect(),
    };
    Level { width: width as usize, height: height as usize, pixels, scale: 1.0 }
}
