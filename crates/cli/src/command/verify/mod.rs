//! What `verify` does in both games: pair answers with problems, judge each, and sum up.

mod pairs;
mod summary;
mod verdict;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Note, Options, Result};
use tilewright_library::settings::Scope;
use tilewright_library::verify::{Finding, Referee, Verdict};
use tilewright_library::{Settings, json, table};

use super::args::VerifyArgs;
use super::console::Console;
use super::format::Format;
use super::input::Input;
use super::output::Replace;
use super::run::{Entry, Problems, Selection};
use super::signals;
use super::status::{Outcome, Status, Stop};
use super::terminal::{self, Paint};
use pairs::{Pair, Pairs};
use summary::Summary;

enum Judged {
    Answer(Vec<Note>, Verdict),
    Stray(usize),
    End(Option<u64>),
}

pub fn run<G: Referee>(selection: Selection<G>, args: &VerifyArgs, settings: &Settings) -> Outcome {
    let mut selection = Selection { shard: args.shard, ..selection.of([&args.input]) };
    let answers = Input::or_typed(&args.answers, "the answer", G::is_typed_answer);
    if selection.inputs == [Input::Stdin] && answers == Input::Stdin {
        return Err(Error::new("only one of the problems and the answers can be `-`").into());
    }
    selection.other_inputs.push(answers.clone());
    selection.inputs.iter().chain(&selection.other_inputs).try_for_each(Input::check_exists)?;
    let mut problems = Problems::new(&selection);
    let survey = problems.survey(&selection);
    survey.first_error.clone().map_or(Ok(()), Err)?;
    let pairs = Pairs::new(problems, &answers)?;

    let options = signals::stoppable(settings.options());
    let format = Format::Text.unless(args.format, args.output.as_deref());
    let output = selection.output(args.output.as_deref(), Replace::AsWritten)?;
    // A layout's cost is news, where the length of a line of moves is not.
    let shows_right = G::SCOPE == Scope::Edges || args.compare || survey.total() == Some(1);
    let mut clerk = Clerk {
        format,
        paint: output.paint(),
        shows_right,
        console: Console::new(output, survey.total()),
        summary: Summary::default(),
        warned: false,
    };
    let compare = args.compare;
    let work = move |pair, options: &Options| judge::<G>(pair?, compare.then_some(options));
    let mut batch = Batch::new(pairs, &options, pair_bytes, work);
    let written = clerk.write_all::<G>(survey.describe::<G>(), &mut batch);
    if let Err(Stop::ClosedPipe) = written {
        // The status is the verdict, whether or not anyone reads the rest.
        batch.try_for_each(|judged| judged.map(|judged| clerk.count(&judged)))?;
    } else {
        written?;
    }
    Ok(if clerk.summary.all_stand() { Status::Answered } else { Status::WrongAnswer })
}

fn pair_bytes<G: Referee>(pair: &Result<Pair<G>>) -> usize {
    match pair {
        Ok(Pair::Problem(entry, _)) => entry.bytes(),
        _ => 0,
    }
}

fn judge<G: Referee>(pair: Pair<G>, compare: Option<&Options>) -> Result<Judged> {
    Ok(match pair {
        Pair::Problem(Entry { index, reading, notes, .. }, claim) => Judged::Answer(
            notes,
            Verdict::new::<G>(index, &reading?.problem, claim.as_ref(), compare),
        ),
        Pair::Stray(line) => Judged::Stray(line),
        Pair::End(total) => Judged::End(total),
    })
}

/// Counts the verdicts and writes them down.
struct Clerk {
    format: Format,
    paint: Paint,
    shows_right: bool,
    console: Console,
    summary: Summary,
    warned: bool,
}

impl Clerk {
    fn write_all<G: Referee>(
        &mut self,
        description: Option<String>,
        batch: &mut Batch<Pairs<G>, Result<Judged>>,
    ) -> Outcome<()> {
        match (self.format, description) {
            (Format::Text, Some(description)) => self.console.line(description)?,
            (format, _) if format.is_table() => {
                self.console.line(format.header(&Verdict::COLUMNS))?;
            }
            _ => {}
        }
        while let Some(judged) = self.console.next(batch)? {
            let judged = judged?;
            self.count(&judged);
            if let Judged::Answer(notes, verdict) = judged {
                self.console.notes(&notes)?;
                self.write::<G>(&verdict)?;
            }
        }
        if !signals::interrupted() {
            self.sum_up::<G>()?;
        }
        self.console.finish()
    }

    fn count(&mut self, judged: &Judged) {
        match judged {
            Judged::Answer(_, verdict) => self.summary.add(verdict),
            Judged::Stray(line) => self.summary.add_stray(*line),
            Judged::End(total) => self.summary.stated_total = *total,
        }
    }

    fn write<G: Referee>(&mut self, verdict: &Verdict) -> Outcome<()> {
        if verdict.is_foreign && !std::mem::replace(&mut self.warned, true) {
            let (index, noun) = (verdict.index, G::NOUN);
            let doubt = format!("answer {index} was made for another {noun}, or under other flags");
            self.console.say(terminal::warning, doubt)?;
        }
        match self.format {
            Format::Json => self.console.line(json::line(verdict)?),
            format if format.is_table() => {
                self.console.line(table::row(verdict, &Verdict::COLUMNS)?)
            }
            _ if verdict.verdict == Finding::Right && !self.shows_right => Ok(()),
            _ => self.console.line(verdict::text::<G>(verdict, self.paint)),
        }
    }

    fn sum_up<G: Referee>(&mut self) -> Outcome<()> {
        let Self { summary, console, .. } = self;
        if self.format == Format::Text {
            return summary.text::<G>(self.paint).iter().try_for_each(|line| console.line(line));
        }
        summary.caveat().iter().try_for_each(|caveat| console.say(terminal::note, caveat))?;
        summary.faults().iter().try_for_each(|fault| console.say(terminal::error, fault))
    }
}
