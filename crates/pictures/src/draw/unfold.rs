//! Where the cells of a board lie in the plane, with sides of length 1.
//!
//! A board given by seams may be a cube or a torus, so it is unfolded like a paper model. Cells are
//! joined along seams for as long as none overlaps, or touches a cell that it has no seam with.
//! What is left becomes further islands.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use tilewright_edges::Board;

/// A point, with y downwards.
pub type Spot = (f64, f64);
/// Corners, clockwise from the start of side 0.
pub type Outline = Vec<Spot>;

const ISLAND_GAP: f64 = 0.8;
/// Points that are closer than this are the same.
const ROUNDING: f64 = 1e-3;

/// The outline of each cell. Together they touch both axes.
pub fn outlines(board: &Board) -> Vec<Outline> {
    let built_in: Option<_> = (0..board.cells()).map(|cell| board.corners(cell)).collect();
    built_in.unwrap_or_else(|| {
        let mut outlines = vec![Outline::new(); board.cells()];
        let mut islands = Vec::new();
        for first in 0..board.cells() {
            if outlines[first].is_empty() {
                islands.push(grow_island(board, first, &mut outlines));
            }
        }
        shelve(&islands, &mut outlines);
        outlines
    })
}

/// A regular polygon with side 0 on top, which touches both axes.
pub fn upright(sides: usize) -> Outline {
    let mut outline = polygon(sides, 0, (0.0, 0.0), (1.0, 0.0));
    let ((left, top), _) = bounds(outline.iter());
    outline.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
    outline
}

/// The two ends of a side, clockwise.
pub fn ends<T: Copy>(outline: &[T], side: usize) -> (T, T) {
    (outline[side], outline[(side + 1) % outline.len()])
}

/// Whether a side of one cell lies on a side of another.
pub fn meet(outlines: &[Outline], (cell, side): (usize, usize), other: (usize, usize)) -> bool {
    sides_meet(ends(&outlines[cell], side), ends(&outlines[other.0], other.1))
}

/// The top left and bottom right corners of a box around the points.
pub fn bounds<'a>(points: impl Iterator<Item = &'a Spot>) -> (Spot, Spot) {
    points.fold(((f64::MAX, f64::MAX), (f64::MIN, f64::MIN)), |(low, high), &(x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

/// From the centre of a regular polygon to the middle of a side.
pub fn apothem(sides: usize) -> f64 {
    0.5 / (PI / sides as f64).tan()
}

/// Lays `first` and every cell that can be joined to it, and returns those cells.
fn grow_island(board: &Board, first: usize, outlines: &mut [Outline]) -> Vec<usize> {
    let sides = board.sides();
    // Polygons that tile the plane fall on a lattice, where only those that share a side can clash.
    let tiles_plane = matches!(sides, 3 | 4 | 6);
    let reach =
        2.0 * if tiles_plane { apothem(sides) } else { apothem(sides).hypot(0.5) } + ROUNDING;
    let bucket = |(x, y): Spot| ((x / reach).floor() as i64, (y / reach).floor() as i64);
    outlines[first] = upright(sides);
    let mut buckets = HashMap::from([(bucket(centre(&outlines[first])), vec![first])]);
    let mut island = vec![first];
    let mut next = 0;
    while let Some(&cell) = island.get(next) {
        next += 1;
        for side in 0..sides {
            let across = board.across(cell, side).filter(|other| outlines[other.0].is_empty());
            let Some((new, facing)) = across else { continue };
            let (from, to) = ends(&outlines[cell], side);
            let outline = polygon(sides, facing, to, from);
            let joined = |near: usize| {
                let seams = (0..sides).filter_map(|side| Some((side, board.across(new, side)?)));
                seams.filter(|(_, other)| other.0 == near).any(|(side, (_, facing))| {
                    sides_meet(ends(&outline, side), ends(&outlines[near], facing))
                })
            };
            let (middle, (x, y)) = (centre(&outline), bucket(centre(&outline)));
            let around = (-1..=1).flat_map(|right| (-1..=1).map(move |down| (x + right, y + down)));
            let mut near = around.filter_map(|place| buckets.get(&place)).flatten();
            if near.all(|&near| distance(centre(&outlines[near]), middle) > reach || joined(near)) {
                buckets.entry((x, y)).or_default().push(new);
                outlines[new] = outline;
                island.push(new);
            }
        }
    }
    island
}

/// Moves the islands into rows that together are about square.
fn shelve(islands: &[Vec<usize>], outlines: &mut [Outline]) {
    let boxes: Vec<_> =
        islands.iter().map(|cells| bounds(cells.iter().flat_map(|&c| &outlines[c]))).collect();
    let size =
        |(low, high): (Spot, Spot)| (high.0 - low.0 + ISLAND_GAP, high.1 - low.1 + ISLAND_GAP);
    let area: f64 = boxes.iter().map(|&corners| size(corners).0 * size(corners).1).sum();
    let (mut left, mut top, mut bottom) = (0.0, 0.0, 0.0_f64);
    for (cells, corners) in islands.iter().zip(boxes) {
        if left > area.sqrt() {
            (left, top) = (0.0, bottom);
        }
        let (low, _) = corners;
        for &cell in cells {
            outlines[cell]
                .iter_mut()
                .for_each(|(x, y)| (*x, *y) = (*x - low.0 + left, *y - low.1 + top));
        }
        left += size(corners).0;
        bottom = bottom.max(top + size(corners).1);
    }
}

/// The regular polygon whose side `side` runs from one point to the other.
fn polygon(sides: usize, side: usize, from: Spot, to: Spot) -> Outline {
    let heading = (to.1 - from.1).atan2(to.0 - from.0);
    let mut outline = vec![from; sides];
    let mut corner = from;
    for step in 0..sides {
        outline[(side + step) % sides] = corner;
        let (down, right) = (heading + TAU * step as f64 / sides as f64).sin_cos();
        corner = (corner.0 + right, corner.1 + down);
    }
    outline
}

fn sides_meet(one: (Spot, Spot), other: (Spot, Spot)) -> bool {
    distance(one.0, other.1) < ROUNDING && distance(one.1, other.0) < ROUNDING
}

/// The middle of a regular polygon.
pub fn centre(outline: &[Spot]) -> Spot {
    let corners = outline.len() as f64;
    outline.iter().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / corners, sum.1 + y / corners))
}

fn distance(a: Spot, b: Spot) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seams_that_meet(board: &Board) -> usize {
        let outlines = outlines(board);
        board.seams().filter(|&[one, other]| meet(&outlines, one, other)).count()
    }

    #[test]
    fn a_flat_board_given_by_its_seams_unfolds_whole() {
        for shape in ["4x5", "hex:2", "triangle:4", "hex-of-triangles:2"] {
            let flat: Board = shape.parse().unwrap();
            let board = Board::from_seams(flat.cells(), flat.sides(), flat.seams()).unwrap();
            assert_eq!(seams_that_meet(&board), flat.seams().count(), "{shape}");
        }
    }

    #[test]
    fn a_ring_is_cut_once() {
        let board = Board::from_seams(5, 4, (0..5).map(|c| [(c, 1), ((c + 1) % 5, 3)])).unwrap();
        assert_eq!(seams_that_meet(&board), 4);
    }
}
