//! Batches of partial layouts, and the inner loops that grow them by one cell.
//!
//! All nodes of a batch have the same depth, so the loops hardly branch.

use super::lanes::{Job, Lanes, dispatch};
use super::model::GROUP;
use super::route::{Route, SIFTED, Seam, Step};
use super::sieve::{Rooms, UNLIMITED};

/// Partial layouts of one depth.
#[derive(Default)]
pub struct Nodes {
    depth: usize,
    heads: Vec<Head>,
    /// For each node, the set of free poses and then the poses placed.
    records: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Head {
    charge: i64,
    rooms: Rooms,
}

/// A node with one more pose.
#[derive(Clone, Copy)]
pub struct Child {
    pub charge: i64,
    pub parent: u32,
    pose: u16,
    seams: [u8; SIFTED],
}

/// The poses of one group that pass the sieve for one node.
#[derive(Clone, Copy, Default)]
pub struct Hit {
    /// The node's number times [`MOST_GROUPS`], plus the group's.
    place: u32,
    bits: u32,
}

const MOST_GROUPS: usize = super::model::MAX_POSES / GROUP;

impl Nodes {
    /// The empty board.
    pub fn root(route: &Route) -> Self {
        let head = Head { charge: 0, rooms: Rooms::splat(UNLIMITED) };
        Self { depth: 0, heads: vec![head], records: route.model().free.clone() }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Each node's poses, in the order placed.
    pub fn paths(&self) -> impl Iterator<Item = &[u32]> {
        let width = (self.records.len() / self.heads.len().max(1)).max(1);
        self.records.chunks_exact(width).map(move |record| &record[width - self.depth..])
    }

    /// Lists every child within the route's limits. `hits` is scratch space.
    pub fn expand(&self, route: &Route, hits: &mut Vec<Hit>, children: &mut Vec<Child>) {
        hits.resize(hits.len().max(self.heads.len() * route.model().free.len()), Hit::default());
        children.clear();
        let (nodes, step) = (self, &route.steps[self.depth]);
        match step.seams.len() {
            0 => dispatch(Expansion::<0> { nodes, route, step, hits, children }),
            1 => dispatch(Expansion::<1> { nodes, route, step, hits, children }),
            2 => dispatch(Expansion::<2> { nodes, route, step, hits, children }),
            _ => dispatch(Expansion::<SIFTED> { nodes, route, step, hits, children }),
        }
    }

    /// Makes `next` hold some of these nodes' children.
    pub fn descend(&self, route: &Route, children: &[Child], next: &mut Self) {
        dispatch(Descent { nodes: self, route, children, next });
    }
}

/// The search for the children of some nodes, at a cell whose first `N` seams are sifted.
struct Expansion<'a, const N: usize> {
    nodes: &'a Nodes,
    route: &'a Route<'a>,
    step: &'a Step<'a>,
    hits: &'a mut [Hit],
    children: &'a mut Vec<Child>,
}

impl<const N: usize> Job for Expansion<'_, N> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let seams = self.step.seams.first_chunk().expect("the cell has N seams");
        let found = self.sift::<L>(seams);
        self.charge(seams, found);
    }
}

