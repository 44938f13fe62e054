//! Batches of partial layouts, and the inner loops that grow them by one cell.
//!
//! All nodes of a batch have the same depth, so the loops hardly branch. A batch is held by columns,
//! and each sum is taken for 32 nodes at once. Children lie in the order of their parents, and then
//! of their poses, so the parents of many children are on one page of a column.

use std::ops::Range;

use wide::u64x2;

use super::lanes::{GROUP, Job, Lanes, Page, WORDS, WordLanes, dispatch};
use super::route::{Route, Step};
use super::sieve::Sifting;
use crate::SIDES;

/// How many of a cell's seams with earlier cells go through the sieve.
const SIFTED: usize = 3;

/// The column of how much the next cell may be charged. It is negative for a node that passed the
/// sieve but is over a limit, and for all below it.
const SLACK: usize = 0;

/// The columns for a place on the frontier.
const fn pose_at(place: usize) -> usize {
    1 + 2 * place
}

const fn room_at(place: usize) -> usize {
    2 + 2 * place
}

/// Partial layouts of one depth. What lies before their frontier is known to their ancestors.
#[derive(Default)]
pub struct Nodes {
    depth: usize,
    len: usize,
    /// The columns, each with a page to spare.
    words: Vec<i16>,
    stride: usize,
    /// By node and group, the poses that are free. This too has room to spare.
    free: Vec<u64>,
}

/// Nodes with one more pose. Both lists have room to spare.
#[derive(Default)]
pub struct Children {
    len: usize,
    parents: Vec<i16>,
    poses: Vec<i16>,
}

impl Children {
    pub fn len(&self) -> usize {
        self.len
    }

    /// A child's parent and pose.
    pub fn get(&self, child: usize) -> (usize, i16) {
        (self.parents[child] as usize, self.poses[child])
    }

    /// Keeps the children that `keep` accepts, given each one's number and pose.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, i16) -> bool) {
        for child in 0..std::mem::take(&mut self.len) {
            if keep(child, self.poses[child]) {
                self.parents[self.len] = self.parents[child];
                self.poses[self.len] = self.poses[child];
                self.len += 1;
            }
        }
    }
}

impl Nodes {
    /// Becomes the empty board, or no node at all if even that is over a limit.
    pub fn root(&mut self, route: &Route) {
        let limit = route.steps[0].limit >> route.charges.unit;
        self.reset(0, (limit >= 0).into(), 0, route);
        self.words[SLACK] = limit as i16;
        self.free[..route.charges.model.free.len()].copy_from_slice(&route.charges.model.free);
    }

    /// How much the next cell of each node may be charged, in the unit of words.
    pub fn slacks(&self) -> &[i16] {
        &self.words[..self.len]
    }

    /// Lists every child within the route's limits, and a few more.
    pub fn expand(&self, route: &Route, children: &mut Children) {
        dispatch(Expansion { nodes: self, route, children });
    }

    /// Makes `next` hold some of these nodes' children.
    pub fn descend(&self, route: &Route, children: &Children, some: Range<usize>, next: &mut Self) {
        next.reset(self.depth + 1, some.len(), route.steps[self.depth].kept, route);
        dispatch(Descent { nodes: self, route, children, some, next });
    }

    fn reset(&mut self, depth: usize, len: usize, frontier: usize, route: &Route) {
        (self.depth, self.len, self.stride) = (depth, len, len.next_multiple_of(WORDS) + GROUP);
        grow(&mut self.words, self.stride * pose_at(frontier));
        grow(&mut self.free, len * route.charges.model.free.len() + GROUP);
    }

    /// A column from some node on.
    #[inline(always)]
    fn get<const N: usize>(&self, column: usize, node: usize) -> &[i16; N] {
        run(&self.words, column * self.stride + node)
    }

    #[inline(always)]
    fn set(&mut self, column: usize, node: usize, words: impl WordLanes) {
        self.words[column * self.stride + node..][..WORDS].copy_from_slice(&words.words());
    }
}

/// Buffers only grow, so that nothing is cleared in the inner loops.
#[inline(always)]
fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}

#[inline(always)]
fn run<T, const N: usize>(words: &[T], first: usize) -> &[T; N] {
    words[first..first + N].try_into().expect("the slice has N words")
}

#[inline(always)]
fn page_mut(words: &mut [i16], first: usize) -> &mut Page {
    (&mut words[first..first + GROUP]).try_into().expect("the slice is a page")
}

