//! The first layout: each cell in turn takes the best of a few unused tiles that fit one side.
//!
//! A cell looks at so few that a small rack of tiles serves it as well as all of them would. So
//! the tiles are dealt in racks that stay in the cache.

use crate::{Match, Pose};
use std::ops::Range;

use tilewright_core::Budget;

use crate::search::messages::patch::{partner, rim};
use crate::search::poses::Poses;

/// The edges of all the poses that a cell looks at.
const LOOKS: usize = 1024;
/// The edges on a rack. With this many, the nearest on one side miss by about as much as the best
/// of them does on another.
const RACK: usize = 1 << 14;
/// The racks that are laid with care even if time is up: about 15 ms of work.
const SURE_RACKS: usize = 3;

/// A layout of the whole board, in about a microsecond for each square cell. If the budget expires
/// on a huge board, the other tiles are laid as they come.
pub fn layout(poses: &Poses, budget: &Budget) -> Vec<Pose> {
    let board = poses.board();
    let mut layout: Vec<_> = (0..board.cells()).map(|cell| poses.pinned(cell)).collect();
    let open: Vec<_> = (0..board.cells()).filter(|&cell| layout[cell].is_none()).collect();
    let mut tiles = poses.free_tiles().to_vec();
    tiles.sort_by_key(|&tile| -poses.reward(tile));
    tiles.truncate(open.len());
    // Blanks come last among the tiles, and cost least side by side.
    let real = tiles.partition_point(|&tile| !poses.is_blank(tile));
    for (&cell, &tile) in open[real..].iter().zip(&tiles[real..]) {
        layout[cell] = Some(Pose { tile, turn: 0 });
    }

    let (mut known, dealt) = (Vec::new(), RACK / board.sides());
    let racks = open[..real].chunks(dealt).zip(tiles[..real].chunks(dealt));
    for (laid, (cells, tiles)) in racks.enumerate() {
        if laid >= SURE_RACKS && budget.expired() {
            for (&cell, &tile) in cells.iter().zip(tiles) {
                layout[cell] = Some(Pose { tile, turn: 0 });
            }
            continue;
        }
        let mut rack = Rack::new(poses, tiles);
        for &cell in cells {
            list_known(poses, &layout, cell, &mut known);
            layout[cell] = Some(rack.take(&known));
        }
    }
    layout.into_iter().flatten().collect()
}

/// Lists the sides of a cell that face a known value, with that value. The rim comes last, since
/// many cells want the same of it.
fn list_known(poses: &Poses, layout: &[Option<Pose>], cell: usize, known: &mut Vec<(usize, i32)>) {
    let sides = (0..poses.board().sides()).map(|side| (side, poses.board().across(cell, side)));
    known.clear();
    known.extend(sides.clone().filter_map(|(side, across)| {
        let (other, facing) = across?;
        Some((side, poses.edges(layout[other]?)[facing]))
    }));
    let outer = sides.filter(|(_, across)| across.is_none());
    known.extend(outer.filter_map(|(side, _)| Some((side, rim(poses)?))));
}

/// One edge of a tile, by its place on the rack. They sort by value, but by side first where tiles can't turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge(u64);

impl Edge {
    fn new(group: usize, value: i32, tile: usize, edge: usize) -> Self {
        let value = u64::from(value.abs_diff(i32::MIN));
        Self((group as u64) << 60 | value << 28 | (tile as u64) << 4 | edge as u64)
    }

    fn tile(self) -> usize {
        self.0 as usize >> 4 & 0xff_ffff
    }

    fn edge(self) -> usize {
        self.0 as usize & 0xf
    }
}

/// The edges of some tiles, in order. Those of used tiles are cleared away now and then.
struct Rack<'a> {
    poses: &'a Poses<'a>,
    tiles: &'a [usize],
    used: Vec<bool>,
    /// The edges that have been used since the last clearing.
    stale: usize,
    edges: Vec<Edge>,
    /// The value at each distance clockwise from each edge.
    columns: Vec<Vec<i32>>,
    /// How many used edges are known to start at each place. Repeated values make long runs.
    skips: Vec<usize>,
    costs: Vec<f32>,
}

