//! Batches of partial layouts, and the inner loops that grow them by one cell.
//!
//! All nodes of a batch have the same depth, so the loops hardly branch. Their stores go to
//! addresses that don't depend on the data, so that no load waits for one.

use wide::u32x8;

use super::lanes::{Bytes, Job, Lanes, dispatch};
use super::model::{BLOCK, Block, GROUP};
use super::route::{Route, SIFTED, Seam, Step};
use super::sieve::{ROOMS, Rooms, UNLIMITED};

/// Partial layouts of one depth.
#[derive(Default)]
pub struct Nodes {
    depth: usize,
    heads: Vec<Head>,
    /// For each node, the set of free poses and then the poses placed, each in whole blocks.
    records: Vec<Block>,
    free_blocks: usize,
}

#[derive(Clone, Copy)]
struct Head {
    charge: i64,
    rooms: Rooms,
}

/// A node with one more pose.
#[derive(Clone, Copy)]
pub struct Child {
    pub charge: i64,
    pub parent: u32,
    pose: u32,
    seams: [u8; SIFTED],
}

/// Scratch space: for each node and group, the bytes of the set of poses that pass the sieve.
pub type Passed = Vec<[u8; GROUP / 8]>;

impl Nodes {
    /// The empty board.
    pub fn root(route: &Route) -> Self {
        let (head, free) =
            (Head { charge: 0, rooms: Rooms::splat(UNLIMITED) }, &route.model().free);
        Self { depth: 0, heads: vec![head], records: free.clone(), free_blocks: free.len() }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The blocks of one record.
    #[inline(always)]
    fn width(&self) -> usize {
        self.free_blocks + self.depth.div_ceil(BLOCK)
    }

    /// Each node's poses, in the order placed.
    pub fn paths(&self) -> impl Iterator<Item = &[u32]> {
        let records = self.records.chunks_exact(self.width()).take(self.heads.len());
        records.map(|record| &record[self.free_blocks..].as_flattened()[..self.depth])
    }

    /// Lists every child within the route's limits.
    pub fn expand(&self, route: &Route, passed: &mut Passed, children: &mut Vec<Child>) {
        let (nodes, step) = (self, &route.steps[self.depth]);
        let words = self.heads.len() * step.charges.bytes.len();
        let padded = words.next_multiple_of(BLOCK);
        passed.resize(passed.len().max(padded), Default::default());
        let passed = &mut passed[..padded];
        passed[words..].fill(Default::default());
        children.clear();
        match step.seams.len() {
            0 => dispatch(Expansion::<0> { nodes, route, step, passed, children }),
            1 => dispatch(Expansion::<1> { nodes, route, step, passed, children }),
            2 => dispatch(Expansion::<2> { nodes, route, step, passed, children }),
            _ => dispatch(Expansion::<SIFTED> { nodes, route, step, passed, children }),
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
    passed: &'a mut [[u8; GROUP / 8]],
    children: &'a mut Vec<Child>,
}

impl<const N: usize> Job for Expansion<'_, N> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let seams = *self.step.seams.first_chunk().expect("the cell has N seams");
        self.sift::<L>(&seams);
        self.charge::<L>(&seams);
    }
}

impl<const N: usize> Expansion<'_, N> {
    /// Marks the free poses whose seams fit the rooms, and whose whole charge fits the slack.
    #[inline(always)]
    fn sift<L: Lanes>(&mut self, seams: &[Seam; N]) {
        let (unit, limit, own) = (self.route.unit(), self.step.limit, &self.step.charges.bytes[..]);
        let (nodes, groups) = (self.nodes, own.len());
        let (mut records, mut all_passed) = (&nodes.records[..], &mut *self.passed);
        for head in &nodes.heads {
            let (record, passed);
            (record, records) = records.split_at(nodes.width());
            (passed, all_passed) = all_passed.split_at_mut(groups);
            let (free, path) = record.split_at(nodes.free_blocks);
            let free = &free.as_flattened()[..groups];
            let slack = L::splat(unit.byte(limit - head.charge));
            let (mut rooms, mut rows) = ([slack; N], [own; N]);
            for i in 0..N {
                rooms[i] = L::splat(seams[i].room(&head.rooms));
                rows[i] = seams[i].row(path.as_flattened(), groups);
            }
            for group in 0..groups {
                let (mut sum, mut excess) = (L::splat(0), L::splat(0));
                for i in 0..N {
                    sum = sum.plus(L::load(&rows[i][group]));
                    excess = excess.or(sum.minus(rooms[i]));
                }
                excess = excess.or(sum.plus(L::load(&own[group])).minus(slack));
                passed[group] = (excess.zeros() & free[group]).to_le_bytes();
            }
        }
    }

