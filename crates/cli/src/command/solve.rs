//! What `solve` does in both games.

use tilewright_core::Result;
use tilewright_library::certificate::{Certificate, Provable};
use tilewright_library::{Marks, Reading, Record, Settings, Solved, Watch};

use super::args::BatchArgs;
use super::args::proof::CertificateArgs;
use super::format::Format;
use super::run::{Job, Kind, Report, Run, Selection, Style};
use super::status::Outcome;
use super::terminal::BOLD;
use super::{signals, standing};

/// A game whose answers can be shown to people.
pub trait Shown: Provable {
    /// The cost of an answer, as its heading has it.
    fn headline(problem: &Self::Problem, answer: &Self::Answer) -> String;
    /// The lines under the heading.
    fn lines(problem: &Self::Problem, answer: &Self::Answer, style: &Style) -> Vec<String>;
    /// An answer in another program's format, or `None` if `format` is none of those.
    fn foreign(_: &Self::Problem, _: &Self::Answer, _format: Format) -> Option<Result<String>> {
        None
    }
}

pub fn run<G: Shown>(
    selection: Selection<G>,
    args: &BatchArgs,
    proof: &CertificateArgs,
    format: Option<Format>,
    settings: &Settings,
) -> Outcome {
    run_with(selection, args, proof, format, settings, |reading, job, known, watch| {
        Ok(reading.solve(job.options, known.as_ref(), watch))
    })
}

/// Like [`run`], with another way to solve. That is given the answer that `--resume` found.
pub fn run_with<G: Shown>(
    selection: Selection<G>,
    args: &BatchArgs,
    proof: &CertificateArgs,
    format: Option<Format>,
    settings: &Settings,
    solve: impl Fn(&Reading<G>, &Job, Option<G::Answer>, Option<Watch<G>>) -> Result<Solved<G>>
    + Send
    + Sync
    + 'static,
) -> Outcome {
    let options = signals::stoppable(settings.options());
    let run = Run::start(selection, args, format, Kind::Solve, Record::<G>::columns())?;
    let run = run.certifying(proof.certificate.as_deref(), args, &options)?;
    run.answer(&options, move |reading, job| {
        let known = job.earlier.and_then(|json| reading.answer_in(json).ok());
        let post = |now: &G::Answer| job.best.iter().for_each(|best| best.post(G::score(now)));
        report(reading, job, solve(reading, job, known, job.best.map(|_| &post as _))?)
    })
}

fn report<G: Shown>(reading: &Reading<G>, job: &Job, solved: Solved<G>) -> Result<Report> {
    let (problem, style) = (&reading.problem, job.style);
    let (record, score) = (Record::new(job.index, reading, &solved), G::score(&solved.answer));

    let text = if style.format == Format::Text {
        text(reading, &solved.answer, &record.marks, job)
    } else {
        G::foreign(problem, &solved.answer, style.format).unwrap_or_else(|| job.record(&record))?
    };
    let certify = || Certificate::new::<G>(job.index, problem, &solved.answer, job.options);
    let certificate = job.certifies.then(certify).transpose()?;
    Ok(Report {
        score: Some(score),
        certificate,
        notes: solved.notes,
        ..Report::new(text, record.marks)
    })
}

/// An answer for people, under its heading.
pub fn text<G: Shown>(
    reading: &Reading<G>,
    answer: &G::Answer,
    marks: &Marks,
    job: &Job,
) -> String {
    let (problem, style) = (&reading.problem, job.style);
    let name = standing::heading::<G>(job.index, G::name(problem));
    let heading = format!(
        "\n{}, {}{}{}",
        style.paint.styled(BOLD, format!("{name}: {}", G::headline(problem, answer))),
        standing::of_score(G::score(answer), style.paint),
        standing::of_reading(marks, style.paint),
        job.timing(),
    );
    [vec![heading], G::lines(problem, answer, style)].concat().join("\n")
}
