//! How long a row is, and which lengths could be a whole square board.

use crate::text::characters;

/// The fewest cells on a line that is taken for a whole board without being told.
pub(super) const SMALLEST: usize = 36;

/// The number of cells in a row without separators.
pub(super) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { characters(text).count() }
}

pub(super) fn could_be_board(length: usize) -> bool {
    length >= SMALLEST && is_square(length)
}

pub(super) fn is_square(length: usize) -> bool {
    length > 0 && length.isqrt().pow(2) == length
}
