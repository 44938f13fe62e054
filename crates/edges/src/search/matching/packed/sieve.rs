//! Makes the children of some nodes, in short loops that hardly branch on the data.
//!
//! First the moves whose tile is unused are listed, for each node that nothing forbids. Then a child
//! is made for each. Whether that is forbidden is left to its own turn as a parent. Apart, each loop
//! fits the registers and has a short chain of loads to wait for.

use super::groups::{GROUP, Group};
use super::state::State;
use super::step::{Step, WIDEST_COMPACT};

/// The most nodes in a block: more than the turns of all tiles. Most blocks hold a tenth of this.
pub const NODES: usize = 4096;
/// The parents that are looked up together, so that the live ones are the bits of a word.
const TOGETHER: usize = u64::BITS as usize;

/// A parent's place in its block in the high half, and the number of a move in the low half.
pub type Origin = u32;
pub const PARENT: u32 = 1 << u16::BITS;

/// Room for a full block, and for the rest of the last vector that is written.
pub type Origins = [Origin; NODES + WIDEST_COMPACT];

/// For each set of a group's lanes, its members and their number.
static MEMBERS: ([[u32; GROUP]; 1 << GROUP], [u8; 1 << GROUP]) = {
    let (mut members, mut sizes, mut pair) = ([[0; GROUP]; 1 << GROUP], [0; 1 << GROUP], 0);
    while pair < GROUP << GROUP {
        let (set, lane) = (pair / GROUP, pair % GROUP);
        if set >> lane & 1 == 1 {
            members[set][sizes[set] as usize] = lane as u32;
            sizes[set] += 1;
        }
        pair += 1;
    }
    (members, sizes)
};

/// The parent and the move.
#[inline(always)]
pub fn split(origin: Origin) -> (usize, usize) {
    ((origin / PARENT) as usize, (origin % PARENT) as usize)
}

/// A processor's vectors.
pub trait Lanes: Sized {
    /// A bit for each move of the group whose tile is among these, which come in two halves.
    fn unused(group: &Group, tiles: &[u32; 2]) -> u8;

    /// Lists the origins of the children in order, and returns their number. Some processors have
    /// a better way than a parent at a time.
    #[inline(always)]
    fn list(lot: Lot, origins: &mut Origins) -> usize {
        lot.list_by_groups::<Self>(origins)
    }
}

/// Some parents, which have at most [`NODES`] moves in all.
#[derive(Clone, Copy)]
pub struct Lot<'a> {
    pub step: &'a Step,
    /// The bits that a parent may not have.
    pub forbidden: &'a State,
    /// The parents are those from `first` on.
    pub parents: &'a [State],
    pub first: usize,
}

/// The moves that suit a parent's frontier.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Offer {
    /// The parent's tiles that have one.
    tiles: [u32; 2],
    /// The first one's origin and group, and the number of further groups.
    origin: Origin,
    group: u16,
    further: u16,
}

impl Lot<'_> {
    /// Makes the children, and returns their number. `children` grows as it is needed.
    #[inline(always)]
    pub fn sieve<L: Lanes>(self, origins: &mut Origins, children: &mut Vec<State>) -> usize {
        let len = L::list(self, origins);
        if children.len() < len {
            children.reserve_exact(len.next_power_of_two() - children.len());
            children.resize(len, State::default());
        }
        let (parents, changes) = (self.parents, &self.step.changes[..]);
        for (child, &origin) in children.iter_mut().zip(&origins[..len]) {
            let (parent, by) = split(origin);
            *child = parents[parent].after(&changes[by]);
        }
        len
    }

    /// Writes a whole group of origins at a time, and steps past those that passed.
    #[inline(always)]
    pub fn list_by_groups<L: Lanes>(self, origins: &mut Origins) -> usize {
        let (groups, forbidden) = (&self.step.groups().groups[..], *self.forbidden);
        let only_counters = forbidden.frontier == State::default().frontier && forbidden.tiles == 0;
        let (mut offers, mut len) = ([Offer::default(); TOGETHER], 0);
        for first in (self.first..self.parents.len()).step_by(TOGETHER) {
            let some = Self { first, ..self };
            let mut live = if only_counters {
                some.find_offers(&mut offers, |state| state.spent & forbidden.spent != 0)
            } else {
                some.find_offers(&mut offers, |state| state.meets(&forbidden))
            };
            while live != 0 {
                let offer = &offers[live.trailing_zeros() as usize];
                live &= live - 1;
                let mut nth = 0;
                loop {
                    let unused = L::unused(&groups[usize::from(offer.group) + nth], &offer.tiles);
                    let origin = offer.origin + (GROUP * nth) as u32;
                    let listed = MEMBERS.0[usize::from(unused)].map(|lane| origin + lane);
                    // The index is taken modulo the size only to spare the bounds check.
                    origins[len % NODES..][..GROUP].copy_from_slice(&listed);
                    len += usize::from(MEMBERS.1[usize::from(unused)]);
                    if nth == usize::from(offer.further) {
                        break;
                    }
                    nth += 1;
                }
            }
        }
        len
    }

    /// Looks up the first few parents. Returns a bit for each that has children.
    #[inline(never)]
    fn find_offers(
        self,
        offers: &mut [Offer; TOGETHER],
        is_forbidden: impl Fn(&State) -> bool,
    ) -> u64 {
        let (keying, runs, parents) =
            (self.step.keying, &self.step.groups().runs, &self.parents[self.first..]);
        let (mut origin, mut live) = (self.first as u64 * u64::from(PARENT), 0_u64);
        for (parent, offer) in parents.iter().zip(offers) {
            let run = &runs[keying.key(&parent.frontier)];
            let (tiles, start) = (parent.tiles & run.tiles, origin + run.start);
            *offer = Offer {
                tiles: [tiles as u32, (tiles >> 32) as u32],
                origin: start as u32,
                group: (start >> 32) as u16,
                further: (start >> 48) as u16,
            };
            live = 2 * live + u64::from((tiles != 0) & !is_forbidden(parent));
            origin += u64::from(PARENT);
        }
        live.reverse_bits() >> TOGETHER.saturating_sub(parents.len())
    }
}
