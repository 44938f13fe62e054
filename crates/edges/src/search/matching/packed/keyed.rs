//! Two ways to find a step's moves by their key: one for the walk, and one for vectors.

use std::ops::Range;

/// A key is a byte.
pub const KEYS: usize = 1 << u8::BITS;
/// The tiles are the bits of one word.
pub const TILES: usize = u64::BITS as usize;
/// More than the number of any move.
pub const ANOTHER_TURN: u16 = 1 << 11;

/// Some keys, and the numbers of the moves that suit them.
pub type Run = (Range<usize>, Range<usize>);

/// The moves by key and tile.
pub struct ByTile {
    /// By key, the tiles that have a move, and where its row starts.
    pub tiles: [u64; KEYS],
    pub rows: [u16; KEYS],
    /// By row and tile, the first move, plus [`ANOTHER_TURN`] for each that follows it.
    pub moves: Vec<u16>,
}

impl ByTile {
    pub fn new(runs: impl Iterator<Item = Run>, tile_of: impl Fn(usize) -> u8) -> Box<Self> {
        let mut all = Box::new(Self { tiles: [0; KEYS], rows: [0; KEYS], moves: Vec::new() });
        for (keys, moves) in runs {
            let (mut tiles, mut row) = (0_u64, [0; TILES]);
            for number in moves {
                let tile = usize::from(tile_of(number));
                row[tile] += if tiles >> tile & 1 == 0 { number as u16 } else { ANOTHER_TURN };
                tiles |= 1 << tile;
            }
            all.tiles[keys.clone()].fill(tiles);
            all.rows[keys].fill(all.moves.len() as u16);
            all.moves.extend(row);
        }
        all
    }
}

/// Up to 256 moves, in tables of bytes that AVX-512 holds in registers.
#[cfg(target_arch = "x86_64")]
pub struct Compact {
    /// By key, the number of its first move, and how many it has.
    pub firsts: [u8; KEYS],
    pub lens: [u8; KEYS],
    /// By move.
    pub tiles: [u8; KEYS],
}

#[cfg(target_arch = "x86_64")]
impl Compact {
    pub fn new(runs: impl Iterator<Item = Run>, tile_of: impl Fn(usize) -> u8) -> Self {
        let mut all = Self { firsts: [0; KEYS], lens: [0; KEYS], tiles: [0; KEYS] };
        for (keys, moves) in runs {
            all.firsts[keys.clone()].fill(moves.start as u8);
            all.lens[keys].fill(moves.len() as u8);
            moves.for_each(|number| all.tiles[number] = tile_of(number));
        }
        all
    }
}
