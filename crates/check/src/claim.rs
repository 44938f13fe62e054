//! A claim: a problem, a solution with its cost, and a bound below which no solution lies.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Fault, Int, Limits, Result, Verdict, edges, flood};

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
    pub problem: Box<RawValue>,
    pub cost: Int,
    pub lower_bound: Int,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<flood::Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<[usize; 2]>>,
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

impl Problem {
    /// The problem of this game that some JSON states.
    pub fn read(game: &str, json: &str, limits: &Limits) -> Result<Self> {
        match game {
            "flood" => flood::Game::read(json).map(Self::Flood),
            "edges" => edges::Game::read(json, limits).map(Self::Edges),
            _ => Err(Fault::Refused(format!("there is no game {game:?}"))),
        }
    }
}

impl Claim {
    /// What a byte of a claim may take in memory once its board is a graph, at most.
    pub const BYTES_PER_BYTE: usize = 80;

    /// Parses a line.
    pub fn read(line: &[u8], limits: &Limits) -> Result<Self> {
        limits.hold(line.len(), Self::BYTES_PER_BYTE)?;
        let claim: Self = serde_json::from_slice(line)?;
        require!(claim.certificate == VERSION, "this checker knows only version {VERSION}");
        Ok(claim)
    }

    /// Refuses a solution that breaks the rules or has another cost, and a bound above that cost.
    pub fn replay(&self, problem: &Problem) -> Result<()> {
        let cost = match (problem, &self.moves, &self.board, &self.orientation) {
            (Problem::Flood(game), Some(moves), ..) => game.cost(moves, self.at.as_deref())?,
            (Problem::Edges(game), _, Some(board), Some(turns)) => game.cost(board, turns)?,
            _ => return Err(Fault::Refused("the solution is missing".into())),
        };
        require!(cost == self.cost, "the solution costs {}, not {}", cost.0, self.cost.0);
        require!(
            (Int(0)..=cost).contains(&self.lower_bound),
            "the bound is not from 0 to the cost"
        );
        Ok(())
    }

    pub(crate) fn confirm(
        &self,
        problem: &Problem,
        line: &[u8],
        limits: &Limits,
    ) -> Result<Verdict> {
        self.replay(problem)?;
        let Self { cost, lower_bound, .. } = *self;
        match problem {
            Problem::Flood(game) => {
                game.prove(lower_bound, &serde_json::from_slice(line)?, limits)?
            }
            Problem::Edges(game) => {
                game.prove(game.below(lower_bound, cost), &serde_json::from_slice(line)?, limits)?;
            }
        }
        Ok(Verdict::Confirmed { cost, lower_bound, optimal: cost == lower_bound })
    }
}
