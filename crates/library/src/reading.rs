//! Problems as they were read: each with what its reader assumed, and what it was unsure of.

use std::io::Read;
use std::time::Duration;

use tilewright_core::{Error, Kind, Note, Options, Result, Setting};
use tilewright_formats::picture::Screenshot;

use crate::Game;

/// A puzzle that people type in is solved well within this.
const PATIENCE: Duration = Duration::from_millis(500);

/// A problem, and how sure its reader was of it.
#[derive(Clone)]
pub struct Reading<G: Game> {
    /// The problem.
    pub problem: G::Problem,
    /// The assumptions and doubts that its answers must repeat.
    pub notes: Vec<Note>,
    /// Where the board lies in its picture, if it came from one, and the cells in doubt.
    pub screenshot: Option<Screenshot>,
    alternatives: Vec<(G::Problem, Vec<Setting>)>,
}

impl<G: Game> Reading<G> {
    /// A problem that was given outright.
    pub fn certain(problem: G::Problem) -> Self {
        Self { problem, notes: Vec::new(), screenshot: None, alternatives: Vec::new() }
    }

    /// The problem that a reader has just given.
    pub fn latest(problem: G::Problem, reader: &G::Reader) -> Self {
        Self {
            problem,
            notes: G::standing_notes(reader),
            screenshot: G::screenshot(reader).cloned(),
            alternatives: G::alternatives(reader),
        }
    }

    /// For a problem that was not solved perfectly: a doubt, if another reading of it can be.
    pub fn second_thoughts(&self, options: &Options) -> Option<Note> {
        if self.alternatives.is_empty() {
            return None;
        }
        let mut options = options.clone();
        options.time_limit = Some(PATIENCE / self.alternatives.len().div_ceil(2) as u32);
        let mut alternatives = self.alternatives.iter();
        let (_, settings) = alternatives.find(|(other, _)| G::is_plausible(other, &options))?;
        let doubt = Note::new(Kind::Doubt, "the tiles may be misread: they fit perfectly with");
        Some(settings.iter().fold(doubt, |doubt, setting| doubt.then(" ").setting(setting.clone())))
    }
}

/// The problems of a file, in order. After a bad one it goes on with the next.
pub struct Readings<G: Game>(G::Reader);

impl<G: Game> Readings<G> {
    /// Opens a file of any format. Its problems are read as they are asked for.
    pub fn open(input: impl Read + Send + 'static, options: &G::ReadOptions) -> Result<Self> {
        G::open(Box::new(input), options).map(Self)
    }

    /// Opens one problem that is a list, or an object with the keys of the JSON format.
    pub fn of_value(value: &serde_json::Value, options: &G::ReadOptions) -> Result<Self> {
        G::open_value(value, options).map(Self)
    }

    /// The warnings and assumptions since the last call, which a user should see.
    pub fn take_notes(&mut self) -> Vec<Note> {
        G::take_notes(&mut self.0)
    }

    /// The first problem, and all that there is to say about it.
    pub fn first(mut self) -> Result<(Reading<G>, Vec<Note>)> {
        let reading = self.next().ok_or_else(|| Error::new("there is no game in this"))??;
        let mut notes = self.take_notes();
        let more = Note::new(Kind::Remark, "this is the first of several games in the file");
        notes.extend(self.next().map(|_| more));
        Ok((reading, notes))
    }
}

impl<G: Game> Iterator for Readings<G> {
    type Item = Result<Reading<G>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|problem| Reading::latest(problem, &self.0)))
    }
}
