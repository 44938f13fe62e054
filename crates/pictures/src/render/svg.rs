//! A scene as SVG. Users' text appears only between `<text>` tags, escaped.

use std::fmt;

use super::font::BASELINE;
use super::{Align, Scene, Shape, Text};
use crate::Rgb;

pub fn svg(scene: &Scene) -> Vec<u8> {
    Svg(scene).to_string().into_bytes()
}

struct Svg<'a>(&'a Scene);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scene { width, height, shapes, .. } = self.0;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\">"
        )?;
        shapes.iter().try_for_each(|(shape, colour)| write_shape(f, shape, *colour))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut fmt::Formatter<'_>, shape: &Shape, colour: Rgb) -> fmt::Result {
    match shape {
        Shape::Polygon(corners) => {
            write!(f, r#"<path fill="{colour}" d="M"#)?;
            corners.iter().try_for_each(|(x, y)| write!(f, " {x:.1},{y:.1}"))?;
            writeln!(f, r#"z"/>"#)
        }
        Shape::Line { from: (x, y), to, width } if (*x, *y) == *to => {
            let radius = width / 2.0;
            writeln!(f, r#"<circle fill="{colour}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#)
        }
        Shape::Line { from: (x, y), to: (to_x, to_y), width } => {
            write!(f, r#"<path stroke="{colour}" stroke-width="{width:.1}" "#)?;
            writeln!(f, r#"d="M{x:.1},{y:.1} {to_x:.1},{to_y:.1}"/>"#)
        }
        Shape::Blocks(blocks) => {
            write!(f, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#)?;
            blocks.iter().try_for_each(|[x, y, w, h]| write!(f, "M{x},{y}h{w}v{h}h-{w}z"))?;
            writeln!(f, r#""/>"#)
        }
        Shape::Text(Text { at: (x, y), align, size, angle, text }) => {
            let turn = format!(r#" transform="rotate({:.0} {x:.1} {y:.1})""#, angle.to_degrees());
            let turn = if angle.abs() < 0.01 { "" } else { &turn };
            let y = y + BASELINE * size;
            let anchor = if *align == Align::Start { r#" text-anchor="start""# } else { "" };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            write!(f, r#"<text fill="{colour}" x="{x:.1}" y="{y:.1}" font-size="{size:.1}""#)?;
            writeln!(f, "{anchor}{turn}>{text}</text>")
        }
    }
}
