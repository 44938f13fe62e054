//! The moves that can fill one cell, sorted by what their neighbours must show.

use std::cmp::Reverse;

use crate::search::matching::puzzle::Face;

/// The most seams that can be open at once: enough to grow a square of 8x8 from its corner.
pub const SLOTS: usize = 16;
/// The moves in a [`Group`].
pub const LANES: usize = 4;
/// Up to this many shades, every pair has a key of its own.
pub const KEYED_SHADES: usize = 32;
const KEYS: usize = KEYED_SHADES * KEYED_SHADES;
/// Past this many entries, looking ahead takes more time to set up, and more cache, than it saves.
const MOST_AHEAD: usize = 1024;

/// A node of the tree, or the change that a move makes to one.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct State {
    /// The shade that each open seam wants, and 0 in the other slots.
    pub frontier: [u8; SLOTS],
    /// The tiles that may come next. Of identical tiles, that is only the first unused one.
    pub tiles: u64,
    /// The word of the counters.
    pub spent: u64,
}

impl State {
    #[inline]
    pub fn after(&self, change: &Self) -> Self {
        Self {
            frontier: std::array::from_fn(|slot| self.frontier[slot] ^ change.frontier[slot]),
            tiles: self.tiles.wrapping_add(change.tiles),
            spent: self.spent.wrapping_add(change.spent),
        }
    }

    /// Whether the two have a bit in common.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let frontier = u128::from_ne_bytes(self.frontier) & u128::from_ne_bytes(other.frontier);
        frontier | u128::from(self.tiles & other.tiles | self.spent & other.spent) != 0
    }
}

/// Makes a step's *key* from the shades in two slots that it closes.
///
/// A move only ever opens a slot that holds 0. So the key of a child is its parent's plus its move's.
#[derive(Clone, Copy)]
pub struct Keying {
    slots: [usize; 2],
    /// The weight of the second slot, or 0 if the step closes only one.
    stride: usize,
    /// 0 if the step closes none.
    pub mask: usize,
}

impl Keying {
    pub fn new(closed: &[usize], shades: usize) -> Self {
        let slots = [closed.first(), closed.get(1)];
        Self {
            slots: slots.map(|slot| slot.copied().unwrap_or_default()),
            stride: slots[1].map_or(0, |_| shades.min(KEYED_SHADES)),
            mask: slots[0].map_or(0, |_| shades.pow(2).next_power_of_two().min(KEYS) - 1),
        }
    }

    #[inline]
    pub fn key(&self, state: &State) -> usize {
        let [low, high] = self.slots.map(|slot| usize::from(state.frontier[slot % SLOTS]));
        (low + high * self.stride) & self.mask
    }
}

/// One tile in one turn.
pub struct Move {
    pub face: Face,
    pub tile: usize,
    pub change: State,
}

/// A word for each move of a group.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; LANES]);

/// Some moves with the same key. A lane without a move needs a tile that no node has.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// The bit of the move's tile.
    pub needs: Lanes,
    pub spent: Lanes,
    /// The number of the move in the first lane. The others follow it.
    pub first_move: u32,
}

/// For each move, the tiles of which a node must have one, if any is to fit on the next cell.
///
/// That cell's key is made of what the move shows it, and at most one seam that is open already.
/// There is a row of groups for each shade of that seam.
pub struct Ahead {
    slot: usize,
    /// The groups in a row, or 0 if there is just one row.
    stride: u16,
    pub rows: Vec<Lanes>,
}

impl Ahead {
    /// Where a node's row starts.
    #[inline]
    pub fn row(&self, state: &State) -> u16 {
        u16::from(state.frontier[self.slot % SLOTS]) * self.stride
    }
}

/// All that is needed to fill one cell.
pub struct Step {
    pub keying: Keying,
    /// For each key, the tiles that have a move, and the first and last group of those. Group 0 is empty.
    fitting: Vec<u64>,
    pub by_key: Vec<[u16; 2]>,
    pub groups: Vec<Group>,
    pub ahead: Ahead,
    /// The most moves that any key has.
    pub widest: usize,
    /// Each move's change, and its face and tile.
    pub changes: Vec<State>,
    pub faces: Vec<(Face, usize)>,
    /// The bits that no state may have after this step.
    pub forbidden: State,
    /// Whether only the counters can set such a bit.
    pub only_counters_forbid: bool,
}

impl Step {
    /// A step that forbids nothing yet, and does not look ahead.
    pub fn new(mut moves: Vec<Move>, keying: Keying) -> Self {
        // This order of a node's children decides what a seed generates.
        moves.sort_by_key(|one| (keying.key(&one.change), one.tile, Reverse(one.face.turn)));
        let (mut fitting, mut by_key) = (vec![0; keying.mask + 1], vec![[0; 2]; keying.mask + 1]);
        let (mut groups, mut first_move, mut widest) = (vec![Group::default()], 0, 1);
        for alike in moves.chunk_by(|a, b| keying.key(&a.change) == keying.key(&b.change)) {
            let key = keying.key(&alike[0].change);
            by_key[key] = [0, (alike.len() - 1) / LANES].map(|nth| (groups.len() + nth) as u16);
            for lanes in alike.chunks(LANES) {
                let mut group = Group { first_move, ..Group::default() };
                for (lane, Move { tile, change, .. }) in lanes.iter().enumerate() {
                    (group.needs.0[lane], group.spent.0[lane]) = (1 << tile, change.spent);
                    fitting[key] |= 1 << tile;
                }
                groups.push(group);
                first_move += lanes.len() as u32;
            }
            widest = widest.max(alike.len());
        }
        Self {
            ahead: Ahead { slot: 0, stride: 0, rows: groups.iter().map(|one| one.needs).collect() },
            keying,
            fitting,
            by_key,
            groups,
            widest,
            changes: moves.iter().map(|one| one.change).collect(),
            faces: moves.iter().map(|one| (one.face, one.tile)).collect(),
            forbidden: State::default(),
            only_counters_forbid: true,
        }
    }

    /// Drops the children on which no tile of `next` fits, where the tables are small enough.
    /// `open` are the slots of its key that this step does not open.
    pub fn look_ahead(&mut self, next: &Self, open: &[usize], shades: usize) {
        let (slot, shades) = open.first().map_or((0, 1), |&slot| (slot, shades));
        if open.len() > 1 || shades * self.groups.len() > MOST_AHEAD {
            return;
        }
        let mut rows = Vec::with_capacity(shades * self.groups.len());
        for shade in 0..shades {
            let mut parent = State::default();
            parent.frontier[slot] = shade as u8;
            let parent_key = next.keying.key(&parent);
            rows.extend(self.groups.iter().map(|group| {
                Lanes(std::array::from_fn(|lane| {
                    let own = group.needs.0[lane];
                    let Some(change) = self.changes.get(group.first_move as usize + lane) else {
                        return 0;
                    };
                    let fitting =
                        next.fitting[(parent_key + next.keying.key(change)) & next.keying.mask];
                    // The child has the move's twin in place of its tile, if there is a twin.
                    let twin = own.wrapping_add(change.tiles);
                    if fitting & twin == 0 { fitting & !own } else { fitting | own }
                }))
            }));
        }
        self.ahead =
            Ahead { slot, stride: if shades > 1 { self.groups.len() as u16 } else { 0 }, rows };
    }
}
