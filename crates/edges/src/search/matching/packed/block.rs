//! A block of nodes at one depth, and how the next block is made from it.

use super::lot::{Lot, NODES, Origin, Origins, split};
use super::state::State;
use super::tables::Tables;
use super::walk;

/// Nodes with equally many tiles, in the order of the tree. Some may be forbidden.
#[derive(Default)]
pub struct Block {
    /// These grow as they are needed, and hold leftovers past the last origin.
    states: Vec<State>,
    origins: Vec<Origin>,
    /// The first node whose children have not been made.
    pub cursor: usize,
}

impl Block {
    /// The most memory that one holds.
    pub const BYTES: usize = NODES * (size_of::<State>() + size_of::<Origin>());

    /// Leaves just these nodes in the block.
    pub fn start(&mut self, states: &[State]) {
        self.states.splice(..states.len().min(self.states.len()), states.iter().copied());
        self.origins.resize(states.len(), 0);
        self.cursor = 0;
    }

    pub fn states(&self) -> &[State] {
        &self.states[..self.origins.len()]
    }

    pub fn is_done(&self) -> bool {
        self.cursor == self.origins.len()
    }

    /// A node's parent, and the move from there.
    pub fn origin(&self, place: usize) -> (usize, usize) {
        split(self.origins[place])
    }

    /// The first node with a move from `parent` that `is_wanted`.
    pub fn find(&self, parent: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut origins = self.origins.iter().copied().map(split);
        origins.position(|(from, by)| from == parent && is_wanted(by))
    }

    /// Fills the block with the children of the next `parents`, which are at this depth.
    pub fn refill(
        &mut self,
        parents: &mut Self,
        tables: &Tables,
        depth: usize,
        scratch: &mut Origins,
    ) {
        let (step, forbidden) = (&tables.steps[depth], &tables.forbidden[depth]);
        // Even lots, so that no small one is left over to head a whole chain of them.
        let (first, left) = (parents.cursor, parents.origins.len() - parents.cursor);
        parents.cursor += left.div_ceil(left.div_ceil(NODES / step.widest));
        let lot = Lot { step, forbidden, parents: &parents.states[..parents.cursor], first };
        #[cfg(target_arch = "x86_64")]
        let len = super::avx512::run(lot, scratch, &mut self.states)
            .unwrap_or_else(|| walk::run(lot, scratch, &mut self.states));
        #[cfg(not(target_arch = "x86_64"))]
        let len = walk::run(lot, scratch, &mut self.states);
        scratch[..len].clone_into(&mut self.origins);
        self.cursor = 0;
    }
}