impl<'a> Rack<'a> {
    fn new(poses: &'a Poses, tiles: &'a [usize]) -> Self {
        let (may_turn, sides) = (poses.problem().rules().turn, poses.board().sides());
        let mut edges = Vec::with_capacity(tiles.len() * sides);
        for (place, &tile) in tiles.iter().enumerate() {
            for (edge, &value) in poses.edges(Pose { tile, turn: 0 }).iter().enumerate() {
                edges.push(Edge::new(if may_turn { 0 } else { edge }, value, place, edge));
            }
        }
        edges.sort_unstable();
        let (used, columns) = (vec![false; tiles.len()], vec![Vec::new(); sides]);
        let (skips, costs) = (Vec::new(), Vec::new());
        let mut rack = Self { poses, tiles, used, stale: 0, edges, columns, skips, costs };
        rack.clear_used();
        rack
    }

    fn clear_used(&mut self) {
        self.edges.retain(|edge| !self.used[edge.tile()]);
        self.stale = 0;
        self.skips = vec![0; self.edges.len()];
        self.columns.iter_mut().for_each(Vec::clear);
        for edge in &self.edges {
            let values =
                self.poses.edges(Pose { tile: self.tiles[edge.tile()], turn: edge.edge() });
            self.columns.iter_mut().zip(values).for_each(|(column, &value)| column.push(value));
        }
    }

    /// Takes the pose that best meets the known values, among those nearest to the first.
    fn take(&mut self, known: &[(usize, i32)]) -> Pose {
        let sides = self.columns.len();
        let (axis, value) = known.first().copied().unwrap_or_default();
        let places = self.nearest(axis, value);
        let edge = self.best(places, axis, known).expect("the first place is unused");
        self.used[edge.tile()] = true;
        self.stale += sides;
        if 3 * self.stale > self.edges.len() {
            self.clear_used();
        }
        Pose { tile: self.tiles[edge.tile()], turn: (edge.edge() + sides - axis) % sides }
    }

    /// The places of the edges that may lie on a side, and come nearest to meeting a value. The
    /// first is unused.
    fn nearest(&mut self, side: usize, value: i32) -> Range<usize> {
        let (group, length) = match self.poses.problem().rules().turn {
            true => (0, self.edges.len()),
            false => (side, self.edges.len() / self.columns.len()),
        };
        let wanted = Edge::new(group, partner(self.poses.matching(), value), 0, 0);
        let middle = self.edges.partition_point(|&edge| edge < wanted);
        let (looks, first, end) =
            (LOOKS / self.columns.len(), group * length, (group + 1) * length);
        let near = middle.saturating_sub(looks / 2).max(first);
        let start = self.next_unused(near..end).or_else(|| self.next_unused(first..end));
        start.map_or(0..0, |start| start..(start + looks).min(end))
    }

    fn next_unused(&mut self, places: Range<usize>) -> Option<usize> {
        let skip = self.skips.get_mut(places.start)?;
        let mut onward = places.start + *skip..places.end;
        let found = onward.find(|&place| !self.used[self.edges[place].tile()]);
        *skip = found.unwrap_or(places.end) - places.start;
        found
    }

    /// The unused edge in these places that costs least on the side `axis`.
    fn best(&mut self, places: Range<usize>, axis: usize, known: &[(usize, i32)]) -> Option<Edge> {
        let (matching, sides) = (self.poses.matching(), self.columns.len());
        let most = if matching == Match::Difference { i32::MAX } else { 1 };
        self.costs.clear();
        self.costs.resize(places.len(), 0.0);
        for &(side, value) in known {
            let column = &self.columns[(side + sides - axis) % sides][places.clone()];
            let wanted = partner(matching, value);
            for (cost, value) in self.costs.iter_mut().zip(column) {
                *cost += value.wrapping_sub(wanted).wrapping_abs().min(most) as f32;
            }
        }
        let mut best = (f32::INFINITY, None);
        for (&cost, &edge) in self.costs.iter().zip(&self.edges[places]) {
            if cost < best.0 && !self.used[edge.tile()] {
                best = (cost, Some(edge));
            }
        }
        best.1
    }
}
