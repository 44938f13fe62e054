//! One answer as a file has it, and its layout on a board.

use std::ops::Deref;

use tilewright_core::{Error, Result};
use tilewright_edges::{Pose, Problem};

use super::turned;
use crate::text::{Line, Stated};

/// A layout that has not been checked. It dereferences to what it says of itself.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(super) stated: Stated,
    pub(super) written: Written,
}

#[derive(Clone, Debug)]
pub(super) enum Written {
    /// Tiles from 1 with 0 for an empty cell, the number of their rows, and every orientation.
    Numbers {
        board: Vec<usize>,
        rows: usize,
        orientation: Option<Vec<usize>>,
    },
    Table(Vec<Line>),
}

impl Deref for Claim {
    type Target = Stated;

    fn deref(&self) -> &Stated {
        &self.stated
    }
}

impl Claim {
    /// What lies on each cell of this problem's board. It is not yet held against the rules.
    pub fn layout(&self, problem: &Problem) -> Result<Vec<Option<Pose>>> {
        let (board, rows, orientation) = match &self.written {
            Written::Table(lines) => return turned::layout(lines, problem),
            Written::Numbers { board, rows, orientation } => (board, *rows, orientation),
        };
        let (tiles, sides) = (problem.tiles().len(), problem.board().sides());
        let (size, found) = (problem.board().table_size(), (rows, board.len() / rows));
        if found != size && found != (1, problem.board().cells()) {
            let ((rows, cols), (found_rows, found_cols)) = (size, found);
            return Err(Error::new(format!(
                "the layout is {found_rows}x{found_cols}, but the board is {rows}x{cols}"
            )));
        }
        let unturned = vec![1; tiles];
        let orientation = orientation.as_ref().unwrap_or(&unturned);
        if orientation.len() != tiles {
            let found = orientation.len();
            return Err(Error::new(format!("there are {tiles} tiles, but {found} orientations")));
        }
        let most = if problem.rules().turn { sides } else { 1 };
        if let Some(tile) = orientation.iter().position(|turn| !(1..=most).contains(turn)) {
            let (number, turn) = (tile + 1, orientation[tile]);
            let allowed = if most == 1 {
                "tiles may not turn".into()
            } else {
                format!("they go from 1 to {most}")
            };
            return Err(Error::new(format!("tile {number} has orientation {turn}, but {allowed}")));
        }
        let pose = |&number: &usize| match number.checked_sub(1) {
            Some(tile) if tile >= tiles => {
                Err(Error::new(format!("there is no tile {number} among {tiles}")))
            }
            tile => Ok(tile.map(|tile| Pose { tile, turn: orientation[tile] - 1 })),
        };
        board.iter().map(pose).collect()
    }
}
