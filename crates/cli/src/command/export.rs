//! What `export` does in both games: pick one problem, and write it for another solver.

use tilewright_library::certificate::{Provable, export};

use super::args::proof::ExportArgs;
use super::draw::pick;
use super::output::Replace;
use super::run::Selection;
use super::status::{Outcome, Status};

pub fn run<G: Provable>(selection: Selection<G>, args: &ExportArgs) -> Outcome {
    let selection = selection.of([&args.input]);
    let problem = pick(&selection, args.index)?.problem;
    let format = args.output.extension().unwrap_or_default().to_string_lossy();
    let text = export::<G>(&problem, &format, args.at_most)?;
    let mut output = selection.output(Some(&args.output), Replace::Atomically)?;
    output.write(text)?;
    output.commit().map(|()| Status::Answered)
}
