//! A step's moves by groups, for a sieve that takes a parent at a time.

use std::ops::Range;

/// The moves in a [`Group`].
pub const GROUP: usize = 8;
/// A key is a byte.
pub const KEYS: usize = 1 << u8::BITS;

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

pub struct Groups {
    pub runs: Box<[Run; KEYS]>,
    pub groups: Vec<Group>,
}

impl Groups {
    /// From each range of keys with the numbers of its moves, and the tile of each move.
    pub fn new(
        keyed: impl Iterator<Item = (Range<usize>, Range<usize>)>,
        tile: impl Fn(usize) -> usize,
    ) -> Self {
        let (mut runs, mut groups) = (Box::new([Run::default(); KEYS]), Vec::new());
        for (keys, moves) in keyed {
            let (first, further) = (groups.len(), (moves.len() - 1) / GROUP);
            groups.resize(first + 1 + further, Group::default());
            let mut tiles = 0;
            for (nth, tile) in moves.clone().map(&tile).enumerate() {
                groups[first + nth / GROUP].0[tile / 32][nth % GROUP] = 1 << (tile % 32);
                tiles |= 1 << tile;
            }
            let start = moves.start as u64 | (first as u64) << 32 | (further as u64) << 48;
            runs[keys].fill(Run { tiles, start });
        }
        Self { runs, groups }
    }
}
