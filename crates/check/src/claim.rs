//! A claim: a problem, a solution with its cost, and a bound below which no solution lies.

use serde::{Deserialize, Serialize};
use serde_json::from_slice;

use crate::{Int, Limits, Result, Verdict, edges, flood, refusal};

/// The version of the format.
pub const VERSION: u32 = 1;

/// The line that opens a certificate. Here and below, a key that the checker doesn't know is
/// refused, since it might be a rule.
#[derive(Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "docs/certificates.md gives the keys")]
pub struct Claim {
    pub certificate: u32,
    pub game: String,
    pub index: usize,
    pub problem: Box<serde_json::value::RawValue>,
    pub cost: Int,
    pub lower_bound: Int,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<flood::Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<flood::Places>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<Vec<usize>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Vec<usize>>,
}

/// A problem. Two are equal if they differ only in their names and in how they are spelled.
#[derive(PartialEq)]
pub enum Problem {
    /// Flood-It.
    Flood(flood::Game),
    /// The Tile Game, or a matching puzzle.
    Edges(edges::Game),
}

/// What a certificate must be about.
#[derive(Clone, Copy, PartialEq)]
pub enum Input<'a> {
    /// Whatever it says.
    Any,
    /// The problem that this JSON states.
    Problem(&'a str),
    /// Nothing, since the input has no problem of its number left.
    Spent,
}

impl Claim {
    /// What a byte of a claim may take in memory once its board is a graph, at most.
    pub const BYTES_PER_BYTE: usize = 80;

    pub(crate) fn read(line: &[u8], limits: &Limits) -> Result<Self> {
        limits.hold(line.len(), Self::BYTES_PER_BYTE)?;
        let claim: Self = from_slice(line)?;
        require!(claim.certificate == VERSION, "this checker knows only version {VERSION}");
        Ok(claim)
    }

    fn problem_in(&self, json: &str, limits: &Limits) -> Result<Problem> {
        match self.game.as_str() {
            "flood" => flood::Game::read(json).map(Problem::Flood),
            "edges" => edges::Game::read(json, limits).map(Problem::Edges),
            _ => Err(refusal("there is no such game")),
        }
    }

    /// The problem, if the solution keeps its rules and has the claimed cost.
    pub fn replay(&self, limits: &Limits) -> Result<Problem> {
        let problem = self.problem_in(self.problem.get(), limits)?;
        let cost = match (&problem, &self.moves, &self.board, &self.orientation) {
            (Problem::Flood(game), Some(moves), ..) => game.cost(moves, &self.at, limits)?,
            (Problem::Edges(game), _, Some(board), Some(turns)) => game.cost(board, turns)?,
            _ => return Err(refusal("the solution is missing")),
        };
        require!(cost == self.cost, "the solution costs {}, not {}", cost.0, self.cost.0);
        Ok(problem)
    }

    pub(crate) fn confirm(&self, line: &[u8], input: Input, limits: &Limits) -> Result<Verdict> {
        let (problem, cost, bound) = (self.replay(limits)?, self.cost, self.lower_bound);
        require!((Int(0)..=cost).contains(&bound), "the bound is not from 0 to the cost");
        require!(input != Input::Spent, "the input has no such problem, or it came twice");
        if let Input::Problem(json) = input {
            let same = self.problem_in(json, limits).is_ok_and(|own| own == problem);
            require!(same, "it is about another problem than the input's, or other rules");
        }
        match problem {
            Problem::Flood(game) => game.prove(bound, &from_slice(line)?, limits)?,
            Problem::Edges(game) => game.prove(bound, cost, &from_slice(line)?, limits)?,
        }
        Ok(Verdict::Confirmed { cost, lower_bound: bound, optimal: cost == bound })
    }
}
