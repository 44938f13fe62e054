//! The first layout: each cell in turn takes the best of a few unused tiles that fit one side.

use crate::Pose;
use crate::search::messages::patch::{partner, rim};
use crate::search::poses::Poses;

/// The poses that all cells together may look at, and the fewest for one cell in each direction.
const LOOKS: usize = 1 << 18;
const FEWEST_LOOKS: usize = 6;

/// A layout of the whole board, in about the time that it takes to sort the edges.
pub fn layout(poses: &Poses) -> Vec<Pose> {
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

    let mut rack = Rack::new(poses, &tiles[..real]);
    let looks = (LOOKS / board.cells()).max(FEWEST_LOOKS);
    let mut known = Vec::new();
    for &cell in &open[..real] {
        known.clear();
        for side in 0..board.sides() {
            match board.across(cell, side) {
                None => known.extend(rim(poses).map(|value| (side, value))),
                Some((other, facing)) => {
                    let value = layout[other].map(|pose| (side, poses.edges(pose)[facing]));
                    known.splice(..0, value);
                }
            }
        }
        layout[cell] = Some(rack.take(&known, looks));
    }
    layout.into_iter().flatten().collect()
}

/// One edge of a tile. They sort by value, but by side first where tiles can't turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge(u64);

impl Edge {
    fn new(group: usize, value: i32, tile: usize, edge: usize) -> Self {
        let value = u64::from(value.abs_diff(i32::MIN));
        Self((group as u64) << 60 | value << 28 | (tile as u64) << 4 | edge as u64)
    }

    fn group(self) -> usize {
        (self.0 >> 60) as usize
    }

    fn tile(self) -> usize {
        self.0 as usize >> 4 & 0xff_ffff
    }

    fn edge(self) -> usize {
        self.0 as usize & 0xf
    }
}

/// The edges of the unused tiles, in order.
struct Rack<'a> {
    poses: &'a Poses<'a>,
    edges: Vec<Edge>,
    used: Vec<bool>,
    /// How many used edges are known to start at each place, going up and going down.
    skips: [Vec<u32>; 2],
}

impl<'a> Rack<'a> {
    fn new(poses: &'a Poses, tiles: &[usize]) -> Self {
        let may_turn = poses.problem().rules().turn;
        let mut edges = Vec::with_capacity(tiles.len() * poses.board().sides());
        for &tile in tiles {
            for (edge, &value) in poses.edges(Pose { tile, turn: 0 }).iter().enumerate() {
                edges.push(Edge::new(if may_turn { 0 } else { edge }, value, tile, edge));
            }
        }
        edges.sort_unstable();
        let skips = [(); 2].map(|()| vec![0; edges.len()]);
        Self { poses, edges, used: vec![false; poses.tiles()], skips }
    }

    /// Takes the pose that best meets the known values, among those nearest to the first.
    fn take(&mut self, known: &[(usize, i32)], looks: usize) -> Pose {
        let (poses, sides) = (self.poses, self.poses.board().sides());
        let (axis, value) = known.first().copied().unwrap_or_default();
        let group = if poses.problem().rules().turn { 0 } else { axis };
        let wanted = Edge::new(group, partner(poses.matching(), value), 0, 0);
        let start = self.edges.partition_point(|&edge| edge < wanted);
        let mut best = (i64::MAX, Pose::default());
        for (direction, mut place) in [start, start.wrapping_sub(1)].into_iter().enumerate() {
            for _ in 0..looks {
                let next = self.next_unused(direction, &mut place);
                let Some(edge) = next.filter(|edge| edge.group() == group) else { break };
                let turn = edge.edge() + if edge.edge() < axis { sides } else { 0 } - axis;
                let pose = Pose { tile: edge.tile(), turn };
                let edges = poses.edges(pose);
                if poses.seam_cost(edges[axis], value) >= best.0 {
                    break;
                }
                let cost = known.iter().map(|&(side, value)| poses.seam_cost(edges[side], value));
                best = best.min((cost.sum(), pose));
            }
        }
        self.used[best.1.tile] = true;
        best.1
    }

    /// The first unused edge from `place` on, going up (0) or down (1). Moves `place` past it.
    fn next_unused(&mut self, direction: usize, place: &mut usize) -> Option<Edge> {
        let onward = |place: usize, by: u32| match direction {
            0 => place + by as usize,
            _ => place.wrapping_sub(by as usize),
        };
        let skips = &mut self.skips[direction];
        let (mut passed, mut distance) = (*place, 0);
        while self.edges.get(*place).is_some_and(|edge| self.used[edge.tile()]) {
            let skip = skips[*place].max(1);
            (*place, distance) = (onward(*place, skip), distance + skip);
        }
        while distance > 0 {
            let skip = std::mem::replace(&mut skips[passed], distance).max(1);
            (passed, distance) = (onward(passed, skip), distance - skip);
        }
        let edge = *self.edges.get(*place)?;
        *place = onward(*place, 1);
        Some(edge)
    }
}
