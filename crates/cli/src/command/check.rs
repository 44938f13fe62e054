//! `tilewright check`.

use std::path::Path;

use tilewright_library::certificate::Provable;
use tilewright_library::check::{Checks, Tally, Verdict};
use tilewright_library::{Edges, Flood, json};

use super::args::check::CheckArgs;
use super::args::settings;
use super::input::Input;
use super::output::Output;
use super::run::Selection;
use super::status::{Outcome, Status, Stop};
use super::{edges, signals, terminal};

/// Past this many certificates, text names only those that are not confirmed.
const FEW: usize = 10;

pub fn run(args: &CheckArgs) -> Outcome {
    let options = signals::stoppable(settings::<Flood>(args)?.unhurried_options());
    let file = Input::new(&args.certificates);
    let mut checks = file.read(|bytes| Checks::open(bytes, &options))?;
    if let Some(input) = &args.input {
        checks = if checks.is_about::<Edges>() {
            against(checks, edges::open(&args.read.edges, ())?.0, input)?
        } else {
            against(checks, Selection::<Flood>::new(&settings::<Flood>(&args.read.flood)?)?, input)?
        };
    }

    let (mut tally, mut output, is_text) =
        (Tally::default(), Output::stdout(), args.format == "text");
    // The status must not depend on whether anybody reads the verdicts to their end.
    let mut say = |line: String| match output.line(line).and_then(|()| output.flush()) {
        Err(Stop::ClosedPipe) => Ok(()),
        written => written,
    };
    let (mut held, mut count) = (Vec::new(), 0);
    for report in checks.take_while(|_| !signals::interrupted()) {
        let report = report.map_err(|error| error.in_file(file.name()))?;
        tally.add(&report);
        count += 1;
        if is_text {
            held.push(report)
        } else {
            say(json::line(&report)?)?
        }
        if count > FEW {
            let mut faults = held
                .drain(..)
                .filter(|report| !matches!(report.verdict, Verdict::Confirmed { .. }));
            faults.try_for_each(|report| say(report.to_string()))?;
        }
    }
    held.iter().try_for_each(|report| say(report.to_string()))?;
    if is_text && !signals::interrupted() {
        say(tally.to_string())?;
    }
    Ok(if tally.is_clean() { Status::Answered } else { Status::WrongAnswer })
}

fn against<G: Provable>(checks: Checks, selection: Selection<G>, input: &Path) -> Outcome<Checks> {
    let selection = selection.of([input]);
    selection.inputs.iter().try_for_each(Input::check_exists)?;
    Ok(checks.against::<G>(selection.entries().map(|entry| {
        entry.notes.iter().for_each(terminal::tell);
        Ok(entry.reading?.problem)
    })))
}
