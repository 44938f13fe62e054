//! What the operations need to know of a game. All else is written once, for both.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tilewright_core::{Note, Options, Result, Setting};
use tilewright_formats::picture::Screenshot;

use crate::settings::Scoped;
use crate::{Score, Settings};

/// Sees each better answer or bound as it is found, on any of the search's threads.
pub type Watch<'a, G> = &'a (dyn Fn(&<G as Game>::Answer) + Sync);

/// Generated problems, made as they are asked for.
pub type Levels<G> = Box<dyn Iterator<Item = Result<Level<G>>> + Send>;

/// A generated problem.
pub struct Level<G: Game> {
    /// The problem.
    pub problem: G::Problem,
    /// Its optimal answer, if making it took one.
    pub answer: Option<G::Answer>,
    /// How hard it is, if that was asked for.
    pub difficulty: Option<f64>,
}

/// One of the two games.
pub trait Game: Scoped + Copy + Send + Sync + 'static {
    /// A position under its rules.
    type Problem: Clone + Send + Sync + 'static;
    /// A solution with a proven lower bound.
    type Answer: Clone + Send + 'static;
    /// The keys of a [`Record`](crate::Record) that are the game's own.
    type Solution: Serialize + DeserializeOwned;
    /// What the settings say about reading a file.
    type ReadOptions: Clone + Send + Sync + 'static;
    /// The problems of a file.
    type Reader: Iterator<Item = Result<Self::Problem>> + Send + 'static;

    /// Its name in commands, routes and files.
    const NAME: &str;
    /// What a problem is called.
    const NOUN: &str;
    /// What a problem has some of.
    const PARTS: &str;
    /// The keys of a [`Solution`](Self::Solution) that a table has columns for.
    const COLUMNS: &[&str];

    /// Whether some text is a problem in itself, and not the name of a file.
    fn is_game_id(text: &str) -> bool;
    /// How these settings have a file read.
    fn read_options(settings: &Settings) -> Result<Self::ReadOptions>;
    /// Opens a file of any format.
    fn open(input: Box<dyn Read + Send>, options: &Self::ReadOptions) -> Result<Self::Reader>;
    /// Opens one problem that is a value already.
    fn open_value(value: &Value, options: &Self::ReadOptions) -> Result<Self::Reader>;
    /// What the reader has had to say since the last call.
    fn take_notes(reader: &mut Self::Reader) -> Vec<Note>;
    /// The assumptions and doubts that hold for the reader's latest problem.
    fn standing_notes(reader: &Self::Reader) -> Vec<Note>;
    /// What was seen in the reader's input, if that is a picture.
    fn screenshot(_: &Self::Reader) -> Option<&Screenshot> {
        None
    }
    /// What else the latest problem's text may mean, and the settings that read it so.
    fn alternatives(reader: &Self::Reader) -> Vec<(Self::Problem, Vec<Setting>)>;
    /// Whether a short search shows that an alternative is a puzzle made to be solved.
    fn is_plausible(alternative: &Self::Problem, options: &Options) -> bool;

    /// The problem's name, if it has one.
    fn name(problem: &Self::Problem) -> Option<&str>;
    /// The hash of the problem and its rules.
    fn fingerprint(problem: &Self::Problem) -> String;
    /// The problem's size.
    fn outline(problem: &Self::Problem) -> Outline;
    /// Roughly the memory that a batch must allow for a problem and its written answer.
    fn bytes(problem: &Self::Problem) -> usize;
    /// One line that every release reads as this problem.
    fn to_json(problem: &Self::Problem) -> String;
    /// The problem in such a line.
    fn from_json(text: &str) -> Result<Self::Problem>;

    /// The best answer within the options. A `known` one may give the search a start.
    fn search(
        problem: &Self::Problem,
        options: &Options,
        known: Option<&Self::Answer>,
        watch: Option<Watch<Self>>,
    ) -> Self::Answer;
    /// What the user should know about the search that gave an answer.
    fn warnings(answer: &Self::Answer) -> Vec<Note>;
    /// An answer's cost and bound.
    fn score(answer: &Self::Answer) -> Score;
    /// A cost in words: `20 moves`.
    fn spell_cost(cost: u128) -> String;
    /// An answer's solution in the user's terms.
    fn solution(problem: &Self::Problem, answer: &Self::Answer) -> Self::Solution;
    /// The answer of a solution, once the rules have replayed it. The bound is taken on trust.
    fn replay(
        problem: &Self::Problem,
        solution: &Self::Solution,
        lower_bound: u64,
        interrupted: bool,
    ) -> Result<Self::Answer>;

    /// Makes problems, which are the same for the options' seed on every machine.
    fn generate(settings: &Settings, options: &Options) -> Result<Levels<Self>>;

    /// A picture of a problem, and of its answer if there is one.
    #[cfg(feature = "pictures")]
    fn draw(
        problem: &Self::Problem,
        answer: Option<&Self::Answer>,
        format: tilewright_pictures::Format,
        settings: &Settings,
    ) -> Result<Vec<u8>>;
}

/// A problem's size, as people would give it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    /// The number of cells.
    pub cells: usize,
    /// The board in a word: `14x14`.
    pub shape: String,
    /// The number of [`Game::PARTS`].
    pub parts: usize,
    /// Roughly the memory that it takes to hold.
    pub bytes: usize,
}
