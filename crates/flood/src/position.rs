//! What a player sees in a position: whether it is won, the flood, and the moves to choose from.

use std::mem::{replace, take};
use std::ops::Range;

use crate::board::{Board, Colour};
use crate::play::Move;
use crate::problem::Problem;

impl Problem {
    /// Whether the board has one colour, which is the finish if there is one.
    pub fn is_won(&self) -> bool {
        self.stray_cells() == 0
    }

    /// The cells that touch this one, in order. A hole touches nothing.
    pub fn neighbours(&self, row: usize, col: usize) -> Vec<(usize, usize)> {
        let (board, mut cells) = (self.board(), Vec::new());
        if board.get(row, col).is_some() {
            self.contacts().around(row * board.cols() + col, |cell| cells.push(board.place(cell)));
        }
        cells.retain(|&other| other != (row, col) && board.get(other.0, other.1).is_some());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether each cell, row by row, is in the region of the [`start`](Self::start).
    pub fn flood(&self) -> Vec<bool> {
        let (row, col) = self.start();
        self.region(row, col)
    }

    /// Whether each cell, row by row, is in the region that a move on this cell would recolour.
    pub fn region(&self, row: usize, col: usize) -> Vec<bool> {
        let board = self.board();
        let mut inside = vec![false; board.cells.len()];
        if let Some(Colour(colour)) = board.get(row, col) {
            let admit = |cell| board.cells[cell] == colour && !replace(&mut inside[cell], true);
            self.contacts().gather(row * board.cols() + col, &mut Vec::new(), admit);
        }
        inside
    }

    /// The moves to another colour that is on the board or is the finish: at the start, or at each
    /// region of a free game. No other move is part of a shortest solution.
    pub fn legal_moves(&self) -> Vec<Move> {
        let (board, free) = (self.board(), self.rules().free);
        let mut shown = [false; 256];
        board.cells.iter().for_each(|&cell| shown[usize::from(cell)] = true);
        let is_legal = |&colour: &Colour| shown[colour.index()] || self.finish() == Some(colour);
        let colours: Vec<Colour> = board.colours().filter(is_legal).collect();
        let moves_at = |cell: usize| {
            let others = colours.iter().filter(move |colour| colour.0 != board.cells[cell]);
            others.map(move |&colour| Move { colour, at: free.then(|| board.place(cell)) })
        };
        if !free {
            return moves_at(self.start_cell()).collect();
        }
        Partition::new(self).regions().flat_map(|cells| moves_at(cells[0] as usize)).collect()
    }
}

/// A board's regions, island by island, and breadth first within each.
pub struct Partition {
    cells: Vec<u32>,
    /// Where each region's cells start, and where the last one's end.
    starts: Vec<u32>,
    /// The regions of each island.
    pub islands: Vec<Range<usize>>,
}

impl Partition {
    pub fn new(problem: &Problem) -> Self {
        let (colours, contacts) = (&problem.board().cells, problem.contacts());
        let mut unseen: Vec<bool> = colours.iter().map(|&colour| colour != Board::HOLE).collect();
        let mut meet = |first: usize, found: &mut Self| {
            if unseen[first] {
                let admit = |cell| colours[cell] == colours[first] && take(&mut unseen[cell]);
                contacts.gather(first, &mut found.cells, admit);
                found.starts.push(found.cells.len() as u32);
            }
        };
        let mut found = Self { cells: Vec::new(), starts: vec![0], islands: Vec::new() };
        let mut next = 0;
        for first in 0..colours.len() {
            let before = found.regions().len();
            meet(first, &mut found);
            while let Some(&cell) = found.cells.get(next) {
                next += 1;
                contacts.around(cell as usize, |other| meet(other, &mut found));
            }
            let island = before..found.regions().len();
            found.islands.extend(Some(island).filter(|island| !island.is_empty()));
        }
        found
    }

    /// The cells of each region.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.cells[ends[0] as usize..ends[1] as usize])
    }
}
