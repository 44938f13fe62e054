//! A block of nodes at one depth, and how the next block is made from it.

use super::sieve::{NODES, Offer, Origins, Sieve, split};
use super::step::{LANES, State, Step};

/// Nodes with equally many tiles, in the order of the tree.
pub struct Block {
    /// These two hold leftovers past `len`. The states grow as they are needed.
    states: Vec<State>,
    origins: Box<Origins>,
    /// The range of nodes whose children have not been made.
    pub cursor: usize,
    len: usize,
}

impl Block {
    /// The most memory that one holds.
    pub const BYTES: usize = NODES * size_of::<State>() + size_of::<Origins>();

    pub fn empty() -> Self {
        let (states, origins) = (vec![State::default()], Box::new([0; NODES + LANES]));
        Self { states, origins, cursor: 0, len: 0 }
    }

    /// Leaves just one node in the block.
    pub fn start(&mut self, state: State) {
        self.states[0] = state;
        (self.cursor, self.len) = (0, 1);
    }

    pub fn is_done(&self) -> bool {
        self.cursor == self.len
    }

    /// A node's parent, and the move from there.
    pub fn origin(&self, place: usize) -> (usize, usize) {
        split(self.origins[place])
    }

    /// The first node with a move from `parent` that `is_wanted`.
    pub fn find(&self, parent: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut origins = self.origins[..self.len].iter().copied().map(split);
        origins.position(|(from, by)| from == parent && is_wanted(by))
    }

    /// Fills the block with the children of the next `parents`, and returns how many tiles that
    /// placed.
    pub fn refill(&mut self, parents: &mut Self, step: &Step, offers: &mut [Offer; NODES]) -> u64 {
        let first = parents.cursor;
        parents.cursor = parents.len.min(first + NODES / step.widest);
        let (parents, origins) = (&parents.states[..parents.cursor], &mut *self.origins);
        let mut sieve =
            Sieve { step, parents, first, offers, origins, children: &mut self.states, made: 0 };
        #[cfg(target_arch = "x86_64")]
        let placed = super::avx2::run(&mut sieve).unwrap_or_else(|| sieve.run_portable());
        #[cfg(not(target_arch = "x86_64"))]
        let placed = sieve.run_portable();
        (self.cursor, self.len) = (0, sieve.made);
        placed
    }
}
