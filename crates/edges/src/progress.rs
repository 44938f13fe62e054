//! How far a search has come, as plain data.

use serde::{Deserialize, Serialize};

use crate::search::poses::Layout;
use crate::search::proof::Rounds;

/// All that a search needs to go on from where another stopped, with any number of threads.
///
/// It is trusted, so whoever stores it must notice damage, and another problem's or version's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub(crate) layout: Layout,
    pub(crate) bound: u64,
    pub(crate) rounds: Option<Rounds>,
}

impl Progress {
    /// Rises whenever the same data would mean something else, as when poses are numbered anew.
    pub const VERSION: u32 = 1;
}
