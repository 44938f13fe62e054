//! What `draw` does in both games: pick one problem, and write its picture atomically.

use std::num::NonZeroUsize;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};
use tilewright_pictures::Format;

use super::args::DrawArgs;
use super::console::Console;
use super::game::{Game, Score};
use super::output::Replace;
use super::run::Selection;
use super::status::{Outcome, Status};
use super::terminal::{self, Paint};
use super::words::counted;

/// A picture's bytes, and the score of the answer in it.
pub type Drawing = Result<(Vec<u8>, Option<Score>)>;

/// `draw` gets the options of a search, unless the problem is to stay unsolved.
pub fn run<G: Game>(
    game: G,
    args: &DrawArgs,
    draw: fn(&G::Problem, Option<&Options>, Format) -> Drawing,
) -> Outcome {
    let format = Format::of_path(&args.output)?;
    let selection = Selection::all_of(game, Selection::<G>::input(&args.input));
    let problem = pick(&selection, args.index)?;
    let (options, unsolved) = (args.search.options(), args.unsolved);
    let output = selection.output(Some(&args.output), Replace::Atomically)?;
    let mut console = Console::new(output, Some(1));

    let work =
        move |problem, options: &Options| draw(&problem, (!unsolved).then_some(options), format);
    let mut batch = Batch::new(std::iter::once(problem), &options, |_| 0, work);
    let Some(drawing) = console.next(&mut batch)? else { return Ok(Status::Interrupted) };
    let (picture, score) = drawing?;
    console.output.write(picture)?;
    console.finish()?;
    if let Some(score) = score {
        let (cost, standing) = (G::spell_cost(score.cost.into()), score.standing(Paint::None));
        terminal::note(format!("wrote {}: {cost}, {standing}", args.output.display()));
    }
    Ok(Status::Answered)
}

fn pick<G: Game>(selection: &Selection<G>, index: Option<NonZeroUsize>) -> Result<G::Problem> {
    let (wanted, noun) = (index.map_or(1, NonZeroUsize::get), G::NOUN);
    let (mut entries, mut seen) = (selection.entries(), 0);
    while let Some(entry) = entries.next() {
        entry.notes.iter().for_each(terminal::note);
        let problem = entry.problem?;
        seen += 1;
        if seen == wanted {
            if index.is_none() && entries.next().is_some() {
                terminal::note(format!("drawing the first {noun}; --index picks another"));
            }
            return Ok(problem);
        }
    }
    let cause = format!("there is no {noun} {wanted} among {}", counted(seen, noun));
    Err(Error::new(cause).in_file(selection.inputs[0].name()))
}
