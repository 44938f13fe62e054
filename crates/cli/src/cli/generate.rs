//! What `generate` does in both games: choose a seed, and write problems as they come.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use tilewright_core::{Options, Result};

use super::args::BudgetArgs;
use super::console::Console;
use super::output::{Output, Replace};
use super::status::{Outcome, Status};
use super::{interrupt, terminal};

/// Seeds that we draw are below this, so that they are easy to type again.
const SEEDS: u64 = 1_000_000_000;

/// The options of a generator, with a fresh seed unless one was given.
pub fn options(budget: &BudgetArgs) -> Options {
    let mut options = budget.options();
    options.seed = budget.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
    options
}

/// Where the problems go.
pub struct Plan {
    pub output: Output,
    count: usize,
    /// Whether each problem takes a search, so that it should leave without waiting for the next.
    is_slow: bool,
}

impl Plan {
    pub fn open(path: Option<&Path>, count: usize, is_slow: bool) -> Result<Self> {
        Ok(Self { output: Output::open(path, &[], Replace::AsWritten)?, count, is_slow })
    }

    /// Reports a seed that was drawn, and writes the problems until they or the user stop.
    pub fn write(
        self,
        budget: &BudgetArgs,
        options: &Options,
        texts: impl Iterator<Item = Result<String>>,
    ) -> Outcome {
        if budget.seed.is_none() {
            terminal::note(format!("using --seed {}", options.seed));
        }
        let mut console = Console::new(self.output, Some(self.count));
        for text in texts {
            if interrupt::happened() {
                return console.output.flush().map(|()| Status::Interrupted);
            }
            console.line(text?)?;
            console.progress.advance();
            if self.is_slow {
                console.output.flush()?;
            }
            console.show_progress()?;
        }
        console.finish().map(|()| Status::Answered)
    }
}
