//! A layout drawn in text: squares as boxes, hexagons as bricks in a wall, and triangles.

use std::collections::BTreeMap;

use tilewright_edges::{Match, Pose, Problem, Shape, side_cost};
use tilewright_formats::text::printable;
use tilewright_pictures::{Labels, Rgb, edge_palette};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Label};
use crate::command::terminal::{BAD, BOLD, Paint};

/// No larger board fits a screen, so none is tried.
const MAX_CELLS: usize = 2500;
/// Longer symbols are cut even where they would fit.
const MAX_SYMBOL: usize = 24;
/// Symbols are cut to fit this width even where there is more, if so many characters are left.
const USUAL_WIDTH: usize = 80;
const LEGIBLE_SYMBOL: usize = 5;
/// A box has three rows, and one of border.
const BOX_HEIGHT: usize = 4;

/// What one cell shows.
struct Face {
    name: Label,
    edges: Vec<Label>,
    /// Which sides are mismatches.
    faults: Vec<bool>,
}

pub struct Sketch<'a> {
    pub problem: &'a Problem,
    pub layout: &'a [Option<Pose>],
    pub tile_name: fn(usize) -> String,
    pub paint: Paint,
}

impl Sketch<'_> {
    /// The drawing, if the board has a shape and fits in `width` columns. Symbols are cut as short
    /// as that takes, and then listed in full.
    pub fn draw(&self, width: usize) -> Option<Vec<String>> {
        let board = self.problem.board();
        if board.cells() > MAX_CELLS || board.shape() == Shape::Custom {
            return None;
        }
        let longest = Labels::new(self.problem, MAX_SYMBOL).widest().min(MAX_SYMBOL);
        let least = if self.problem.symbols().is_empty() { longest } else { longest.min(2) };
        let within = |width: usize, least: usize| {
            (least..=longest).rev().find_map(|characters| {
                let labels = Labels::new(self.problem, characters);
                Some([self.draw_with(&labels, width)?, wrapped(&labels.legend, width)].concat())
            })
        };
        // Text from a file or a pipe often ends up in a terminal too.
        within(width.min(USUAL_WIDTH), least.max(LEGIBLE_SYMBOL)).or_else(|| within(width, least))
    }

    fn draw_with(&self, labels: &Labels, width: usize) -> Option<Vec<String>> {
        let board = self.problem.board();
        let is_matching = self.problem.rules().matching != Match::Difference;
        let palette = if is_matching { edge_palette(self.problem) } else { BTreeMap::new() };
        let faces: Vec<Face> =
            (0..board.cells()).map(|cell| self.face(cell, labels, &palette)).collect();
        let edge = faces.iter().flat_map(|face| &face.edges).map(|edge| edge.width).max()?;
        let name = faces.iter().map(|face| face.name.width).max()?;
        if edge > width {
            return None;
        }
        let mut pen = Pen { canvas: Canvas::default(), edge, name, fault: self.fault() };
        for (cell, face) in faces.iter().enumerate() {
            let corners = board.corners(cell)?;
            match board.sides() {
                3 => pen.triangle(&corners, face),
                4 => pen.square(&corners, face),
                _ => pen.hexagon(&corners, face),
            }
            if pen.canvas.width() > width {
                return None;
            }
        }
        Some(pen.canvas.lines(self.paint))
    }

    fn face(&self, cell: usize, labels: &Labels, palette: &BTreeMap<i32, Rgb>) -> Face {
        let Self { problem, layout, paint, .. } = *self;
        let sides = 0..problem.board().sides();
        let Some(pose) = layout[cell] else {
            return Face { name: Label::new("", str::to_owned), edges: vec![], faults: vec![] };
        };
        let edge = |side| {
            let value = problem.edge(pose, side);
            Label::new(&printable(labels.of(value)), |symbol| match palette.get(&value) {
                Some(&colour) => paint.on(colour, symbol),
                None => symbol.to_owned(),
            })
        };
        let is_matching = problem.rules().matching != Match::Difference;
        let is_fault = |side| is_matching && side_cost(problem, layout, cell, side) > 0;
        Face {
            name: Label::new(&(self.tile_name)(pose.tile), |name| paint.styled(BOLD, name)),
            edges: sides.clone().map(edge).collect(),
            faults: sides.map(is_fault).collect(),
        }
    }

    fn fault(&self) -> Label {
        Label::new("x", |mark| self.paint.styled(BAD, mark))
    }
}

/// Draws faces of one size, which the widest `edge` and `name` set.
struct Pen {
    canvas: Canvas,
    edge: usize,
    name: usize,
    fault: Label,
}

