//! What `draw` does in both games: pick one problem, and write its picture atomically.

use std::num::NonZeroUsize;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};
use tilewright_library::words::counted;
use tilewright_library::{Game, Marks, Reading, Settings, drawing};
use tilewright_pictures::Format;

use super::args::DrawArgs;
use super::console::Console;
use super::output::Replace;
use super::run::Selection;
use super::status::{Outcome, Status};
use super::terminal::{self, Paint};
use super::{signals, standing};

pub fn run<G: Game>(selection: Selection<G>, args: &DrawArgs, settings: &Settings) -> Outcome {
    let selection = selection.of([&args.input]);
    if args.unsolved && args.output.extension().is_some_and(|extension| extension == "json") {
        return save(&selection, args);
    }
    let format = Format::of_path(&args.output)?;
    drawing::check(settings, format)?;
    let reading = pick(&selection, args.index)?;
    let options = signals::stoppable(settings.options());
    let output = selection.output(Some(&args.output), Replace::Atomically)?;
    let mut console = Console::new(output, Some(1));

    let (settings, is_solved) = (settings.clone(), !args.unsolved);
    let work = move |reading: Reading<G>, options: &Options| {
        let solved = is_solved.then(|| reading.solve(options, None, None));
        let answer = solved.as_ref().map(|solved| &solved.answer);
        (G::draw(&reading.problem, answer, format, &settings), reading, solved)
    };
    let mut batch = Batch::new(std::iter::once(reading), &options, |_| 0, work);
    let Some((picture, reading, solved)) = console.next(&mut batch)? else {
        return Ok(Status::Interrupted);
    };
    console.output.write(picture?)?;
    console.finish()?;
    if let Some(solved) = solved {
        console.notes(&solved.notes)?;
        let score = G::score(&solved.answer);
        terminal::note(format!(
            "wrote {}: {}, {}{}",
            args.output.display(),
            G::spell_cost(score.cost.into()),
            standing::of_score(score, Paint::None),
            standing::of_reading(&Marks::new(&reading, &solved.notes), Paint::None),
        ));
    }
    Ok(Status::Answered)
}

/// Writes the problem as it was read, to be corrected by hand.
fn save<G: Game>(selection: &Selection<G>, args: &DrawArgs) -> Outcome {
    let reading = pick(selection, args.index)?;
    let output = selection.output(Some(&args.output), Replace::Atomically)?;
    let mut console = Console::new(output, Some(1));
    console.output.write(G::to_json(&reading.problem) + "\n")?;
    console.finish()?;
    Ok(Status::Answered)
}

/// The problem at `index`, or else the first.
pub fn pick<G: Game>(selection: &Selection<G>, index: Option<NonZeroUsize>) -> Result<Reading<G>> {
    let (wanted, noun) = (index.map_or(1, NonZeroUsize::get), G::NOUN);
    let (mut entries, mut seen) = (selection.entries(), 0);
    while let Some(entry) = entries.next() {
        entry.notes.iter().for_each(terminal::tell);
        let reading = entry.reading?;
        seen += 1;
        if seen == wanted {
            if index.is_none() && entries.next().is_some() {
                terminal::note(format!("taking the first {noun}; --index picks another"));
            }
            return Ok(reading);
        }
    }
    let cause = format!("there is no {noun} {wanted} among {}", counted(seen, noun));
    Err(Error::new(cause).in_file(selection.inputs[0].name()))
}
