//! Tiles in rigid clusters on the endless board, and what meets when two clusters are joined.

use super::plane::{MOST_TILES, Plane, Point, add, subtract};
use crate::Pose;
use crate::search::poses::Poses;

/// A map wraps round after this many cells, which is too far for any cluster to meet itself.
const SPAN: usize = 2 * MOST_TILES;
const EMPTY: u8 = u8::MAX;

/// A tile, and one of its sides while it is unturned.
pub type Side = (usize, usize);

/// Where a tile lies within its cluster, which is named after one of its tiles.
#[derive(Clone, Copy, Default)]
struct Spot {
    cluster: u8,
    at: Point,
    /// By how many directions the tile is turned on.
    shift: u8,
}

/// The spot of each tile.
#[derive(Clone, Copy)]
pub struct Clusters([Spot; MOST_TILES]);

impl Clusters {
    /// Each tile by itself.
    pub fn apart() -> Self {
        Self(std::array::from_fn(|tile| Spot { cluster: tile as u8, ..Spot::default() }))
    }

    /// The name of a tile's cluster.
    #[inline]
    pub fn name(&self, tile: usize) -> usize {
        self.0[tile].cluster.into()
    }

    /// The clusters on the real board, the largest first, if there is a place for each. They cost
    /// no more where they touch.
    pub fn laid(&self, poses: &Poses, plane: Plane) -> Option<Vec<Pose>> {
        let tiles = 0..poses.problem().tiles().len();
        let cluster = |name| tiles.clone().filter(|&tile| self.name(tile) == name).collect();
        let mut clusters: Vec<Vec<_>> = tiles.clone().map(cluster).collect();
        clusters.sort_by_key(|tiles| std::cmp::Reverse(tiles.len()));
        let mut layout = vec![None; poses.board().cells()];
        for tiles in clusters.iter().take_while(|tiles| !tiles.is_empty()) {
            let points: Vec<_> = tiles.iter().map(|&tile| self.0[tile].at).collect();
            let cells = plane.place(&points, |cell| layout[cell].is_none())?;
            for (&tile, (cell, by)) in tiles.iter().zip(cells) {
                let first_side = (plane.side(self.0[tile].shift.into()) + by) % plane.sides();
                layout[cell] =
                    Some(Pose { tile, turn: (plane.sides() - first_side) % plane.sides() });
            }
        }
        Some(poses.filled(&layout))
    }
}

/// A map of each cluster, on which a join finds its seams without a search.
pub struct Atlas<'a> {
    plane: Plane<'a>,
    tiles: usize,
    clusters: Clusters,
    /// By cluster, its size, its tiles as bits, and the tile on each cell.
    members: [(u8, u16); MOST_TILES],
    maps: Vec<[[u8; SPAN]; SPAN]>,
}

impl<'a> Atlas<'a> {
    pub fn new(plane: Plane<'a>, tiles: usize) -> Self {
        let (members, maps) = ([(0, 0); MOST_TILES], vec![[[EMPTY; SPAN]; SPAN]; tiles]);
        Self { plane, tiles, clusters: Clusters::apart(), members, maps }
    }

    /// Maps these clusters, instead of the last.
    pub fn show(&mut self, clusters: &Clusters) {
        for spot in &self.clusters.0[..self.tiles] {
            let (row, column) = wrapped(spot.at);
            self.maps[usize::from(spot.cluster)][row][column] = EMPTY;
        }
        (self.clusters, self.members) = (*clusters, [(0, 0); MOST_TILES]);
        for (tile, spot) in (0..).zip(&clusters.0[..self.tiles]) {
            let (row, column) = wrapped(spot.at);
            self.maps[usize::from(spot.cluster)][row][column] = tile;
            let (size, members) = &mut self.members[usize::from(spot.cluster)];
            (*size, *members) = (*size + 1, *members | 1 << tile);
        }
    }

    /// Joins two clusters so that these sides meet, and shows `meet` each seam between them. Fails
    /// if they cannot lie so, or `meet` refuses one.
    #[inline]
    pub fn join(
        &self,
        sides: [Side; 2],
        mut meet: impl FnMut([Side; 2]) -> Option<()>,
    ) -> Option<Clusters> {
        let (plane, spots) = (self.plane, &self.clusters.0);
        let members = |(tile, _): Side| self.members[usize::from(spots[tile].cluster)];
        // The smaller cluster moves.
        let larger = usize::from(members(sides[0]).0 < members(sides[1]).0);
        let sides = [sides[larger], sides[1 - larger]];
        let [here, there] = sides.map(|(tile, _)| spots[tile]);
        let [out, back] = sides.map(|(tile, side)| plane.direction(side, spots[tile].shift.into()));
        let by = plane.before(plane.opposite(out), back);
        if here.cluster == there.cluster || (by > 0 && !plane.may_turn) {
            return None;
        }
        let tile_at = |at: Point| {
            let (row, column) = wrapped(at);
            Some(self.maps[usize::from(here.cluster)][row][column]).filter(|&tile| tile != EMPTY)
        };
        let (mut joined, target) = (self.clusters, add(here.at, plane.steps[out]));
        for tile in super::plane::members(members(sides[1]).1.into()) {
            let at = add(target, plane.turned(subtract(spots[tile].at, there.at), by));
            let shift = plane.after(spots[tile].shift.into(), by);
            if tile_at(at).is_some() {
                return None;
            }
            for side in 0..plane.sides() {
                let out = plane.direction(side, shift);
                let Some(other) = tile_at(add(at, plane.steps[out])).map(usize::from) else {
                    continue;
                };
                let back = plane.before(plane.opposite(out), spots[other].shift.into());
                meet([(tile, side), (other, plane.side(back))])?;
            }
            joined.0[tile] = Spot { cluster: here.cluster, at, shift: shift as u8 };
        }
        Some(joined)
    }
}

#[inline]
fn wrapped((row, column): Point) -> (usize, usize) {
    (row as usize % SPAN, column as usize % SPAN)
}