/// Where an edge's label has its middle, and where its side is marked if it is a mismatch.
type Spots = [(usize, usize); 2];

impl Pen {
    fn square(&mut self, corners: &[(f64, f64)], face: &Face) {
        let width = self.box_width();
        let (x, y) = (corners[0].0 as usize * width, corners[0].1 as usize * BOX_HEIGHT);
        let ([east, west], middle) = (self.flanks(x, y), x + width / 2);
        let north = [(middle, y + 1), (middle, y)];
        let south = [(middle, y + 3), (middle, y + 4)];
        self.canvas.frame(x, y, width, BOX_HEIGHT);
        self.fill(face, (middle, y + 2), &[north, east, south, west]);
    }

    fn hexagon(&mut self, corners: &[(f64, f64)], face: &Face) {
        let width = self.box_width();
        let (left, top) = (corners[0].0, corners[1].1);
        let x = steps(left, corners[1].0 - left) * width / 2;
        let y = steps(top, corners[5].1 - top) * BOX_HEIGHT;
        let [east, west] = self.flanks(x, y);
        let [near, far] = [x + width / 4 + 1, x + width - width / 4 - 1];
        let above = |x| [(x, y + 1), (x, y)];
        let below = |x| [(x, y + 3), (x, y + 4)];
        self.canvas.frame(x, y, width, BOX_HEIGHT);
        let spots = [above(near), above(far), east, below(far), below(near), west];
        self.fill(face, (x + width / 2, y + 2), &spots);
    }

    /// A triangle is twice as wide as it is high, since a slash moves one column a row.
    fn triangle(&mut self, corners: &[(f64, f64)], face: &Face) {
        let height = (self.edge + 5).max(self.name / 2 + 4);
        let points_up = corners[1].1 < corners[0].1;
        let (top, bottom) = (corners[1].1, corners[2].1);
        let x = steps(corners[0].0, 0.5) * height;
        let y = steps(top, bottom - top) * height + 1;
        let middle = x + height;
        // How far the sides are from the middle, in a row.
        let reach = |row: usize| if points_up { row } else { height - 1 - row };
        for row in 0..height {
            let [left, right] = if points_up { ['/', '\\'] } else { ['\\', '/'] };
            self.canvas.stroke(middle - reach(row) - 1, y + row, left);
            self.canvas.stroke(middle + reach(row), y + row, right);
        }
        let base = if points_up { y + height - 1 } else { y - 1 };
        let inset = usize::from(points_up);
        (x + inset..x + 2 * height - inset).for_each(|x| self.canvas.stroke(x, base, '_'));

        let [by_base, name, by_sides] =
            if points_up { [2, 3, 4].map(|up| height - up) } else { [0, 1, 2] };
        let (row, reach) = (y + by_sides, reach(by_sides));
        let left = [(middle - reach + 1 + self.edge / 2 - inset, row), (middle - reach - 1, row)];
        let right =
            [(middle + reach - 1 - self.edge.div_ceil(2) + inset, row), (middle + reach, row)];
        let flat = [(middle, y + by_base), (middle, base)];
        let spots = if points_up { [left, right, flat] } else { [flat, right, left] };
        self.fill(face, (middle, y + name), &spots);
    }

    /// From border to border. It is even, so that a row of bricks can be set off by half of it.
    fn box_width(&self) -> usize {
        (2 * self.edge + self.name + 5).next_multiple_of(2)
    }

    /// The east and west sides of a box.
    fn flanks(&self, x: usize, y: usize) -> [Spots; 2] {
        let (right, y) = (x + self.box_width(), y + 2);
        [[(right - 1 - self.edge.div_ceil(2), y), (right, y)], [(x + 2 + self.edge / 2, y), (x, y)]]
    }

    fn fill(&mut self, face: &Face, (x, y): (usize, usize), spots: &[Spots]) {
        self.canvas.centre(x, y, &face.name);
        for ((edge, &is_fault), &[label, side]) in face.edges.iter().zip(&face.faults).zip(spots) {
            self.canvas.centre(label.0, label.1, edge);
            if is_fault {
                self.canvas.centre(side.0, side.1, &self.fault);
            }
        }
    }
}

/// A list in lines that fit.
fn wrapped(entries: &[String], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries.iter().map(|entry| printable(entry)) {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + entry.width() <= width => {
                *line += &format!(", {entry}")
            }
            _ => lines.push(entry.into_owned()),
        }
    }
    lines
}

/// How many steps of a lattice make up a distance.
fn steps(distance: f64, step: f64) -> usize {
    (distance / step).round() as usize
}
