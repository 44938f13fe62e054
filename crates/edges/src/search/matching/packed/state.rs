//! A node of the tree in 32 bytes, to which a move is added.

use std::array::from_fn;

/// The most seams that can be open at once: enough to grow a square of 8x8 from its corner.
pub const SLOTS: usize = 16;

/// A byte for each slot.
pub type Frontier = [u8; SLOTS];

/// A node of the tree, or the change that a move makes to one.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct State {
    /// The code of the colour that each open seam wants, and 0 in the other slots.
    pub frontier: Frontier,
    /// The tiles that may come next. Of identical tiles, that is only the first unused one.
    pub tiles: u64,
    /// The word of the counters.
    pub spent: u64,
}

impl State {
    #[inline(always)]
    pub fn after(&self, change: &Self) -> Self {
        Self {
            frontier: by_words(&self.frontier, &change.frontier, u64::wrapping_add),
            tiles: self.tiles.wrapping_add(change.tiles),
            spent: self.spent.wrapping_add(change.spent),
        }
    }

    /// Whether the two have a bit in common.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let frontier = u128::from_ne_bytes(self.frontier) & u128::from_ne_bytes(other.frontier);
        frontier | u128::from(self.tiles & other.tiles | self.spent & other.spent) != 0
    }
}

/// The change that fills some empty slots, and takes codes from others. Those all become 0 if they
/// held just these codes. If not, the lowest that differs does not, since nothing borrows from it.
pub fn change(opened: &Frontier, closed: &Frontier) -> Frontier {
    by_words(opened, closed, u64::wrapping_sub)
}

#[inline(always)]
fn by_words(a: &Frontier, b: &Frontier, join: impl Fn(u64, u64) -> u64) -> Frontier {
    let word = |bytes: &Frontier, half: usize| u64::from_ne_bytes(bytes.as_chunks().0[half]);
    let halves: [_; 2] = from_fn(|half| join(word(a, half), word(b, half)).to_ne_bytes());
    halves.as_flattened().try_into().expect("two words make a frontier")
}
