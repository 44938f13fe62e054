//! A count in progress, as plain data.

use serde::{Deserialize, Serialize};

use super::total::Total;

/// All that is needed to go on with a count, on any machine and any number of threads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedCount {
    /// As in [`Count::plan`](crate::Count::plan).
    pub plan: String,
    /// Which of the plan's parts this is, from 0.
    pub part: usize,
    /// The plan's subtrees before this one are finished, but for those with a bookmark.
    pub dealt: u64,
    /// For each unfinished subtree, the path to its first node that has not been looked at.
    /// A step is a kind of tile and its turn.
    pub bookmarks: Vec<Vec<(u32, u8)>>,
    /// The perfect layouts so far.
    #[serde(with = "digits")]
    pub count: Total,
    /// The distinct ones among them.
    pub distinct: u64,
    /// The work so far.
    pub placements: u64,
}

/// A total of any size, as a string.
mod digits {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Total;

    pub fn serialize<S: Serializer>(total: &Total, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(total)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Total, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
