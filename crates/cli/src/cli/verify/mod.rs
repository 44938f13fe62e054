//! What `verify` does in both games: pair answers with problems, judge each, and sum up.

mod pairs;
mod summary;
mod verdict;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};
use tilewright_formats::text::Stated;

use super::args::{Format, VerifyArgs};
use super::console::Console;
use super::game::Game;
use super::input::{Bytes, Input};
use super::output::{Output, Replace};
use super::run::{Entry, Problems, Selection};
use super::status::{Outcome, Status, Stop};
use super::terminal::{self, Paint};
use super::{interrupt, record};
use pairs::{Pair, Pairs};
use summary::Summary;
use verdict::{Finding, Verdict};

/// A game whose answers can be read and replayed.
pub trait Referee: Game {
    type Claim: Send + 'static;
    type Claims;

    /// Whether text gives a line to each right answer of many, and not only to the faults.
    const SHOWS_RIGHT: bool;

    /// Whether an argument is an answer in itself, and not the name of a file.
    fn is_typed_answer(argument: &str) -> bool;
    fn read_claims(bytes: Bytes) -> Result<Self::Claims>;
    /// The next answer. Its problem, if there is one, may settle how it is read.
    fn next_claim(
        claims: &mut Self::Claims,
        problem: Option<&Self::Problem>,
    ) -> Option<Result<Self::Claim>>;
    fn stated(claim: &Self::Claim) -> &Stated;
    /// The total that a file states after its last answer.
    fn total(claims: &Self::Claims) -> Option<u64>;
    fn replay(problem: &Self::Problem, claim: &Self::Claim) -> Replay;
}

/// What the rules make of an answer: its cost, and the cause of its fault.
pub enum Replay {
    Right(u64),
    Cut(u64, String),
    Wrong(Option<u64>, String),
}

enum Judged {
    Answer(Vec<String>, Verdict),
    Stray(usize),
    End(Option<u64>),
}

pub fn run<G: Referee>(game: G, args: &VerifyArgs) -> Outcome {
    let input = Selection::<G>::input(&args.input);
    let answers = Input::or_typed(&args.answers, "the answer", G::is_typed_answer);
    if input == Input::Stdin && answers == Input::Stdin {
        return Err(Error::new("only one of the problems and the answers can be `-`").into());
    }
    let inputs: Vec<_> =
        [input.clone(), answers.clone()].into_iter().chain(game.own_input()).collect();
    inputs.iter().try_for_each(Input::check_exists)?;
    let selection = Selection { shard: args.shard, ..Selection::all_of(game, input) };
    let mut problems = Problems::new(&selection);
    let survey = problems.survey(&selection);
    survey.first_error.clone().map_or(Ok(()), Err)?;
    let pairs = Pairs::new(problems, &answers)?;

    let options = args.search.options();
    let format = Format::choose(args.format, args.output.as_deref());
    let output = Output::open(args.output.as_deref(), &inputs, Replace::AsWritten)?;
    let mut clerk = Clerk {
        format,
        paint: output.paint(),
        shows_right: G::SHOWS_RIGHT || args.compare || survey.total() == Some(1),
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
        Ok(Pair::Problem(entry, _)) => Selection::<G>::entry_bytes(entry),
        _ => 0,
    }
}

fn judge<G: Referee>(pair: Pair<G>, compare: Option<&Options>) -> Result<Judged> {
    Ok(match pair {
        Pair::Problem(Entry { index, problem, notes, .. }, claim) => {
            Judged::Answer(notes, Verdict::new::<G>(index, &problem?, claim.as_ref(), compare))
        }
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
            (Format::Csv, _) => self.console.line(Verdict::COLUMNS.join(","))?,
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
        if !interrupt::happened() {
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
            Format::Json => self.console.line(record::json(verdict)?),
            Format::Csv => self.console.line(record::csv(verdict, &Verdict::COLUMNS)?),
            _ if verdict.verdict == Finding::Right && !self.shows_right => Ok(()),
            _ => self.console.line(verdict.text::<G>(self.paint)),
        }
    }

    fn sum_up<G: Referee>(&mut self) -> Outcome<()> {
        if self.format == Format::Text {
            self.summary.text::<G>(self.paint).iter().try_for_each(|line| self.console.line(line))
        } else {
            self.summary
                .faults()
                .iter()
                .try_for_each(|fault| self.console.say(terminal::error, fault))
        }
    }
}
