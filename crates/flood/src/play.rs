//! Playing moves, cell by cell. This is the referee: it shares nothing with the search.

use tilewright_core::{Error, Result};

use crate::board::describe;
use crate::rules::Contacts;
use crate::{Board, Colour, Problem};

/// Recolouring one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The region's new colour.
    pub colour: Colour,
    /// In a free game, the row and column of a cell in the region. Otherwise `None`.
    pub at: Option<(usize, usize)>,
}

impl From<Colour> for Move {
    fn from(colour: Colour) -> Self {
        Self { colour, at: None }
    }
}

/// The number of moves, if they leave the board in one colour.
pub fn verify(problem: &Problem, moves: &[Move]) -> Result<u64> {
    let end = problem.play(moves)?;
    if end.board.is_flooded() {
        return Ok(moves.len() as u64);
    }
    let cells = &end.board.cells;
    let flood = cells[end.start_cell()];
    let left = cells.iter().filter(|&&cell| cell != flood && cell != Board::HOLE).count();
    let cells = if left == 1 { "cell has" } else { "cells have" };
    Err(Error::new(format!("not flooded: {left} {cells} another colour after the last move")))
}

impl Problem {
    /// The position after these moves. A move to a region's own colour counts, and changes nothing.
    pub fn play(&self, moves: &[Move]) -> Result<Self> {
        let mut next = self.clone();
        let mut table = Table::new(&self.board, self.contacts());
        for (number, &played) in (1..).zip(moves) {
            let cell = self
                .cell_of(played)
                .map_err(|cause| Error::new(format!("move {number} {cause}")))?;
            table.recolour(cell, played.colour);
        }
        next.board.cells = table.into_cells();
        next.moves_left = self.moves_left.map(|left| left.saturating_sub(moves.len() as u64));
        Ok(next)
    }

    /// Where a move is played, or why it is none.
    fn cell_of(&self, played: Move) -> Result<usize, String> {
        if played.colour.index() >= self.board.colours().len() {
            return Err("has a colour that the board doesn't know".into());
        }
        match (played.at, self.rules().free) {
            (None, false) => Ok(self.start_cell()),
            (None, true) => Err("doesn't say which cell it recolours".into()),
            (Some(_), false) => Err("names a cell, which only a free game allows".into()),
            (Some((row, col)), true) => match self.board.get(row, col) {
                Some(_) => Ok(row * self.board.cols() + col),
                None => Err(format!("is at {}, where there is no cell", describe(row, col))),
            },
        }
    }
}

/// A board in play. It keeps the region of the last move apart, as the flood, so that a run of
/// moves on one region visits each cell once, however large the board.
struct Table {
    cells: Vec<u8>,
    contacts: Contacts,
    marks: Vec<Mark>,
    /// The colour of the flooded cells, whose entries in `cells` are out of date.
    flood: Colour,
    /// The cells that touch the flood, by colour.
    shore: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Dry,
    Shore,
    Flooded,
}

impl Table {
    fn new(board: &Board, contacts: Contacts) -> Self {
        Self {
            cells: board.cells.clone(),
            contacts,
            marks: vec![Mark::Dry; board.cells.len()],
            flood: Colour(0),
            shore: board.colours().map(|_| Vec::with_capacity(64)).collect(),
        }
    }

    fn recolour(&mut self, cell: usize, colour: Colour) {
        if self.marks[cell] != Mark::Flooded {
            self.settle();
            let own = Colour(self.cells[cell]);
            self.marks[cell] = Mark::Shore;
            self.shore[own.index()].push(cell as u32);
            self.spread(own);
        }
        self.spread(colour);
    }

    /// Gives the flood a colour, and with it every touching cell of that colour.
    fn spread(&mut self, colour: Colour) {
        self.flood = colour;
        while let Some(cell) = self.shore[colour.index()].pop() {
            self.marks[cell as usize] = Mark::Flooded;
            self.contacts.around(cell as usize, |other| {
                if self.marks[other] == Mark::Dry && self.cells[other] != Board::HOLE {
                    self.marks[other] = Mark::Shore;
                    self.shore[usize::from(self.cells[other])].push(other as u32);
                }
            });
        }
    }

    /// Paints the flood onto the cells, and forgets it.
    fn settle(&mut self) {
        for (cell, mark) in self.cells.iter_mut().zip(&mut self.marks) {
            *cell = if *mark == Mark::Flooded { self.flood.0 } else { *cell };
            *mark = Mark::Dry;
        }
        self.shore.iter_mut().for_each(Vec::clear);
    }

    fn into_cells(mut self) -> Vec<u8> {
        self.settle();
        self.cells
    }
}
