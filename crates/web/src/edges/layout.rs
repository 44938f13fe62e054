//! Where the player's tiles are, and what that costs seam by seam.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tilewright_core::{Error, Result};
use tilewright_edges::{Match, Pose, Problem, side_cost, verify};

#[derive(Default, Serialize, Deserialize)]
pub struct Layout {
    /// The tile on each cell.
    board: Vec<Option<usize>>,
    /// A tile keeps its turn in the tray, so this has one for every tile.
    turns: Vec<usize>,
}

impl Layout {
    pub fn of(problem: &Problem, poses: &[Option<Pose>]) -> Self {
        let mut turns = vec![0; problem.tiles().len()];
        for pose in poses.iter().flatten() {
            turns[pose.tile] = pose.turn;
        }
        Self { board: poses.iter().map(|pose| pose.map(|pose| pose.tile)).collect(), turns }
    }

    pub fn poses(&self, problem: &Problem) -> Result<Vec<Option<Pose>>> {
        let (tiles, sides) = (problem.tiles().len(), problem.board().sides());
        if self.turns.len() != tiles || self.turns.iter().any(|&turn| turn >= sides) {
            let cause = format!("each of {tiles} tiles needs an orientation from 1 to {sides}");
            return Err(Error::new(cause));
        }
        // A tile that doesn't exist is for the rules to refuse.
        let pose = |tile| Pose { tile, turn: self.turns.get(tile).copied().unwrap_or(0) };
        Ok(self.board.iter().map(|tile| tile.map(pose)).collect())
    }
}

/// Puts unused tiles on the empty cells, in order and unturned, as far as they go.
pub fn filled(problem: &Problem, poses: &[Option<Pose>]) -> Vec<Option<Pose>> {
    let mut spare = left_off(problem, poses).map(|tile| Pose { tile, turn: 0 });
    poses.iter().map(|pose| pose.or_else(|| spare.next())).collect()
}

fn left_off(problem: &Problem, poses: &[Option<Pose>]) -> impl Iterator<Item = usize> + use<> {
    let placed: HashSet<usize> = poses.iter().flatten().map(|pose| pose.tile).collect();
    (0..problem.tiles().len()).filter(move |tile| !placed.contains(tile))
}

#[derive(Serialize)]
pub struct Score {
    cost: Option<u64>,
    /// A cell and side of every seam that costs something, with that cost.
    seams: Vec<((usize, usize), u64)>,
    left_off: u64,
}

impl Score {
    /// Scores a player's layout. A matching puzzle with empty cells is a game in progress: it has
    /// no cost yet, and is allowed if filling them would be.
    pub fn checked(problem: &Problem, poses: &[Option<Pose>]) -> Result<Self> {
        if problem.rules().matching != Match::Difference && poses.contains(&None) {
            verify(problem, &filled(problem, poses))?;
            return Ok(Self::new(problem, poses, None));
        }
        Ok(Self::new(problem, poses, Some(verify(problem, poses)?)))
    }

    pub fn new(problem: &Problem, poses: &[Option<Pose>], cost: Option<u64>) -> Self {
        let board = problem.board();
        let counts = |cell: usize| cost.is_some() || poses[cell].is_some();
        let seams = (0..board.cells())
            .flat_map(|cell| (0..board.sides()).map(move |side| (cell, side)))
            .filter(|&(cell, side)| {
                let across = board.across(cell, side);
                counts(cell) && across.is_none_or(|other| (cell, side) < other && counts(other.0))
            })
            .map(|(cell, side)| ((cell, side), side_cost(problem, poses, cell, side)))
            .filter(|&(_, cost)| cost > 0);
        let left_off = left_off(problem, poses).map(|tile| problem.left_off_cost(tile));
        Self { cost, seams: seams.collect(), left_off: left_off.sum() }
    }
}
