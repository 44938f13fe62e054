//! One cell's colour, read along a ring just inside its edge.
//!
//! A ring passes around a symbol or a hint in the middle, and a gradient changes smoothly along it.
//! But where the lattice is wrong, it crosses from one colour into another.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::lattice::Lattice;
use super::pixels::{Level, Picture};
use crate::colour::Rgb;

/// Colours that are no further apart may be one colour with noise.
pub const ALIKE: u8 = 18;

pub const SAMPLES: usize = 24;
/// So many samples may fall on a speck or a thin line.
const STRAY_SAMPLES: usize = 3;
/// A ring keeps so many pixels away from the edge of the face.
const CLEARANCE: f32 = 1.5;
/// The least and the usual radius of a ring, as shares of the face.
const RADII: (f32, f32) = (0.28, 0.41);
/// A sample this far from the rest is another colour, and not the ripple of a JPEG.
const UNLIKE: u8 = 27;

/// A circle of radius 1, for round cells; a square, for large symbols; a small circle, for blur.
static RINGS: LazyLock<[[[f32; 2]; SAMPLES]; 3]> = LazyLock::new(|| {
    let circle: [_; SAMPLES] = std::array::from_fn(|sample| {
        let (y, x) = (TAU * (sample as f32 + 0.5) / SAMPLES as f32).sin_cos();
        [x, y]
    });
    let square = circle.map(|[x, y]| [x, y].map(|part| part / x.abs().max(y.abs())));
    [circle, square, circle.map(|place| place.map(|part| 0.65 * part))]
});

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub colour: Rgb,
    /// Whether it shows one colour.
    pub plain: bool,
}

impl Cell {
    /// From the colours along a ring, which are at least one and at most 24.
    pub fn of_ring(samples: &[Rgb]) -> Self {
        let count = samples.len();
        if samples.iter().all(|&sample| sample == samples[0]) {
            return Self { colour: samples[0], plain: true };
        }
        let colour = Rgb(std::array::from_fn(|channel| {
            let mut values = [0; SAMPLES];
            values.iter_mut().zip(samples).for_each(|(value, sample)| *value = sample.0[channel]);
            *values[..count].select_nth_unstable(count / 2).1
        }));
        let strays = samples.iter().filter(|sample| sample.distance(colour) > UNLIKE).count();
        let smooth = |n: usize| samples[n].distance(samples[(n + 2) % count]) <= UNLIKE;
        Self { colour, plain: strays <= STRAY_SAMPLES || (0..count).all(smooth) }
    }
}

/// What becomes of a cell's colour at one of its sides.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ends,
    RunsOn,
    /// The picture ends there.
    Cut,
}

/// Reads the cells of one lattice.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub level: &'a Level,
    pub lattice: Lattice,
    radius: [f32; 2],
}

impl<'a> Sampler<'a> {
    /// Faces are read on the smallest level where they are still `face_pixels` across.
    pub fn new(picture: &'a Picture, lattice: Lattice, face_pixels: f32) -> Self {
        let faces = lattice.0.map(|axis| axis.face.min(axis.pitch));
        let level = picture.level_for(faces[0].min(faces[1]), face_pixels);
        let clear = |face: f32| face / 2.0 - CLEARANCE * level.scale;
        let radius = faces.map(|face| clear(face).clamp(RADII.0 * face, RADII.1 * face));
        Self { level, lattice, radius }
    }

    /// A cell, unless it reaches outside the picture.
    pub fn cell(&self, cell: [i32; 2]) -> Option<Cell> {
        let round = self.ring(cell, &RINGS[0])?;
        let others = RINGS[1..].iter().filter_map(|ring| self.ring(cell, ring));
        let agrees = |other: &Cell| other.plain && other.colour.distance(round.colour) <= UNLIKE;
        [round].into_iter().chain(others).find(agrees).or(Some(round))
    }

    fn ring(&self, cell: [i32; 2], ring: &[[f32; 2]; SAMPLES]) -> Option<Cell> {
        let ([x, y], mut samples) = (self.lattice.centre(cell), [Rgb::BLACK; SAMPLES]);
        for (sample, [right, down]) in samples.iter_mut().zip(ring) {
            *sample = self.level.at([x + right * self.radius[0], y + down * self.radius[1]])?;
        }
        Some(Cell::of_ring(&samples))
    }

    /// The colour at some distance from a cell's centre, along an axis.
    pub fn beside(&self, cell: [i32; 2], axis: usize, distance: f32) -> Option<Rgb> {
        let mut place = self.lattice.centre(cell);
        place[axis] += distance;
        self.level.at(place)
    }

    /// What becomes of a cell's colour at one of its sides, which `sign` picks along the axis.
    pub fn side(&self, cell: [i32; 2], axis: usize, sign: f32) -> Side {
        let (from, pixel) = (self.radius[axis], self.level.scale);
        let to = 0.6 * self.lattice.0[axis].pitch + pixel / 2.0;
        let Some(inside) = self.beside(cell, axis, sign * from) else { return Side::Cut };
        for distance in (1..).map(|step| from + step as f32 * pixel).take_while(|&at| at <= to) {
            match self.beside(cell, axis, sign * distance) {
                None => return Side::Cut,
                Some(outside) if outside.distance(inside) > ALIKE => return Side::Ends,
                Some(_) => {}
            }
        }
        Side::RunsOn
    }
}
