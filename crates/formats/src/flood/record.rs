//! An answer as JSON has it, for the command line, the page and Python alike.

use serde::{Deserialize, Serialize};

use tilewright_flood::{Answer, Problem};

/// An answer in the user's terms: colours by name, and everything counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The problem's place across all inputs.
    pub index: usize,
    /// The problem's fingerprint.
    pub problem: String,
    /// The problem's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The number of moves.
    pub cost: u64,
    /// No solution has fewer moves.
    pub lower_bound: u64,
    /// Whether the two are equal.
    pub optimal: bool,
    /// The colour of each move.
    pub moves: Vec<String>,
    /// In a free game, the row and column of each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<[usize; 2]>>,
    /// Present if moves are limited, and then `null` if the search couldn't tell.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub winnable: Option<Option<bool>>,
    /// Whether the search was cut short.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

impl Record {
    /// The record of an answer to the problem at `index`, counted from 1.
    pub fn new(index: usize, problem: &Problem, answer: &Answer) -> Self {
        let places = answer.moves.iter().filter_map(|played| played.at);
        Self {
            index,
            problem: problem.fingerprint(),
            name: problem.name().map(String::from),
            cost: answer.cost,
            lower_bound: answer.lower_bound,
            optimal: answer.optimal(),
            moves: answer
                .moves
                .iter()
                .map(|played| problem.board().name(played.colour).into())
                .collect(),
            at: problem.rules().free.then(|| places.map(|(row, col)| [row + 1, col + 1]).collect()),
            winnable: problem.moves_left().map(|_| answer.winnable),
            interrupted: answer.interrupted,
        }
    }
}

/// Tells a `null` from a missing key.
fn present<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Option<bool>>, D::Error> {
    Option::deserialize(value).map(Some)
}
