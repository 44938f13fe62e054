//! An answer as every front end gives it: in the user's terms, with everything counted from 1.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tilewright_core::{Error, Kind, Note, Result};

use crate::{Game, Reading, Score, Solved, json};

/// The keys that say which problem a record is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    /// The problem's place across all inputs.
    pub index: usize,
    /// The problem's fingerprint.
    pub problem: String,
    /// The problem's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Label {
    /// Its keys, as the first columns of a table.
    pub const COLUMNS: [&str; 3] = ["index", "problem", "name"];

    /// The label of the problem at `index`.
    pub fn new<G: Game>(index: usize, problem: &G::Problem) -> Self {
        Self { index, problem: G::fingerprint(problem), name: G::name(problem).map(String::from) }
    }
}

/// The keys that say how far the reading of a record's problem can be trusted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// The settings that nobody gave, with the values that they were given.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub assumed: Map<String, Value>,
    /// Why the input may mean another problem than the one that was answered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
}

impl Marks {
    /// The marks of a reading, and of what was found out about it later.
    pub fn new<G: Game>(reading: &Reading<G>, later: &[Note]) -> Self {
        let of_kind = |kind| reading.notes.iter().chain(later).filter(move |n| n.kind() == kind);
        Self {
            assumed: of_kind(Kind::Assumed).flat_map(Note::settings).map(json::entry).collect(),
            doubts: of_kind(Kind::Doubt).map(Note::to_string).collect(),
        }
    }
}

/// The answer to one problem.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Record<G: Game> {
    /// Which problem it is.
    #[serde(flatten)]
    pub label: Label,
    /// What the solution costs.
    pub cost: u64,
    /// No solution costs less.
    pub lower_bound: u64,
    /// Whether the two are equal.
    pub optimal: bool,
    /// The moves, or the layout.
    #[serde(flatten)]
    pub solution: G::Solution,
    /// Whether the search was cut short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// What was assumed and doubted.
    #[serde(flatten)]
    pub marks: Marks,
}

impl<G: Game> Record<G> {
    /// The columns of a table of records.
    pub fn columns() -> Vec<&'static str> {
        [&Label::COLUMNS, &["cost", "lower_bound", "optimal"], G::COLUMNS, &["interrupted"]]
            .concat()
    }

    /// The record of a solved reading, at `index` from 1.
    pub fn new(index: usize, reading: &Reading<G>, solved: &Solved<G>) -> Self {
        let marks = Marks::new(reading, &solved.notes);
        Self { marks, ..Self::plain(index, &reading.problem, &solved.answer) }
    }

    /// The record of an answer to a problem that is beyond doubt.
    pub fn plain(index: usize, problem: &G::Problem, answer: &G::Answer) -> Self {
        let score @ Score { cost, lower_bound, interrupted } = G::score(answer);
        Self {
            label: Label::new::<G>(index, problem),
            cost,
            lower_bound,
            optimal: score.optimal(),
            solution: G::solution(problem, answer),
            interrupted,
            marks: Marks::default(),
        }
    }
}

impl<G: Game> Reading<G> {
    /// The answer in a record's JSON, of which only the solution's keys must be there. The rules
    /// replay it, but its bound is taken on trust.
    pub fn answer_in(&self, json: &str) -> Result<G::Answer> {
        #[derive(Deserialize)]
        struct Keys<S> {
            #[serde(flatten)]
            solution: S,
            #[serde(default)]
            lower_bound: u64,
        }
        let keys = serde_json::from_str(json);
        let Keys { solution, lower_bound } =
            keys.map_err(|error| Error::new(format!("this is not an answer: {error}")))?;
        G::replay(&self.problem, &solution, lower_bound, false)
    }
}
