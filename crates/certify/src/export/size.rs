//! The limit on the size of an exported file.

use tilewright_core::{Kind, Note, Result};

/// A file of this many terms takes some hundreds of megabytes, and is past any solver.
const MOST_TERMS: usize = 30_000_000;

/// Refuses a file whose number of terms is about the product of these, if that is too many.
pub fn check_size(factors: &[usize]) -> Result<()> {
    if factors.iter().copied().fold(1, usize::saturating_mul) > MOST_TERMS {
        return Err(Note::new(
            Kind::TooLarge,
            "the file would be past the limit of 30,000,000 terms",
        )
        .into());
    }
    Ok(())
}
