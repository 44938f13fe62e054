//! `tilewright edges`.

mod canvas;
mod count;
mod generate;
mod prompt;
mod sketch;
mod solve;
mod text;
mod verify;

use tilewright_core::{Options, Result};
use tilewright_edges::{Answer, Problem, Shape, solve};
use tilewright_formats::edges::{Doubt, read_hints};
use tilewright_formats::edges::{ReadOptions, Reader, read};
use tilewright_pictures::{Format, draw_edges};

use super::args::edges::{Command, ReadArgs};
use super::draw::Drawing;
use super::game::{Game, Outline, Score};
use super::input::{Bytes, Input};
use super::status::Outcome;
use super::words::{counted, thousands};

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Solve { batch, format, read, search } => {
            solve::run(Edges::new(&read)?, &batch, format, &search)
        }
        Command::Prompt(args) => prompt::run(args),
        Command::Verify { verify, read } => super::verify::run(Edges::new(&read)?, &verify),
        Command::Count(args) => count::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Draw { draw, read } => super::draw::run(Edges::new(&read)?, &draw, picture),
    }
}

/// The Tile Game, as the flags have it.
#[derive(Clone)]
struct Edges {
    options: ReadOptions,
    hints: Option<Input>,
}

impl Edges {
    fn new(args: &ReadArgs) -> Result<Self> {
        let hints = args.hints.as_deref().map(Input::new);
        let mut options = ReadOptions::default();
        options.format = args.input_format;
        options.board = args.board.clone();
        options.edge_order = args.edge_order;
        options.matching = args.rules.matching;
        options.rim = args.rules.rim.clone();
        options.turn = (args.turn || args.rules.no_turn).then_some(args.turn);
        options.ignore_pins = args.no_pins;
        options.pins = hints.as_ref().map_or(Ok(Vec::new()), |hints| hints.read(read_hints))?;
        Ok(Self { options, hints })
    }
}

/// A problem, and what its reader was unsure of.
struct Reading {
    problem: Problem,
    doubt: Option<Doubt>,
}

impl Reading {
    /// For a puzzle that has no perfect layout: whether another reading of its file has one.
    fn other_reading(&self, options: &Options) -> Option<String> {
        self.doubt?.settle(&self.problem, options)
    }
}

struct Readings(Reader);

impl Iterator for Readings {
    type Item = Result<Reading>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|problem| Reading { problem, doubt: self.0.doubt() }))
    }
}

impl Game for Edges {
    type Problem = Reading;
    type Reader = Readings;

    const NOUN: &str = "problem";
    const PARTS: &str = "tile";

    fn is_game_id(_: &str) -> bool {
        false
    }

    fn own_input(&self) -> Option<Input> {
        self.hints.clone()
    }

    fn read(&self, bytes: Bytes) -> Result<Readings> {
        read(bytes, &self.options).map(Readings)
    }

    fn take_notes(reader: &mut Readings) -> Vec<String> {
        reader.0.take_notes()
    }

    fn name(reading: &Reading) -> Option<&str> {
        reading.problem.name()
    }

    fn fingerprint(reading: &Reading) -> String {
        reading.problem.fingerprint()
    }

    fn outline(Reading { problem, .. }: &Reading) -> Outline {
        let (cells, parts) = (problem.board().cells(), problem.tiles().len());
        let shape = match problem.board().shape() {
            Shape::Custom => counted(cells, "cell"),
            shape => shape.to_string(),
        };
        Outline { cells, shape, parts }
    }

    fn bytes(reading: &Reading) -> usize {
        crate::edges::bytes(&reading.problem)
    }

    fn solve(reading: &Reading, options: &Options) -> Score {
        score(&solve(&reading.problem, options))
    }

    fn spell_cost(cost: u128) -> String {
        format!("cost {}", thousands(cost))
    }
}

fn score(answer: &Answer) -> Score {
    Score { cost: answer.cost, lower_bound: answer.lower_bound, interrupted: answer.interrupted }
}

fn picture(Reading { problem, .. }: &Reading, search: Option<&Options>, format: Format) -> Drawing {
    let answer = search.map(|options| solve(problem, options));
    Ok((draw_edges(problem, answer.as_ref(), format)?, answer.as_ref().map(score)))
}
