//! What every route shares: JSON in, JSON out, and the limits of what a page can show.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tilewright_core::{Error, Kind, Note, Options, Result};
use tilewright_formats::colour::Rgb;
use tilewright_library::certificate::{Certificate, Provable};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Settings};

/// Sees each better answer of a search as JSON, on any of the search's threads.
pub type Watch<'a> = &'a (dyn Fn(String) + Sync);

/// A search whose request was sound. It gives its last answer, and may be run again.
pub type Search = Box<dyn Fn(&Options, Watch) -> Result<String> + Send + Sync>;

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| Error::new(format!("bad request: {error}")))
}

pub fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("text and numbers are always valid JSON")
}

/// A note as data. Its message has a NUL for each setting, where the page names its own field.
pub fn note(note: &Note) -> Value {
    tilewright_library::json::note(note, |_| "\0".into())
}

/// An error as the page takes it: a note in JSON.
pub fn refusal(error: &Error) -> String {
    note(error.note()).to_string()
}

/// The settings among a request's fields. A form holds the other game's too, so any others pass.
pub fn settings<G: Game>(group: Scope, mut fields: Map<String, Value>) -> Result<Settings> {
    let groups = [Scope::Rules, group];
    let given = Settings::names::<G>(&groups).filter_map(|name| fields.remove_entry(name));
    Settings::new::<G>(&groups, given.filter(|(_, value)| !value.is_null()))
}

/// The first problem that a seed gives.
pub fn deal<G: Game>(mut settings: Settings, seed: u64, options: &Options) -> Result<G::Problem> {
    (settings.count, settings.graded) = (None, None);
    let mut options = options.clone();
    options.seed = seed;
    let level = G::generate(&settings, &options)?.next();
    Ok(level.expect("one problem is made by default")?.problem)
}

/// The certificate shows only what it can prove itself, whatever bound the answer claims.
pub fn certify<G: Provable<Answer: Sync>>(problem: G::Problem, answer: G::Answer) -> Search {
    Box::new(move |options, _| {
        let made = Certificate::new::<G>(1, &problem, &answer, options)?;
        Ok(json!({"certificate": made.text, "remark": made.note.as_ref().map(note)}).to_string())
    })
}

/// Refuses a game that a browser couldn't show well.
pub fn check_size(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        let cause = format!("the page shows up to {limit} {things}, not {count}");
        let note = Note::new(Kind::TooLarge, cause).then(": the command line takes larger games");
        return Err(note.into());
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
