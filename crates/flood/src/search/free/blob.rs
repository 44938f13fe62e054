//! What the free game's search is made of: the sets of regions that some moves can unite.
//!
//! A *blob* is a set of regions, made by three rules that know nothing of the order of moves:
//!
//! - a *seed*, any one region, costs 0;
//! - a blob *grows* by all the regions of one colour that touch it, which costs 1 more;
//! - two blobs that share a region *join*, which costs what the two do together.
//!
//! **Every area that k moves give one colour lies in a blob of cost k or less**, wherever those
//! moves are played. By induction: an area of colour c consists of regions that were c all along,
//! and of smaller areas that one move each turned to c. Each of those lies in a blob, and has that
//! move to spare. Where two of them touch, grow one by a region of the other and join them. That
//! spends all but one of a touching group's spare moves, and the last grows it by c. Each group
//! then shares its regions of colour c with the groups beyond them, and all join.
//!
//! So while no blob of cost k is the whole board, k moves can't win. The converse is not relied on:
//! `schedule` turns a blob into moves, and plays them.
//!
//! In that argument every group grows by c last. So where the board must end in c, a blob is
//! *finished* if it has just grown by c, even to no gain, or is a join of two that are finished,
//! and the whole board must be a finished blob.

use super::set::Set;
use crate::Colour;

#[derive(Clone, Copy)]
pub struct Blob<const WORDS: usize> {
    /// Its regions, and the graph's `finished` mark if it is so.
    pub set: Set<WORDS>,
    pub origin: Origin,
}

/// How a blob was made, from blobs that are named by their places in their layers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Seed,
    Grown { parent: u32, colour: Colour },
    Joined { light_cost: u16, heavy: u32, light: u32 },
}

/// The blobs of one cost. The seeds are in the order of their regions.
pub type Layer<const WORDS: usize> = Vec<Blob<WORDS>>;
