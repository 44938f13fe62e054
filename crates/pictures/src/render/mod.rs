//! Scenes of plain shapes, and the files that they become.

mod animation;
mod font;
mod pdf;
mod raster;
mod svg;

use std::path::Path;
use std::rc::Rc;
use std::str::FromStr;

use tilewright_core::{Error, Result};
use tilewright_formats::picture::Pixels;

pub use self::animation::{frames_for, gif};
pub use self::font::text_width;
pub use self::pdf::{Page, pdf};
use crate::{Paper, Rgb};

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
    /// The drawing on a page, or pages of tiles to cut out.
    Pdf,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|_| {
            let cause = "a picture's name must end in .svg, .png, .gif or .pdf";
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
            "pdf" => Ok(Self::Pdf),
            _ => Err(Error::new(format!(
                "{text:?} is not a kind of picture: give svg, png, gif or pdf"
            ))),
        }
    }
}

/// The file of one scene, in any format but the animated one.
pub fn still(scene: &Scene, format: Format) -> Result<Vec<u8>> {
    const MARGIN: f32 = 10.0;
    match format {
        Format::Svg => Ok(svg::svg(scene)),
        Format::Pdf => Ok(pdf([Page::fitted(scene, Paper::A4.size(), MARGIN)].into_iter())),
        _ => raster::png(scene),
    }
}

/// Pixels to the right of and below the top left corner.
pub type Point = (f32, f32);

/// Shapes on a page, each drawn over those before it.
pub struct Scene {
    pub width: u32,
    pub height: u32,
    pub shapes: Vec<(Shape, Rgb)>,
    /// Over all shapes. Only a PDF shows these.
    pub prints: Vec<Print>,
}

/// The part of a picture that falls within a triangle.
pub struct Print {
    pub picture: Rc<Pixels>,
    pub centre: Point,
    /// From the picture's left side to its right, and from its bottom to its top.
    pub right: Point,
    pub up: Point,
    pub clip: [Point; 3],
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
    Text(Text),
}

/// One line of text, whose capitals are centred on the height of `at`.
pub struct Text {
    pub at: Point,
    pub align: Align,
    pub size: f32,
    /// How far it is turned clockwise about `at`, in radians.
    pub angle: f32,
    pub text: String,
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
}

impl Scene {
    pub fn new((width, height): (u32, u32)) -> Self {
        Self { width, height, shapes: Vec::new(), prints: Vec::new() }
    }

    pub fn add(&mut self, shape: Shape, colour: Rgb) {
        self.shapes.push((shape, colour));
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Rgb) {
        self.add(Shape::Line { from, to, width }, colour);
    }

    pub fn disc(&mut self, centre: Point, diameter: f32, colour: Rgb) {
        self.line(centre, centre, diameter, colour);
    }

    pub fn text(&mut self, at: Point, align: Align, size: f32, text: &str, colour: Rgb) {
        self.slanted(at, align, size, 0.0, text, colour);
    }

    /// Adds text, without the characters that XML forbids or that would break the line.
    pub fn slanted(
        &mut self,
        at: Point,
        align: Align,
        size: f32,
        angle: f32,
        text: &str,
        colour: Rgb,
    ) {
        let unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.replace(unfit, "\u{fffd}");
        self.add(Shape::Text(Text { at, align, size, angle, text }), colour);
    }

    /// Adds centred text, in a smaller size if it is wider than `room`.
    pub fn label(&mut self, centre: Point, size: f32, room: f32, text: &str, colour: Rgb) {
        let size = size.min(room / text_width(text, 1.0));
        self.text(centre, Align::Middle, size, text, colour);
    }
}
