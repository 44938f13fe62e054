//! Results, messages and the progress line, kept out of each other's way.

use std::task::Poll;
use std::time::Duration;

use tilewright_core::Note;
use tilewright_core::batch::{Batch, Source};

use super::format::Format;
use super::output::Output;
use super::progress::{Progress, REDRAW};
use super::status::Outcome;
use super::terminal;

pub struct Console {
    pub output: Output,
    pub progress: Progress,
    shares_terminal: bool,
    has_named_excel: bool,
}

impl Console {
    /// A console for `total` results, if their number is known.
    pub fn new(output: Output, total: Option<usize>) -> Self {
        let (shares_terminal, progress) = (output.is_terminal(), Progress::new(total));
        Self { output, progress, shares_terminal, has_named_excel: false }
    }

    /// Waits for a batch's next result.
    pub fn next<S, R>(&mut self, batch: &mut Batch<S, R>) -> Outcome<Option<R>>
    where
        S: Source<Item: Send + 'static>,
        R: Send + 'static,
    {
        let next = self.wait(|patience| batch.next_within(patience))?;
        self.progress.advance();
        Ok(next)
    }

    /// Asks until `poll` is ready. The output is flushed whenever there is a wait, so results
    /// leave at once and still share their system calls.
    pub fn wait<T>(&mut self, mut poll: impl FnMut(Duration) -> Poll<T>) -> Outcome<T> {
        let mut patience = Duration::ZERO;
        loop {
            self.show_progress()?;
            if let Poll::Ready(ready) = poll(patience) {
                return Ok(ready);
            }
            self.output.flush()?;
            patience = REDRAW;
        }
    }

    pub fn show_progress(&mut self) -> Outcome<()> {
        if self.progress.is_due() {
            self.output.flush()?;
            self.progress.draw();
        }
        Ok(())
    }

    pub fn line(&mut self, line: impl AsRef<[u8]>) -> Outcome<()> {
        if self.shares_terminal {
            self.progress.erase();
        }
        self.output.line(line)
    }

    /// Says something on standard error, after the results so far.
    pub fn say<M>(&mut self, voice: fn(M), message: M) -> Outcome<()> {
        self.progress.erase();
        self.output.flush()?;
        voice(message);
        Ok(())
    }

    pub fn notes(&mut self, notes: &[Note]) -> Outcome<()> {
        notes.iter().try_for_each(|note| self.say(terminal::tell, note))
    }

    /// Says once that Excel would garble a row of a file.
    pub fn check_for_excel(&mut self, format: Format, row: &str) -> Outcome<()> {
        let is_garbled = format == Format::Csv && self.output.is_file() && !row.is_ascii();
        if is_garbled && !std::mem::replace(&mut self.has_named_excel, true) {
            self.say(terminal::note, "for Excel to show letters past ASCII, give --format excel")?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Outcome<()> {
        self.progress.erase();
        self.output.commit()
    }
}
