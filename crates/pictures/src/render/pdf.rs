//! Scenes as the pages of a PDF. Text is drawn as outlines, so a printer needs no font.

use std::collections::HashMap;
use std::rc::Rc;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};
use tilewright_formats::picture::Pixels;
use tiny_skia::PathSegment;

use super::font::outline;
use super::{Point, Print, Scene, Shape};
use crate::Rgb;

const POINTS_A_MM: f32 = 72.0 / 25.4;
const COMPRESSION: u8 = 6;

/// A scene on paper. All lengths are in millimetres.
pub struct Page<'a> {
    pub scene: &'a Scene,
    pub paper: (f32, f32),
    /// From the top left corner of the paper to that of the scene.
    pub margin: f32,
    /// The width of one of the scene's pixels.
    pub scale: f32,
}

impl<'a> Page<'a> {
    /// A scene as large as fits within the margins.
    pub fn fitted(scene: &'a Scene, paper: (f32, f32), margin: f32) -> Self {
        let fit = |length: f32, pixels: u32| (length - 2.0 * margin) / pixels as f32;
        let scale = fit(paper.0, scene.width).min(fit(paper.1, scene.height));
        Self { scene, paper, margin, scale }
    }
}

pub fn pdf<'a>(pages: impl Iterator<Item = Page<'a>>) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree) = (next.bump(), next.bump());
    let (mut kids, mut images) = (Vec::new(), HashMap::new());
    for Page { scene, paper, margin, scale } in pages {
        let [width, height, margin, scale] =
            [paper.0, paper.1, margin, scale].map(|mm| mm * POINTS_A_MM);
        let mut content = Content::new();
        content.transform([scale, 0.0, 0.0, -scale, margin, height - margin]);
        content.set_line_cap(LineCapStyle::RoundCap);
        scene.shapes.iter().for_each(|(shape, colour)| draw(&mut content, shape, *colour));
        let mut used = Vec::new();
        for print in &scene.prints {
            let image = *images
                .entry(Rc::as_ptr(&print.picture))
                .or_insert_with(|| embed(&mut pdf, next.bump(), &print.picture));
            place(&mut content, print, &name(image));
            used.push(image);
        }
        used.sort_unstable();
        used.dedup();

        let (id, stream) = (next.bump(), next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        let mut objects = resources.x_objects();
        for image in used {
            objects.pair(Name(name(image).as_bytes()), image);
        }
        objects.finish();
        resources.finish();
        page.finish();
        let content = compress_to_vec_zlib(&content.finish(), COMPRESSION);
        pdf.stream(stream, &content).filter(Filter::FlateDecode);
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    // A viewer would otherwise shrink the pages to suit the printer's margins.
    let mut root = pdf.catalog(catalog);
    root.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    root.finish();
    pdf.finish()
}

fn name(image: Ref) -> String {
    format!("I{}", image.get())
}

fn embed(pdf: &mut Pdf, id: Ref, picture: &Pixels) -> Ref {
    let samples: Vec<u8> = picture.colours.iter().flat_map(|colour| colour.0).collect();
    let samples = compress_to_vec_zlib(&samples, COMPRESSION);
    let mut image = pdf.image_xobject(id, &samples);
    image.width(picture.width as i32).height(picture.height as i32).bits_per_component(8);
    image.filter(Filter::FlateDecode);
    image.color_space().device_rgb();
    id
}

fn place(content: &mut Content, &Print { centre, right, up, ref clip, .. }: &Print, name: &str) {
    trace(content.save_state(), clip).clip_nonzero().end_path();
    let corner = (centre.0 - (right.0 + up.0) / 2.0, centre.1 - (right.1 + up.1) / 2.0);
    content.transform([right.0, right.1, up.0, up.1, corner.0, corner.1]);
    content.x_object(Name(name.as_bytes())).restore_state();
}

fn trace<'a>(content: &'a mut Content, corners: &[Point]) -> &'a mut Content {
    content.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().fold(content, |content, &(x, y)| content.line_to(x, y)).close_path()
}

fn draw(content: &mut Content, shape: &Shape, colour: Rgb) {
    let [red, green, blue] = colour.0.map(|channel| f32::from(channel) / 255.0);
    content.set_fill_rgb(red, green, blue);
    match shape {
        Shape::Polygon(corners) => trace(content, corners).fill_nonzero(),
        Shape::Line { from, to, width } => {
            content.set_stroke_rgb(red, green, blue).set_line_width(*width);
            content.move_to(from.0, from.1).line_to(to.0, to.1).stroke()
        }
        Shape::Blocks(blocks) if blocks.is_empty() => return,
        Shape::Blocks(blocks) => {
            let blocks = blocks.iter().map(|block| block.map(|pixels| pixels as f32));
            blocks.fold(content, |content, [x, y, w, h]| content.rect(x, y, w, h)).fill_nonzero()
        }
        Shape::Text(text) => {
            let Some(path) = outline(text) else { return };
            let mut last = tiny_skia::Point::zero();
            for segment in path.segments() {
                let third = |from: f32, to: f32| from + (to - from) * 2.0 / 3.0;
                (_, last) = match segment {
                    PathSegment::MoveTo(to) => (content.move_to(to.x, to.y), to),
                    PathSegment::LineTo(to) => (content.line_to(to.x, to.y), to),
                    PathSegment::QuadTo(by, to) => {
                        let [a, b] = [last, to].map(|end| (third(end.x, by.x), third(end.y, by.y)));
                        (content.cubic_to(a.0, a.1, b.0, b.1, to.x, to.y), to)
                    }
                    PathSegment::CubicTo(a, b, to) => {
                        (content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y), to)
                    }
                    PathSegment::Close => (content.close_path(), last),
                };
            }
            content.fill_nonzero()
        }
    };
}
