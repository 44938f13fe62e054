//! Places in lists, as files number them and as sets of bits hold them.

use crate::{Result, refusal};

/// The place of a thing that a file numbers from 1, if there are that many.
pub fn place(number: usize, count: usize, thing: &str) -> Result<usize> {
    let place = number.checked_sub(1).filter(|&place| place < count);
    place.ok_or_else(|| refusal(&format!("there is no {thing} {number}")))
}

/// The number of the cell at a row and a column, all three as a file counts them.
pub fn cell_number([row, col]: [usize; 2], cols: usize) -> Result<usize> {
    require!(row > 0 && (1..=cols).contains(&col), "there is no row {row}, column {col}");
    Ok(row.saturating_sub(1).saturating_mul(cols).saturating_add(col))
}

/// The members of a set of bits.
#[inline]
pub fn ones(set: &[u64]) -> impl Iterator<Item = usize> {
    let (mut words, mut first, mut left) = ((0_usize..).step_by(64).zip(set), 0, 0_u64);
    std::iter::from_fn(move || {
        while left == 0 {
            (first, left) = words.next().map(|(first, &word)| (first, word))?;
        }
        let bit = left.trailing_zeros();
        left ^= 1 << bit;
        Some(first | usize::try_from(bit).ok()?)
    })
}
