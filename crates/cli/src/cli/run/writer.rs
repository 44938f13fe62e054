//! The far end of a run: answers and errors in order, and the exit status that they come to.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::Poll;

use tilewright_core::Result;

use super::Report;
use super::resume::{MISFIT, Resume};
use crate::cli::console::Console;
use crate::cli::game::Totals;
use crate::cli::status::{Outcome, Status};
use crate::cli::words::counted;
use crate::cli::{interrupt, terminal};

/// What became of one entry.
pub struct Done {
    pub index: usize,
    pub notes: Vec<String>,
    pub report: Result<Report>,
    pub is_kept: bool,
}

pub struct Writer {
    pub console: Console,
    pub totals: Totals,
    /// The first line, until it is written.
    opening: Option<String>,
    /// The earlier answers, until the last of them has passed.
    resume: Option<Resume>,
    keep_going: bool,
    last_index: usize,
    answered: usize,
    refused: usize,
}

impl Writer {
    pub fn new(
        console: Console,
        opening: Option<String>,
        resume: Option<Resume>,
        keep_going: bool,
    ) -> Self {
        let totals = Totals::default();
        Self {
            console,
            totals,
            opening,
            resume,
            keep_going,
            last_index: 0,
            answered: 0,
            refused: 0,
        }
    }

    pub fn open(&mut self) -> Outcome<()> {
        self.opening.take().map_or(Ok(()), |line| self.console.line(line))
    }

    pub fn write(&mut self, done: Done) -> Outcome<()> {
        self.console.notes(&done.notes)?;
        let report = match done.report {
            Ok(report) => report,
            Err(error) if self.keep_going && done.index != MISFIT => {
                self.refused += 1;
                return self.console.say(terminal::error, error);
            }
            Err(error) => {
                self.console.output.flush()?;
                return Err(error.into());
            }
        };
        self.open()?;
        self.console.line(report.text)?;
        self.console.notes(&report.notes)?;
        report.score.into_iter().for_each(|score| self.totals.add(score));
        (self.last_index, self.answered) = (done.index, self.answered + 1);
        if done.is_kept {
            self.console.progress.discount();
        }
        if self.resume.take_if(|resume| resume.last_index <= done.index).is_some() {
            self.console.output.commit()?;
        }
        Ok(())
    }

    /// Writes lines as they come, until their sender has gone.
    pub fn relay(&mut self, lines: Receiver<String>) -> Outcome<()> {
        let mut pull = |patience| match lines.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            line => Poll::Ready(line.ok()),
        };
        while let Some(line) = self.console.wait(&mut pull)? {
            self.open()?;
            self.console.line(line)?;
        }
        Ok(())
    }

    pub fn finish(mut self, noun: &str) -> Outcome {
        // Ctrl-C came before the last of the earlier answers, and those must not be lost.
        if let Some(resume) = self.resume.take() {
            for earlier in resume.answers()? {
                let earlier = earlier?;
                if earlier.index > self.last_index {
                    self.console.line(earlier.json)?;
                }
            }
        }
        if self.answered > 0 || (self.refused == 0 && !interrupt::happened()) {
            self.open()?;
            self.console.finish()?;
        }
        self.console.progress.erase();
        if self.refused == 0 {
            return Ok(Status::Answered);
        }
        let [refused, answered] = [self.refused, self.answered].map(|count| counted(count, noun));
        terminal::error(format!("{refused} refused, {answered} answered"));
        Ok(Status::Refused)
    }
}
