//! A command that answers a batch of problems: `solve` in both games, and `count`.

mod entries;
mod job;
mod problems;
mod resume;
mod writer;

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};
use tilewright_library::certificate::Provable;
use tilewright_library::{Game, Reading};

use super::args::BatchArgs;
use super::certify::{CertificateFile, EarlierCertificates};
use super::console::Console;
use super::format::Format;
use super::input::Input;
use super::output::Replace;
use super::progress::Progress;
use super::standing;
use super::status::Outcome;
use super::terminal::BOLD;
use entries::Earlier;
pub use entries::{Entry, Selection};
pub use job::{Job, Report, Style};
pub use problems::{Problems, Survey};
pub use resume::Kind;
use resume::Resume;
use writer::{Done, Writer};

/// Up to this many problems, text shows each one in full.
const FEW: usize = 10;

/// How far work may get ahead of a slow reader.
const WAITING_LINES: usize = 64;

pub struct Run<G: Game> {
    problems: Problems<G>,
    style: Style,
    writer: Writer,
    /// What no output may overwrite.
    inputs: Vec<Input>,
    /// Present if certificates are written.
    earlier_certificates: Option<EarlierCertificates>,
}

impl<G: Provable> Run<G> {
    /// Opens the inputs and the output. `columns` are the keys of an answer.
    pub fn start(
        selection: Selection<G>,
        args: &BatchArgs,
        format: Option<Format>,
        kind: Kind,
        mut columns: Vec<&'static str>,
    ) -> Outcome<Self> {
        let format = format.or(args.resume.then_some(Format::Json));
        let format = Format::Text.unless(format, args.output.as_deref());
        let selection = Selection { shard: args.shard, keep_going: args.keep_going, ..selection };
        let selection = selection.of(&args.inputs);
        if !args.keep_going {
            selection.inputs.iter().try_for_each(Input::check_exists)?;
        }
        let resume = find_earlier_answers(args, format, kind)?;
        let replace = if resume.is_some() { Replace::Atomically } else { Replace::AsWritten };
        let output = selection.output(args.output.as_deref(), replace)?;
        let mut problems = match &resume {
            Some(resume) => Problems::from_entries(
                &selection,
                resume.attach(selection.entries(), args.improve)?,
            ),
            None => Problems::new(&selection),
        };

        // A survey waits for a stream, which a program that reads our answers may be holding back.
        let is_watched = Progress::is_visible() && !selection.has_stream();
        let is_surveyed = format == Format::Text || is_watched;
        let survey = if is_surveyed { problems.survey(&selection) } else { Survey::default() };
        columns.extend(args.stats.then_some("seconds"));
        let style = Style {
            format,
            paint: output.paint(),
            width: output.width(),
            few: survey.total().is_some_and(|total| total <= FEW),
            stats: args.stats,
            columns,
        };
        let opening = match format {
            Format::Text => survey.describe::<G>(),
            _ => format.is_table().then(|| format.header(&style.columns)),
        };
        let console = Console::new(output, survey.total());
        let writer = Writer::new(console, format, opening, resume, args);
        let inputs = [selection.inputs, selection.other_inputs].concat();
        Ok(Self { problems, style, writer, inputs, earlier_certificates: None })
    }

    /// Also writes a certificate for each answer, if there is a `path` for them.
    pub fn certifying(
        mut self,
        path: Option<&Path>,
        args: &BatchArgs,
        options: &Options,
    ) -> Result<Self> {
        let Some(path) = path else { return Ok(self) };
        let (replace, earlier) = match self.writer.resume {
            Some(_) => (Replace::Atomically, EarlierCertificates::open(path, options)),
            None => (Replace::AsWritten, EarlierCertificates::default()),
        };
        let file = CertificateFile::open(path, args.output.as_deref(), &self.inputs, replace)?;
        (self.writer.certificates, self.earlier_certificates) = (Some(file), Some(earlier));
        Ok(self)
    }

    /// Answers every problem, and writes the answers in order.
    pub fn answer(
        self,
        options: &Options,
        work: impl Fn(&Reading<G>, &Job) -> Result<Report> + Send + Sync + 'static,
    ) -> Outcome {
        let Self { problems, style, mut writer, earlier_certificates, .. } = self;
        let (is_text, paint) = (style.format == Format::Text, style.paint);
        let best = writer.console.progress.best();
        let work = move |entry: Entry<G>, options: &Options| {
            let Entry { index, reading, notes, earlier } = entry;
            let is_kept = earlier.as_ref().is_some_and(|earlier| earlier.is_kept);
            let report = match earlier {
                Some(Earlier { json, is_open, .. }) if is_kept => {
                    let renew = |earlier: &EarlierCertificates| {
                        earlier.renew(index, &reading?, &json, options)
                    };
                    let certificate = earlier_certificates.as_ref().map(renew).transpose();
                    certificate.map(|certificate| Report {
                        text: json,
                        is_open,
                        certificate,
                        ..Report::default()
                    })
                }
                earlier => {
                    let earlier = earlier.as_ref().map(|earlier| earlier.json.as_str());
                    let (style, best, started) = (&style, best.as_ref(), Instant::now());
                    let certifies = earlier_certificates.is_some();
                    let job = Job { index, options, style, best, earlier, certifies, started };
                    reading.and_then(|reading| work(&reading, &job))
                }
            };
            Done { index, notes, report, is_kept }
        };
        let mut batch = Batch::new(problems, options, Entry::bytes, work);
        if is_text {
            writer.open()?;
        }
        while let Some(done) = writer.console.next(&mut batch)? {
            writer.write(done)?;
        }
        let totals = &writer.totals;
        if is_text && totals.answers > 1 {
            let total = paint.styled(BOLD, format!("Total: {}", G::spell_cost(totals.cost)));
            writer.console.line(format!("\n{total}, {}", standing::of_totals(totals, paint)))?;
        }
        writer.finish(G::NOUN)
    }

    /// Like [`answer`](Self::answer), for work that has lines to write as it goes, however many.
    /// Problems take turns, so that no line has to wait. `write` tells whether to go on.
    pub fn answer_at_length(
        self,
        options: &Options,
        work: impl Fn(&Reading<G>, &Job, &(dyn Fn(String) -> bool + Sync)) -> Result<Report> + Sync,
    ) -> Outcome {
        let Self { mut problems, style, mut writer, .. } = self;
        while let Some(Entry { index, reading, notes, .. }) = problems.wait() {
            writer.console.notes(&notes)?;
            let (style, started) = (&style, Instant::now());
            let job =
                Job { index, options, style, best: None, earlier: None, certifies: false, started };
            let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
            let work = |reading| work(&reading, &job, &move |line| sender.send(line).is_ok());
            let report = thread::scope(|scope| {
                let worker = scope.spawn(|| reading.and_then(work));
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
