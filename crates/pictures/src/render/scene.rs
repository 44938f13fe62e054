//! Plain shapes on a page.

use std::rc::Rc;

use tilewright_formats::picture::Pixels;

use super::font::{Align, Point, Text, text_width};
use crate::Rgb;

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
