//! `edges count`.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use tilewright_core::Result;
use tilewright_edges::{Answer, Part, Pose, Problem};
use tilewright_library::edges::{CountRecord, Counted};
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Edges, Reading, Record, Settings};

use super::sketch::Sketch;
use crate::command::args::edges::CountArgs;
use crate::command::format::Format;
use crate::command::run::{Job, Kind, Report, Run, Selection};
use crate::command::status::Outcome;
use crate::command::terminal::{BOLD, Paint, UNSURE};
use crate::command::{checkpoint, signals, standing};

/// How far an earlier run got.
#[derive(Deserialize)]
struct Earlier {
    distinct: u64,
}

pub fn run(mut selection: Selection<Edges>, args: &CountArgs, settings: &Settings) -> Outcome {
    selection.options.puzzle = true;
    let part = settings.part;
    let extras: [(bool, &[&str]); 4] = [
        (args.list, &["board", "orientation"]),
        (part.is_some(), &["part"]),
        (args.batch.stats, &["placements"]),
        (part.is_some(), &["plan"]),
    ];
    let mut columns = CountRecord::columns();
    columns.extend(extras.into_iter().filter(|extra| extra.0).flat_map(|extra| extra.1));
    let options = signals::stoppable(settings.unhurried_options());
    checkpoint::keep(args.checkpoint.as_deref(), &args.batch, |checkpoint| {
        let run = Run::start(selection, &args.batch, args.format, Kind::Count, columns)?;
        if args.list {
            return run
                .answer_at_length(&options, |reading, job, write| list(reading, job, part, write));
        }
        run.answer(&options, move |reading, job| {
            let counted = match &checkpoint {
                Some(file) => reading.count_onward(job.options, part, (file, job.index)),
                None => reading.count(job.options, part, None),
            };
            answer(reading, job, counted?)
        })
    })
}

fn list(
    reading: &Reading<Edges>,
    job: &Job,
    part: Option<Part>,
    write: &(dyn Fn(String) -> bool + Sync),
) -> Result<Report> {
    let listed = Mutex::new(0_u64);
    let lister = |layout: &[Option<Pose>]| {
        // The lock is held while writing, so that the numbers come out in order.
        let mut number = listed.lock().unwrap_or_else(PoisonError::into_inner);
        *number += 1;
        match write_layout(&reading.problem, layout, *number, job).is_ok_and(write) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    };
    answer(reading, job, reading.count(job.options, part, Some(&lister))?)
}

fn write_layout(
    problem: &Problem,
    layout: &[Option<Pose>],
    number: u64,
    job: &Job,
) -> Result<String> {
    if job.style.format != Format::Text {
        let answer = Answer::new(layout.into(), 0, 0);
        return job.record(Record::<Edges>::plain(job.index, problem, &answer));
    }
    let heading = standing::heading::<Edges>(job.index, problem.name());
    let drawing = Sketch::numbered(problem, layout, job.style.paint).describe(job.style.width);
    Ok(format!("\n{heading}, layout {}\n{}", thousands(number), drawing.join("\n")))
}

fn answer(reading: &Reading<Edges>, job: &Job, counted: Counted) -> Result<Report> {
    let mut record = CountRecord::new(job.index, reading, &counted);
    record.placements = job.style.stats.then_some(counted.count.placements);
    let got_further = |json: &&str| {
        serde_json::from_str(json).is_ok_and(|Earlier { distinct }| distinct > record.distinct)
    };
    let text = match job.earlier.filter(|_| !record.complete).filter(got_further) {
        Some(earlier) => earlier.into(),
        None if job.style.format == Format::Text => {
            format!("\n{}{}", describe(&record, job.style.paint), job.timing())
        }
        None => job.record(&record)?,
    };
    Ok(Report {
        is_open: !record.complete,
        notes: counted.notes,
        ..Report::new(text, record.marks)
    })
}

/// A count in one line of text.
pub fn describe(found: &CountRecord, paint: Paint) -> String {
    let part = found.part.as_ref().map(|part| format!(", part {part}")).unwrap_or_default();
    let heading =
        standing::heading::<Edges>(found.label.index, found.label.name.as_deref()) + &part;
    let layouts = format!(
        "{}, {} distinct",
        counted(&found.count, "perfect layout"),
        thousands(found.distinct)
    );
    let line = match (found.complete, found.distinct) {
        (true, 0) => paint.styled(BOLD, format!("{heading}: no perfect layout")),
        (true, _) => paint.styled(BOLD, format!("{heading}: {layouts}")),
        (false, _) => {
            let cause = if found.interrupted { "interrupted" } else { "cut short" };
            format!("{heading}: at least {layouts}; the count was {}", paint.styled(UNSURE, cause))
        }
    };
    let work = found.placements.map(|work| format!(", {}", counted(work, "placement")));
    let doubt = standing::of_reading(&found.marks, paint);
    let plan = found.plan.as_ref().map(|plan| format!(", plan {plan}"));
    format!("{line}{doubt}{}{}", plan.unwrap_or_default(), work.unwrap_or_default())
}
