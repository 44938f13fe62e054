//! Backtracking for perfect layouts of up to 64 tiles, a block of nodes at a time.
//!
//! A plain backtracker mispredicts about one branch for each tile that it places. Here the stack
//! holds a block of nodes for each step. The next block is made from the top one, in loops that
//! leave the processor next to nothing to guess.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod counters;
mod keyed;
mod lot;
pub mod sample;
mod state;
mod step;
mod tables;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

use super::backtracker::{Advance, Backtracker};
use super::puzzle::Face;
use block::Block;
pub use keyed::TILES;
use lot::Origins;
pub use tables::Tables;

/// The fast [`Backtracker`].
pub struct Packed {
    tables: Arc<Tables>,
    prefix: Vec<Face>,
    /// A block for each number of tiles placed.
    blocks: Vec<Block>,
    scratch: Box<Origins>,
    depth: usize,
    /// The place of the last leaf in the last block.
    leaf: usize,
    placements: u64,
}

impl Packed {
    /// A backtracker that has entered no subtree yet.
    pub fn new(tables: Arc<Tables>) -> Self {
        let blocks = (0..=tables.steps.len()).map(|_| Block::default()).collect();
        let scratch = Box::new([0; _]);
        Self { tables, prefix: Vec::new(), blocks, scratch, depth: 0, leaf: 0, placements: 0 }
    }

    /// The most memory that one takes.
    pub fn bytes(tables: &Tables) -> usize {
        (tables.steps.len() + 1) * Block::BYTES
    }

    /// Goes up to a block with a node left, and returns whether there is one.
    fn ascend(&mut self) -> bool {
        while self.blocks[self.depth].is_done() && self.depth > self.prefix.len() {
            self.depth -= 1;
        }
        !self.blocks[self.depth].is_done()
    }

    /// Makes the next block, and returns how many tiles that placed.
    fn descend(&mut self) -> u64 {
        let (upper, lower) = self.blocks.split_at_mut(self.depth + 1);
        lower[0].refill(&mut upper[self.depth], &self.tables, self.depth, &mut self.scratch);
        let placed = lower[0].states().len() as u64;
        self.placements += placed;
        self.depth += 1;
        placed
    }

    fn is_at_leaves(&self) -> bool {
        self.depth + 1 == self.blocks.len()
    }

    /// The faces that lead to a node of the top block.
    fn path_to(&self, mut place: usize) -> Vec<Face> {
        let mut path = self.prefix.clone();
        for step in (self.prefix.len()..self.depth).rev() {
            let (parent, last_move) = self.blocks[step + 1].origin(place);
            path.push(self.tables.steps[step].faces[last_move].0);
            place = parent;
        }
        path[self.prefix.len()..].reverse();
        path
    }
}

impl Backtracker for Packed {
    fn enter(&mut self, prefix: &[Face]) {
        let steps = &self.tables.steps;
        let state = prefix.iter().zip(steps).fold(self.tables.root, |state, (&face, step)| {
            let mut moves = step.faces.iter();
            let found =
                moves.position(|&(shown, tile)| shown == face && state.tiles >> tile & 1 == 1);
            state.after(&step.changes[found.expect("the tables hold every move of the tree")])
        });
        (self.prefix, self.depth) = (prefix.to_vec(), prefix.len());
        self.blocks[self.depth].start(&[state]);
    }

    fn skip_to(&mut self, faces: &[Face]) -> bool {
        faces.iter().all(|&face| {
            if self.is_at_leaves() {
                return false;
            }
            let parent = self.blocks[self.depth].cursor;
            self.descend();
            let (block, step) = (&mut self.blocks[self.depth], &self.tables.steps[self.depth - 1]);
            let found = block.find(parent, |chosen| step.faces[chosen].0 == face);
            found.inspect(|&place| block.cursor = place).is_some()
        })
    }

    fn bookmark(&mut self) -> Option<Vec<Face>> {
        self.ascend().then(|| self.path_to(self.blocks[self.depth].cursor))
    }

    fn advance(&mut self, tries: &mut u64) -> Advance {
        while self.ascend() {
            if self.is_at_leaves() {
                let block = &mut self.blocks[self.depth];
                (self.leaf, block.cursor) = (block.cursor, block.cursor + 1);
                if !block.states()[self.leaf].meets(&self.tables.forbidden[self.depth]) {
                    return Advance::Leaf;
                }
            } else if *tries == 0 {
                return Advance::OutOfTries;
            } else {
                *tries = tries.saturating_sub(self.descend());
            }
        }
        Advance::Done
    }

    fn path(&self) -> Vec<Face> {
        self.path_to(self.leaf)
    }

    fn placements(&self) -> u64 {
        self.placements
    }
}
