//! A few tiles on the endless board, joined into rigid clusters from the largest edge down.
//!
//! A layout costs the sum of all edges, less twice the smaller edge of each seam. So take the edges
//! in falling order. Each one either meets an earlier edge that is still *waiting*, which joins
//! their clusters and saves twice its value, or else waits itself. Every layout is on one such path,
//! and where the edges of 0 lie need never be decided.
//!
//! The bound forgets the geometry: each further edge meets a waiting one whenever there is one, as
//! long as every new seam can have an end outside the cluster with most of the edges so far. No
//! layout has its nth further saving at an earlier edge than that, so none saves more.
//!
//! The search may be held to connected layouts of some perimeter or more. Those have few seams, so
//! the bound counts only the first savings, and a join may close only so many rings of tiles.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewright_core::{Budget, parallel};

use super::clusters::{Atlas, Clusters, Side};
use super::plane::{MOST_TILES, Plane, members};
use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;

const NODES_PER_POLL: usize = 4096;
/// Fewer nodes than this are not worth waking a thread for.
const NODES_PER_THREAD: usize = 20_000;
const MOST_SIDES: usize = 6;

/// A set of edges, by their places in falling order.
type Edges = u128;

#[derive(Clone, Copy)]
struct Node {
    clusters: Clusters,
    /// The edges on no seam: those that have had their turn, and those above 0 that have not.
    waiting: Edges,
    ahead: Edges,
    /// What the clusters cost apart, and the least that they could come to.
    cost: u64,
    bound: u64,
    /// The joins so far, and their seams beyond one each.
    joins: u8,
    rings: u8,
}

/// How some edges are spread over the clusters.
#[derive(Default)]
struct Census {
    by_cluster: [u8; MOST_TILES],
    most: u8,
    all: u8,
}

impl Census {
    /// Counts an edge, and gives the number that lie outside the cluster with the most.
    #[inline]
    fn add(&mut self, cluster: usize) -> usize {
        self.by_cluster[cluster] += 1;
        (self.most, self.all) = (self.most.max(self.by_cluster[cluster]), self.all + 1);
        usize::from(self.all - self.most)
    }
}

/// A depth-first search that can pause.
pub struct Joins<'a> {
    poses: &'a Poses<'a>,
    plane: Plane<'a>,
    incumbent: &'a Incumbent<'a>,
    /// The edges in falling order, with their values.
    edges: Vec<(Side, u64)>,
    /// By tile and unturned side, the edge's place.
    places: Vec<[usize; MOST_SIDES]>,
    most_seams: usize,
    stack: Vec<Node>,
    /// The least that some clusters cost for which no place was found on the real board.
    unfitting: AtomicU64,
}

impl<'a> Joins<'a> {
    pub fn new(poses: &'a Poses, plane: Plane<'a>, incumbent: &'a Incumbent) -> Self {
        let mut edges = Vec::new();
        for (tile, values) in poses.problem().tiles().enumerate() {
            edges.extend((0..).zip(values).map(|(side, &value)| ((tile, side), value as u64)));
        }
        edges.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        let mut places = vec![[0; MOST_SIDES]; poses.problem().tiles().len()];
        (0..).zip(&edges).for_each(|(place, &((tile, side), _))| places[tile][side] = place);
        let root = Node {
            clusters: Clusters::apart(),
            waiting: 0,
            ahead: (1 << edges.partition_point(|&(_, value)| value > 0)) - 1,
            cost: edges.iter().map(|&(_, value)| value).sum(),
            bound: 0,
            joins: 0,
            rings: 0,
        };
        let (most_seams, unfitting) = (edges.len() / 2, u64::MAX.into());
        Self { poses, plane, incumbent, edges, places, most_seams, stack: vec![root], unfitting }
    }

    /// Searches so many more nodes. Gives a bound for the connected layouts of this perimeter or
    /// more, which must be no less than the last call's.
    pub fn go_on(&mut self, nodes: usize, perimeter: usize, budget: &Budget) -> u64 {
        self.most_seams = (self.edges.len() - perimeter) / 2;
        // Each thread takes a share of the nodes of every depth.
        let threads = budget.threads().min(nodes / NODES_PER_THREAD).max(1);
        let (open, mut stacks) = (std::mem::take(&mut self.stack), vec![Vec::new(); threads]);
        for (place, node) in open.into_iter().enumerate() {
            self.push(&mut stacks[place % threads], node);
        }
        let dive = |stack| self.dive(stack, nodes / threads, budget);
        self.stack = parallel::map(threads, stacks.into_iter(), dive).concat();
        self.stack.sort_by_key(|node| node.ahead.trailing_zeros());
        self.stack.iter().map(|node| node.bound).fold(self.least(), u64::min)
    }

