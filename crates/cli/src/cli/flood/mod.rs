//! `tilewright flood`.

mod challenge;
mod generate;
mod sketch;
mod solve;
mod verify;

use tilewright_core::{Options, Result};
use tilewright_flood::{Answer, Problem, solve};
use tilewright_formats::flood::{self as formats, ReadOptions, Reader};
use tilewright_pictures::{Format, draw_flood};

use super::args::flood::{Command, ReadArgs};
use super::draw::Drawing;
use super::game::{Game, Outline, Score};
use super::input::Bytes;
use super::status::Outcome;
use super::words::counted;

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Challenge(args) => challenge::run(&args),
        Command::Solve { batch, format, read, search } => {
            solve::run(Flood::new(&read), &batch, format, &search)
        }
        Command::Verify { verify, read } => super::verify::run(Flood::new(&read), &verify),
        Command::Generate(args) => generate::run(&args),
        Command::Draw { draw, read } => super::draw::run(Flood::new(&read), &draw, picture),
    }
}

/// Flood-It, as the flags have it.
#[derive(Clone, Default)]
struct Flood {
    options: ReadOptions,
    screenshot_size: Option<(usize, usize)>,
}

impl Flood {
    fn new(args: &ReadArgs) -> Self {
        let mut options = ReadOptions::default();
        options.format = args.input_format;
        options.start = args.rules.start;
        options.wrap = args.rules.wrap;
        options.diagonal = args.rules.diagonal;
        options.free = args.rules.free;
        options.moves_left = args.moves_left;
        Self { options, screenshot_size: args.size }
    }
}

impl Game for Flood {
    type Problem = Problem;
    type Reader = Reader;

    const NOUN: &str = "board";
    const PARTS: &str = "colour";

    fn is_game_id(argument: &str) -> bool {
        formats::is_game_id(argument)
    }

    fn read(&self, bytes: Bytes) -> Result<Reader> {
        let mut options = self.options.clone();
        options.size = self.screenshot_size;
        formats::read(bytes, &options)
    }

    fn take_notes(reader: &mut Reader) -> Vec<String> {
        reader.take_notes()
    }

    fn name(problem: &Problem) -> Option<&str> {
        problem.name()
    }

    fn fingerprint(problem: &Problem) -> String {
        problem.fingerprint()
    }

    fn outline(problem: &Problem) -> Outline {
        let board = problem.board();
        let (rows, cols) = (board.rows(), board.cols());
        Outline {
            cells: rows * cols,
            shape: format!("{rows}x{cols}"),
            parts: board.colours().len(),
        }
    }

    fn bytes(problem: &Problem) -> usize {
        crate::flood::bytes(problem)
    }

    fn solve(problem: &Problem, options: &Options) -> Score {
        score(&solve(problem, options))
    }

    fn spell_cost(cost: u128) -> String {
        counted(cost, "move")
    }
}

fn score(answer: &Answer) -> Score {
    Score { cost: answer.cost, lower_bound: answer.lower_bound, interrupted: answer.interrupted }
}

fn picture(problem: &Problem, search: Option<&Options>, format: Format) -> Drawing {
    let answer = search.map(|options| solve(problem, options));
    Ok((draw_flood(problem, answer.as_ref(), format)?, answer.as_ref().map(score)))
}
