//! Moves in the user's terms: colours by name, and cells counted from 1.

use serde::{Deserialize, Serialize};
use tilewright_core::{Error, Result};
use tilewright_flood::{Move, Problem};
use tilewright_formats::text::quoted;

/// Flood-It's own keys of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The colour of each move.
    pub moves: Vec<String>,
    /// In a free game, the row and column of each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<[usize; 2]>>,
    /// Present if moves are limited, and then `null` if the search couldn't tell.
    #[serde(default, skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub winnable: Option<Option<bool>>,
}

impl Solution {
    /// These moves, which need not win.
    pub fn new(problem: &Problem, moves: &[Move]) -> Self {
        let cells = moves.iter().filter_map(|played| played.at);
        Self {
            moves: moves.iter().map(|played| problem.board().name(played.colour).into()).collect(),
            at: problem.rules().free.then(|| cells.map(|(row, col)| [row + 1, col + 1]).collect()),
            winnable: None,
        }
    }

    /// The moves in the colours of a problem. They are not yet played.
    pub fn moves_on(&self, problem: &Problem) -> Result<Vec<Move>> {
        if let Some(cells) = self.at.as_ref().filter(|cells| cells.len() != self.moves.len()) {
            let (moves, cells) = (self.moves.len(), cells.len());
            return Err(Error::new(format!("there are {moves} moves, but `at` has {cells} cells")));
        }
        let played = |(place, name): (usize, &String)| {
            let colour = problem.board().colour(name).ok_or_else(|| {
                let (number, name) = (place + 1, quoted(name));
                Error::new(format!("move {number} is {name}, which is no colour of this board"))
            })?;
            let at = self.at.as_ref().map(|cells| from_zero(cells[place])).transpose()?;
            Ok(Move { colour, at })
        };
        self.moves.iter().enumerate().map(played).collect()
    }
}

fn from_zero([row, col]: [usize; 2]) -> Result<(usize, usize)> {
    row.checked_sub(1).zip(col.checked_sub(1)).ok_or_else(|| Error::new("cells count from 1"))
}
