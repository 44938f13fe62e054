//! What a player sees in a position: whether it is won, the flood, and the moves to choose from.

use std::mem::{replace, take};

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
        let cells = if free { self.cell_of_each_region() } else { vec![self.start_cell()] };
        cells.into_iter().flat_map(moves_at).collect()
    }

    /// Island by island, and breadth first within each.
    fn cell_of_each_region(&self) -> Vec<usize> {
        let (cells, contacts) = (&self.board().cells, self.contacts());
        let mut unseen: Vec<bool> = cells.iter().map(|&cell| cell != Board::HOLE).collect();
        let (mut firsts, mut queue, mut next) = (Vec::new(), Vec::new(), 0);
        let mut meet = |first: usize, queue: &mut Vec<u32>| {
            if unseen[first] {
                firsts.push(first);
                let admit = |cell| cells[cell] == cells[first] && take(&mut unseen[cell]);
                contacts.gather(first, queue, admit);
            }
        };
        for first in 0..cells.len() {
            meet(first, &mut queue);
            while let Some(&cell) = queue.get(next) {
                next += 1;
                contacts.around(cell as usize, |other| meet(other, &mut queue));
            }
        }
        firsts
    }
}
