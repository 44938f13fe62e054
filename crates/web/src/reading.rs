//! What the two games share in opening a file and in showing it.

use std::str::FromStr;

use serde::Serialize;
use tilewright_core::{Error, Result};
use tilewright_pictures::Rgb;

/// A game that was read, and what the player should know about the reading.
#[derive(Serialize)]
pub struct Reading<Game> {
    pub game: Game,
    pub notes: Vec<String>,
}

/// The first problem of a file, and a note if more follow.
pub fn first<Problem>(
    problems: &mut impl Iterator<Item = Result<Problem>>,
) -> Result<(Problem, Option<String>)> {
    let problem = problems.next().ok_or_else(|| Error::new("there is no game in this"))??;
    let more = problems.next().map(|_| "This is the first of several games in the file.".into());
    Ok((problem, more))
}

/// The value of a field that may have been left empty.
pub fn parse<T: FromStr<Err = Error>>(field: Option<String>) -> Result<Option<T>> {
    field.map(|text| text.parse()).transpose()
}

/// Refuses a game that a browser couldn't show well.
pub fn check_size(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        let cause = format!("the page shows up to {limit} {things}, not {count}");
        return Err(Error::new(format!("{cause}: the command line takes larger games")));
    }
    Ok(())
}

/// A colour, and one that can be read on it, as CSS writes them.
#[derive(Serialize)]
pub struct Paint {
    fill: String,
    ink: String,
}

impl From<Rgb> for Paint {
    fn from(colour: Rgb) -> Self {
        Self { fill: colour.to_string(), ink: colour.ink().to_string() }
    }
}
