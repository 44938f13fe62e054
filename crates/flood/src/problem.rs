//! A board under its rules, checked to be a game that can be won.

use tilewright_core::{Error, Fingerprint, Result};

use crate::board::describe;
use crate::rules::Contacts;
use crate::{Board, Rules};

/// A position to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) board: Board,
    rules: Rules,
    name: Option<String>,
    pub(crate) moves_left: Option<u64>,
}

impl Problem {
    /// A game on this board. The start must be a cell, from which the flood can reach all others.
    pub fn new(board: Board, rules: Rules) -> Result<Self> {
        let problem = Self { board, rules, name: None, moves_left: None };
        problem.check_start()?;
        problem.check_reach()?;
        Ok(problem)
    }

    /// Gives the problem a name, which its answers repeat.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Asks whether the game can be won in this many moves: see [`Answer::winnable`](crate::Answer).
    #[must_use]
    pub fn with_moves_left(self, moves: u64) -> Self {
        Self { moves_left: Some(moves), ..self }
    }

    /// The cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The limit on moves, if there is one.
    pub fn moves_left(&self) -> Option<u64> {
        self.moves_left
    }

    /// The row and column where moves are played. In a free game, the first cell that is no hole.
    pub fn start(&self) -> (usize, usize) {
        let Board { cells, .. } = &self.board;
        let (rows, cols) = (self.board.rows(), self.board.cols());
        if self.rules.free {
            let cell = cells.iter().position(|&cell| cell != Board::HOLE).unwrap_or(0);
            return (cell / cols, cell % cols);
        }
        self.rules.start.cell(rows, cols)
    }

    /// A hash of the cells, the rules and the limit on moves, which no release will change.
    pub fn fingerprint(&self) -> String {
        let Rules { wrap, diagonal, free, .. } = self.rules;
        let mut hash = Fingerprint::default();
        for size in [self.board.rows(), self.board.cols(), self.start_cell()] {
            hash.number(size as i64);
        }
        hash.bytes(&[wrap, diagonal, free].map(u8::from));
        hash.number(self.moves_left.map_or(-1, |moves| moves as i64));

        // Colours are numbered as they appear, so that the order of their names doesn't matter.
        let mut numbers = [Board::HOLE; 256];
        let mut seen = 0;
        let mut cells = self.board.cells.clone();
        for cell in cells.iter_mut().filter(|cell| **cell != Board::HOLE) {
            let number = &mut numbers[usize::from(*cell)];
            if *number == Board::HOLE {
                hash.bytes(self.board.name(crate::Colour(*cell)).as_bytes());
                (*number, seen) = (seen, seen + 1);
            }
            *cell = *number;
        }
        hash.bytes(&cells).finish()
    }

    pub(crate) fn start_cell(&self) -> usize {
        let (row, col) = self.start();
        row * self.board.cols() + col
    }

    pub(crate) fn contacts(&self) -> Contacts {
        let Rules { wrap, diagonal, .. } = self.rules;
        Contacts { rows: self.board.rows(), cols: self.board.cols(), wrap, diagonal }
    }

    fn check_start(&self) -> Result<()> {
        let (row, col) = self.start();
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let fault = match self.board.get(row, col) {
            Some(_) => return Ok(()),
            None if self.rules.free => return Err(Error::new("every cell is a hole")),
            None if row < rows && col < cols => "is a hole".to_owned(),
            None => format!("is off the {rows}x{cols} board"),
        };
        Err(Error::new(format!("the start, {}, {fault}", describe(row, col))))
    }

    fn check_reach(&self) -> Result<()> {
        if !self.board.cells.contains(&Board::HOLE) {
            return Ok(());
        }
        let mut unreached: Vec<bool> = self.board.cells.iter().map(|&c| c != Board::HOLE).collect();
        let mut stack = vec![self.start_cell()];
        while let Some(cell) = stack.pop() {
            if std::mem::take(&mut unreached[cell]) {
                self.contacts()
                    .around(cell, |other| stack.extend(unreached[other].then_some(other)));
            }
        }
        let Some(cell) = unreached.iter().position(|&unreached| unreached) else { return Ok(()) };
        let place = describe(cell / self.board.cols(), cell % self.board.cols());
        Err(Error::new(format!("holes cut off {place}, so the flood can never reach it")))
    }
}
