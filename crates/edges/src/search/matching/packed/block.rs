//! A block of nodes at one depth, and the two loops that make the next block from it.

use std::hint::select_unpredictable;

use super::tables::{NO_MOVE, State, Step, TILES};

/// The nodes in a block.
const NODES: usize = 256;

/// A node on which some tile fits.
#[derive(Clone, Copy, Default)]
struct Live {
    untried: u64,
    place: u32,
    key: u32,
}

/// Nodes with equally many tiles.
pub struct Block {
    states: [State; NODES],
    /// Each node's parent in the block before, and the move from there.
    origins: [(u16, u16); NODES],
    live: [Live; NODES],
    /// The range of `live` that is still to be searched.
    cursor: usize,
    len: usize,
}

impl Block {
    pub fn empty() -> Self {
        let (states, live) = ([State::default(); NODES], [Live::default(); NODES]);
        Self { states, origins: [(0, 0); NODES], live, cursor: 0, len: 0 }
    }

    /// Leaves just one node in the block.
    pub fn start(&mut self, state: State, next: &Step) {
        self.states[0] = state;
        self.list_live(1, next, |_| false);
    }

    pub fn is_done(&self) -> bool {
        self.cursor == self.len
    }

    /// Takes the next live node as a leaf, and returns its place.
    pub fn take(&mut self) -> usize {
        self.cursor += 1;
        self.live[self.cursor - 1].place as usize
    }

    /// A node's parent, and the move from there.
    pub fn origin(&self, place: usize) -> (usize, usize) {
        let (parent, last_move) = self.origins[place];
        (parent.into(), last_move.into())
    }

    /// Fills the block with the next children of `parents`, and returns how many tiles that placed.
    pub fn refill(&mut self, parents: &mut Self, step: &Step, next: &Step) -> usize {
        let made = self.place_tiles(parents, step);
        let forbidden = step.forbidden;
        if step.only_counters_forbid {
            self.list_live(made, next, move |state| state.spent & forbidden.spent != 0);
        } else {
            self.list_live(made, next, move |state| state.meets(&forbidden));
        }
        made
    }

    /// Indices are taken modulo the arrays' sizes only to spare the bounds checks.
    #[inline(never)]
    fn place_tiles(&mut self, parents: &mut Self, step: &Step) -> usize {
        let (mut cursor, len, mut made) = (parents.cursor, parents.len.min(NODES - 1), 0);
        let mut untried = parents.live[cursor].untried;
        let (first_moves, changes) = (&step.first_moves[..], &step.changes[..]);
        let next_moves = &step.next_moves[..changes.len()];
        // A tile may fit in every one of its turns.
        while cursor < len && made < NODES - *crate::SIDES.end() {
            let Live { place, key, .. } = parents.live[cursor];
            let parent = &parents.states[place as usize % NODES];
            let tile = untried.trailing_zeros() as usize % TILES;
            let mut chosen = first_moves[key as usize][tile];
            loop {
                self.states[made % NODES] = parent.after(&changes[usize::from(chosen)]);
                self.origins[made % NODES] = (place as u16, chosen);
                made += 1;
                chosen = next_moves[usize::from(chosen)];
                if chosen == NO_MOVE {
                    break;
                }
            }
            untried &= untried.wrapping_sub(1);
            let finished = untried == 0;
            untried = select_unpredictable(finished, parents.live[cursor + 1].untried, untried);
            cursor += usize::from(finished);
        }
        (parents.cursor, parents.live[cursor].untried) = (cursor, untried);
        made
    }

    #[inline(never)]
    fn list_live(&mut self, nodes: usize, next: &Step, is_forbidden: impl Fn(&State) -> bool) {
        let mut len = 0;
        for (place, state) in (0..).zip(&self.states[..nodes]) {
            let key = next.key(state);
            let untried =
                select_unpredictable(is_forbidden(state), 0, next.fitting[key] & state.tiles);
            self.live[len % NODES] = Live { untried, place, key: key as u32 };
            len += usize::from(untried != 0);
        }
        (self.cursor, self.len) = (0, len);
    }
}
