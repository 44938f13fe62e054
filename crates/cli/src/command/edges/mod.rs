//! `tilewright edges`.

mod canvas;
mod count;
mod generate;
mod merge;
mod prompt;
mod sketch;
mod solve;
mod text;

use serde::Serialize;
use tilewright_core::Result;
use tilewright_formats::edges::read_hints;
use tilewright_library::{Edges, Settings};

use super::args::edges::{Command, ReadArgs};
use super::args::settings;
use super::input::Input;
use super::run::Selection;
use super::status::Outcome;

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Solve { batch, proof, format, read, search, onward } => {
            let (selection, settings) = open(&read, search)?;
            solve::run(selection, &batch, &proof, format, &onward, &settings)
        }
        Command::Prompt(args) => prompt::run(args),
        Command::Verify { verify, read } => {
            let (selection, settings) = open(&read, &verify.search)?;
            super::verify::run(selection, &verify, &settings)
        }
        Command::Count(args) => {
            let (selection, settings) = open(&args.read, &args)?;
            count::run(selection, &args, &settings)
        }
        Command::Merge(args) => merge::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Export { export, read } => super::export::run(open(&read, ())?.0, &export),
        Command::Draw { draw, style, read } => {
            let (selection, settings) = open(&read, (style, &draw.search))?;
            super::draw::run(selection, &draw, &settings)
        }
    }
}

/// The settings of a command's flags, and a selection that reads by them and by the file of hints.
pub fn open(read: &ReadArgs, more: impl Serialize) -> Result<(Selection<Edges>, Settings)> {
    let settings = settings::<Edges>((read, more))?;
    let mut selection = Selection::<Edges>::new(&settings)?;
    if let Some(hints) = read.hints.as_deref().map(Input::new) {
        selection.options.pins = hints.read(read_hints)?;
        selection.other_inputs.push(hints);
    }
    Ok((selection, settings))
}
