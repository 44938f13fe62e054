//! The counts of colours that the beam scores by.
//!
//! In a framed puzzle, the *ring* of cells along the rim has tiles of its own, whose edges cannot
//! serve the inner cells. So the ledger has two books: one for the seams within the ring, and one
//! for the edges of inner tiles. There, a ring tile's inward edge is a wish from the start.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::frame;
use crate::Shape;
use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::{Face, Puzzle};

/// Where a side of a cell lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lie {
    /// It wants this colour of the frame, and is offered no other.
    Frame(Colour),
    /// Between two cells of the ring.
    Ring,
    /// On a cell of the ring, towards an inner one.
    Inward,
    Outward,
    /// Any other side. Without a ring, all cells are inner.
    Inner,
}

/// One colour in one book, where `true` is the ring's. A colour shares its account with its mate:
/// apart, using up just one of the two would look like progress.
type Heading = (bool, Colour);

/// The opening figures of an account.
#[derive(Clone, Copy, Default)]
pub struct Account {
    pub edges: i32,
    pub surplus: i32,
}

/// The accounts of one puzzle.
pub struct Ledger<'a> {
    puzzle: &'a Puzzle<'a>,
    frame: Vec<Colour>,
    has_ring: bool,
    /// Account 0 is for all the colours that a book has no edge of.
    pub accounts: Vec<Account>,
    numbers: BTreeMap<Heading, usize>,
}

impl<'a> Ledger<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let frame = frame(puzzle);
        let has_ring = !frame.is_empty()
            && puzzle.poses.spare() == 0
            && puzzle.board().shape() != Shape::Custom;
        let (accounts, numbers) = (vec![Account::default()], BTreeMap::new());
        let mut ledger = Self { puzzle, frame, has_ring, accounts, numbers };
        let edges = has_ring.then(|| ledger.edges_by_lie()).flatten();
        ledger.has_ring = edges.is_some();
        ledger.open_accounts(&edges.unwrap_or_else(|| ledger.inner_edges()));
        ledger
    }

    /// Where each side of a cell lies.
    pub fn lies(&self, cell: usize) -> Vec<Lie> {
        let board = self.puzzle.board();
        let in_ring = |cell| {
            self.has_ring && (0..board.sides()).any(|side| board.across(cell, side).is_none())
        };
        let lie = |side: usize| {
            let of_frame =
                self.puzzle.beyond(cell)[side].fixed().filter(|c| self.frame.contains(c));
            match (
                of_frame,
                in_ring(cell),
                board.across(cell, side).is_some_and(|end| in_ring(end.0)),
            ) {
                (Some(colour), ..) => Lie::Frame(colour),
                (None, true, true) => Lie::Ring,
                (None, true, false) => Lie::Inward,
                (None, false, true) => Lie::Outward,
                (None, false, false) => Lie::Inner,
            }
        };
        (0..board.sides()).map(lie).collect()
    }

    /// Whether a face shows the frame's colours on just the sides that want them.
    pub fn suits(&self, face: Face, lies: &[Lie]) -> bool {
        lies.iter().zip(self.puzzle.colours(face)).all(|(&lie, colour)| match lie {
            Lie::Frame(wanted) => *colour == wanted,
            _ => !self.frame.contains(colour),
        })
    }

    /// The account of an edge that lies so.
    pub fn account(&self, lie: Lie, colour: Colour) -> usize {
        self.numbers.get(&self.heading(lie, colour)).copied().unwrap_or(0)
    }

    fn heading(&self, lie: Lie, colour: Colour) -> Heading {
        (lie == Lie::Ring, colour.min(self.puzzle.palette.mate(colour)))
    }

    /// Each kind's edges and their books, unless that depends on the cell that it takes.
    fn edges_by_lie(&self) -> Option<Vec<Vec<(Lie, Colour)>>> {
        let mut kinds = vec![None; self.puzzle.copies().len()];
        for lies in self.puzzle.cells.iter().map(|&cell| self.lies(cell)).collect::<BTreeSet<_>>() {
            let booked = lies.iter().map(|&lie| if lie == Lie::Outward { Lie::Inner } else { lie });
            for face in self.puzzle.faces().filter(|&face| self.suits(face, &lies)) {
                let mut edges: Vec<_> =
                    booked.clone().zip(self.puzzle.colours(face).iter().copied()).collect();
                edges.sort_unstable();
                if *kinds[face.kind as usize].get_or_insert_with(|| edges.clone()) != edges {
                    return None;
                }
            }
        }
        kinds.into_iter().collect()
    }

    fn inner_edges(&self) -> Vec<Vec<(Lie, Colour)>> {
        let edges = |kind| {
            self.puzzle.colours(Face { kind, turn: 0 }).iter().map(|&c| (Lie::Inner, c)).collect()
        };
        (0..self.puzzle.copies().len() as u32).map(edges).collect()
    }

    fn open_accounts(&mut self, kinds: &[Vec<(Lie, Colour)>]) {
        let mut accounts = BTreeMap::<Heading, Account>::new();
        let sign = |lie| if lie == Lie::Inward { -1 } else { 1 };
        for (edges, copies) in kinds.iter().zip(self.puzzle.copies()) {
            for &(lie, colour) in edges {
                let account = accounts.entry(self.heading(lie, colour)).or_default();
                account.edges += sign(lie).max(0) * copies as i32;
                account.surplus += sign(lie) * copies as i32;
            }
        }
        for &cell in &self.puzzle.cells {
            for (lie, beyond) in self.lies(cell).into_iter().zip(self.puzzle.beyond(cell)) {
                if let Some(colour) = beyond.fixed() {
                    accounts.entry(self.heading(lie, colour)).or_default().surplus -= sign(lie);
                }
            }
        }
        for (heading, account) in accounts.into_iter().filter(|(_, account)| account.edges > 0) {
            self.numbers.insert(heading, self.accounts.len());
            self.accounts.push(account);
        }
    }
}