/// Calls a method with the number of groups as a constant where it is small, so that loops unroll.
macro_rules! with_groups {
    ($route:expr, |$groups:ident| $call:expr) => {
        match $route.charges.model.free.len() {
            $groups @ 1 => $call,
            $groups @ 2 => $call,
            $groups @ 3 => $call,
            $groups => $call,
        }
    };
}

/// The search for the children of some nodes.
struct Expansion<'a> {
    nodes: &'a Nodes,
    route: &'a Route<'a>,
    children: &'a mut Children,
}

impl Job for Expansion<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let step = &self.route.steps[self.nodes.depth];
        match step.seams.len() {
            0 => self.expand::<L, 0>(step, step.own.bytes.len()),
            1 => with_groups!(self.route, |groups| self.expand::<L, 1>(step, groups)),
            2 => with_groups!(self.route, |groups| self.expand::<L, 2>(step, groups)),
            _ => with_groups!(self.route, |groups| self.expand::<L, SIFTED>(step, groups)),
        }
    }
}

impl Expansion<'_> {
    /// The sieve's stores go to addresses that don't depend on its results, so that no load waits
    /// for one. Most of its sets are empty, and no branch could foresee which.
    #[inline(always)]
    fn expand<L: Lanes, const N: usize>(self, step: &Step, groups: usize) {
        const SETS: usize = 128;
        let (nodes, mut sets, mut len) = (self.nodes, [0; SETS], 0);
        let together = WORDS.min(SETS / groups);
        for first in (0..nodes.len).step_by(together) {
            let (sifting, count) =
                (self.sifting::<L, N>(step, first, groups), together.min(nodes.len - first));
            for (node, sets) in (0..count).zip(sets.chunks_exact_mut(groups)) {
                sifting.sift::<L::Bytes>(node, sets);
            }
            let Children { parents, poses, .. } = self.children;
            grow(poses, len + GROUP * (count * groups + 1));
            grow(parents, len + GROUP * (count * groups + 1));
            let (poses, parents) = (&mut poses[..], &mut parents[..]);
            for (start, sets) in (0..count * groups).step_by(64).zip(sets.as_chunks_mut::<64>().0) {
                let (used, mut filled) = ((count * groups - start).min(64), 0);
                for (eight, sets) in (0..used).step_by(8).zip(sets.as_chunks_mut().0) {
                    let free = run(&nodes.free, first * groups + start + eight);
                    filled |= u64::from(L::intersect(sets, free)) << eight;
                }
                filled &= u64::MAX >> (64 - used);
                while filled != 0 {
                    let place = filled.trailing_zeros() as usize;
                    let (set, node, group) =
                        (sets[place], (start + place) / groups, (start + place) % groups);
                    L::list(set, (GROUP * group) as i16, page_mut(poses, len));
                    let parents = page_mut(parents, len);
                    parents[..16].fill((first + node) as i16);
                    if set.count_ones() > 16 {
                        parents.fill((first + node) as i16);
                    }
                    len += set.count_ones() as usize;
                    filled &= filled - 1;
                }
            }
        }
        self.children.len = len;
    }

    #[inline(always)]
    fn sifting<'s, L: Lanes, const N: usize>(
        &self,
        step: &'s Step,
        first: usize,
        groups: usize,
    ) -> Sifting<'s, N>
    where
        Self: 's,
    {
        let (nodes, charges) = (self.nodes, self.route.charges);
        let (sieve, own) = (&*charges.sieve, &step.own.bytes[..]);
        let (shift, zero) = ((sieve.unit - charges.unit).min(15), L::Words::splat(0));
        let (largest, none) = (L::Words::splat(u8::MAX.into()), [[0; WORDS]; N]);
        let mut sifting =
            Sifting { own, seams: [own; N], ranks: none, first: [0; WORDS], margins: none };
        let mut later = L::Words::load(nodes.get(SLACK, first)).max(zero).shift_down(shift);
        for (number, seam) in step.seams[..N].iter().enumerate().rev() {
            let mut room = later;
            if seam.is_early {
                let own = L::Words::load(nodes.get(room_at(seam.place), first));
                room = room.min(own.max(zero).shift_down(shift));
            }
            let poses = L::Words::load(nodes.get(pose_at(seam.place), first));
            let ranks = &sieve.ranks[seam.link.facing][..groups];
            sifting.seams[number] = &sieve.seams[seam.link.side];
            sifting.ranks[number] = L::look_up(ranks, poses).words();
            sifting.margins[number] = later.minus(room).min(largest).words();
            later = room;
        }
        sifting.first = later.min(largest).words();
        sifting
    }
}