impl<const N: usize> Expansion<'_, N> {
    /// Returns the number of hits.
    #[inline(always)]
    fn sift<L: Lanes>(&mut self, seams: &[Seam; N]) -> usize {
        let (unit, limit, own) = (self.route.unit(), self.step.limit, &self.step.charges.bytes[..]);
        let (groups, hits) = (own.len(), &mut *self.hits);
        let records = self.nodes.records.chunks_exact(groups + self.nodes.depth);
        let mut found = 0;
        for (node, (record, head)) in records.zip(&self.nodes.heads).enumerate() {
            let (free, path) = record.split_at(groups);
            let slack = L::splat(unit.byte(limit - head.charge));
            let (mut rooms, mut rows) = ([slack; N], [own; N]);
            for i in 0..N {
                (rooms[i], rows[i]) =
                    (L::splat(seams[i].room(&head.rooms)), seams[i].row(path, groups));
            }
            for group in 0..groups {
                let (mut sum, mut excess) = (L::splat(0), L::splat(0));
                for i in 0..N {
                    sum = sum.plus(L::load(&rows[i][group]));
                    excess = excess.or(sum.minus(rooms[i]));
                }
                let bits =
                    excess.or(sum.plus(L::load(&own[group])).minus(slack)).zeros() & free[group];
                hits[found] = Hit { place: (node * MOST_GROUPS + group) as u32, bits };
                found += usize::from(bits != 0);
            }
        }
        found
    }

    /// Keeps the hits whose exact charge is within the limit.
    #[inline(always)]
    fn charge(self, sifted: &[Seam; N], found: usize) {
        let Self { nodes, route, step, hits, children } = self;
        let (others, own, unit) = (&step.seams[N..], &step.charges.exact[..], route.unit());
        let (groups, limit) = (step.charges.bytes.len(), step.limit);
        for &Hit { place, mut bits } in &hits[..found] {
            let (node, group) = (place as usize / MOST_GROUPS, place as usize % MOST_GROUPS);
            let path = &nodes.records[node * (groups + nodes.depth) + groups..];
            let before = nodes.heads[node].charge;
            while bits != 0 {
                let pose = group * GROUP + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (mut charge, mut seams) = (before + own[pose], [0; SIFTED]);
                for i in 0..N {
                    let cost = sifted[i].cost(path, pose);
                    charge += cost;
                    seams[i] = unit.byte(cost);
                }
                if N == SIFTED {
                    charge += others.iter().map(|seam| seam.cost(path, pose)).sum::<i64>();
                }
                if charge <= limit {
                    children.push(Child { charge, parent: node as u32, pose: pose as u16, seams });
                }
            }
        }
    }
}

/// The making of nodes from children.
struct Descent<'a> {
    nodes: &'a Nodes,
    route: &'a Route<'a>,
    children: &'a [Child],
    next: &'a mut Nodes,
}

impl Job for Descent<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { nodes, route, children, next } = self;
        let (step, slots, unit) =
            (&route.steps[nodes.depth], &route.model().slots[..], route.unit());
        let width = step.charges.bytes.len() + nodes.depth;
        next.depth = nodes.depth + 1;
        next.heads.resize(children.len(), Head::default());
        next.records.resize(children.len() * (width + 1), 0);
        for (head, child) in next.heads.iter_mut().zip(children) {
            let rooms = rooms_after(step, &nodes.heads[child.parent as usize].rooms, child);
            let slack = Rooms::splat(unit.byte(step.limit - child.charge));
            *head = Head { charge: child.charge, rooms: (rooms | step.lane).min(slack) };
        }
        for (record, child) in next.records.chunks_exact_mut(width + 1).zip(children) {
            record[..width]
                .copy_from_slice(&nodes.records[child.parent as usize * width..][..width]);
            let slot = &slots[usize::from(child.pose)];
            record[slot.takes.group] &= !slot.takes.bits;
            record[slot.frees.group] |= slot.frees.bits;
            record[width] = child.pose.into();
        }
    }
}

/// A seam is taken from the room of the cell that pays for it and of all later ones. An earlier
/// cell never has more room than a later one, since what it pays counts against both.
#[inline(always)]
fn rooms_after(step: &Step, before: &Rooms, child: &Child) -> Rooms {
    let (mut rooms, mut spent) = (*before, 0u8);
    let limited = before.cmp_eq(Rooms::splat(UNLIMITED)) ^ Rooms::splat(u8::MAX);
    for (seam, &cost) in step.seams.iter().zip(&child.seams) {
        spent = spent.saturating_add(cost);
        let room = seam.room(before);
        let left = if room == UNLIMITED { room } else { room - spent };
        rooms = rooms.saturating_sub(Rooms::splat(cost) & seam.payers & limited);
        rooms = rooms.min(Rooms::splat(left) | seam.payers);
    }
    rooms
}
