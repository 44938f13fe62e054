//! `flood challenge`.

use std::path::Path;
use std::time::Instant;

use tilewright_core::batch::Batch;
use tilewright_core::{Note, Options, Result};
use tilewright_formats::flood::Format;
use tilewright_formats::flood::write::{self, RESULTS_MOVES};
use tilewright_library::certificate::Certificate;
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Flood, Game, Score, Totals};

use crate::command::args::flood::ChallengeArgs;
use crate::command::args::settings;
use crate::command::certify::CertificateFile;
use crate::command::console::Console;
use crate::command::format::check_plain_name;
use crate::command::input::Input;
use crate::command::output::{Output, Replace};
use crate::command::run::{Entry, Problems, Selection};
use crate::command::status::{Outcome, Status};
use crate::command::terminal::{self, Paint};
use crate::command::{signals, standing};

/// After this many boards that need too many moves, the rest get one warning between them.
const MAX_WARNINGS: usize = 10;

/// A board's line of `results.txt`.
struct Line {
    index: usize,
    text: String,
    score: Score,
    notes: Vec<Note>,
    certificate: Option<Certificate>,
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
    let settings = settings::<Flood>(args)?;
    let mut selection = Selection::<Flood>::new(&settings)?;
    selection.options.format = Some(Format::Challenge);
    selection.inputs.push(Input::new(&args.input));
    let mut problems = Problems::new(&selection);
    let survey = problems.survey(&selection);
    survey.first_error.clone().map_or(Ok(()), Err)?;

    // This takes over Ctrl-C, so it comes before any sign that the work has begun.
    let options = signals::stoppable(settings.unhurried_options());
    let path = args.output.clone().unwrap_or_else(|| args.input.with_file_name("results.txt"));
    check_plain_name(Some(&path), "the lines of a results.txt");
    let output = selection.output(Some(&path), Replace::Atomically)?;
    let certified = args.proof.certificate.as_deref();
    let open =
        |own| CertificateFile::open(own, Some(&path), &selection.inputs, Replace::Atomically);
    let certificates = certified.map(open).transpose()?;
    // If the results or the certificates go to standard output, nothing else does.
    let say = |line: String| match [Some(&*path), certified].contains(&Some(Path::new("-"))) {
        true => Ok(Status::Answered),
        false => Output::print(line + "\n"),
    };
    // The results are worth writing even if nobody reads this.
    drop(survey.describe::<Flood>().map(say));

    let console = Console::new(output, survey.total());
    let results = write_results(problems, &options, console, certificates)?;
    let mut outcome = format!(
        "Wrote {}: {}",
        path.display(),
        standing::of_totals(&results.totals, Paint::of_stdout())
    );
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
    mut certificates: Option<CertificateFile>,
) -> Outcome<Results> {
    let certifies = certificates.is_some();
    let mut unstoppable = options.clone();
    let switch = std::mem::take(&mut unstoppable.cancel);
    let work = move |entry, share: &Options| {
        let mut options = share.clone();
        options.cancel = switch.clone();
        line(entry, certifies, &options)
    };
    let mut batch = Batch::new(problems, &unstoppable, Entry::bytes, work);
    let write_all = || {
        let mut results = Results::default();
        while let Some(line) = console.next(&mut batch)? {
            let line = line?;
            results.add(&line, &mut console)?;
            if let Some((file, certificate)) = certificates.as_mut().zip(line.certificate) {
                file.write(&certificate, &mut console)?;
            }
        }
        certificates.map_or(Ok(()), CertificateFile::finish)?;
        results.finish(&mut console)
    };
    // After a fault, the batch must not wait for searches that have no clock.
    write_all().inspect_err(|_| options.cancel.cancel())
}

fn line(entry: Entry<Flood>, certifies: bool, options: &Options) -> Result<Line> {
    let Entry { index, reading, mut notes, .. } = entry;
    let reading = reading?;
    let solved = reading.solve(options, None, None);
    notes.extend(solved.notes);
    let text = write::results_line(&reading.problem, &solved.answer.moves);
    let certify = || Certificate::new::<Flood>(index, &reading.problem, &solved.answer, options);
    let certificate = certifies.then(certify).transpose()?;
    Ok(Line { index, text, score: Flood::score(&solved.answer), notes, certificate })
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
