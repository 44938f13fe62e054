//! A batch's entries, and what can be said of them before the first is solved.

use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use tilewright_core::batch::{Background, Source};

use super::entries::{Entry, Selection};
use crate::command::progress::REDRAW;
use crate::command::signals;
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Game, Outline};

/// A survey keeps this many entries, or this many bytes of them, so that most inputs are read once.
const HEAD_ENTRIES: usize = 4096;
const HEAD_BYTES: usize = 4 << 20;

pub struct Problems<G: Game> {
    head: VecDeque<Entry<G>>,
    rest: Box<dyn Source<Item = Entry<G>>>,
}

impl<G: Game> Problems<G> {
    pub fn new(selection: &Selection<G>) -> Self {
        Self::from_entries(selection, selection.entries())
    }

    /// The same, from the selection's entries after some change to them.
    pub fn from_entries(
        selection: &Selection<G>,
        entries: impl Iterator<Item = Entry<G>> + Send + 'static,
    ) -> Self {
        let head = VecDeque::new();
        if selection.has_stream() {
            Self { head, rest: Box::new(Background::new(entries)) }
        } else {
            Self { head, rest: Box::new(entries.fuse()) }
        }
    }

    /// The next entry, however long it takes to come. Ctrl-C ends the entries.
    pub fn wait(&mut self) -> Option<Entry<G>> {
        self.head.pop_front().filter(|_| !signals::interrupted()).or_else(|| self.wait_for_rest())
    }

    fn wait_for_rest(&mut self) -> Option<Entry<G>> {
        while !signals::interrupted() {
            if let Poll::Ready(entry) = self.rest.pull(REDRAW) {
                return entry;
            }
        }
        None
    }

    /// Looks over the problems without using them up. A long file is read twice for this, and of
    /// a long stream only the start is seen.
    pub fn survey(&mut self, selection: &Selection<G>) -> Survey {
        let mut bytes = 0;
        while self.head.len() < 2 || (self.head.len() < HEAD_ENTRIES && bytes < HEAD_BYTES) {
            let Some(entry) = self.wait_for_rest() else { return self.survey_head(true) };
            bytes += entry.reading.as_ref().map_or(0, |read| G::outline(&read.problem).bytes);
            self.head.push_back(entry);
        }
        if selection.has_stream() {
            return self.survey_head(false);
        }
        let mut survey = Survey::new(true);
        let entries = selection.entries().take_while(|_| !signals::interrupted());
        entries.for_each(|entry| survey.add(&entry));
        survey
    }

    fn survey_head(&self, complete: bool) -> Survey {
        let mut survey = Survey::new(complete);
        self.head.iter().for_each(|entry| survey.add(entry));
        survey
    }
}

impl<G: Game> Source for Problems<G> {
    type Item = Entry<G>;

    fn pull(&mut self, patience: Duration) -> Poll<Option<Self::Item>> {
        match self.head.pop_front() {
            Some(entry) => Poll::Ready(Some(entry)),
            None => self.rest.pull(patience),
        }
    }
}

/// How many problems there are, and of what sizes.
#[derive(Default)]
pub struct Survey {
    complete: bool,
    entries: usize,
    problems: usize,
    /// The least and the greatest. Each has the least or greatest `parts` of any problem.
    range: Option<(Outline, Outline)>,
    pub first_error: Option<tilewright_core::Error>,
}

impl Survey {
    fn new(complete: bool) -> Self {
        Self { complete, ..Self::default() }
    }

    fn add<G: Game>(&mut self, entry: &Entry<G>) {
        self.entries += 1;
        let outline = match &entry.reading {
            Ok(reading) => G::outline(&reading.problem),
            Err(error) => {
                self.first_error.get_or_insert_with(|| error.clone());
                return;
            }
        };
        self.problems += 1;
        let (least, most) = self.range.take().unwrap_or_else(|| (outline.clone(), outline.clone()));
        self.range = Some((
            Outline { parts: least.parts.min(outline.parts), ..least.min(outline.clone()) },
            Outline { parts: most.parts.max(outline.parts), ..most.max(outline) },
        ));
    }

    /// The number of entries, if all were seen.
    pub fn total(&self) -> Option<usize> {
        self.complete.then_some(self.entries)
    }

    /// `1,000 boards of 14x14, 6 colours`, unless there are none.
    pub fn describe<G: Game>(&self) -> Option<String> {
        let (least, most) = self.range.as_ref()?;
        let from = |least: &str, most: &str| match least == most {
            true => String::new(),
            false => format!("{least} to "),
        };
        Some(format!(
            "{}{} of {}{}, {}{}",
            if self.complete { "" } else { "At least " },
            counted(self.problems, G::NOUN),
            from(&least.shape, &most.shape),
            most.shape,
            from(&thousands(least.parts), &thousands(most.parts)),
            counted(most.parts, G::PARTS),
        ))
    }
}
