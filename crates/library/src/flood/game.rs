//! Flood-It as a [`Game`].

use std::io::Read;

use tilewright_core::{Note, Options, Result, Setting};
use tilewright_flood::{self as flood, Answer, Board, Lattice, Problem};
use tilewright_formats::flood::{self as formats, ReadOptions, Reader};
use tilewright_formats::picture::Screenshot;

use super::settings;
use super::solution::Solution;
use crate::settings::{Scope, Scoped};
use crate::words::counted;
use crate::{Game, Level, Levels, Outline, Score, Settings, Watch};

/// Turn a board into one colour in the fewest moves.
#[derive(Clone, Copy)]
pub struct Flood;

impl Scoped for Flood {
    const SCOPE: Scope = Scope::Flood;
}

impl Game for Flood {
    type Problem = Problem;
    type Answer = Answer;
    type Solution = Solution;
    type ReadOptions = ReadOptions;
    type Reader = Reader;

    const NAME: &str = "flood";
    const NOUN: &str = "board";
    const PARTS: &str = "colour";
    const COLUMNS: &[&str] = &["moves", "at", "winnable"];

    fn is_game_id(text: &str) -> bool {
        formats::is_game_id(text)
    }

    fn read_options(settings: &Settings) -> Result<ReadOptions> {
        settings::read_options(settings)
    }

    fn open(input: Box<dyn Read + Send>, options: &ReadOptions) -> Result<Reader> {
        formats::read(input, options)
    }

    fn open_value(value: &serde_json::Value, options: &ReadOptions) -> Result<Reader> {
        formats::from_value(value, options)
    }

    fn take_notes(reader: &mut Reader) -> Vec<Note> {
        reader.take_note_list()
    }

    fn standing_notes(reader: &Reader) -> Vec<Note> {
        reader.standing_notes().to_vec()
    }

    fn screenshot(reader: &Reader) -> Option<&Screenshot> {
        reader.screenshot()
    }

    /// Any board can be won, so solving one says nothing about how it was meant.
    fn alternatives(_: &Reader) -> Vec<(Problem, Vec<Setting>)> {
        Vec::new()
    }

    fn is_plausible(_: &Problem, _: &Options) -> bool {
        false
    }

    fn name(problem: &Problem) -> Option<&str> {
        problem.name()
    }

    fn fingerprint(problem: &Problem) -> String {
        problem.fingerprint()
    }

    fn outline(problem: &Problem) -> Outline {
        let board = problem.board();
        let (rows, cols, parts) = (board.rows(), board.cols(), board.colours().len());
        let shape = match problem.rules().lattice {
            _ if board.is_graph() => format!("{} in a graph", counted(cols, "cell")),
            Lattice::Square => format!("{rows}x{cols}"),
            lattice => format!("{rows}x{cols} ({lattice})"),
        };
        Outline { cells: rows * cols, shape, parts, bytes: held_bytes(board) }
    }

    fn bytes(problem: &Problem) -> usize {
        let board = problem.board();
        let cells = board.rows() * board.cols();
        // A batch holds a 32nd of its memory in these bytes, and a search needs up to a kilobyte for
        // each cell near the flood. So no more boards start at once than have room to be searched.
        held_bytes(board) + 30 * cells.min(50_000)
    }

    fn to_json(problem: &Problem) -> String {
        formats::to_json(problem)
    }

    fn from_json(text: &str) -> Result<Problem> {
        formats::from_json(text)
    }

    fn search(
        problem: &Problem,
        options: &Options,
        _known: Option<&Answer>,
        watch: Option<Watch<Self>>,
    ) -> Answer {
        match watch {
            Some(watch) => flood::solve_with(problem, options, watch),
            None => flood::solve(problem, options),
        }
    }

    fn warnings(answer: &Answer) -> Vec<Note> {
        answer.memory_needed.map(crate::words::past_the_limit).into_iter().collect()
    }

    fn score(&Answer { cost, lower_bound, interrupted, .. }: &Answer) -> Score {
        Score { cost, lower_bound, interrupted }
    }

    fn spell_cost(cost: u128) -> String {
        counted(cost, "move")
    }

    fn solution(problem: &Problem, answer: &Answer) -> Solution {
        let winnable = problem.moves_left().map(|_| answer.winnable);
        Solution { winnable, ..Solution::new(problem, &answer.moves) }
    }

    fn replay(
        problem: &Problem,
        solution: &Solution,
        lower_bound: u64,
        interrupted: bool,
    ) -> Result<Answer> {
        Answer::checked(problem, solution.moves_on(problem)?, lower_bound, interrupted)
    }

    fn generate(settings: &Settings, options: &Options) -> Result<Levels<Self>> {
        let moves_left = settings.moves_left;
        let level = move |flood::Level { problem, answer, difficulty, .. }| Level {
            problem: moves_left.into_iter().fold(problem, Problem::with_moves_left),
            answer,
            difficulty: difficulty.map(flood::Difficulty::value),
        };
        let levels = flood::generate(&settings::recipe(settings), options)?;
        Ok(Box::new(levels.map(move |made| made.map(level))))
    }

    #[cfg(feature = "pictures")]
    fn draw(
        problem: &Problem,
        answer: Option<&Answer>,
        format: tilewright_pictures::Format,
        settings: &Settings,
    ) -> Result<Vec<u8>> {
        crate::drawing::with_style(settings, |style| {
            tilewright_pictures::draw_flood(problem, answer, format, style)
        })
    }
}

/// Roughly the memory of a board and its written answer.
fn held_bytes(board: &Board) -> usize {
    2 * board.rows() * board.cols() + 16 * board.links().count()
}
