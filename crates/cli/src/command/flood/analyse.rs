//! `flood analyse`.

use std::collections::BTreeMap;

use serde_json::Value;
use tilewright_core::{Error, Result};
use tilewright_flood::{Move, Problem};
use tilewright_library::flood::{Analysed, AnalysisRecord};
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Flood, Game, Reading, Settings};

use super::sketch;
use crate::command::args::BatchArgs;
use crate::command::format::Format;
use crate::command::run::{Job, Kind, Report, Run, Selection};
use crate::command::status::Outcome;
use crate::command::terminal::{Paint, UNSURE};
use crate::command::{signals, solve};

pub fn run(batch: &BatchArgs, format: Option<Format>, settings: &Settings) -> Outcome {
    if let Some(Format::Lines | Format::Ufpr | Format::Tatham) = format {
        return Err(Error::new("an analysis is written as text, json, csv or excel").into());
    }
    let (selection, options) = (Selection::new(settings)?, signals::stoppable(settings.options()));
    Run::start(selection, batch, format, Kind::Analyse, AnalysisRecord::columns())?
        .answer(&options, answer)
}

fn answer(reading: &Reading<Flood>, job: &Job) -> Result<Report> {
    let analysed = reading.analyse(job.options);
    let record = AnalysisRecord::new(job.index, reading, &analysed);
    let text = if job.style.format == Format::Text {
        let solution = solve::text(reading, &analysed.solved.answer, &record.answer.marks, job);
        [vec![solution], lines(&reading.problem, &analysed, job.style.paint)].concat().join("\n")
    } else {
        let found = job.record(&record)?;
        job.earlier.filter(|json| progress(json) > progress(&found)).map_or(found, String::from)
    };
    Ok(Report {
        score: Some(Flood::score(&analysed.solved.answer)),
        notes: analysed.solved.notes,
        ..Report::new(text, record.answer.marks)
    })
}

/// How far the analysis in a line of JSON got, so that a resumed run never falls behind.
fn progress(json: &str) -> impl Ord + use<> {
    let record: Value = serde_json::from_str(json).unwrap_or_default();
    let known = ["after", "solutions"].map(|key| !record[key].is_null());
    (record["cost"].as_i64().map(|cost| -cost), record["lower_bound"].as_u64(), known)
}

fn lines(problem: &Problem, analysed: &Analysed, paint: Paint) -> Vec<String> {
    let fact = |name: &str, value: Option<String>| {
        format!("{name}: {}", value.unwrap_or_else(|| paint.styled(UNSURE, "not proven")))
    };
    let mut lines = vec![fact("Difficulty", analysed.difficulty.map(|value| value.to_string()))];
    if !problem.rules().free {
        lines.push(fact("Optimal solutions", analysed.solutions.map(thousands)));
    }
    let Some(after) = &analysed.after else {
        return [lines, vec![fact("First moves", None)]].concat();
    };
    let mut by_cost: BTreeMap<u64, Vec<Move>> = BTreeMap::new();
    after.iter().for_each(|&(played, cost)| by_cost.entry(cost).or_default().push(played));
    lines.extend(by_cost.into_iter().map(|(cost, moves)| {
        let (left, moves) = (counted(cost, "move"), sketch::moves(problem, &moves, paint));
        format!("First moves that leave {left}: {moves}")
    }));
    lines
}
