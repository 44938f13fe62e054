//! Problems for other solvers, which give a second opinion: DIMACS CNF, and LP files.
//!
//! A formula is satisfiable exactly if some solution costs at most the limit. Each file's comments
//! say what its variables mean, so that a model can be read back as a solution.

mod choices;
mod cnf;
mod edges;
mod flood;
mod lp;

use tilewright_core::{Kind, Note, Result};

pub use edges::edges_cnf;
pub use flood::flood_cnf;
pub use lp::edges_lp;

/// A file of this many terms takes some hundreds of megabytes, and is past any solver.
const MOST_TERMS: usize = 30_000_000;

/// Refuses a file whose number of terms is about the product of these, if that is too many.
fn check_size(factors: &[usize]) -> Result<()> {
    if factors.iter().copied().fold(1, usize::saturating_mul) > MOST_TERMS {
        return Err(Note::new(
            Kind::TooLarge,
            "the file would be past the limit of 30,000,000 terms",
        )
        .into());
    }
    Ok(())
}
