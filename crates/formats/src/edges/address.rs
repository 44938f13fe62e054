//! The problem that an address of the web page holds.

use tilewright_core::{Note, Result};

use super::assume::Reading;
use super::json;
use super::options::ReadOptions;
use crate::text::{Address, Document, Line, Notes};

pub(super) fn read(line: &Line, options: &ReadOptions, notes: &mut Notes) -> Result<Reading> {
    let mut address = Address::of("edges", &line.text)?;
    let problem =
        address.take("problem", |json| (!json.is_empty()).then(|| Document::new(json)))?;
    // The player's layout is no part of the problem.
    for key in ["board", "orientation"] {
        address.take(key, |_| Some(()))?;
    }
    address.finish(line.number, notes);
    json::read(&problem, options, notes)
        .map_err(|error| Note::from(error).without_position().after("in the address, ").into())
}
