//! A tiling of the whole picture, and what shows in each of its cells.

use std::ops::Range;

use tilewright_flood::Lattice;

use super::cell::{Cell, SAMPLES};
use super::pixels::{Area, Picture};
use crate::colour::Rgb;
use crate::outline;

/// The ring on which a cell is read, as a share of its outline.
const RING: f32 = 0.68;

/// Cells of one lattice, without end.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub lattice: Lattice,
    pub origin: [f32; 2],
    /// The length of an [`outline::step`].
    pub step: [f32; 2],
}

/// What shows in a cell.
#[derive(Clone, Copy)]
pub struct Tile {
    pub colour: Rgb,
    /// Whether it shows one colour.
    pub plain: bool,
    /// Whether part of its ring is out of bounds.
    pub cut: bool,
    /// How much nearby pixels usually differ.
    pub grain: f32,
}

/// The cells of a tiling within some bounds, row by row.
pub struct Tiles {
    pub tiling: Tiling,
    /// The first is even, as is the first of `cols`.
    rows: Range<i32>,
    cols: Range<i32>,
    pub tiles: Vec<Option<Tile>>,
}

impl Tile {
    /// Whether it is light, with little hue.
    pub fn is_pale(&self) -> bool {
        let [lightness, a, b] = self.colour.oklab();
        lightness > 0.7 && a.hypot(b) < 0.06
    }
}

impl Tiling {
    pub fn corners(&self, row: i32, col: i32) -> Vec<[f32; 2]> {
        let place =
            |steps: [i32; 2]| [0, 1].map(|a| self.origin[a] + steps[a] as f32 * self.step[a]);
        outline::corners(self.lattice, row, col).into_iter().map(place).collect()
    }

    /// The length of a cell's side.
    pub fn side(&self) -> f32 {
        self.step[0] / outline::step(self.lattice)[0]
    }

    /// How far a place along an axis is from the nearest corner, in steps.
    pub fn offset(&self, axis: usize, place: f32) -> f32 {
        let steps = (place - self.origin[axis]) / self.step[axis];
        (steps - steps.round()).abs()
    }

    /// The number of columns, if so many fill an area's width to within this share of one.
    pub fn filling(&self, area: &Area, within: f32) -> Option<usize> {
        let fills = [area.low[0], area.high[0]].iter().all(|&x| self.offset(0, x) < within);
        fills.then(|| (area.length(0) / self.step[0]).round() as usize)
    }

    /// From one column to the next, and from one row to the next.
    fn pitch(&self) -> [f32; 2] {
        let (first, third) = (self.corners(0, 0)[0], self.corners(2, 2)[0]);
        [0, 1].map(|axis| (third[axis] - first[axis]) / 2.0)
    }

    /// A cell, unless too little of it is within bounds.
    fn tile(&self, picture: &Picture, bounds: &Area, row: i32, col: i32) -> Option<Tile> {
        let corners = self.corners(row, col);
        let sides = corners.len();
        let centre = [0, 1].map(|a| corners.iter().map(|c| c[a]).sum::<f32>() / sides as f32);
        let level = picture.level_for(self.pitch()[0], 22.0);
        let inside =
            |at: &[f32; 2]| (0..2).all(|a| (bounds.low[a]..bounds.high[a]).contains(&at[a]));
        let (mut samples, mut ripples) = (Vec::with_capacity(SAMPLES), Vec::with_capacity(SAMPLES));
        for sample in 0..SAMPLES {
            let (side, share) = (sample * sides / SAMPLES, (sample * sides % SAMPLES) as f32);
            let (from, to) = (corners[side], corners[(side + 1) % sides]);
            let towards = |ring: f32| {
                [0, 1].map(|a| {
                    let edge = from[a] + (to[a] - from[a]) * (share + 1.5) / SAMPLES as f32;
                    centre[a] + ring * (edge - centre[a])
                })
            };
            let Some(colour) = Some(towards(RING)).filter(inside).and_then(|at| level.at(at))
            else {
                continue;
            };
            samples.push(colour);
            let [x, y] = towards(0.4);
            let pair = picture.0[0].at([x - 1.0, y]).zip(picture.0[0].at([x + 1.0, y + 1.0]));
            ripples.extend(pair.map(|(one, other)| one.distance(other)));
        }
        if samples.len() < SAMPLES / 5 {
            return None;
        }
        // The largest may lie on a symbol or an edge.
        ripples.sort_unstable();
        ripples.truncate(ripples.len() * 2 / 3);
        let grain =
            ripples.iter().copied().map(f32::from).sum::<f32>() / ripples.len().max(1) as f32;
        let Cell { colour, plain } = Cell::of_ring(&samples);
        Some(Tile { colour, plain, cut: samples.len() < SAMPLES, grain })
    }

    /// The cells within these bounds, unless they are more than `most`.
    pub fn tiles(self, picture: &Picture, bounds: &Area, most: usize) -> Option<Tiles> {
        let [cols, rows] = [0, 1].map(|axis| {
            let line =
                |place: f32| ((place - self.origin[axis]) / self.pitch()[axis]).floor() as i32;
            (line(bounds.low[axis]) - 2) & !1..line(bounds.high[axis]) + 1
        });
        if rows.len() * cols.len() > most {
            return None;
        }
        let places = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        let tiles = places.map(|(row, col)| self.tile(picture, bounds, row, col)).collect();
        Some(Tiles { tiling: self, rows, cols, tiles })
    }
}

impl Tiles {
    /// A cell's row and column in the tiling.
    pub fn place(&self, cell: usize) -> [i32; 2] {
        let cols = self.cols.len();
        [self.rows.start + (cell / cols) as i32, self.cols.start + (cell % cols) as i32]
    }

    pub fn index(&self, [row, col]: [i32; 2]) -> Option<usize> {
        let inside = self.rows.contains(&row) && self.cols.contains(&col);
        let index = || {
            (row - self.rows.start) as usize * self.cols.len() + (col - self.cols.start) as usize
        };
        inside.then(index)
    }

    /// Every two cells that show, and share a side.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let shows = |cell: &usize| self.tiles[*cell].is_some();
        let mut pairs = Vec::new();
        for cell in (0..self.tiles.len()).filter(shows) {
            let [row, col] = self.place(cell);
            let (right, below) = ([row, col + 1], [row + 1, col]);
            let later: &[[i32; 2]] = match self.tiling.lattice {
                Lattice::Hex => &[right, below, [row + 1, col + 2 * (row & 1) - 1]],
                Lattice::HexColumns => &[right, below, [row + 2 * (col & 1) - 1, col + 1]],
                Lattice::Triangle if (row + col) & 1 == 0 => &[below],
                _ => &[right, below],
            };
            let others = later.iter().filter_map(|&place| self.index(place)).filter(shows);
            pairs.extend(others.map(|other| (cell, other)));
        }
        pairs
    }
}
