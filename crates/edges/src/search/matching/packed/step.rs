//! The moves that can fill one cell, sorted by what their neighbours must show.
//!
//! A step's *key* is the sum of the codes in two slots that it closes.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use super::groups::{Groups, KEYS};
use super::state::{self, Frontier, SLOTS, State};
use crate::search::matching::puzzle::Face;

/// The most moves that a key of a compact step has.
pub const WIDEST_COMPACT: usize = 64;

/// One tile in one turn.
pub struct Move {
    pub face: Face,
    pub tile: u8,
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

/// A step's moves in tables of bytes, which some processors can hold in registers.
#[cfg(target_arch = "x86_64")]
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
    /// Each key with its number of moves, in their order. With no key, all moves suit every node.
    keys: Vec<(Option<u8>, u16)>,
    /// Two forms of the same. A processor mostly needs only one, so each is made when it is asked for.
    groups: OnceLock<Groups>,
    #[cfg(target_arch = "x86_64")]
    compact: OnceLock<Compact>,
    /// The most moves that any key has.
    pub widest: usize,
    /// Each move's change, and its face and tile.
    pub changes: Vec<State>,
    pub faces: Vec<(Face, u8)>,
}

impl Step {
    /// Up to two slots make the key.
    pub fn new(mut moves: Vec<Move>, keyed: &[usize]) -> Self {
        let keying = Keying([keyed.first(), keyed.last()].map(|slot| slot.copied().unwrap_or(0)));
        let key = |one: &Move| keyed.first().map(|_| keying.key(&one.closed) as u8);
        // This order of a node's children decides what a seed generates.
        moves.sort_by_cached_key(|one| (key(one), one.tile, Reverse(one.face.turn)));
        let runs = moves.chunk_by(|a, b| key(a) == key(b));
        let keys: Vec<_> = runs.map(|alike| (key(&alike[0]), alike.len() as u16)).collect();
        let change = |&Move { ref opened, ref closed, tiles, spent, .. }| State {
            frontier: state::change(opened, closed),
            tiles,
            spent,
        };
        Self {
            widest: keys.iter().map(|&(_, moves)| moves.into()).fold(1, usize::max),
            changes: moves.iter().map(change).collect(),
            faces: moves.iter().map(|one| (one.face, one.tile)).collect(),
            groups: OnceLock::new(),
            #[cfg(target_arch = "x86_64")]
            compact: OnceLock::new(),
            keying,
            keys,
        }
    }

    pub fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::new(self.runs(), |number| self.faces[number].1.into()))
    }

    /// Unless there are too many moves.
    #[cfg(target_arch = "x86_64")]
    pub fn compact(&self) -> Option<&Compact> {
        let make = || {
            let mut compact = Compact { firsts: [0; KEYS], lens: [0; KEYS], tiles: [0; KEYS] };
            for (keys, moves) in self.runs() {
                compact.firsts[keys.clone()].fill(moves.start as u8);
                compact.lens[keys].fill(moves.len() as u8);
            }
            compact.tiles.iter_mut().zip(&self.faces).for_each(|(tile, face)| *tile = face.1);
            compact
        };
        (self.faces.len() <= KEYS && self.widest <= WIDEST_COMPACT)
            .then(|| self.compact.get_or_init(make))
    }

    /// Each range of keys that has moves, with their numbers.
    fn runs(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        self.keys.iter().scan(0, |end, &(key, moves)| {
            let first = std::mem::replace(end, *end + usize::from(moves));
            Some((key.map(usize::from).map_or(0..KEYS, |key| key..key + 1), first..*end))
        })
    }
}
