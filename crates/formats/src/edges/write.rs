//! Tiles and layouts in the user's terms.

use tilewright_edges::{Pose, Problem};

use crate::text::as_cell;

/// The tiles, one a line and clockwise, in the user's own symbols. There is no final newline.
pub fn table(problem: &Problem) -> String {
    let row = |tile: &[i32]| {
        tile.iter().map(|&edge| as_cell(&problem.symbol(edge))).collect::<Vec<_>>().join(" ")
    };
    problem.tiles().map(row).collect::<Vec<_>>().join("\n")
}

/// The `board` and `orientation` of an answer, for a layout that is allowed.
pub fn layout(problem: &Problem, layout: &[Option<Pose>]) -> (Vec<Vec<usize>>, Vec<usize>) {
    let number = |pose: &Option<Pose>| pose.map_or(0, |pose| pose.tile + 1);
    let rows = layout.chunks(problem.board().table_size().1);
    let mut orientation = vec![1; problem.tiles().len()];
    layout.iter().flatten().for_each(|pose| orientation[pose.tile] = pose.turn + 1);
    (rows.map(|row| row.iter().map(number).collect()).collect(), orientation)
}
