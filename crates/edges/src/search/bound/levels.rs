//! A bound from the edges' values alone, as if any edge could meet any other.
//!
//! `|a - b|` is the number of levels that lie between `a` and `b`. At one level every edge is low
//! or high, and the layout pays 1 wherever a low meets a high. It must pay for each low place
//! outside that no low edge is left to meet, likewise for high ones, and for an odd edge out.

use crate::search::poses::Poses;
use crate::{Board, Shape};

pub fn bound(poses: &Poses) -> u64 {
    let (problem, board) = (poses.problem(), poses.board());
    let (sides, rim) = (board.sides() as i64, problem.rules().rim);
    let mut values: Vec<_> = problem.tiles().flatten().copied().collect();
    values.sort_unstable();

    let real = problem.tiles().len();
    let on_rim = board.rim_sides() as i64;
    let blank = (poses.tiles() - real) as i64 * sides;
    let left_off = poses.spare() as i64 * sides;
    let exposed = if blank > 0 { least_perimeter(board, real) } else { 0 };
    // What a level costs, given how many real edges lie below it.
    let cost = |low: i64, rim_is_low: Option<bool>| {
        let (lows_over, high) = (low + blank - left_off, values.len() as i64 - low);
        let (short, odd) = match rim_is_low {
            Some(true) => ((on_rim - lows_over).max(exposed - low), high % 2),
            Some(false) => ((on_rim - high).max(-lows_over), lows_over.rem_euclid(2)),
            None => (-lows_over, if on_rim == 0 { high % 2 } else { 0 }),
        };
        short.max(odd) as u64
    };

    let (mut level, mut bound) = (0, 0);
    let top = values.last().copied().max(rim).unwrap_or(0);
    for (low, &value) in values.iter().chain([&top]).enumerate() {
        let turning = rim.unwrap_or(level).clamp(level, value);
        bound += (turning - level) as u64 * cost(low as i64, rim.map(|_| false));
        bound += (value - turning) as u64 * cost(low as i64, rim.map(|_| true));
        level = value;
    }
    bound
}

/// The fewest sides that so many tiles can turn to the rim or to empty cells.
fn least_perimeter(board: &Board, tiles: usize) -> i64 {
    let root = |square: usize| square.saturating_sub(1).isqrt() + 1;
    let perimeter = match board.shape() {
        // Every row and every column that holds a tile has two ends.
        Shape::Rectangle { rows, cols } => {
            let heights = tiles.div_ceil(cols)..=rows;
            heights.map(|height| 2 * (height + tiles.div_ceil(height))).min().unwrap_or(0)
        }
        // The extremal animals of Harary and Harborth.
        Shape::Hex { .. } => 2 * root(12 * tiles - 3),
        Shape::Triangle { .. } | Shape::HexOfTriangles { .. } => root(6 * tiles),
        Shape::Custom => 0,
    };
    perimeter as i64
}
