//! The few real moves at the end of a bound, packed into one word.

use crate::Colour;

/// A few real moves: a byte for each, after a leading one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(u64);

impl Ending {
    pub const LONGEST: usize = 7;
    pub const EMPTY: Self = Self(1);

    #[inline(always)]
    pub fn then(self, colour: Colour) -> Self {
        Self(self.0 << 8 | u64::from(colour.0))
    }

    pub fn colours(self) -> Vec<Colour> {
        (0..self.0.ilog2() / 8).rev().map(|place| Colour((self.0 >> (8 * place)) as u8)).collect()
    }
}
