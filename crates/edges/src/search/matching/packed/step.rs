//! The moves that can fill one cell, sorted by what their neighbours must show.
//!
//! A step's *key* is the sum of the codes in two slots that it closes.

use std::cmp::Reverse;

use super::state::{self, Frontier, SLOTS, State};
use crate::search::matching::puzzle::Face;

/// The moves in a [`Group`].
pub const GROUP: usize = 8;
/// A key is a byte.
pub const KEYS: usize = 1 << u8::BITS;
/// The most moves that a key of a [`Compact`] step has.
pub const WIDEST_COMPACT: usize = 64;

/// One tile in one turn.
pub struct Move {
    pub face: Face,
    pub tile: usize,
    /// The codes that it puts in the frontier, and those that it must find there.
    pub opened: Frontier,
    pub closed: Frontier,
    /// What it adds to the other two parts of a [`State`].
    pub tiles: u64,
    pub spent: u64,
}

/// The two slots of a key. They are the same if the step closes only one.
#[derive(Clone, Copy)]
pub struct Keying(pub [usize; 2]);

impl Keying {
    #[inline(always)]
    pub fn key(self, frontier: &Frontier) -> usize {
        frontier[self.0[0] % SLOTS].wrapping_add(frontier[self.0[1] % SLOTS]).into()
    }
}

/// Some moves with the same key: the low and the high half of each one's tile, as a bit. A lane
/// without a move has neither.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Group(pub [[u32; GROUP]; 2]);

/// The moves with one key.
#[derive(Clone, Copy, Default)]
pub struct Run {
    /// The tiles that have one.
    pub tiles: u64,
    /// From the low end: the number of the first in 32 bits, its group in 16, and how many further
    /// groups there are. So a parent's origin can be added to it.
    pub start: u64,
}

/// A step's moves in tables of bytes, which some processors can hold in registers.
pub struct Compact {
    /// By key, the number of its first move, and how many it has.
    pub firsts: [u8; KEYS],
    pub lens: [u8; KEYS],
    /// By move.
    pub tiles: [u8; KEYS],
}

/// All that is needed to fill one cell.
pub struct Step {
    pub keying: Keying,
    pub runs: [Run; KEYS],
    pub groups: Vec<Group>,
    pub compact: Option<Compact>,
    /// The most moves that any key has.
    pub widest: usize,
    /// Each move's change, and its face and tile.
    pub changes: Vec<State>,
    pub faces: Vec<(Face, usize)>,
}

impl Step {
    /// Up to two slots make the key.
    pub fn new(mut moves: Vec<Move>, keyed: &[usize]) -> Self {
        let keying = Keying([keyed.first(), keyed.last()].map(|slot| slot.copied().unwrap_or(0)));
        let key = |one: &Move| keying.key(&one.closed);
        // This order of a node's children decides what a seed generates.
        moves.sort_by_key(|one| (key(one), one.tile, Reverse(one.face.turn)));
        let (mut runs, mut groups, mut first, mut widest) =
            ([Run::default(); KEYS], Vec::new(), 0, 1);
        let mut compact = Compact { firsts: [0; KEYS], lens: [0; KEYS], tiles: [0; KEYS] };
        for alike in moves.chunk_by(|a, b| key(a) == key(b)) {
            let keys = if keyed.is_empty() { 0..KEYS } else { key(&alike[0])..key(&alike[0]) + 1 };
            let tiles = alike.iter().fold(0, |all, one| all | 1 << one.tile);
            let further = ((alike.len() - 1) / GROUP) as u64;
            let start = first as u64 | (groups.len() as u64) << 32 | further << 48;
            runs[keys.clone()].fill(Run { tiles, start });
            compact.firsts[keys.clone()].fill(first as u8);
            compact.lens[keys].fill(alike.len() as u8);
            for lanes in alike.chunks(GROUP) {
                let mut needs = [[0; GROUP]; 2];
                for (lane, one) in lanes.iter().enumerate() {
                    needs[one.tile / 32][lane] = 1 << (one.tile % 32);
                }
                groups.push(Group(needs));
                first += lanes.len();
            }
            widest = widest.max(alike.len());
        }
        compact.tiles.iter_mut().zip(&moves).for_each(|(tile, one)| *tile = one.tile as u8);
        let change = |&Move { ref opened, ref closed, tiles, spent, .. }| State {
            frontier: state::change(opened, closed),
            tiles,
            spent,
        };
        Self {
            compact: (moves.len() <= KEYS && widest <= WIDEST_COMPACT).then_some(compact),
            changes: moves.iter().map(change).collect(),
            faces: moves.iter().map(|one| (one.face, one.tile)).collect(),
            keying,
            runs,
            groups,
            widest,
        }
    }
}
