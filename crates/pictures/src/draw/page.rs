//! What the pictures of both games share: a page with a heading, and the board below.

use tilewright_core::Error;

use crate::Rgb;
use crate::render::{Align, Point, Scene, Shape, text_width};

pub const PAPER: Rgb = Rgb::WHITE;
pub const INK: Rgb = Rgb::hex(0x1b1f27);
pub const FAINT_INK: Rgb = Rgb::hex(0x667080);

// In pixels.
pub const MARGIN: u32 = 24;
/// Where the board begins.
pub const TOP: u32 = 80;
/// The width between the margins is never less, so that the heading fits.
pub const NARROWEST: u32 = 320;

/// A blank page of this size, margins included.
pub fn page((width, height): (u32, u32)) -> Scene {
    let mut scene = Scene::new((width, height));
    scene.add(Shape::Blocks(vec![[0, 0, width, height]]), PAPER);
    scene
}

/// Writes a title and a line below it, over any earlier ones.
pub fn heading(scene: &mut Scene, title: &str, subtitle: &str) {
    const TITLE: (f32, f32) = (30.0, 19.0);
    const SUBTITLE: (f32, f32) = (55.0, 13.0);
    scene.add(Shape::Blocks(vec![[0, 0, scene.width, TOP - MARGIN / 2]]), PAPER);
    let room = (scene.width - 2 * MARGIN) as f32;
    for ((y, size), text, colour) in [(TITLE, title, INK), (SUBTITLE, subtitle, FAINT_INK)] {
        scene.text((MARGIN as f32, y), Align::Start, size, &shorten(text, size, room), colour);
    }
}

/// As much of a text as fits into `room`.
pub fn shorten(text: &str, size: f32, room: f32) -> String {
    if text_width(text, size) <= room {
        return text.to_owned();
    }
    let mut left = room - text_width("…", size);
    let fits = |character: &char| {
        left -= text_width(character.encode_utf8(&mut [0; 4]), size);
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// What is proven of an answer.
pub fn standing(cost: u64, lower_bound: u64) -> String {
    if cost == lower_bound { "optimal".into() } else { format!("lower bound {lower_bound}") }
}

pub fn needs_answer(what: &str) -> Error {
    Error::new(format!("{what} shows an answer, and none was given"))
}

/// The point this share of the way from one to another.
pub fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

pub fn distance(one: Point, other: Point) -> f32 {
    (one.0 - other.0).hypot(one.1 - other.1)
}
