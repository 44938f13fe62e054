//! Text as outlines, from a font inside the binary, so that pictures are the same on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// From the middle of a capital down to the baseline, as a share of the text's size.
pub const BASELINE: f32 = 0.36;

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// Pixels to the right of and below the top left corner.
pub type Point = (f32, f32);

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

/// Each character's glyph, and its width as a share of the text's size.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    text.chars().map(|character| {
        let glyph = FONT.glyph_index(character).unwrap_or_default();
        let advance = FONT.glyph_hor_advance(glyph).unwrap_or_default();
        (glyph, f32::from(advance) / f32::from(FONT.units_per_em()))
    })
}

pub fn text_width(text: &str, size: f32) -> f32 {
    size * glyphs(text).map(|(_, width)| width).sum::<f32>()
}

/// The shape of a text, unless it is blank.
pub fn outline(&Text { at: (x, y), align, size, angle, ref text }: &Text) -> Option<Path> {
    let shift = if align == Align::Middle { text_width(text, size) } else { 0.0 };
    let origin = (x - shift / 2.0, y + BASELINE * size);
    let scale = size / f32::from(FONT.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), origin, scale };
    for (glyph, width) in glyphs(text) {
        FONT.outline_glyph(glyph, &mut pen);
        pen.origin.0 += width * size;
    }
    pen.path.finish()?.transform(Transform::from_rotate_at(angle.to_degrees(), x, y))
}

struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
