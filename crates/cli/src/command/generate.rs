//! What `generate` does in both games: choose a seed, and write problems as they come.

use std::path::Path;

use tilewright_core::Result;
use tilewright_library::{Game, Level, Settings};

use super::console::Console;
use super::output::{Output, Replace};
use super::status::{Outcome, Status};
use super::{signals, terminal};

/// Writes the problems, each as `spell` has it for its index and the output, until they or the
/// user stop.
pub fn run<G: Game>(
    settings: &Settings,
    path: Option<&Path>,
    spell: impl Fn(usize, &Level<G>, &Output) -> Result<String>,
) -> Outcome {
    let options = signals::stoppable(settings.generator_options());
    let levels = G::generate(settings, &options)?;
    let mut console = Console::new(Output::open(path, &[], Replace::AsWritten)?, settings.count);
    if settings.seed.is_none() {
        terminal::note(format!("using --seed {}", options.seed));
    }
    // A problem that took a search should leave without waiting for the next.
    let is_slow = settings.generates_by_search();
    for (index, level) in (1..).zip(levels) {
        if signals::interrupted() {
            return console.output.flush().map(|()| Status::Interrupted);
        }
        console.line(spell(index, &level?, &console.output)?)?;
        console.progress.advance();
        if is_slow {
            console.output.flush()?;
        }
        console.show_progress()?;
    }
    console.finish().map(|()| Status::Answered)
}
