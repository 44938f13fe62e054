//! One cell's colour, read along a ring just inside its edge.
//!
//! A ring passes around a symbol or a hint in the middle, and a gradient changes smoothly along it.
//! But where the lattice is wrong, it crosses from one colour into another.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::lattice::Lattice;
use super::pixels::{Level, Picture};
use crate::Rgb;

/// Colours that are no further apart may be one colour with noise.
pub const ALIKE: u8 = 18;

const SAMPLES: usize = 24;
/// So many samples may fall on a speck or a thin line.
const STRAY_SAMPLES: usize = 3;
/// A face is read on the smallest level where it has so many pixels across.
const FACE_PIXELS: f32 = 20.0;
/// A ring keeps so many pixels away from the edge of the face.
const CLEARANCE: f32 = 1.5;

/// A circle, for round cells, and a square, for cells with large symbols. Each has radius 1.
static RINGS: LazyLock<[[[f32; 2]; SAMPLES]; 2]> = LazyLock::new(|| {
    let circle: [_; SAMPLES] = std::array::from_fn(|sample| {
        let (y, x) = (TAU * (sample as f32 + 0.5) / SAMPLES as f32).sin_cos();
        [x, y]
    });
    [circle, circle.map(|[x, y]| [x, y].map(|part| part / x.abs().max(y.abs())))]
});

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub colour: Rgb,
    /// Whether it shows one colour.
    pub plain: bool,
}

/// Reads the cells of one lattice.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub level: &'a Level,
    pub lattice: Lattice,
    radius: [f32; 2],
}

impl<'a> Sampler<'a> {
    pub fn new(picture: &'a Picture, lattice: Lattice) -> Self {
        let faces = lattice.0.map(|axis| axis.face.min(axis.pitch));
        let level = picture.level_for(faces[0].min(faces[1]), FACE_PIXELS);
        let radius =
            faces.map(|face| (0.41 * face).min(face / 2.0 - CLEARANCE * level.scale).max(0.0));
        Self { level, lattice, radius }
    }

    /// A cell, unless it reaches outside the picture.
    pub fn cell(&self, cell: [i32; 2]) -> Option<Cell> {
        let round = self.ring(cell, &RINGS[0])?;
        let square = || self.ring(cell, &RINGS[1]).filter(|square| square.plain);
        Some(if round.plain { round } else { square().unwrap_or(round) })
    }

    fn ring(&self, cell: [i32; 2], ring: &[[f32; 2]; SAMPLES]) -> Option<Cell> {
        let ([x, y], mut samples) = (self.lattice.centre(cell), [Rgb::BLACK; SAMPLES]);
        for (sample, [right, down]) in samples.iter_mut().zip(ring) {
            *sample = self.level.at([x + right * self.radius[0], y + down * self.radius[1]])?;
        }
        let colour = Rgb(std::array::from_fn(|channel| {
            let mut values = samples.map(|sample| sample.0[channel]);
            *values.select_nth_unstable(SAMPLES / 2).1
        }));
        let strays = samples.iter().filter(|sample| sample.distance(colour) > ALIKE).count();
        let smooth =
            |n: usize| samples[n].distance(samples[(n + 2) % SAMPLES]) <= ALIKE + ALIKE / 2;
        Some(Cell { colour, plain: strays <= STRAY_SAMPLES || (0..SAMPLES).all(smooth) })
    }

    /// The colour at some distance from a cell's centre, along an axis.
    pub fn beside(&self, cell: [i32; 2], axis: usize, distance: f32) -> Option<Rgb> {
        let mut place = self.lattice.centre(cell);
        place[axis] += distance;
        self.level.at(place)
    }

    /// Whether a cell's colour ends at one of its sides, which `sign` picks along the axis.
    pub fn ends(&self, cell: [i32; 2], axis: usize, sign: f32) -> bool {
        let (from, pixel) = (self.radius[axis], self.level.scale);
        let to = 0.6 * self.lattice.0[axis].pitch + pixel;
        let inside = self.beside(cell, axis, sign * from);
        let distances = (1..).map(|step| from + step as f32 * pixel).take_while(|&at| at <= to);
        distances.map(|distance| self.beside(cell, axis, sign * distance)).any(|outside| {
            outside.zip(inside).is_none_or(|(outside, inside)| outside.distance(inside) > ALIKE)
        })
    }
}
