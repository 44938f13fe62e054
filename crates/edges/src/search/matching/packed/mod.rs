//! Backtracking for perfect layouts of up to 64 tiles, a block of nodes at a time.
//!
//! A plain backtracker mispredicts about one branch for each tile that it places. Here the stack
//! holds a block of nodes for each step, and one loop turns the top block into the next. Each round
//! of that loop places one tile and writes one child, so the processor has nothing to guess. A
//! second loop then lists the children that are worth going on with.

mod block;
mod counters;
mod tables;

use std::sync::Arc;

use super::backtracker::{Advance, Backtracker};
use super::puzzle::Face;
use block::Block;
pub use tables::Tables;

/// The fast [`Backtracker`].
pub struct Packed {
    tables: Arc<Tables>,
    prefix: Vec<Face>,
    /// A block for each number of tiles placed.
    blocks: Vec<Block>,
    depth: usize,
    /// The place of the last leaf in the last block.
    leaf: usize,
    placements: u64,
}

impl Packed {
    /// A backtracker that has entered no subtree yet.
    pub fn new(tables: Arc<Tables>) -> Self {
        let blocks = tables.steps.iter().map(|_| Block::empty()).collect();
        Self { tables, prefix: Vec::new(), blocks, depth: 0, leaf: 0, placements: 0 }
    }
}

impl Backtracker for Packed {
    fn enter(&mut self, prefix: &[Face]) {
        let steps = &self.tables.steps;
        let state = prefix.iter().zip(steps).fold(self.tables.root, |state, (&face, step)| {
            let mut moves = step.moves.iter();
            let found =
                moves.position(|&(shown, tile)| shown == face && state.tiles >> tile & 1 == 1);
            state.after(&step.changes[found.expect("the tables hold every move of the tree")])
        });
        (self.prefix, self.depth) = (prefix.to_vec(), prefix.len());
        self.blocks[self.depth].start(state, &steps[self.depth]);
    }

    fn advance(&mut self, tries: &mut u64) -> Advance {
        loop {
            let (upper, lower) = self.blocks.split_at_mut(self.depth + 1);
            let block = &mut upper[self.depth];
            if block.is_done() {
                if self.depth == self.prefix.len() {
                    return Advance::Done;
                }
                self.depth -= 1;
            } else if lower.is_empty() {
                self.leaf = block.take();
                return Advance::Leaf;
            } else if *tries == 0 {
                return Advance::OutOfTries;
            } else {
                let steps = &self.tables.steps[self.depth..];
                let placed = lower[0].refill(block, &steps[0], &steps[1]) as u64;
                self.placements += placed;
                *tries = tries.saturating_sub(placed);
                self.depth += 1;
            }
        }
    }

    fn path(&self) -> Vec<Face> {
        let (mut path, mut place) = (self.prefix.clone(), self.leaf);
        for step in (self.prefix.len()..self.depth).rev() {
            let (parent, last_move) = self.blocks[step + 1].origin(place);
            path.push(self.tables.steps[step].moves[last_move].0);
            place = parent;
        }
        path[self.prefix.len()..].reverse();
        path
    }

    fn placements(&self) -> u64 {
        self.placements
    }
}
