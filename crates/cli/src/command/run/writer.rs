//! The far end of a run: answers and errors in order, and the exit status that they come to.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::Poll;

use tilewright_core::{Note, Result};
use tilewright_library::words::counted;
use tilewright_library::{Totals, table};

use super::job::Report;
use super::resume::{MISFIT, Resume};
use crate::command::args::BatchArgs;
use crate::command::certify::CertificateFile;
use crate::command::console::Console;
use crate::command::format::Format;
use crate::command::status::{Outcome, Status};
use crate::command::{signals, terminal};

/// What became of one entry.
pub struct Done {
    pub index: usize,
    pub notes: Vec<Note>,
    pub report: Result<Report>,
    pub is_kept: bool,
}

pub struct Writer {
    pub console: Console,
    pub totals: Totals,
    pub certificates: Option<CertificateFile>,
    format: Format,
    /// The first line, until it is written.
    opening: Option<String>,
    /// The earlier answers, until the last of them has passed.
    pub resume: Option<Resume>,
    is_resumed: bool,
    keep_going: bool,
    has_column_of_doubts: bool,
    last_index: usize,
    answered: usize,
    refused: usize,
    open: usize,
}

impl Writer {
    pub fn new(
        console: Console,
        format: Format,
        opening: Option<String>,
        resume: Option<Resume>,
        args: &BatchArgs,
    ) -> Self {
        Self {
            console,
            totals: Totals::default(),
            certificates: None,
            format,
            opening,
            resume,
            is_resumed: args.resume,
            keep_going: args.keep_going,
            has_column_of_doubts: false,
            last_index: 0,
            answered: 0,
            refused: 0,
            open: 0,
        }
    }

    pub fn open(&mut self) -> Outcome<()> {
        self.opening.take().map_or(Ok(()), |line| self.console.line(line))
    }

    pub fn write(&mut self, done: Done) -> Outcome<()> {
        self.console.notes(&done.notes)?;
        let mut report = match done.report {
            Ok(report) => report,
            Err(error) if self.keep_going && done.index != MISFIT => {
                self.refused += 1;
                return self.console.say(terminal::tell, error.note());
            }
            Err(error) => {
                self.console.output.flush()?;
                return Err(error.into());
            }
        };
        if self.format.is_table() {
            self.add_doubts(&mut report)?;
        }
        self.open()?;
        self.console.line(&report.text)?;
        self.console.check_for_excel(self.format, &report.text)?;
        self.open += usize::from(report.score.map_or(report.is_open, |score| !score.optimal()));
        self.console.notes(&report.notes)?;
        if let Some((file, certificate)) = self.certificates.as_mut().zip(report.certificate) {
            file.write(&certificate, &mut self.console)?;
        }
        report.score.into_iter().for_each(|score| self.totals.add(score));
        (self.last_index, self.answered) = (done.index, self.answered + 1);
        if done.is_kept {
            self.console.progress.discount();
        }
        if self.resume.take_if(|resume| resume.last_index <= done.index).is_some() {
            self.console.output.commit()?;
            self.certificates.iter_mut().try_for_each(CertificateFile::commit)?;
        }
        Ok(())
    }

    /// Scripts count on a table's columns, so it gets one for doubts only if its first row has some.
    fn add_doubts(&mut self, report: &mut Report) -> Result<()> {
        if let Some(header) = self.opening.as_mut().filter(|_| !report.marks.doubts.is_empty()) {
            *header += ",doubts";
            self.has_column_of_doubts = true;
        }
        if self.has_column_of_doubts {
            report.text += &format!(",{}", table::row(&report.marks, &["doubts"])?);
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
            self.certificates = None;
            for earlier in resume.answers()? {
                let earlier = earlier?;
                if earlier.index > self.last_index {
                    self.open += usize::from(earlier.is_open);
                    self.console.line(earlier.json)?;
                }
            }
        }
        if self.answered > 0 || (self.refused == 0 && !signals::interrupted()) {
            self.open()?;
            self.console.finish()?;
            self.certificates.map_or(Ok(()), CertificateFile::finish)?;
        }
        self.console.progress.erase();
        if self.is_resumed && self.open > 0 {
            terminal::note(format!(
                "{} still unproven: --resume --improve searches again, with a higher --time-limit \
                 if you give one, and keeps what is better",
                counted(self.open, "answer")
            ));
        }
        if self.refused == 0 {
            return Ok(Status::Answered);
        }
        let [refused, answered] = [self.refused, self.answered].map(|count| counted(count, noun));
        terminal::error(format!("{refused} refused, {answered} answered"));
        Ok(Status::Refused)
    }
}