/// The making of nodes from children.
struct Descent<'a> {
    nodes: &'a Nodes,
    route: &'a Route<'a>,
    children: &'a Children,
    some: Range<usize>,
    next: &'a mut Nodes,
}

impl Job for Descent<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        with_groups!(self.route, |groups| {
            self.take_poses(groups);
            let (mut child, mut costs) = (self.some.start, [L::Words::splat(0); *SIDES.end()]);
            while child < self.some.end {
                child += self.charge::<L>(child, groups, &mut costs);
            }
        });
    }
}

impl Descent<'_> {
    #[inline(always)]
    fn take_poses(&mut self, groups: usize) {
        let Children { parents, poses, .. } = self.children;
        let (before, flips) = (&self.nodes.free[..], &self.route.charges.model.flips[..]);
        let children = parents[self.some.clone()].iter().zip(&poses[self.some.clone()]);
        for ((&parent, &pose), free) in children.zip(self.next.free.chunks_exact_mut(groups)) {
            let (parent, pose) = (parent as u16 as usize * groups, pose as u16 as usize * groups);
            let (before, flips) = (&before[parent..parent + groups], &flips[pose..pose + groups]);
            for pair in 0..groups / 2 {
                let both = u64x2::new(*run(before, 2 * pair)) ^ u64x2::new(*run(flips, 2 * pair));
                free[2 * pair..][..2].copy_from_slice(&both.to_array());
            }
            if groups % 2 == 1 {
                free[groups - 1] = before[groups - 1] ^ flips[groups - 1];
            }
        }
    }

    /// Fills the columns for the children from `child` on whose parents are on one page, and returns
    /// how many those are.
    #[inline(always)]
    fn charge<L: Lanes>(&mut self, child: usize, groups: usize, costs: &mut [L::Words]) -> usize {
        let (nodes, charges, splat) = (self.nodes, self.route.charges, L::Words::splat);
        let (step, node) = (&self.route.steps[nodes.depth], child - self.some.start);
        let (parents, poses) =
            (run(&self.children.parents, child), run(&self.children.poses, child));
        let (places, poses) =
            (L::Words::load(parents).minus(splat(parents[0])), L::Words::load(poses));
        let on_page = places.minus(splat(GROUP as i16)).signs().trailing_ones() as usize;
        // A macro, since a closure would not have the lanes' instructions.
        macro_rules! inherited {
            ($column:expr) => {
                L::look_up(std::slice::from_ref(nodes.get($column, parents[0] as usize)), places)
            };
        }

        let mut early = splat(0);
        let mut left = inherited!(SLACK).minus(L::look_up(&step.own.words[..groups], poses));
        for (seam, cost) in step.seams.iter().zip(&mut *costs) {
            let across = inherited!(pose_at(seam.place));
            let wanted = L::look_up(&charges.wanted[seam.link.facing][..groups], across);
            let shown = L::look_up(&charges.shown[seam.link.side][..groups], poses);
            let gap = wanted.wrapping_minus(shown).max(shown.wrapping_minus(wanted));
            *cost = gap.minus(splat(charges.rounding)).max(splat(0)).min(splat(charges.dearest));
            left = left.minus(*cost);
            if seam.is_early {
                early = early.plus(*cost);
            }
        }

        // A seam is taken from the room of the cell that pays for it, and of all later ones. An
        // earlier cell never has more room than a later one, since what it pays counts against both.
        let (own_place, mut room) = (step.frontier.len() - 1, left);
        let mut unpaid = step.seams.iter().take_while(|seam| seam.is_early).count();
        for (place, border) in step.frontier.iter().enumerate().rev() {
            if border.has_room && place < own_place {
                room = room.min(inherited!(room_at(place)).minus(early));
                while unpaid > 0 && step.seams[unpaid - 1].place == place {
                    unpaid -= 1;
                    early = early.minus(costs[unpaid]);
                }
            }
            if let Some(next) = border.next {
                let pose = if place < own_place { inherited!(pose_at(place)) } else { poses };
                self.next.set(pose_at(next), node, pose);
                self.next.set(room_at(next), node, room);
            }
        }
        self.next.set(SLACK, node, left.plus(splat(step.rise)).or(room.shift_down(15)));
        on_page
    }
}
