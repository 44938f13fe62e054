//! A layout in words: what the drawing leaves unsaid, and a table where no drawing fits.

use tilewright_edges::{Pose, Problem, Shape};
use tilewright_formats::text::printable;

use super::sketch::Sketch;
use crate::command::terminal::Paint;
use tilewright_library::words::thousands;

impl<'a> Sketch<'a> {
    /// A layout whose tiles go by their numbers.
    pub fn numbered(problem: &'a Problem, layout: &'a [Option<Pose>], paint: Paint) -> Self {
        Self { problem, layout, tile_name: |tile| format!("#{}", tile + 1), paint }
    }

    /// All that is needed to lay the tiles, in `width` columns if that can be done.
    pub fn describe(&self, width: usize) -> Vec<String> {
        let mut lines = match self.draw(width) {
            Some(drawing) => [drawing, self.turned()].concat(),
            None if matches!(self.problem.board().shape(), Shape::Rectangle { .. }) => self.table(),
            None => self.list(),
        };
        lines.extend(self.left_out());
        lines
    }

    /// A line for each way in which some tiles are turned.
    fn turned(&self) -> Vec<String> {
        let mut poses: Vec<&Pose> =
            self.layout.iter().flatten().filter(|pose| pose.turn > 0).collect();
        poses.sort_by_key(|pose| (pose.turn, pose.tile));
        let line = |alike: &[&Pose]| {
            let tiles = self.names(alike.iter().map(|pose| pose.tile));
            format!("Turned {}: {tiles}", turn(alike[0].turn, self.problem.board().sides()))
        };
        poses.chunk_by(|a, b| a.turn == b.turn).map(line).collect()
    }

    fn left_out(&self) -> Option<String> {
        let mut is_placed = vec![false; self.problem.tiles().len()];
        self.layout.iter().flatten().for_each(|pose| is_placed[pose.tile] = true);
        let tiles = (0..is_placed.len()).filter(|&tile| !is_placed[tile]);
        tiles.clone().next()?;
        Some(match tiles.clone().map(|tile| self.problem.left_off_cost(tile)).sum::<u64>() {
            0 => format!("Left out: {}", self.names(tiles)),
            cost => format!("Left out, at a cost of {}: {}", thousands(cost), self.names(tiles)),
        })
    }

    fn table(&self) -> Vec<String> {
        let (_, cols) = self.problem.board().table_size();
        let width = (self.tile_name)(self.problem.tiles().len() - 1).len();
        let cell = |pose: &Option<Pose>| match pose {
            Some(pose) => format!("{:>width$}/{}", (self.tile_name)(pose.tile), pose.turn + 1),
            None => format!("{:>width$}  ", "."),
        };
        let row = |row: &[Option<Pose>]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
        let key = "Each cell's tile, and after the slash the edge of it that faces north:".into();
        [key].into_iter().chain(self.layout.chunks(cols).map(row)).collect()
    }

    fn list(&self) -> Vec<String> {
        let Self { problem, .. } = self;
        let line = |(cell, pose): (usize, &Option<Pose>)| {
            let Some(pose) = *pose else { return format!("Cell {cell}: empty") };
            let symbol = |side| printable(&problem.symbol(problem.edge(pose, side))).into_owned();
            let edges: Vec<_> = (0..problem.board().sides()).map(symbol).collect();
            let (name, orientation) = ((self.tile_name)(pose.tile), pose.turn + 1);
            format!("Cell {cell}: {name} in orientation {orientation}, showing {}", edges.join(" "))
        };
        (1..).zip(self.layout).map(line).collect()
    }

    fn names(&self, tiles: impl Iterator<Item = usize>) -> String {
        tiles.map(self.tile_name).collect::<Vec<_>>().join(" ")
    }
}

/// A turn of so many steps anticlockwise, told the short way round.
fn turn(steps: usize, sides: usize) -> String {
    let (steps, way) =
        if 2 * steps <= sides { (steps, "anticlockwise") } else { (sides - steps, "clockwise") };
    match 360 * steps / sides {
        180 => "180°".into(),
        degrees => format!("{degrees}° {way}"),
    }
}
