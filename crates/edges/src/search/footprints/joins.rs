//! A few tiles on the endless board, joined into rigid clusters from the largest edge down.
//!
//! A layout costs the sum of all edges, less twice the smaller edge of each seam. So take the edges
//! in falling order. Each one either meets an earlier edge that is still *waiting*, which joins
//! their clusters and saves twice its value, or else waits itself. Every layout is on one such path,
//! and where the edges of 0 lie need never be decided.
//!
//! The bound forgets the geometry: each further edge meets a waiting one whenever there is one. No
//! layout has its nth further saving at an earlier edge than that, so none saves more.

use tilewright_core::Budget;

use super::plane::{MOST_TILES, Plane, Point, add, subtract};
use crate::Pose;
use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;

const NODES_PER_POLL: usize = 4096;
const MOST_SIDES: usize = 6;

/// A set of edges, by their places in falling order.
type Edges = u128;

#[derive(Clone, Copy)]
struct Edge {
    value: u64,
    tile: usize,
    /// The side that it is on while its tile is unturned.
    side: usize,
}

/// Where a tile lies within its cluster, which is named after one of its tiles.
#[derive(Clone, Copy, Default)]
struct Spot {
    cluster: u8,
    at: Point,
    /// By how many sides the tile is turned on.
    shift: u8,
}

#[derive(Clone, Copy)]
struct Node {
    spots: [Spot; MOST_TILES],
    /// The edges on no seam: those that have had their turn, and those above 0 that have not.
    waiting: Edges,
    ahead: Edges,
    /// What the clusters cost apart, and the least that they could come to.
    cost: u64,
    bound: u64,
}

/// A depth-first search that can pause.
pub struct Joins<'a> {
    poses: &'a Poses<'a>,
    plane: Plane<'a>,
    incumbent: &'a Incumbent<'a>,
    edges: Vec<Edge>,
    /// By tile and unturned side, the edge's place.
    places: Vec<[usize; MOST_SIDES]>,
    stack: Vec<Node>,
    /// The least that some clusters cost for which no place was found on the real board.
    unfitting: u64,
}

