//! Reading and writing, in both games.

#[path = "../../../../tests/data.rs"]
mod data;
mod edges;
mod files;
mod flood;

use std::num::NonZeroUsize;

use tilewright_core::Options;

/// Options for a search that runs to its proof, however slow the machine.
fn unhurried(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    options
}
