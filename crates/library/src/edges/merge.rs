//! Adding up the parts of counts that were made apart.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use tilewright_core::{Error, Note, Result};
use tilewright_edges::{Count, Part};

use super::CountRecord;
use crate::{Label, Marks};

/// No count is longer, so a longer line is of some other kind of file.
const MAX_LINE_BYTES: u64 = 64 << 20;

/// The records of parts, by the puzzle that they are about.
#[derive(Default)]
pub struct Parts(BTreeMap<usize, Puzzle>);

struct Puzzle {
    label: Label,
    marks: Marks,
    parts: Vec<(Part, Count)>,
}

/// A count of any size cannot pass through a flattened field, so these are read on their own.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    count: &'a RawValue,
    distinct: u64,
    complete: bool,
    #[serde(default)]
    interrupted: bool,
    part: Option<String>,
    plan: Option<String>,
}

/// What `--list` writes between the counts.
#[derive(Deserialize)]
struct Layout {
    #[serde(rename = "orientation")]
    _orientation: IgnoredAny,
}

impl Parts {
    /// Adds the records in some JSON Lines.
    pub fn read(&mut self, input: impl Read) -> Result<()> {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1.. {
            line.clear();
            if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            self.add(line.trim_ascii()).map_err(|error| error.at_line(number))?;
        }
        Ok(())
    }

    fn add(&mut self, json: &[u8]) -> Result<()> {
        if json.is_empty() || serde_json::from_slice::<Layout>(json).is_ok() {
            return Ok(());
        }
        let (keys, label, marks): (Keys, Label, Marks) = (parse(json)?, parse(json)?, parse(json)?);
        let part = keys.part.ok_or_else(|| Error::new("this is a whole count, not a part"))?;
        let mut count = Count::default();
        (count.count, count.distinct) = (keys.count.get().parse()?, keys.distinct);
        (count.complete, count.interrupted, count.plan) =
            (keys.complete, keys.interrupted, keys.plan);
        let new = || Puzzle { label: label.clone(), marks, parts: Vec::new() };
        let puzzle = self.0.entry(label.index).or_insert_with(new);
        if puzzle.label.problem != label.problem {
            return Err(Error::new(format!("part {part} is of another problem than the others")));
        }
        puzzle.parts.push((part.parse()?, count));
        Ok(())
    }

    /// The whole count of each puzzle. Refuses parts that don't fit, repeat or are missing.
    pub fn merge(self) -> Result<Vec<CountRecord>> {
        if self.0.is_empty() {
            return Err(Error::new("there are no parts to merge"));
        }
        let whole = |Puzzle { label, marks, parts }| {
            let place = |error| Note::from(error).after(&format!("problem {}: ", label.index));
            let Count { count, distinct, complete, interrupted, .. } =
                Count::merge(parts).map_err(place)?;
            let (part, plan, placements) = (None, None, None);
            Ok(CountRecord {
                label,
                count,
                distinct,
                complete,
                interrupted,
                part,
                plan,
                placements,
                marks,
            })
        };
        self.0.into_values().map(whole).collect()
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|_| Error::new("this is not a count in JSON"))
}
