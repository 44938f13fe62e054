//! A call of the npm package, as `js/src/api.js` sends it.

use std::io::Cursor;

use serde::Deserialize;
use serde_json::{Map, Value};
use tilewright_core::{Error, Kind, Note, Result};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Reading, Readings, Settings, json};

use crate::host::{self, Message};
use crate::send_note;

#[derive(Deserialize)]
pub struct Request {
    pub game: String,
    pub operation: String,
    settings: Map<String, Value>,
    /// Problems that are values. Without them, they are in the file.
    values: Option<Vec<Value>>,
    #[serde(skip)]
    pub file: Vec<u8>,
    /// An answer or some moves.
    pub answer: Option<Value>,
    #[serde(default)]
    pub format: String,
    pub at_most: Option<u64>,
    /// Whether anybody looks at progress.
    #[serde(default)]
    pub is_watched: bool,
}

/// Some problems, each with its notes told as it is read.
pub type Problems<G> = Box<dyn Iterator<Item = Result<Reading<G>>> + Send>;

impl Request {
    pub fn parse(head: &str, file: Vec<u8>) -> Result<Self> {
        let request = serde_json::from_str(head).map_err(|error| Error::new(error.to_string()))?;
        Ok(Self { file, ..request })
    }

    /// The settings, which are those of the rules and the budget, or of these other groups.
    pub fn settings<G: Game>(&self, groups: &[Scope]) -> Result<Settings> {
        Settings::new::<G>(
            &[&[Scope::Budget, Scope::Rules], groups].concat(),
            self.settings.clone(),
        )
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.settings.insert(name.into(), value);
    }

    pub fn has_values(&self) -> bool {
        self.values.is_some()
    }

    pub fn problems<G: Game>(&mut self, settings: &Settings) -> Result<Problems<G>> {
        let options = G::read_options(settings)?;
        if let Some(values) = self.values.take() {
            return Ok(Box::new(values.into_iter().map(move |value| of_value(value, &options))));
        }
        let mut readings = Readings::open(Cursor::new(std::mem::take(&mut self.file)), &options)?;
        Ok(Box::new(std::iter::from_fn(move || {
            let reading = readings.next();
            tell(&readings.take_notes());
            reading
        })))
    }

    /// The one problem of the request, and its settings.
    pub fn problem<G: Game>(&mut self, groups: &[Scope]) -> Result<(Reading<G>, Settings)> {
        let settings = self.settings::<G>(&[&[Scope::Read], groups].concat())?;
        let mut problems = self.problems(&settings)?;
        match (problems.next().transpose()?, problems.next()) {
            (Some(reading), None) => Ok((reading, settings)),
            _ => Err(Error::new("the input is not one problem: use read() or solveMany()")),
        }
    }

    /// The answer, replayed by the rules.
    pub fn answer_to<G: Game>(&self, reading: &Reading<G>) -> Result<Option<G::Answer>> {
        self.answer.as_ref().map(|answer| reading.answer_in(&answer.to_string())).transpose()
    }
}

/// A problem that `read` gave keeps the doubts that it was given with.
fn of_value<G: Game>(mut value: Value, options: &G::ReadOptions) -> Result<Reading<G>> {
    let doubts = value.as_object_mut().and_then(|keys| keys.remove("doubts")).unwrap_or_default();
    let (mut reading, notes) = Readings::of_value(&value, options)?.first()?;
    tell(&notes);
    let doubts = doubts.as_array().into_iter().flatten().filter_map(Value::as_str);
    reading.notes.extend(doubts.map(|doubt| Note::new(Kind::Doubt, doubt)));
    Ok(reading)
}

pub fn tell(notes: &[Note]) {
    notes.iter().for_each(|note| send_note(Message::Note, note));
}

pub fn report(record: &impl serde::Serialize) {
    json::line(record).iter().for_each(|line| host::send(Message::Progress, line.as_bytes()));
}
