//! A command that answers a batch of problems: `solve` in both games, and `count`.

mod entries;
mod problems;
mod resume;
mod writer;

use std::panic::resume_unwind;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use serde::Serialize;
use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};

use super::args::{BatchArgs, Format};
use super::console::Console;
use super::game::{Game, Score};
use super::input::Input;
use super::output::Replace;
use super::progress::{Best, Progress};
use super::record::{self, Timed};
use super::status::Outcome;
use super::terminal::{BOLD, Paint};
pub use entries::{Entry, Selection};
pub use problems::{Problems, Survey};
pub use resume::Kind;
use resume::Resume;
use writer::{Done, Writer};

/// Up to this many problems, text shows each one in full.
const FEW: usize = 10;

/// How far work may get ahead of a slow reader.
const WAITING_LINES: usize = 64;

/// How answers are to be written.
#[derive(Clone)]
pub struct Style {
    pub format: Format,
    pub paint: Paint,
    /// The columns that text may fill.
    pub width: usize,
    pub few: bool,
    pub stats: bool,
    columns: Vec<&'static str>,
}

/// One problem's turn.
pub struct Turn<'a> {
    pub index: usize,
    pub options: &'a Options,
    pub style: &'a Style,
    /// Where to post improvements, if someone is watching.
    pub best: Option<&'a Best>,
    started: Instant,
}

impl Turn<'_> {
    /// An answer in JSON or in CSV.
    pub fn record(&self, record: impl Serialize) -> Result<String> {
        let timed = Timed { record, seconds: self.seconds() };
        match self.style.format {
            Format::Csv => record::csv(&timed, &self.style.columns),
            _ => record::json(&timed),
        }
    }

    /// What ends the heading of an answer in text.
    pub fn timing(&self) -> String {
        self.seconds().map(|seconds| format!(", in {seconds:.3} s")).unwrap_or_default()
    }

    fn seconds(&self) -> Option<f64> {
        self.style.stats.then(|| self.started.elapsed().as_micros() as f64 / 1e6)
    }
}

/// An answer, written.
#[derive(Default)]
pub struct Report {
    pub text: String,
    pub score: Option<Score>,
    pub notes: Vec<String>,
}

pub struct Run<G: Game> {
    problems: Problems<G>,
    style: Style,
    writer: Writer,
}

impl<G: Game> Run<G> {
    /// Opens the inputs and the output. `columns` are the keys of an answer.
    pub fn start(
        game: G,
        args: &BatchArgs,
        format: Format,
        kind: Kind,
        columns: &[&'static str],
    ) -> Outcome<Self> {
        let inputs = args.inputs.iter().map(|input| Selection::<G>::input(input)).collect();
        let selection = Selection { game, inputs, shard: args.shard, keep_going: args.keep_going };
        if !args.keep_going {
            selection.inputs.iter().try_for_each(Input::check_exists)?;
        }
        let resume = find_earlier_answers(args, format, kind)?;
        let replace = if resume.is_some() { Replace::Atomically } else { Replace::AsWritten };
        let output = selection.output(args.output.as_deref(), replace)?;
        let mut problems = match &resume {
            Some(resume) => {
                Problems::from_entries(&selection, resume.attach::<G, _>(selection.entries())?)
            }
            None => Problems::new(&selection),
        };

        // A survey waits for a stream, which a program that reads our answers may be holding back.
        let is_watched = Progress::is_visible() && !selection.has_stream();
        let is_surveyed = format == Format::Text || is_watched;
        let survey = if is_surveyed { problems.survey(&selection) } else { Survey::default() };
        let style = Style {
            format,
            paint: output.paint(),
            width: output.width(),
            few: survey.total().is_some_and(|total| total <= FEW),
            stats: args.stats,
            columns: columns.iter().copied().chain(args.stats.then_some("seconds")).collect(),
        };
        let opening = match format {
            Format::Text => survey.describe::<G>(),
            Format::Csv => Some(style.columns.join(",")),
            _ => None,
        };
        let console = Console::new(output, survey.total());
        Ok(Self { problems, style, writer: Writer::new(console, opening, resume, args.keep_going) })
    }

    /// Answers every problem, and writes the answers in order.
    pub fn answer(
        self,
        options: &Options,
        work: impl Fn(&G::Problem, &Turn) -> Result<Report> + Send + Sync + 'static,
    ) -> Outcome {
        let Self { problems, style, mut writer } = self;
        let (is_text, paint) = (style.format == Format::Text, style.paint);
        let best = writer.console.progress.best();
        let work = move |entry: Entry<G::Problem>, options: &Options| {
            let Entry { index, problem, notes, kept } = entry;
            let is_kept = kept.is_some();
            let turn = Turn {
                index,
                options,
                style: &style,
                best: best.as_ref(),
                started: Instant::now(),
            };
            let report = match kept {
                Some(text) => Ok(Report { text, ..Report::default() }),
                None => problem.and_then(|problem| work(&problem, &turn)),
            };
            Done { index, notes, report, is_kept }
        };
        let mut batch = Batch::new(problems, options, Selection::<G>::entry_bytes, work);
        if is_text {
            writer.open()?;
        }
        while let Some(done) = writer.console.next(&mut batch)? {
            writer.write(done)?;
        }
        let totals = &writer.totals;
        if is_text && totals.answers > 1 {
            let total = paint.styled(BOLD, format!("Total: {}", G::spell_cost(totals.cost)));
            writer.console.line(format!("\n{total}, {}", totals.standing(paint)))?;
        }
        writer.finish(G::NOUN)
    }

    /// Like [`answer`](Self::answer), for work that has lines to write as it goes, however many.
    /// Problems take turns, so that no line has to wait. `write` tells whether to go on.
    pub fn answer_at_length(
        self,
        options: &Options,
        work: impl Fn(&G::Problem, &Turn, &(dyn Fn(String) -> bool + Sync)) -> Result<Report> + Sync,
    ) -> Outcome {
        let Self { mut problems, style, mut writer } = self;
        while let Some(Entry { index, problem, notes, .. }) = problems.wait() {
            writer.console.notes(&notes)?;
            let turn = Turn { index, options, style: &style, best: None, started: Instant::now() };
            let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
            let work = |problem| work(&problem, &turn, &move |line| sender.send(line).is_ok());
            let report = thread::scope(|scope| {
                let worker = scope.spawn(|| problem.and_then(work));
                writer.relay(lines).inspect_err(|_| options.cancel.cancel())?;
                Outcome::Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })?;
            writer.console.progress.advance();
            writer.write(Done { index, notes: Vec::new(), report, is_kept: false })?;
        }
        writer.finish(G::NOUN)
    }
}

fn find_earlier_answers(args: &BatchArgs, format: Format, kind: Kind) -> Result<Option<Resume>> {
    let Some(path) = args.output.as_deref().filter(|_| args.resume) else { return Ok(None) };
    if format != Format::Json {
        return Err(Error::new("--resume goes on from JSON answers, so it needs --format json"));
    }
    Resume::open(path, kind)
}
