//! An answer as JSON has it, for the command line, the page and Python alike.

use serde::{Deserialize, Serialize};

use tilewright_edges::{Answer, Problem};

/// An answer in the user's terms, with everything counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The problem's place across all inputs.
    pub index: usize,
    /// The problem's fingerprint.
    pub problem: String,
    /// The problem's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The layout's cost.
    pub cost: u64,
    /// No layout costs less.
    pub lower_bound: u64,
    /// Whether the two are equal.
    pub optimal: bool,
    /// The tile on each cell, row by row, with 0 for none. Any board but a rectangle is one row.
    pub board: Vec<Vec<usize>>,
    /// For every tile, placed or not, the edge that lies on its cell's first side.
    pub orientation: Vec<usize>,
    /// Why a matching puzzle has no perfect layout, where a count of its symbols shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Whether the search was cut short.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

impl Record {
    /// The record of an answer to the problem at `index`, counted from 1.
    pub fn new(index: usize, problem: &Problem, answer: &Answer) -> Self {
        let (board, orientation) = super::write::layout(problem, &answer.layout);
        Self {
            index,
            problem: problem.fingerprint(),
            name: problem.name().map(String::from),
            cost: answer.cost,
            lower_bound: answer.lower_bound,
            optimal: answer.optimal(),
            board,
            orientation,
            reason: answer.reason.clone(),
            interrupted: answer.interrupted,
        }
    }
}
