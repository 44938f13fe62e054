//! `flood solve`.

use tilewright_core::Result;
use tilewright_flood::{Answer, Problem, solve, solve_with};
use tilewright_formats::flood::{Record, write};

use super::{Flood, score, sketch};
use crate::cli::args::{BatchArgs, Format, SearchArgs};
use crate::cli::game::Game;
use crate::cli::run::{Kind, Report, Run, Turn};
use crate::cli::status::Outcome;
use crate::cli::terminal::{BAD, BOLD, GOOD, Paint, UNSURE};
use crate::cli::words::counted;

const COLUMNS: [&str; 10] = [
    "index",
    "problem",
    "name",
    "cost",
    "lower_bound",
    "optimal",
    "moves",
    "at",
    "winnable",
    "interrupted",
];

pub fn run(game: Flood, batch: &BatchArgs, format: Option<Format>, search: &SearchArgs) -> Outcome {
    let options = search.options();
    Run::start(game, batch, batch.format(format), Kind::Solve, &COLUMNS)?.answer(&options, answer)
}

fn answer(problem: &Problem, turn: &Turn) -> Result<Report> {
    let answer = match turn.best {
        Some(best) => {
            solve_with(problem, turn.options, &|now| best.post(now.cost, now.lower_bound))
        }
        None => solve(problem, turn.options),
    };
    let text = match turn.style.format {
        Format::Text => text(problem, &answer, turn),
        Format::Json | Format::Csv => turn.record(Record::new(turn.index, problem, &answer))?,
        Format::Lines => write::spaced(problem, &answer.moves),
        Format::Ufpr => write::ufpr_answer(problem, &answer.moves),
        Format::Tatham => write::tatham(problem, answer.cost)?,
    };
    Ok(Report { text, score: Some(score(&answer)), notes: Vec::new() })
}

fn text(problem: &Problem, answer: &Answer, turn: &Turn) -> String {
    let paint = turn.style.paint;
    let heading =
        format!("{}: {}", Flood::heading(turn.index, problem.name()), counted(answer.cost, "move"));
    let standing = score(answer).standing(paint);
    let mut lines = vec![format!("\n{}, {standing}{}", paint.styled(BOLD, heading), turn.timing())];
    if turn.style.few {
        lines.extend(sketch::board(problem.board(), paint, turn.style.width).unwrap_or_default());
    }
    let moves = sketch::moves(problem, &answer.moves, paint);
    lines.push(format!("Moves: {moves}").trim_end().to_owned());
    lines.extend(problem.moves_left().map(|left| winnable(answer, left, paint)));
    lines.join("\n")
}

fn winnable(answer: &Answer, moves_left: u64, paint: Paint) -> String {
    let word = match answer.winnable {
        Some(true) => paint.styled(GOOD, "yes"),
        Some(false) => paint.styled(BAD, "no"),
        None => paint.styled(UNSURE, "unknown"),
    };
    format!("Winnable in {}: {word}", counted(moves_left, "move"))
}
