//! The moves that can fill one cell, sorted by what their neighbours must show.
//!
//! A step's *key* is the sum of the codes in two slots that it closes.

use std::cmp::Reverse;
use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use super::keyed::Compact;
use super::keyed::{ByTile, KEYS, Run};
use super::state::{self, Frontier, SLOTS, State};
use crate::search::matching::puzzle::Face;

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

/// All that is needed to fill one cell.
pub struct Step {
    pub keying: Keying,
    /// Each key with its number of moves, in their order. With no key, all moves suit every node.
    keys: Vec<(Option<u8>, u16)>,
    /// Two forms of the same. A processor mostly needs only one, so each is made when it is asked for.
    by_tile: OnceLock<Box<ByTile>>,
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
            by_tile: OnceLock::new(),
            #[cfg(target_arch = "x86_64")]
            compact: OnceLock::new(),
            keying,
            keys,
        }
    }

    pub fn by_tile(&self) -> &ByTile {
        self.by_tile.get_or_init(|| ByTile::new(self.runs(), |number| self.faces[number].1))
    }

    /// Unless there are too many moves.
    #[cfg(target_arch = "x86_64")]
    pub fn compact(&self) -> Option<&Compact> {
        let make = || Compact::new(self.runs(), |number| self.faces[number].1);
        (self.faces.len() <= KEYS).then(|| self.compact.get_or_init(make))
    }

    fn runs(&self) -> impl Iterator<Item = Run> {
        self.keys.iter().scan(0, |end, &(key, moves)| {
            let first = std::mem::replace(end, *end + usize::from(moves));
            Some((key.map(usize::from).map_or(0..KEYS, |key| key..key + 1), first..*end))
        })
    }
}
