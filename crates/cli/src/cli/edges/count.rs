//! `edges count`.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde_json::value::RawValue;
use tilewright_core::{Error, Result};
use tilewright_edges::{Answer, Count, Lister, Part, Pose, Problem, count_with};
use tilewright_formats::edges::Record;

use super::sketch::Sketch;
use super::{Edges, Reading};
use crate::cli::args::Format;
use crate::cli::args::edges::CountArgs;
use crate::cli::game::Game;
use crate::cli::run::{Kind, Report, Run, Turn};
use crate::cli::status::Outcome;
use crate::cli::terminal::{BOLD, UNSURE};
use crate::cli::words::{counted, thousands};

const COLUMNS: [&str; 7] =
    ["index", "problem", "name", "count", "distinct", "complete", "interrupted"];

#[derive(Serialize)]
struct CountRecord<'a> {
    index: usize,
    problem: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// A whole number of any size.
    count: Box<RawValue>,
    distinct: u64,
    complete: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<u64>,
}

pub fn run(args: &CountArgs) -> Outcome {
    let mut game = Edges::new(&args.read)?;
    game.options.puzzle = true;
    let extras: [(bool, &[&str]); 3] = [
        (args.list, &["board", "orientation"]),
        (args.part.is_some(), &["part"]),
        (args.batch.stats, &["placements"]),
    ];
    let extras = extras.into_iter().filter(|extra| extra.0).flat_map(|extra| extra.1);
    let columns: Vec<_> = COLUMNS.iter().chain(extras).copied().collect();
    let options = args.budget.unhurried(args.budget.options());
    let run = Run::start(game, &args.batch, args.batch.format(args.format), Kind::Count, &columns)?;
    let part = args.part;
    if args.list {
        run.answer_at_length(&options, |reading, turn, write| list(reading, turn, part, write))
    } else {
        run.answer(&options, move |reading, turn| answer(reading, turn, part, None))
    }
}

fn list(
    reading: &Reading,
    turn: &Turn,
    part: Option<Part>,
    write: &(dyn Fn(String) -> bool + Sync),
) -> Result<Report> {
    let listed = Mutex::new(0_u64);
    let lister = |layout: &[Option<Pose>]| {
        // The lock is held while writing, so that the numbers come out in order.
        let mut number = listed.lock().unwrap_or_else(PoisonError::into_inner);
        *number += 1;
        match write_layout(&reading.problem, layout, *number, turn).is_ok_and(write) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    };
    answer(reading, turn, part, Some(&lister))
}

fn write_layout(
    problem: &Problem,
    layout: &[Option<Pose>],
    number: u64,
    turn: &Turn,
) -> Result<String> {
    if turn.style.format != Format::Text {
        return turn.record(Record::new(turn.index, problem, &Answer::new(layout.into(), 0, 0)));
    }
    let heading =
        format!("{}, layout {}", Edges::heading(turn.index, problem.name()), thousands(number));
    let drawing = Sketch::numbered(problem, layout, turn.style.paint).describe(turn.style.width);
    Ok(format!("\n{heading}\n{}", drawing.join("\n")))
}

fn answer(
    reading: &Reading,
    turn: &Turn,
    part: Option<Part>,
    lister: Option<Lister>,
) -> Result<Report> {
    let problem = &reading.problem;
    let found = count_with(problem, turn.options, part.unwrap_or(Part::WHOLE), lister)?;
    let text = match turn.style.format {
        Format::Text => text(problem, &found, part, turn),
        _ => turn.record(record(problem, &found, part, turn)?)?,
    };
    let is_impossible = found.complete && found.distinct == 0 && part.is_none();
    let hint = is_impossible.then(|| reading.other_reading(turn.options)).flatten();
    Ok(Report { text, score: None, notes: hint.into_iter().collect() })
}

fn record<'a>(
    problem: &'a Problem,
    found: &Count,
    part: Option<Part>,
    turn: &Turn,
) -> Result<CountRecord<'a>> {
    // On its way to CSV, a bare number past 64 bits would be rounded.
    let quote = if turn.style.format == Format::Csv { "\"" } else { "" };
    let count = RawValue::from_string(format!("{quote}{}{quote}", found.count));
    Ok(CountRecord {
        index: turn.index,
        problem: problem.fingerprint(),
        name: problem.name(),
        count: count.map_err(|error| Error::new(error.to_string()))?,
        distinct: found.distinct,
        complete: found.complete,
        interrupted: found.interrupted,
        part: part.map(|part| part.to_string()),
        placements: turn.style.stats.then_some(found.placements),
    })
}

fn text(problem: &Problem, found: &Count, part: Option<Part>, turn: &Turn) -> String {
    let paint = turn.style.paint;
    let part = part.map(|part| format!(", part {part}")).unwrap_or_default();
    let heading = Edges::heading(turn.index, problem.name()) + &part;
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
    let work = turn.style.stats.then(|| format!(", {}", counted(found.placements, "placement")));
    format!("\n{line}{}{}", work.unwrap_or_default(), turn.timing())
}
