//! The face of one tile: a wedge for each edge, with its name or half of its picture, and a hub.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use tilewright_edges::{Pose, Problem};

use super::halves::Halves;
use crate::draw::page::{FAINT_INK, PAPER, between, distance};
use crate::draw::unfold::ends;
use crate::labels::{Labels, parts};
use crate::render::{Align, Point, Scene, Shape, text_width};
use crate::{Rgb, edge_palette};

// In pixels, across a tile from side to side.
/// Smaller tiles have no writing.
pub const ROOMY_TILE: f32 = 44.0;
/// Smaller ones leave their turn to the pointer on the hub.
const LARGE_TILE: f32 = 84.0;

/// Longer names are written along their edge.
pub const SHORT_NAME: usize = 3;

/// What a tile's hub shows besides its number.
#[derive(Clone, Copy, PartialEq)]
pub enum Hub {
    /// Nothing, and it is small.
    Card,
    /// How the tile is turned, on this colour.
    Laid(Rgb),
}

pub struct Faces<'a> {
    pub problem: &'a Problem,
    pub labels: Labels,
    palette: BTreeMap<i32, Rgb>,
    halves: Option<&'a Halves>,
}

impl<'a> Faces<'a> {
    /// Faces whose names have at most `width` characters.
    pub fn new(problem: &'a Problem, width: usize, halves: Option<&'a Halves>) -> Self {
        let labels = Labels::new(problem, width);
        Self { problem, labels, palette: edge_palette(problem), halves }
    }

    pub fn draw(&self, scene: &mut Scene, corners: &[Point], pose: Pose, hub: Hub) {
        let count = corners.len() as f32;
        let centre =
            corners.iter().fold((0.0, 0.0), |sum, c| (sum.0 + c.0 / count, sum.1 + c.1 / count));
        let across = 2.0 * distance(centre, between(corners[0], corners[1], 0.5));
        for side in 0..corners.len() {
            let ((from, to), value) = (ends(corners, side), self.problem.edge(pose, side));
            let print =
                self.halves.and_then(|halves| halves.print(value, side, [from, to, centre]));
            let colour = if print.is_some() { PAPER } else { self.palette[&value] };
            scene.add(Shape::Polygon(vec![from, to, centre]), colour);
            match print {
                Some(print) => scene.prints.push(print),
                None if across >= ROOMY_TILE => self.draw_name(scene, [from, to, centre], value),
                None => {}
            }
        }
        if self.halves.is_some() {
            let sides = (0..corners.len()).map(|side| ends(corners, side));
            sides.for_each(|(from, to)| scene.line(from, to, 0.5, FAINT_INK));
        } else if across >= ROOMY_TILE {
            corners.iter().for_each(|&corner| scene.line(centre, corner, 0.8, PAPER));
        }
        if across >= ROOMY_TILE {
            let (from, to) = ends(corners, (corners.len() - pose.turn) % corners.len());
            self.draw_hub(scene, [centre, between(from, to, 0.5)], pose.tile, hub);
        }
    }

    fn draw_name(&self, scene: &mut Scene, [from, to, centre]: [Point; 3], value: i32) {
        let (middle, side) = (between(from, to, 0.5), distance(from, to));
        let (depth, ink) = (distance(middle, centre), self.palette[&value].ink());
        let name = self.labels.of(value);
        if self.labels.widest() <= SHORT_NAME {
            let size = (2.0 * depth).min(side * 1.3) * 0.2;
            return scene.label(between(middle, centre, 0.31), size, side * 0.45, name, ink);
        }
        // Each line with its share of the way to the centre, the longer outermost.
        let (lines, size) = match parts(name) {
            Some((picture, _, half)) => (vec![(picture, 0.17), (half, 0.43)], 0.21 * depth),
            None => (vec![(name, 0.22)], 0.26 * depth),
        };
        let angle = (to.1 - from.1).atan2(to.0 - from.0);
        let angle = if angle.abs() > FRAC_PI_2 + 0.01 { angle - PI } else { angle };
        for (text, share) in lines {
            let room = 0.95 * side * (1.0 - share - 0.5 * size / depth);
            let size = size.min(0.16 * side).min(room / text_width(text, 1.0));
            scene.slanted(between(middle, centre, share), Align::Middle, size, angle, text, ink);
        }
    }

    /// Draws the hub, which points to the middle of the tile's first edge.
    fn draw_hub(&self, scene: &mut Scene, [centre, first]: [Point; 2], tile: usize, hub: Hub) {
        let (across, number) = (2.0 * distance(centre, first), (tile + 1).to_string());
        let Hub::Laid(fill) = hub else {
            scene.disc(centre, across * 0.16, PAPER);
            // The line tells 6 from 9, and which way is up.
            let below = |right: f32| (centre.0 + right * across, centre.1 + across * 0.046);
            scene.line(below(-0.03), below(0.03), across * 0.006, FAINT_INK);
            return scene.label(centre, across * 0.08, across * 0.13, &number, FAINT_INK);
        };
        let fill =
            if self.halves.is_some() && fill == PAPER { PAPER.mix(FAINT_INK, 0.2) } else { fill };
        let (dx, dy) = (first.0 - centre.0, first.1 - centre.1);
        if self.problem.rules().turn {
            let aside = |share: f32| (centre.0 - dy * share, centre.1 + dx * share);
            let pointer = vec![aside(0.27), between(centre, first, 0.45), aside(-0.27)];
            scene.add(Shape::Polygon(pointer), fill);
        }
        scene.disc(centre, across * 0.31, fill);
        let degrees = (dx.atan2(-dy).to_degrees().round() as i32).rem_euclid(360);
        let turn = match degrees {
            _ if across < LARGE_TILE || !self.problem.rules().turn => None,
            0 => None,
            ..=180 => Some(format!("↻{degrees}°")),
            _ => Some(format!("↺{}°", 360 - degrees)),
        };
        let line = |down: f32| (centre.0, centre.1 + down * across);
        let (down, size) = if turn.is_some() { (-0.05, 0.125) } else { (0.0, 0.15) };
        scene.label(line(down), across * size, across * 0.24, &number, fill.ink());
        if let Some(turn) = turn {
            scene.label(line(0.06), across * 0.085, across * 0.26, &turn, fill.ink());
        }
    }
}
