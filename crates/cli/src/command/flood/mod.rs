//! `tilewright flood`.

mod analyse;
mod challenge;
mod generate;
mod sketch;
mod solve;

use tilewright_library::Flood;

use super::args::flood::Command;
use super::args::settings;
use super::run::Selection;
use super::status::Outcome;

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Challenge(args) => challenge::run(&args),
        Command::Solve { batch, proof, format, read, search } => {
            let settings = settings::<Flood>((read, search))?;
            super::solve::run(
                Selection::<Flood>::new(&settings)?,
                &batch,
                &proof,
                format,
                &settings,
            )
        }
        Command::Analyse { batch, format, read, budget } => {
            analyse::run(&batch, format, &settings::<Flood>((read, budget))?)
        }
        Command::Verify { verify, read } => {
            let settings = settings::<Flood>((read, &verify.search))?;
            super::verify::run(Selection::<Flood>::new(&settings)?, &verify, &settings)
        }
        Command::Generate(args) => generate::run(&args),
        Command::Export { export, read } => {
            super::export::run(Selection::<Flood>::new(&settings::<Flood>(read)?)?, &export)
        }
        Command::Draw { draw, style, read } => {
            let settings = settings::<Flood>((read, style, &draw.search))?;
            super::draw::run(Selection::<Flood>::new(&settings)?, &draw, &settings)
        }
    }
}
