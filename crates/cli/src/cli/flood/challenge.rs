//! `flood challenge`.

use std::path::Path;
use std::time::Instant;

use tilewright_core::batch::Batch;
use tilewright_core::{Options, Result};
use tilewright_flood::{Problem, solve};
use tilewright_formats::flood::Format;
use tilewright_formats::flood::write::{self, RESULTS_MOVES};

use super::{Flood, score};
use crate::cli::args::flood::ChallengeArgs;
use crate::cli::console::Console;
use crate::cli::game::{Score, Totals};
use crate::cli::input::Input;
use crate::cli::output::{Output, Replace};
use crate::cli::run::{Entry, Problems, Selection};
use crate::cli::status::{Outcome, Status};
use crate::cli::terminal::{self, Paint};
use crate::cli::words::{counted, thousands};

/// After this many boards that need too many moves, the rest get one warning between them.
const MAX_WARNINGS: usize = 10;

/// A board's line of `results.txt`.
struct Line {
    index: usize,
    text: String,
    score: Score,
    notes: Vec<String>,
}

#[derive(Default)]
struct Results {
    totals: Totals,
    /// The moves that the lines hold.
    written: usize,
    cut: usize,
}

pub fn run(args: &ChallengeArgs) -> Outcome {
    let started = Instant::now();
    let mut game = Flood::default();
    (game.options.format, game.options.start) = (Some(Format::Challenge), args.start);
    let selection = Selection::all_of(game, Input::new(&args.input));
    let mut problems = Problems::new(&selection);
    let survey = problems.survey(&selection);
    survey.first_error.clone().map_or(Ok(()), Err)?;

    // This takes over Ctrl-C, so it comes before any sign that the work has begun.
    let options = args.search.budget.unhurried(args.search.options());
    let path = args.output.clone().unwrap_or_else(|| args.input.with_file_name("results.txt"));
    let output = selection.output(Some(&path), Replace::Atomically)?;
    // If the results go to standard output, nothing else does.
    let say = |line: String| match path == Path::new("-") {
        true => Ok(Status::Answered),
        false => Output::print(line + "\n"),
    };
    // The results are worth writing even if nobody reads this.
    drop(survey.describe::<Flood>().map(say));

    let results = write_results(problems, &options, Console::new(output, survey.total()))?;
    let mut outcome =
        format!("Wrote {}: {}", path.display(), results.totals.standing(Paint::of_stdout()));
    if args.stats {
        outcome += &format!(", in {:.3} s", started.elapsed().as_secs_f64());
    }
    say(format!("{outcome}\n{}", write::results_total(results.written)))
}

/// The file needs a line for every board. So Ctrl-C stops the searches and not the batch, whose
/// remaining boards then get their first answers.
fn write_results(
    problems: Problems<Flood>,
    options: &Options,
    mut console: Console,
) -> Outcome<Results> {
    let mut unstoppable = options.clone();
    let switch = std::mem::take(&mut unstoppable.cancel);
    let work = move |entry, share: &Options| {
        let mut options = share.clone();
        options.cancel = switch.clone();
        line(entry, &options)
    };
    let mut batch = Batch::new(problems, &unstoppable, Selection::<Flood>::entry_bytes, work);
    let mut write_all = || {
        let mut results = Results::default();
        while let Some(line) = console.next(&mut batch)? {
            results.add(&line?, &mut console)?;
        }
        results.finish(&mut console)
    };
    // After a fault, the batch must not wait for searches that have no clock.
    write_all().inspect_err(|_| options.cancel.cancel())
}

fn line(entry: Entry<Problem>, options: &Options) -> Result<Line> {
    let Entry { index, problem, notes, .. } = entry;
    let problem = problem?;
    let answer = solve(&problem, options);
    Ok(Line {
        index,
        text: write::results_line(&problem, &answer.moves),
        score: score(&answer),
        notes,
    })
}

impl Results {
    fn add(&mut self, line: &Line, console: &mut Console) -> Outcome<()> {
        let moves = line.score.cost as usize;
        self.totals.add(line.score);
        self.written += moves.min(RESULTS_MOVES);
        self.cut += usize::from(moves > RESULTS_MOVES);
        console.notes(&line.notes)?;
        if moves > RESULTS_MOVES && self.cut <= MAX_WARNINGS {
            let (index, moves) = (line.index, thousands(moves));
            let warning =
                format!("board {index} takes {moves} moves, so its line is cut at {RESULTS_MOVES}");
            console.say(terminal::warning, warning)?;
        }
        console.line(&line.text)
    }

    fn finish(self, console: &mut Console) -> Outcome<Self> {
        if self.cut > MAX_WARNINGS {
            let warning =
                format!("in all, {} are cut at {RESULTS_MOVES} moves", counted(self.cut, "line"));
            console.say(terminal::warning, warning)?;
        }
        console.line(write::results_total(self.written))?;
        console.finish().map(|()| self)
    }
}
