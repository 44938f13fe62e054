//! What the work on one problem is given, and what it gives back.

use std::time::Instant;

use serde::Serialize;
use tilewright_core::{Note, Options, Result};
use tilewright_library::certificate::Certificate;
use tilewright_library::{Marks, Score, json, table};

use crate::command::format::Format;
use crate::command::progress::Best;
use crate::command::terminal::Paint;

/// How answers are to be written.
#[derive(Clone)]
pub struct Style {
    pub format: Format,
    pub paint: Paint,
    /// The columns that text may fill.
    pub width: usize,
    pub few: bool,
    pub stats: bool,
    pub(super) columns: Vec<&'static str>,
}

/// The work on one problem.
pub struct Job<'a> {
    pub index: usize,
    pub options: &'a Options,
    pub style: &'a Style,
    /// Where to post improvements, if someone is watching.
    pub best: Option<&'a Best>,
    /// The JSON of an earlier run's answer, which this one must not fall behind.
    pub earlier: Option<&'a str>,
    /// Whether the report needs a certificate.
    pub certifies: bool,
    pub(super) started: Instant,
}

/// A record, and the time that it took if `--stats` asks for that.
#[derive(Serialize)]
struct Timed<R> {
    #[serde(flatten)]
    record: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

impl Job<'_> {
    /// An answer in JSON or in CSV.
    pub fn record(&self, record: impl Serialize) -> Result<String> {
        let timed = Timed { record, seconds: self.seconds() };
        match self.style.format.is_table() {
            true => table::row(&timed, &self.style.columns),
            false => json::line(&timed),
        }
    }

    /// What ends the heading of an answer in text.
    pub fn timing(&self) -> String {
        self.seconds().map(|seconds| format!(", in {seconds:.3} s")).unwrap_or_default()
    }

    fn seconds(&self) -> Option<f64> {
        self.style.stats.then(|| self.started.elapsed().as_micros() as f64 / 1e6)
    }
}

/// An answer, written.
#[derive(Default)]
pub struct Report {
    pub text: String,
    pub score: Option<Score>,
    /// Whether more search could add to it, where no score tells.
    pub is_open: bool,
    pub notes: Vec<Note>,
    pub marks: Marks,
    pub certificate: Option<Certificate>,
}

impl Report {
    pub fn new(text: String, marks: Marks) -> Self {
        Self { text, marks, ..Self::default() }
    }
}
