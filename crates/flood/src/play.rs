//! Playing moves, cell by cell. This is the referee: it shares nothing with the search.

use std::hint::select_unpredictable;

use tilewright_core::{Error, Result};

use crate::board::{Board, Colour};
use crate::contacts::Contacts;
use crate::problem::Problem;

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

/// The number of moves, if they leave the board in one colour, which is the finish if there is one.
pub fn verify(problem: &Problem, moves: &[Move]) -> Result<u64> {
    let end = problem.play(moves)?;
    let left = end.stray_cells();
    let cells = if left == 1 { "cell has" } else { "cells have" };
    let cause = match end.finish().map(|finish| end.board.name(finish)) {
        _ if left == 0 => return Ok(moves.len() as u64),
        Some(finish) => format!("not finished: {left} {cells} another colour than {finish:?}"),
        None => format!("not flooded: {left} {cells} another colour"),
    };
    Err(Error::new(format!("{cause} after the last move")))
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
        next.lost |= self.moves_left.is_some_and(|left| left < moves.len() as u64);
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
                None => Err(format!(
                    "is at {}, where there is no cell",
                    self.board.describe((row, col))
                )),
            },
        }
    }
}

/// A board in play. It keeps the region of the last move apart, as the flood, so that a run of
/// moves on one region visits each cell once, however large the board.
struct Table<'a> {
    cells: Vec<u8>,
    contacts: Contacts<'a>,
    /// The colour of the flooded cells, whose entries in `cells` are out of date.
    flood: Colour,
    flooded: Vec<u32>,
    /// The cells that touch the flood are a list for each colour, and one for holes. This is the
    /// first cell of each.
    shores: [u32; 256],
    /// For each cell on the shore, the next in its list. The others are [`DRY`] or [`FLOODED`].
    next: Vec<u32>,
}

const DRY: u32 = u32::MAX;
const FLOODED: u32 = DRY - 1;
/// What follows the last cell of a list.
const END: u32 = DRY - 2;

impl<'a> Table<'a> {
    fn new(board: &Board, contacts: Contacts<'a>) -> Self {
        Self {
            cells: board.cells.clone(),
            contacts,
            flood: Colour(0),
            flooded: Vec::with_capacity(board.cells.len()),
            shores: [END; 256],
            next: vec![DRY; board.cells.len()],
        }
    }

    fn recolour(&mut self, cell: usize, colour: Colour) {
        if self.next[cell] != FLOODED {
            self.settle();
            let own = Colour(self.cells[cell]);
            (self.shores[own.index()], self.next[cell]) = (cell as u32, END);
            self.spread(own);
        }
        self.spread(colour);
    }

    /// Gives the flood a colour, and with it every touching cell of that colour.
    fn spread(&mut self, colour: Colour) {
        self.flood = colour;
        while self.shores[colour.index()] != END {
            let mut cell = std::mem::replace(&mut self.shores[colour.index()], END);
            while cell != END {
                self.flooded.push(cell);
                let next = std::mem::replace(&mut self.next[cell as usize], FLOODED);
                self.wet_around(cell as usize);
                cell = next;
            }
        }
    }

    /// Puts the dry cells around this one on the shore. Which those are is a coin toss, so there is
    /// no branch on it.
    #[inline(always)]
    fn wet_around(&mut self, cell: usize) {
        let (cells, next) = (&self.cells[..], &mut self.next[..self.cells.len()]);
        self.contacts.around_or_at(
            cell,
            #[inline(always)]
            |other| {
                let (shore, next) = (&mut self.shores[usize::from(cells[other])], &mut next[other]);
                let is_dry = *next == DRY;
                *next = select_unpredictable(is_dry, *shore, *next);
                *shore = select_unpredictable(is_dry, other as u32, *shore);
            },
        );
    }

    /// Paints the flood onto the cells, and forgets it.
    fn settle(&mut self) {
        if self.flooded.is_empty() {
            return;
        }
        for cell in self.flooded.drain(..) {
            (self.cells[cell as usize], self.next[cell as usize]) = (self.flood.0, DRY);
        }
        for shore in &mut self.shores {
            while *shore != END {
                *shore = std::mem::replace(&mut self.next[*shore as usize], DRY);
            }
        }
    }

    fn into_cells(mut self) -> Vec<u8> {
        self.settle();
        self.cells
    }
}
