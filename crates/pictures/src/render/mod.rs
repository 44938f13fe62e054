//! Scenes of plain shapes, and the files that they become.

mod animation;
mod font;
mod raster;
mod svg;

use std::path::Path;
use std::str::FromStr;

use tilewright_core::{Error, Result};

pub use self::animation::{frames_for, gif};
pub use self::font::text_width;
pub use self::raster::png;
pub use self::svg::svg;
use crate::Rgb;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A drawing, as UTF-8 text.
    Svg,
    /// The same drawing, as pixels.
    Png,
    /// An animation of the answer.
    Gif,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|_| {
            let cause = "a picture's name must end in .svg, .png or .gif";
            Error::new(cause).in_file(path.display().to_string())
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => {
                Err(Error::new(format!("{text:?} is not a kind of picture: give svg, png or gif")))
            }
        }
    }
}

/// Pixels to the right of and below the top left corner.
pub type Point = (f32, f32);

/// Shapes on a page, each drawn over those before it.
pub struct Scene {
    pub width: u32,
    pub height: u32,
    pub shapes: Vec<(Shape, Rgb)>,
}

/// Something in one colour.
pub enum Shape {
    Polygon(Vec<Point>),
    /// A line with round ends. So one of no length is a disc.
    Line {
        from: Point,
        to: Point,
        width: f32,
    },
    /// Rectangles on whole pixels, each as left, top, width and height.
    Blocks(Vec<[u32; 4]>),
    /// One line of text, whose capitals are centred on the height of `at`.
    Text {
        at: Point,
        align: Align,
        size: f32,
        text: String,
    },
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
}

impl Scene {
    pub fn add(&mut self, shape: Shape, colour: Rgb) {
        self.shapes.push((shape, colour));
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Rgb) {
        self.add(Shape::Line { from, to, width }, colour);
    }

    pub fn disc(&mut self, centre: Point, diameter: f32, colour: Rgb) {
        self.line(centre, centre, diameter, colour);
    }

    /// Adds text, without the characters that XML forbids or that would break the line.
    pub fn text(&mut self, at: Point, align: Align, size: f32, text: &str, colour: Rgb) {
        let unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        self.add(Shape::Text { at, align, size, text: text.replace(unfit, "\u{fffd}") }, colour);
    }

    /// Adds centred text, in a smaller size if it is wider than `room`.
    pub fn label(&mut self, centre: Point, size: f32, room: f32, text: &str, colour: Rgb) {
        let size = size.min(room / text_width(text, 1.0));
        self.text(centre, Align::Middle, size, text, colour);
    }
}
