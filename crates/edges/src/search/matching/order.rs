//! The orders in which a search may fill the cells, and what each cell then meets.
//!
//! Every order takes next the cell with the most sides already decided. They differ in how they
//! break ties, which shapes the frontier: the seams with a tile on one side only.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::palette::Colour;
use super::puzzle::{Beyond, Puzzle};

/// How an order breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// The cell that has waited longest, which grows a compact patch.
    Patch,
    Rows,
    RowsBackwards,
    Columns,
    ColumnsBackwards,
    /// Rows, but the cells along the rim and the pins come before all others.
    RimFirst,
}

impl Sweep {
    pub const ALL: [Self; 6] = [
        Self::Patch,
        Self::Rows,
        Self::RowsBackwards,
        Self::Columns,
        Self::ColumnsBackwards,
        Self::RimFirst,
    ];

    /// The cells without a pin, in this order.
    pub fn cells(self, puzzle: &Puzzle) -> Vec<usize> {
        let (rows, cols) = puzzle.board().table_size();
        let count = rows * cols;
        let fixed = |cell| puzzle.beyond(cell).iter().filter_map(|beyond| beyond.fixed()).count();
        let priority = |cell: usize, decided: usize, time: usize| {
            let by_column = cell % cols * rows + cell / cols;
            let tie = match self {
                Self::Patch => time,
                Self::Rows | Self::RimFirst => cell,
                Self::RowsBackwards => count - cell,
                Self::Columns => by_column,
                Self::ColumnsBackwards => count - by_column,
            };
            (self == Self::RimFirst && fixed(cell) > 0, decided, Reverse((tie, cell)))
        };
        let mut decided: Vec<_> = (0..count).map(|cell| Some(fixed(cell))).collect();
        let mut queue: BinaryHeap<_> =
            puzzle.cells.iter().map(|&cell| priority(cell, fixed(cell), count)).collect();
        let mut cells = Vec::with_capacity(queue.len());
        while let Some((_, _, Reverse((_, cell)))) = queue.pop() {
            if decided[cell].take().is_none() {
                continue;
            }
            for &beyond in puzzle.beyond(cell) {
                if let Beyond::Cell(other, _) = beyond
                    && let Some(sides) = &mut decided[other as usize]
                {
                    *sides += 1;
                    queue.push(priority(other as usize, *sides, cells.len()));
                }
            }
            cells.push(cell);
        }
        cells
    }
}

/// What one side of a cell meets when the cell is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// Any edge will do.
    Free,
    /// The rim or a pin, which wants this colour.
    Fixed(Colour),
    /// An empty cell. The edge's mate is then wanted in this slot of the frontier.
    Opens(u32),
    /// An earlier tile, whose wish is in this slot of the frontier.
    Closes(u32),
    /// Another side of the same cell. That side is `Free`, so that the seam counts once.
    Itself(u8),
}

impl Link {
    /// The same for every seam between two cells without a pin.
    pub fn unslotted(self) -> Self {
        if let Self::Opens(_) | Self::Closes(_) = self { Self::Opens(0) } else { self }
    }
}

/// The cells in the order in which they are filled. Each place in it is a *step*.
pub struct Order {
    pub cells: Vec<usize>,
    /// How many slots the frontier needs.
    pub slots: usize,
    sides: usize,
    links: Vec<Link>,
}

/// Whether a seam's slot is used again once the seam is closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slots {
    /// For searches that copy the frontier. A slot is free from the step after it is closed.
    Reused,
    /// For searches that take tiles back, and so need the older wishes again.
    Kept,
}

impl Order {
    pub fn new(puzzle: &Puzzle, cells: Vec<usize>, reuse: Slots) -> Self {
        let sides = puzzle.sides;
        let mut opened = vec![None; puzzle.board().cells() * sides];
        let (mut links, mut vacant, mut slots) = (Vec::new(), Vec::new(), 0);
        for &cell in &cells {
            for (side, &beyond) in puzzle.beyond(cell).iter().enumerate() {
                links.push(match (beyond, opened[cell * sides + side]) {
                    (_, Some(slot)) => Link::Closes(slot),
                    (Beyond::Nothing, _) => Link::Free,
                    (Beyond::Fixed(colour), _) => Link::Fixed(colour),
                    (Beyond::Cell(other, facing), _) if other as usize == cell => {
                        if side < facing.into() { Link::Itself(facing) } else { Link::Free }
                    }
                    (Beyond::Cell(other, facing), _) => {
                        let slot = vacant.pop().unwrap_or(slots);
                        slots = slots.max(slot + 1);
                        opened[other as usize * sides + usize::from(facing)] = Some(slot);
                        Link::Opens(slot)
                    }
                });
            }
            if reuse == Slots::Reused {
                vacant.extend(opened[cell * sides..][..sides].iter().flatten());
            }
        }
        Self { cells, slots: slots as usize, sides, links }
    }

    pub fn steps(&self) -> usize {
        self.cells.len()
    }

    /// What each side meets at a step.
    #[inline]
    pub fn links(&self, step: usize) -> &[Link] {
        &self.links[step * self.sides..][..self.sides]
    }
}