impl<'a> Joins<'a> {
    pub fn new(poses: &'a Poses, plane: Plane<'a>, incumbent: &'a Incumbent) -> Self {
        let mut edges = Vec::new();
        for (tile, values) in poses.problem().tiles().enumerate() {
            edges.extend((0..).zip(values).map(|(side, &value)| Edge {
                value: value as u64,
                tile,
                side,
            }));
        }
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.value));
        let mut places = vec![[0; MOST_SIDES]; poses.problem().tiles().len()];
        (0..).zip(&edges).for_each(|(place, edge)| places[edge.tile][edge.side] = place);
        let root = Node {
            spots: std::array::from_fn(|tile| Spot { cluster: tile as u8, ..Spot::default() }),
            waiting: 0,
            ahead: (1 << edges.partition_point(|edge| edge.value > 0)) - 1,
            cost: edges.iter().map(|edge| edge.value).sum(),
            bound: 0,
        };
        Self { poses, plane, incumbent, edges, places, stack: vec![root], unfitting: u64::MAX }
    }

    /// Searches so many more nodes, and raises the bound to the least of those that are left.
    pub fn go_on(&mut self, nodes: usize, budget: &Budget) {
        for number in 0..nodes {
            let is_over =
                number % NODES_PER_POLL == 0 && (budget.expired() || self.incumbent.proven());
            let Some(node) = self.stack.pop_if(|_| !is_over) else { break };
            if node.bound < self.least() {
                self.expand(node);
            }
        }
        self.incumbent.raise(self.stack.iter().map(|node| node.bound).fold(self.least(), u64::min));
    }

    /// The least that anything found so far costs on the endless board.
    fn least(&self) -> u64 {
        self.incumbent.cost().min(self.unfitting)
    }

    fn expand(&mut self, node: Node) {
        let spots = &node.spots[..self.places.len()];
        if node.ahead == 0 || spots.iter().all(|spot| spot.cluster == spots[0].cluster) {
            return self.offer(&node);
        }
        let next = node.ahead.trailing_zeros() as usize;
        self.push(Node {
            waiting: node.waiting | 1 << next,
            ahead: node.ahead ^ 1 << next,
            ..node
        });
        for earlier in members(node.waiting) {
            if let Some(joined) = self.join(&node, self.edges[earlier], self.edges[next]) {
                self.push(joined);
            }
        }
    }

    fn push(&mut self, node: Node) {
        let bound = node.cost - self.most_saved(&node);
        if bound < self.least() {
            self.stack.push(Node { bound, ..node });
        }
    }

    fn most_saved(&self, node: &Node) -> u64 {
        // Unless tiles turn, an edge can only meet those on the opposite side.
        let class = |side: usize| if self.plane.may_turn { 0 } else { side };
        let (mut waiting, mut saved) = ([0; MOST_SIDES], 0);
        members(node.waiting).for_each(|place| waiting[class(self.edges[place].side)] += 1);
        for Edge { value, side, .. } in members(node.ahead).map(|place| self.edges[place]) {
            match &mut waiting[class(self.opposite(side))] {
                0 => waiting[class(side)] += 1,
                mates => (*mates, saved) = (*mates - 1, saved + 2 * value),
            }
        }
        saved
    }

    /// Brings the cluster of `moved` to that of `fixed`, so that these two edges meet.
    fn join(&self, node: &Node, fixed: Edge, moved: Edge) -> Option<Node> {
        let (sides, tiles) = (self.plane.steps.len(), 0..self.places.len());
        let (here, there) = (node.spots[fixed.tile], node.spots[moved.tile]);
        let side = self.wrap(fixed.side + usize::from(here.shift));
        let by = self
            .wrap(self.opposite(side) + sides - self.wrap(moved.side + usize::from(there.shift)));
        if here.cluster == there.cluster || (by > 0 && !self.plane.may_turn) {
            return None;
        }
        let (mut joined, target) = (*node, add(here.at, self.plane.steps[side]));
        let cluster = |name| tiles.clone().filter(move |&tile| node.spots[tile].cluster == name);
        for tile in cluster(there.cluster) {
            let at = add(target, self.plane.turned(subtract(node.spots[tile].at, there.at), by));
            let shift = self.wrap(usize::from(node.spots[tile].shift) + by) as u8;
            joined.spots[tile] = Spot { cluster: here.cluster, at, shift };
            for other in cluster(here.cluster) {
                if node.spots[other].at == at {
                    return None;
                } else if let Some(side) = self.plane.side_towards(at, node.spots[other].at) {
                    let ends = [(tile, side), (other, self.opposite(side))];
                    let [a, b] = ends.map(|(tile, side)| {
                        self.places[tile]
                            [self.wrap(side + sides - usize::from(joined.spots[tile].shift))]
                    });
                    let seam = 1 << a | 1 << b;
                    // Two edges that both wait have already declined each other.
                    if node.waiting & seam == seam {
                        return None;
                    }
                    (joined.waiting, joined.ahead) = (joined.waiting & !seam, joined.ahead & !seam);
                    joined.cost -= 2 * self.edges[a.max(b)].value;
                }
            }
        }
        Some(joined)
    }

    /// Lays the clusters on the real board, the largest first. They cost no more where they touch.
    fn offer(&mut self, node: &Node) {
        if node.cost >= self.least() {
            return;
        }
        let (sides, tiles) = (self.plane.steps.len(), 0..self.places.len());
        let cluster = |name| {
            tiles.clone().filter(|&tile| usize::from(node.spots[tile].cluster) == name).collect()
        };
        let mut clusters: Vec<Vec<_>> = tiles.clone().map(cluster).collect();
        clusters.sort_by_key(|tiles| std::cmp::Reverse(tiles.len()));
        let mut layout = vec![None; self.poses.board().cells()];
        for tiles in clusters.iter().take_while(|tiles| !tiles.is_empty()) {
            let points: Vec<_> = tiles.iter().map(|&tile| node.spots[tile].at).collect();
            let Some((cells, by)) = self.plane.place(&points, |cell| layout[cell].is_none()) else {
                self.unfitting = node.cost;
                return;
            };
            for (&tile, cell) in tiles.iter().zip(cells) {
                let shift = self.wrap(usize::from(node.spots[tile].shift) + by);
                layout[cell] = Some(Pose { tile, turn: self.wrap(sides - shift) });
            }
        }
        self.incumbent.offer(&self.poses.filled(&layout));
    }

    fn opposite(&self, side: usize) -> usize {
        self.wrap(side + self.plane.steps.len() / 2)
    }

    /// A side that may have gone once round the tile.
    fn wrap(&self, side: usize) -> usize {
        side.checked_sub(self.plane.steps.len()).unwrap_or(side)
    }
}

fn members(mut edges: Edges) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (edges != 0).then(|| edges.trailing_zeros() as usize);
        edges &= edges.wrapping_sub(1);
        first
    })
}
