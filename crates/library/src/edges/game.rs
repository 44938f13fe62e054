//! The Tile Game and matching puzzles as a [`Game`].

use std::io::Read;
use std::ops::ControlFlow;

use tilewright_core::{Error, Note, Options, Result, Setting};
use tilewright_edges::{self as edges, Answer, Match, Part, Problem, Shape};
use tilewright_formats::edges::{self as formats, ReadOptions, Reader};

use super::settings;
use super::solution::Solution;
use crate::settings::{Scope, Scoped};
use crate::words::{counted, thousands};
use crate::{Game, Level, Levels, Outline, Score, Settings, Watch};

/// Lay tiles so that touching edges agree.
#[derive(Clone, Copy)]
pub struct Edges;

impl Scoped for Edges {
    const SCOPE: Scope = Scope::Edges;
}

impl Game for Edges {
    type Problem = Problem;
    type Answer = Answer;
    type Solution = Solution;
    type ReadOptions = ReadOptions;
    type Reader = Reader;

    const NAME: &str = "edges";
    const NOUN: &str = "problem";
    const PARTS: &str = "tile";
    const COLUMNS: &[&str] = &["board", "orientation", "reason"];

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

    fn alternatives(reader: &Reader) -> Vec<(Problem, Vec<Setting>)> {
        reader.alternatives()
    }

    /// Tiles that fit perfectly were almost surely made to.
    fn is_plausible(problem: &Problem, options: &Options) -> bool {
        if options.fast || problem.rules().matching == Match::Difference {
            return edges::solve(problem, options).cost == 0;
        }
        let first =
            edges::count_with(problem, options, Part::WHOLE, Some(&|_| ControlFlow::Break(())));
        first.is_ok_and(|found| found.distinct > 0)
    }

    fn name(problem: &Problem) -> Option<&str> {
        problem.name()
    }

    fn fingerprint(problem: &Problem) -> String {
        problem.fingerprint()
    }

    fn outline(problem: &Problem) -> Outline {
        let (cells, parts) = (problem.board().cells(), problem.tiles().len());
        let shape = match problem.board().shape() {
            Shape::Custom => counted(cells, "cell"),
            shape => shape.to_string(),
        };
        Outline { cells, shape, parts, bytes: Self::bytes(problem) }
    }

    fn bytes(problem: &Problem) -> usize {
        /// An edge, what lies across from it, and its part of the answer.
        const SIDE_BYTES: usize = 32;
        let board = problem.board();
        board.cells().max(problem.tiles().len()) * board.sides() * SIDE_BYTES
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
        known: Option<&Answer>,
        watch: Option<Watch<Self>>,
    ) -> Answer {
        let watch = watch.unwrap_or(&|_| {});
        let from = |known: &Answer| edges::solve_from(problem, &known.layout, options, watch).ok();
        known.and_then(from).unwrap_or_else(|| edges::solve_with(problem, options, watch))
    }

    fn warnings(answer: &Answer) -> Vec<Note> {
        answer.memory_needed.map(crate::words::past_the_limit).into_iter().collect()
    }

    fn score(&Answer { cost, lower_bound, interrupted, .. }: &Answer) -> Score {
        Score { cost, lower_bound, interrupted }
    }

    fn spell_cost(cost: u128) -> String {
        format!("cost {}", thousands(cost))
    }

    fn solution(problem: &Problem, answer: &Answer) -> Solution {
        Solution { reason: answer.reason.clone(), ..Solution::new(problem, &answer.layout) }
    }

    fn replay(
        problem: &Problem,
        solution: &Solution,
        lower_bound: u64,
        interrupted: bool,
    ) -> Result<Answer> {
        let layout = solution.layout_on(problem)?;
        let cost = edges::verify(problem, &layout)?;
        if lower_bound > cost {
            let cause = format!("the lower bound {lower_bound} is above the cost {cost}");
            return Err(Error::new(cause));
        }
        let mut answer = Answer::new(layout, cost, lower_bound);
        answer.interrupted = interrupted && lower_bound < cost;
        answer.reason = solution.reason.clone();
        Ok(answer)
    }

    fn generate(settings: &Settings, options: &Options) -> Result<Levels<Self>> {
        let recipe = settings::recipe(settings)?;
        let level = |problem, difficulty| Level { problem, answer: None, difficulty };
        if settings.graded == Some(true) {
            let pack = edges::generate_graded(&recipe, options)?.into_iter();
            return Ok(Box::new(
                pack.map(move |(problem, rating)| Ok(level(problem, Some(rating)))),
            ));
        }
        Ok(Box::new(edges::generate(&recipe, options)?.map(move |made| Ok(level(made?, None)))))
    }

    #[cfg(feature = "pictures")]
    fn draw(
        problem: &Problem,
        answer: Option<&Answer>,
        format: tilewright_pictures::Format,
        settings: &Settings,
    ) -> Result<Vec<u8>> {
        crate::drawing::with_style(settings, |style| {
            tilewright_pictures::draw_edges(problem, answer, format, style)
        })
    }
}
