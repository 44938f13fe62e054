//! How `flood solve` shows an answer.

use tilewright_core::Result;
use tilewright_flood::{Answer, Problem};
use tilewright_formats::flood::write;
use tilewright_library::Flood;
use tilewright_library::words::counted;

use super::sketch;
use crate::command::format::Format;
use crate::command::run::Style;
use crate::command::solve::Shown;
use crate::command::terminal::{BAD, GOOD, Paint, UNSURE};

impl Shown for Flood {
    fn headline(_: &Problem, answer: &Answer) -> String {
        counted(answer.cost, "move")
    }

    fn lines(problem: &Problem, answer: &Answer, style: &Style) -> Vec<String> {
        let board = style.few.then(|| sketch::board(problem, style.paint, style.width));
        let mut lines = board.flatten().unwrap_or_default();
        let moves = sketch::moves(problem, &answer.moves, style.paint);
        lines.push(format!("Moves: {moves}").trim_end().to_owned());
        lines.extend(problem.moves_left().map(|left| winnable(answer, left, style.paint)));
        lines
    }

    fn foreign(problem: &Problem, answer: &Answer, format: Format) -> Option<Result<String>> {
        match format {
            Format::Lines => Some(Ok(write::spaced(problem, &answer.moves))),
            Format::Ufpr => Some(Ok(write::ufpr_answer(problem, &answer.moves))),
            Format::Tatham => Some(write::tatham(problem, answer.cost)),
            _ => None,
        }
    }
}

fn winnable(answer: &Answer, moves_left: u64, paint: Paint) -> String {
    let word = match answer.winnable {
        Some(true) => paint.styled(GOOD, "yes"),
        Some(false) => paint.styled(BAD, "no"),
        None => paint.styled(UNSURE, "unknown"),
    };
    format!("Winnable in {}: {word}", counted(moves_left, "move"))
}
