//! Which cells touch. All that the lattices, the torus, diagonals and graphs mean is here.

use std::hint::select_unpredictable;

use crate::board::Board;
use crate::lattice::Lattice;
use crate::links::Links;
use crate::rules::Rules;

/// The neighbours on one board under its rules. Cells are numbered row by row.
#[derive(Clone, Copy)]
pub struct Contacts<'a> {
    rows: usize,
    cols: usize,
    lattice: Lattice,
    wrap: bool,
    diagonal: bool,
    links: Option<&'a Links>,
    /// Plain squares, without any of the above.
    classic: bool,
}

impl<'a> Contacts<'a> {
    pub fn new(board: &'a Board, &Rules { lattice, wrap, diagonal, .. }: &Rules) -> Self {
        let (rows, cols, links) = (board.rows(), board.cols(), board.links.as_deref());
        let classic = links.is_none() && lattice == Lattice::Square && !wrap && !diagonal;
        Self { rows, cols, lattice, wrap, diagonal, links, classic }
    }

    /// Visits the cells that touch `cell`, holes included. On a narrow torus some come twice, and
    /// the cell itself may come.
    #[inline(always)]
    pub fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        match self.sides(cell) {
            Some(sides) => sides.into_iter().filter(|&other| other != cell).for_each(&mut visit),
            None => self.around_any(cell, visit),
        }
    }

    /// The same where it does no harm to visit the cell itself, which spares the rim its branches.
    #[inline(always)]
    pub fn around_or_at(self, cell: usize, mut visit: impl FnMut(usize)) {
        let Some([left, right, above, below]) = self.sides(cell) else {
            return self.around_any(cell, visit);
        };
        visit(left);
        visit(right);
        visit(above);
        visit(below);
    }

    /// The most visits around a cell.
    #[inline(always)]
    pub fn most_around(self, cell: usize) -> usize {
        self.links.map_or(8, |links| links.of(cell).len())
    }

    /// On the classic board, which is by far the commonest: the cell across each side, or at the
    /// rim the cell itself.
    #[inline(always)]
    fn sides(self, cell: usize) -> Option<[usize; 4]> {
        if !self.classic {
            return None;
        }
        let (col, below) = ((cell as u32 % self.cols as u32) as usize, cell + self.cols);
        Some([
            cell - usize::from(col > 0),
            cell + usize::from(col + 1 < self.cols),
            select_unpredictable(cell < self.cols, cell, cell.wrapping_sub(self.cols)),
            select_unpredictable(below < self.rows * self.cols, below, cell),
        ])
    }

    #[inline(always)]
    fn around_any(self, cell: usize, mut visit: impl FnMut(usize)) {
        if let Some(links) = self.links {
            return links.of(cell).iter().for_each(|&other| visit(other as usize));
        }
        let (row, col) = (cell / self.cols, cell % self.cols);
        let (rows, cols) = (self.beside(row, self.rows), self.beside(col, self.cols));
        // The columns that touch in the cell's own row, in the row above, and in the row below.
        let none = [None; 2];
        let (level, slanted) = match self.lattice {
            Lattice::Square => (cols, [if self.diagonal { cols } else { none }; 2]),
            Lattice::Hex => (cols, [[cols[row % 2], None]; 2]),
            Lattice::HexColumns => (cols, if col % 2 == 0 { [cols, none] } else { [none, cols] }),
            Lattice::Triangle => ([cols[(row + col) % 2], None], [none; 2]),
        };
        for col in level.into_iter().flatten() {
            visit(row * self.cols + col);
        }
        for (row, slanted) in rows.into_iter().zip(slanted) {
            let Some(row) = row else { continue };
            visit(row * self.cols + col);
            slanted.into_iter().flatten().for_each(|col| visit(row * self.cols + col));
        }
    }

    /// The places before and after `place`, along a side of this length.
    #[inline]
    fn beside(self, place: usize, length: usize) -> [Option<usize>; 2] {
        let before = place.checked_sub(1).or(self.wrap.then_some(length - 1));
        let after = if place + 1 < length { Some(place + 1) } else { self.wrap.then_some(0) };
        [before, after]
    }

    /// Adds to `group` the cell `first` and all that a path of cells joins to it. A cell takes part
    /// if `admit` says so, which it must do only once for each.
    pub fn gather(self, first: usize, group: &mut Vec<u32>, mut admit: impl FnMut(usize) -> bool) {
        let mut next = group.len();
        group.extend(admit(first).then_some(first as u32));
        while let Some(&cell) = group.get(next) {
            next += 1;
            self.around(cell as usize, |other| group.extend(admit(other).then_some(other as u32)));
        }
    }
}
