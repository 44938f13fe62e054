//! Backtracking for perfect layouts of up to 64 tiles, a block of nodes at a time.
//!
//! A plain backtracker mispredicts about one branch for each tile that it places. Here the stack
//! holds a block of nodes for each step, and one loop turns the top block into the next. Each round
//! of that loop places one tile. It always writes the child, and keeps it by adding 0 or 1 to the
//! block's length, so the processor has nothing to guess.

mod tables;

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::puzzle::Face;
use super::walker::{Advance, Walk};
pub use tables::Tables;
use tables::{NO_MOVE, State, Step, TILES};

/// The nodes in a block.
const BLOCK: usize = 512;

#[derive(Clone, Copy, Default)]
struct Node {
    state: State,
    /// The tiles that are still to be tried on it.
    untried: u64,
    row: u16,
    /// Its parent's place in the block before, and the move from there.
    parent: u16,
    last_move: u16,
}

struct Block {
    nodes: Box<[Node; BLOCK]>,
    len: usize,
    /// The nodes before this one have no tile left to try.
    cursor: usize,
}

/// The fast [`Walk`].
pub struct Packed {
    tables: Arc<Tables>,
    prefix: Vec<Face>,
    /// A block for each number of tiles placed.
    blocks: Vec<Block>,
    depth: usize,
    placements: u64,
}

impl Packed {
    /// A walk that has entered no subtree yet.
    pub fn new(tables: Arc<Tables>) -> Self {
        let block = |_| Block { nodes: Box::new([Node::default(); BLOCK]), len: 0, cursor: 0 };
        let blocks = tables.steps.iter().map(block).collect();
        Self { tables, prefix: Vec::new(), blocks, depth: 0, placements: 0 }
    }
}

impl Walk for Packed {
    fn enter(&mut self, prefix: &[Face]) {
        let steps = &self.tables.steps;
        let state = prefix.iter().zip(steps).fold(self.tables.root, |state, (&face, step)| {
            let mut moves = step.moves.iter();
            let found = moves.find(|next| next.face == face && state.tiles >> next.tile & 1 == 1);
            state.after(&found.expect("the tables hold every move of the tree").change)
        });
        (self.prefix, self.depth) = (prefix.to_vec(), prefix.len());
        let (entry, block) = (steps[self.depth].entry(&state), &mut self.blocks[self.depth]);
        block.nodes[0] = Node { state, untried: entry.tiles, row: entry.row, ..Node::default() };
        (block.cursor, block.len) = (0, usize::from(entry.tiles != 0));
    }

    fn advance(&mut self, fuel: &mut u64) -> Advance {
        loop {
            let depth = self.depth;
            let (upper, lower) = self.blocks.split_at_mut(depth + 1);
            let block = &mut upper[depth];
            if block.cursor == block.len {
                if depth == self.prefix.len() {
                    return Advance::Done;
                }
                self.depth -= 1;
            } else if lower.is_empty() {
                block.cursor += 1;
                return Advance::Leaf;
            } else if *fuel == 0 {
                return Advance::OutOfFuel;
            } else {
                let steps = &self.tables.steps[depth..];
                let placed = expand(block, &mut lower[0], &steps[0], &steps[1]);
                self.placements += placed;
                *fuel = fuel.saturating_sub(placed.max(1));
                self.depth += 1;
            }
        }
    }

    fn path(&self) -> Vec<Face> {
        let mut path = self.prefix.clone();
        let mut place = self.blocks[self.depth].cursor - 1;
        for step in (self.prefix.len()..self.depth).rev() {
            let node = &self.blocks[step + 1].nodes[place];
            path.push(self.tables.steps[step].moves[usize::from(node.last_move)].face);
            place = node.parent.into();
        }
        path[self.prefix.len()..].reverse();
        path
    }

    fn placements(&self) -> u64 {
        self.placements
    }
}

/// Fills `children` from `parents`, with only those that have a tile to try at the next step.
/// Returns how many tiles were placed.
fn expand(parents: &mut Block, children: &mut Block, step: &Step, next_step: &Step) -> u64 {
    let (mut cursor, mut len, mut placed) = (parents.cursor, 0, 0);
    let mut untried = parents.nodes[cursor].untried;
    // A tile may fit in every one of its turns, and a block's last node is only ever read ahead.
    while cursor < parents.len && len < BLOCK - *crate::SIDES.end() {
        let parent = &parents.nodes[cursor % BLOCK];
        let tile = untried.trailing_zeros() as usize % TILES;
        let mut last_move = step.first_moves[usize::from(parent.row)][tile];
        while last_move != NO_MOVE {
            let chosen = &step.moves[usize::from(last_move)];
            let child = &mut children.nodes[len % BLOCK];
            child.state = parent.state.after(&chosen.change);
            let (entry, allowed) =
                (next_step.entry(&child.state), child.state.avoids(&step.forbidden));
            (child.untried, child.row) = (entry.tiles, entry.row);
            (child.parent, child.last_move) = (cursor as u16, last_move);
            placed += u64::from(allowed);
            len += usize::from(allowed & (entry.tiles != 0));
            last_move = chosen.next;
        }
        untried &= untried - 1;
        let finished = untried == 0;
        untried =
            select_unpredictable(finished, parents.nodes[(cursor + 1) % BLOCK].untried, untried);
        cursor += usize::from(finished);
    }
    parents.nodes[cursor % BLOCK].untried = untried;
    (parents.cursor, children.cursor, children.len) = (cursor, 0, len);
    placed
}