    /// The least that anything found so far costs on the endless board.
    fn least(&self) -> u64 {
        self.incumbent.cost().min(self.unfitting.load(Relaxed))
    }

    /// Searches so many nodes from a stack, and gives what is left of it.
    fn dive(&self, mut stack: Vec<Node>, nodes: usize, budget: &Budget) -> Vec<Node> {
        let mut atlas = Atlas::new(self.plane, self.places.len());
        for number in 0..nodes {
            let is_over =
                number % NODES_PER_POLL == 0 && (budget.expired() || self.incumbent.proven());
            let Some(node) = stack.pop_if(|_| !is_over) else { break };
            if node.bound >= self.least() {
                continue;
            }
            if node.ahead == 0 || usize::from(node.joins) + 1 == self.places.len() {
                self.offer(&node);
            } else {
                self.expand(&node, &mut atlas, &mut stack);
            }
        }
        stack
    }

    fn expand(&self, node: &Node, atlas: &mut Atlas, stack: &mut Vec<Node>) {
        let next = node.ahead.trailing_zeros() as usize;
        let (waiting, ahead) = (node.waiting | 1 << next, node.ahead ^ 1 << next);
        self.push(stack, Node { waiting, ahead, ..*node });
        if node.waiting == 0 {
            return;
        }
        atlas.show(&node.clusters);
        for earlier in members(node.waiting) {
            if let Some(joined) = self.join(node, atlas, [earlier, next]) {
                self.push(stack, joined);
            }
        }
    }

    /// Joins two clusters so that these edges meet.
    fn join(&self, node: &Node, atlas: &Atlas, edges: [usize; 2]) -> Option<Node> {
        let (mut met, mut seams, mut cost) = (0, 0, node.cost);
        let clusters = atlas.join(edges.map(|place| self.edges[place].0), |sides| {
            let [a, b] = sides.map(|(tile, side)| self.places[tile][side]);
            let seam: Edges = 1 << a | 1 << b;
            (met, seams, cost) = (met | seam, seams + 1, cost - 2 * self.edges[a.max(b)].1);
            // Two edges that both wait have already declined each other.
            (node.waiting & seam != seam).then_some(())
        })?;
        let (waiting, ahead) = (node.waiting & !met, node.ahead & !met);
        let (joins, rings) = (node.joins + 1, node.rings + seams - 1);
        Some(Node { clusters, waiting, ahead, cost, joins, rings, ..*node })
    }

    /// Bounds a node, and keeps it if that leaves any hope.
    fn push(&self, stack: &mut Vec<Node>, node: Node) {
        // To connect the tiles takes one join less than their number.
        if usize::from(node.rings) + self.places.len() - 1 <= self.most_seams {
            let bound = node.cost - self.most_saved(&node);
            stack.extend((bound < self.least()).then_some(Node { bound, ..node }));
        }
    }

    fn most_saved(&self, node: &Node) -> u64 {
        // Unless tiles turn, an edge can only meet those on the opposite side.
        let class = |side: usize| if self.plane.may_turn { 0 } else { side };
        let (mut waiting, mut mated) = ([0; MOST_SIDES], 0);
        let mut census = Census::default();
        for (tile, side) in members(node.waiting).map(|place| self.edges[place].0) {
            waiting[class(side)] += 1;
            census.add(node.clusters.name(tile));
        }
        let most = self.most_seams - usize::from(node.joins + node.rings);
        let (mut seams, mut saved) = (0, 0);
        for ((tile, side), value) in members(node.ahead).map(|place| self.edges[place]) {
            match &mut waiting[class(self.plane.opposite(side))] {
                _ if seams == most => break,
                0 => waiting[class(side)] += 1,
                mates => (*mates, mated) = (*mates - 1, mated + 1),
            }
            let more = usize::from(seams < census.add(node.clusters.name(tile)).min(mated));
            (seams, saved) = (seams + more, saved + 2 * value * more as u64);
        }
        saved
    }

    fn offer(&self, node: &Node) {
        if node.cost < self.least() {
            match node.clusters.laid(self.poses, self.plane) {
                Some(layout) => _ = self.incumbent.offer(&layout),
                None => _ = self.unfitting.fetch_min(node.cost, Relaxed),
            }
        }
    }
}
