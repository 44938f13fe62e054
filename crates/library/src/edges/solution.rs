//! A layout in the user's terms, with tiles and edges counted from 1.

use serde::{Deserialize, Serialize};
use tilewright_core::{Error, Result};
use tilewright_edges::{self as edges, Match, Pose, Problem};
use tilewright_formats::edges::write;

/// The Tile Game's own keys of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The tile on each cell, row by row, with 0 for none. Any board but a rectangle is one row.
    pub board: Vec<Vec<usize>>,
    /// For every tile, placed or not, the edge that lies on its cell's first side.
    pub orientation: Vec<usize>,
    /// Why a matching puzzle has no perfect layout, where a count of its symbols shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What a Tile Game's cost is made of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Breakdown>,
}

/// A cost in parts. `seams`, `rim` and `left_out` add up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakdown {
    /// The cost between cells.
    pub seams: u64,
    /// The cost along the outside.
    pub rim: u64,
    /// The cost of the tiles that are not on the board.
    pub left_out: u64,
    /// The part of that, and of the lower bound, that every layout pays for its spare tiles.
    pub unavoidable: u64,
}

impl Breakdown {
    /// The parts of an allowed layout's cost. A matching puzzle only counts mismatches.
    pub fn new(problem: &Problem, layout: &[Option<Pose>]) -> Option<Self> {
        let is_scored = problem.rules().matching == Match::Difference;
        let edges::Breakdown { seams, rim, left_out, unavoidable, .. } =
            is_scored.then(|| edges::breakdown(problem, layout))?.ok()?;
        Some(Self { seams, rim, left_out, unavoidable })
    }
}

impl Solution {
    /// A layout that the rules allow.
    pub fn new(problem: &Problem, layout: &[Option<Pose>]) -> Self {
        let (board, orientation) = write::layout(problem, layout);
        Self { board, orientation, reason: None, breakdown: Breakdown::new(problem, layout) }
    }

    /// What lies on each cell of a problem. It is not yet held against the rules.
    pub fn layout_on(&self, problem: &Problem) -> Result<Vec<Option<Pose>>> {
        let (rows, cols) = problem.board().table_size();
        if self.board.len() != rows || self.board.iter().any(|row| row.len() != cols) {
            return Err(Error::new(format!("the layout is not {rows}x{cols}, as the board is")));
        }
        let pose = |tile: usize| match self.orientation.get(tile) {
            Some(&edge @ 1..) => Ok(Pose { tile, turn: edge - 1 }),
            _ => Err(Error::new(format!("tile {} has no orientation, counted from 1", tile + 1))),
        };
        let tiles = self.board.iter().flatten();
        tiles.map(|number| number.checked_sub(1).map(pose).transpose()).collect()
    }
}
