//! What a reader has to tell, and which of it holds for the problem in hand.

use tilewright_core::{Error, Kind, Note, Setting, plural};

use super::line::Line;
use super::output::quoted;

/// Notes past this many are dropped until some are taken, so that memory stays constant.
const MAX_NOTES: usize = 20;
/// How the words begin by which other programs state a rule of either game.
const RULE_WORDS: [&str; 14] = [
    "start",
    "origin",
    "pivot",
    "wrap",
    "torus",
    "diag",
    "free",
    "lattice",
    "finish",
    "limit",
    "boardsize",
    "rim",
    "rotat",
    "match",
];

#[derive(Default)]
pub struct Notes {
    fresh: Vec<Note>,
    /// The topics of which the user has heard.
    told: Vec<String>,
    /// The assumptions and doubts of the whole file, and then those of the problem in hand.
    standing: Vec<Note>,
    file_wide: usize,
}

impl Notes {
    pub fn add(&mut self, note: Note) {
        self.stand(&note);
        if self.fresh.len() < MAX_NOTES {
            self.fresh.push(note);
        }
    }

    /// Like [`add`](Self::add), but the user hears of a `topic` only once in a file.
    pub fn once(&mut self, topic: &str, note: Note) {
        if self.told.len() == MAX_NOTES || self.told.iter().any(|told| told == topic) {
            return self.stand(&note);
        }
        self.told.push(topic.into());
        self.add(note);
    }

    /// Like [`once`](Self::once), with what the note says as its topic.
    pub fn unless_told(&mut self, note: Note) {
        let topic = note.cause().to_owned();
        self.once(&topic, note);
    }

    fn stand(&mut self, note: &Note) {
        let stands = matches!(note.kind(), Kind::Assumed | Kind::Doubt);
        if stands && self.standing.len() < MAX_NOTES {
            self.standing.push(note.clone());
        }
    }

    /// Changes every note so far.
    pub fn rewrite(&mut self, change: impl Fn(Note) -> Note) {
        self.fresh
            .iter_mut()
            .chain(&mut self.standing)
            .for_each(|note| *note = change(note.clone()));
    }

    /// Makes all that stands hold for the rest of the file.
    pub fn hold(&mut self) {
        self.file_wide = self.standing.len();
    }

    pub fn start_problem(&mut self) {
        self.standing.truncate(self.file_wide);
    }

    pub fn standing(&self) -> &[Note] {
        &self.standing
    }

    /// The notes since the last call.
    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.fresh)
    }

    /// Reports lines that were skipped as headings. One that seems to state a rule is a doubt.
    pub fn skipped(&mut self, lines: &[&Line]) {
        let ([first, ..], [.., last]) = (lines, lines) else { return };
        let states_a_rule = |line: &&&Line| {
            names_a_rule(&line.text)
                && line.text.contains(|mark: char| mark.is_ascii_digit() || ":=".contains(mark))
        };
        if let Some(Line { number, text, .. }) = lines.iter().find(states_a_rule) {
            let cause = "was skipped as a heading: if it states a rule, give that as a setting";
            return self.once("rule", doubt(*number, format!("{} {cause}", quoted(text))));
        }
        let text = match lines.len() {
            1 => {
                format!("line {}, {}, was skipped as a heading", first.number, quoted(&first.text))
            }
            _ => format!("lines {} to {} were skipped as headings", first.number, last.number),
        };
        self.once("title", Note::new(Kind::Remark, text));
    }

    /// Reports the columns below these headings as not read.
    pub fn ignored(&mut self, line: usize, headings: &[&str]) {
        let Some(first) = headings.iter().find(|name| names_a_rule(name)).or(headings.first())
        else {
            return;
        };
        let kind = if names_a_rule(first) { Kind::Doubt } else { Kind::Remark };
        let text = match headings.len() - 1 {
            0 => format!("the column {} was ignored", quoted(first)),
            more => {
                format!("the column {} and {} were ignored", quoted(first), plural(more, "other"))
            }
        };
        self.once("columns", Note::new(kind, text).at_line(line));
    }
}

pub(super) fn names_a_rule(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| RULE_WORDS.iter().any(|rule| word.starts_with(rule)))
}

/// A warning that a line may mean something else than was read.
pub fn doubt(line: usize, text: impl Into<String>) -> Note {
    Note::new(Kind::Doubt, text).at_line(line)
}

pub fn too_large(text: &str) -> Error {
    Note::new(Kind::TooLarge, text).into()
}

/// The setting that has a file read in this format.
pub fn input_format(name: &str) -> Setting {
    Setting::word("input_format", name)
}
