//! `edges solve`.

use tilewright_core::Result;
use tilewright_edges::{Answer, Match, Problem, solve, solve_with};
use tilewright_formats::edges::Record;
use tilewright_formats::text::printable;

use super::sketch::Sketch;
use super::{Edges, Reading, score};
use crate::cli::args::{BatchArgs, Format, SearchArgs};
use crate::cli::game::Game;
use crate::cli::run::{Kind, Report, Run, Turn};
use crate::cli::status::Outcome;
use crate::cli::terminal::BOLD;
use crate::cli::words::counted;

const COLUMNS: [&str; 10] = [
    "index",
    "problem",
    "name",
    "cost",
    "lower_bound",
    "optimal",
    "board",
    "orientation",
    "reason",
    "interrupted",
];

pub fn run(game: Edges, batch: &BatchArgs, format: Option<Format>, search: &SearchArgs) -> Outcome {
    let options = search.options();
    Run::start(game, batch, batch.format(format), Kind::Solve, &COLUMNS)?.answer(&options, answer)
}

fn answer(reading: &Reading, turn: &Turn) -> Result<Report> {
    let problem = &reading.problem;
    let answer = match turn.best {
        Some(best) => {
            solve_with(problem, turn.options, &|now| best.post(now.cost, now.lower_bound))
        }
        None => solve(problem, turn.options),
    };
    let text = match turn.style.format {
        Format::Text => text(problem, &answer, turn),
        _ => turn.record(Record::new(turn.index, problem, &answer))?,
    };
    let hint = (answer.lower_bound > 0).then(|| reading.other_reading(turn.options)).flatten();
    Ok(Report { text, score: Some(score(&answer)), notes: hint.into_iter().collect() })
}

fn text(problem: &Problem, answer: &Answer, turn: &Turn) -> String {
    let paint = turn.style.paint;
    let is_matching = problem.rules().matching != Match::Difference;
    let cost = match answer.cost {
        0 if is_matching => "a perfect layout".into(),
        cost if is_matching => counted(cost, "mismatch"),
        cost => Edges::spell_cost(cost.into()),
    };
    let heading =
        paint.styled(BOLD, format!("{}: {cost}", Edges::heading(turn.index, problem.name())));
    let mut lines =
        vec![format!("\n{heading}, {}{}", score(answer).standing(paint), turn.timing())];
    if is_matching && answer.lower_bound > 0 {
        let reason = answer.reason.as_deref().map(|reason| format!(": {}", printable(reason)));
        lines.push(format!("No perfect layout exists{}", reason.unwrap_or_default()));
    }
    lines.extend(Sketch::numbered(problem, &answer.layout, paint).describe(turn.style.width));
    lines.join("\n")
}