    /// Keeps the marked poses whose exact charge is within the limit.
    #[inline(always)]
    fn charge<L: Lanes>(self, sifted: &[Seam; N]) {
        let Self { nodes, route, step, passed, children } = self;
        let (others, own, unit) = (&step.seams[N..], &step.charges.exact[..], route.unit());
        let (bytes_per_node, width) = (own.len() as u32 / 8, nodes.width());
        // This divides exactly by up to 2^9, for the 2^24 places that a batch may have.
        let reciprocal = (1u64 << 40).div_ceil(bytes_per_node.into());
        for (first, bytes) in (0..).step_by(GROUP).zip(passed.as_flattened().as_chunks().0) {
            for byte in ones(!L::load(&Bytes::new(*bytes)).zeros()) {
                let parent = ((u64::from(first + byte) * reciprocal) >> 40) as u32;
                let eighth = first + byte - parent * bytes_per_node;
                let path =
                    nodes.records[parent as usize * width + nodes.free_blocks..].as_flattened();
                let before = nodes.heads[parent as usize].charge;
                for bit in ones(bytes[byte as usize].into()) {
                    let pose = 8 * eighth + bit;
                    let (mut charge, mut seams) = (before + own[pose as usize], [0; SIFTED]);
                    for i in 0..N {
                        let cost = sifted[i].cost(path, pose);
                        charge += cost;
                        seams[i] = unit.byte(cost);
                    }
                    if N == SIFTED {
                        charge += others.iter().map(|seam| seam.cost(path, pose)).sum::<i64>();
                    }
                    if charge <= step.limit {
                        children.push(Child { charge, parent, pose, seams });
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn splat(byte: u8) -> Rooms {
    Rooms::new([byte; ROOMS])
}

/// The places of the set bits.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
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
        let (step, unit, free_blocks) =
            (&route.steps[nodes.depth], route.unit(), nodes.free_blocks);
        (next.depth, next.free_blocks) = (nodes.depth + 1, free_blocks);
        let (width, next_width, flips) = (nodes.width(), next.width(), &route.model().flips[..]);
        next.records.resize(next.records.len().max(children.len() * next_width), [0; BLOCK]);
        next.heads.clear();
        for (child, record) in children.iter().zip(next.records.chunks_exact_mut(next_width)) {
            let rooms = rooms_after(step, &nodes.heads[child.parent as usize].rooms, child);
            let slack = splat(unit.byte(step.limit - child.charge));
            next.heads.push(Head { charge: child.charge, rooms: (rooms | step.lane).min(slack) });

            let parent = &nodes.records[child.parent as usize * width..][..width];
            let flips = &flips[child.pose as usize * free_blocks..][..free_blocks];
            for (place, (block, old)) in record.iter_mut().zip(parent).enumerate() {
                let flips = flips.get(place).unwrap_or(&[0; BLOCK]);
                *block = (u32x8::new(*old) ^ u32x8::new(*flips)).to_array();
            }
            record[free_blocks..].as_flattened_mut()[nodes.depth] = child.pose;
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
        rooms = rooms.saturating_sub(splat(cost) & seam.payers & limited);
        rooms = rooms.min(splat(left) | seam.payers);
    }
    rooms
}
