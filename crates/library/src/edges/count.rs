//! Counting the perfect layouts of a matching puzzle.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use tilewright_core::{Note, Options, Result};
use tilewright_edges::{Count, Lister, Part, Total, count_with};

use super::Edges;
use crate::{Label, Marks, Reading};

/// A count, and what came to light in making it.
pub struct Counted {
    /// The count.
    pub count: Count,
    /// The part that was counted, unless that is the whole.
    pub part: Option<Part>,
    /// Warnings that the reader could not give.
    pub notes: Vec<Note>,
}

impl Reading<Edges> {
    /// Counts the whole or one part, and shows `list` the distinct layouts as they come.
    pub fn count(
        &self,
        options: &Options,
        part: Option<Part>,
        list: Option<Lister>,
    ) -> Result<Counted> {
        let count = count_with(&self.problem, options, part.unwrap_or(Part::WHOLE), list)?;
        Ok(self.counted(count, part, options))
    }

    /// All that follows a count.
    pub(super) fn counted(&self, count: Count, part: Option<Part>, options: &Options) -> Counted {
        let is_impossible = count.complete && count.distinct == 0 && part.is_none();
        let notes = is_impossible.then(|| self.second_thoughts(options)).flatten();
        Counted { count, part, notes: notes.into_iter().collect() }
    }
}

/// The count of one puzzle, in the user's terms.
#[derive(Serialize)]
pub struct CountRecord {
    /// Which puzzle it is.
    #[serde(flatten)]
    pub label: Label,
    /// The perfect layouts: a whole number of any size.
    #[serde(serialize_with = "digits")]
    pub count: Total,
    /// Those that differ by more than turns of the board and swaps of identical tiles.
    pub distinct: u64,
    /// Whether the search ran to its end.
    pub complete: bool,
    /// Whether it was cancelled.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// `K/N`, unless it is the whole count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// For a part, the hash of the problem and its split, which the other parts must share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    /// The work done, for those who ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<u64>,
    /// What was assumed and doubted.
    #[serde(flatten)]
    pub marks: Marks,
}

impl CountRecord {
    /// The columns that every table of counts has.
    pub fn columns() -> Vec<&'static str> {
        [&Label::COLUMNS[..], &["count", "distinct", "complete", "interrupted"]].concat()
    }

    /// The record of a counted reading, at `index` from 1.
    pub fn new(index: usize, reading: &Reading<Edges>, counted: &Counted) -> Self {
        let Count { distinct, complete, interrupted, .. } = counted.count;
        Self {
            label: Label::new::<Edges>(index, &reading.problem),
            count: counted.count.count.clone(),
            distinct,
            complete,
            interrupted,
            part: counted.part.map(|part| part.to_string()),
            plan: counted.part.and(counted.count.plan.clone()),
            placements: None,
            marks: Marks::new(reading, &counted.notes),
        }
    }
}

fn digits<S: Serializer>(total: &Total, serializer: S) -> Result<S::Ok, S::Error> {
    let digits = RawValue::from_string(total.to_string()).map_err(serde::ser::Error::custom)?;
    digits.serialize(serializer)
}
