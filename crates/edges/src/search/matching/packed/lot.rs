//! Some nodes whose children are made together.
//!
//! A node that nothing forbids has a child for each move of its key whose tile is unused. Whether
//! that child is forbidden is left to its own turn as a parent.

use super::state::State;
use super::step::Step;

/// The most nodes in a block: more than the turns of all tiles. Most blocks hold a tenth of this.
pub const NODES: usize = 4096;

/// A parent's place in its block in the high half, and the number of a move in the low half.
pub type Origin = u32;
pub const PARENT: u32 = 1 << u16::BITS;

/// Room for a full block, and for the last vectors that are written.
pub type Origins = [Origin; NODES + 64];

/// The parent and the move.
#[inline(always)]
pub fn split(origin: Origin) -> (usize, usize) {
    ((origin / PARENT) as usize, (origin % PARENT) as usize)
}

/// The first `len` places of a buffer that only grows, so that nothing is cleared in the inner loops.
#[inline(always)]
pub fn room(children: &mut Vec<State>, len: usize) -> &mut [State] {
    if children.len() < len {
        children.reserve_exact(len.next_power_of_two() - children.len());
        children.resize(len, State::default());
    }
    &mut children[..len]
}

/// Some parents, which have at most [`NODES`] moves in all.
#[derive(Clone, Copy)]
pub struct Lot<'a> {
    pub step: &'a Step,
    /// The bits that a parent may not have.
    pub forbidden: &'a State,
    /// The parents are those from `first` on.
    pub parents: &'a [State],
    pub first: usize,
}
