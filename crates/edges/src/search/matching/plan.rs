//! What an exhaustive search looks for, and in which order of cells.
//!
//! A plan breaks the board's symmetry with an *anchor*: a tile that every layout uses, that has no
//! twin, and that looks different in every turn. Turning a layout carries the anchor's first edge
//! through all the flags of an orbit, once each. So if that edge may lie on only one flag of each
//! orbit, exactly one turn of every layout is found.

use super::order::{Link, Order, Slots, Sweep};
use super::puzzle::{Face, Puzzle};
use super::stock::Stock;
use crate::search::symmetry::Symmetry;

/// A tree of fewer placements takes one thread a few milliseconds.
const LEAST_DIVIDED: f64 = 3e5;
/// How many tiles are tried as the anchor. A framed square has four corners.
const ANCHORS_TRIED: usize = 4;

/// A search tree: its leaves are the layouts with at most `allowance` mismatches.
pub struct Plan<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub order: Order,
    pub allowance: u64,
    /// The stock at the root.
    pub stock: Stock,
    pub anchor: Option<Anchor>,
    pub size: Size,
}

/// What is known of a tree's size.
#[derive(Clone, Copy)]
pub enum Size {
    Small,
    /// About this many placements.
    About(f64),
    /// Not sampled, or too large to sample.
    Unknown,
}

/// The tile that stops the board from turning.
pub struct Anchor {
    pub kind: u32,
    /// The last step that can take it.
    pub due: usize,
    /// For each step, a bit for each turn that it may have there.
    turns: Vec<u16>,
}

impl<'a> Plan<'a> {
    /// The plan for one order of cells.
    pub fn new(puzzle: &'a Puzzle, symmetry: &Symmetry, allowance: u64, sweep: Sweep) -> Self {
        let order = Order::new(puzzle, sweep.cells(puzzle), Slots::Kept);
        let stock = Stock::new(puzzle);
        let plan = Self { puzzle, order, allowance, stock, anchor: None, size: Size::Unknown };
        Self { anchor: plan.anchors(symmetry).into_iter().next(), ..plan }
    }

    /// Whether the anchor's rule lets a face lie at a step.
    #[inline]
    pub fn anchor_allows(&self, step: usize, face: Face) -> bool {
        let anchor = self.anchor.as_ref().filter(|anchor| anchor.kind == face.kind);
        anchor.is_none_or(|anchor| anchor.turns[step] >> face.turn & 1 == 1)
    }

    /// False only if no leaf has this face at this step, whatever the other tiles do.
    pub fn may_lie(&self, step: usize, face: Face) -> bool {
        let (palette, colours) = (&self.puzzle.palette, self.puzzle.colours(face));
        // In a perfect layout, a colour with no surplus lies only where the rim or a pin wants it.
        let spare = |colour| self.stock.surplus(colour) > 0;
        let matches = |(&link, &colour): (&Link, &u32)| match link {
            Link::Fixed(wanted) => colour == wanted,
            Link::Free => spare(colour),
            Link::Opens(_) | Link::Closes(_) => spare(colour) && spare(palette.mate(colour)),
            Link::Itself(side) => palette.mate(colour) == colours[usize::from(side)],
        };
        !self.is_perfect() || self.order.links(step).iter().zip(colours).all(matches)
    }

    /// Whether every tile that the search places must match.
    pub fn is_perfect(&self) -> bool {
        self.allowance == self.puzzle.pinned_cost
    }

    /// Whether more than one thread would pay.
    pub fn is_worth_dividing(&self) -> bool {
        match self.size {
            Size::Small => false,
            Size::About(placements) => placements >= LEAST_DIVIDED,
            Size::Unknown => true,
        }
    }

    /// Of some tiles that can start a layout, those that are due soonest.
    pub fn anchors(&self, symmetry: &Symmetry) -> Vec<Anchor> {
        let (puzzle, poses) = (self.puzzle, self.puzzle.poses);
        if symmetry.turns() == 1 || poses.spare() > 0 || !poses.problem().rules().pins.is_empty() {
            return Vec::new();
        }
        let suitable = |&(kind, copies): &(u32, u32)| {
            copies == 1
                && puzzle.faces_of(kind).len() == puzzle.sides
                && puzzle.faces_of(kind).any(|face| self.may_lie(0, face))
        };
        let kinds = (0..).zip(puzzle.copies()).filter(suitable).take(ANCHORS_TRIED);
        let mut anchors: Vec<_> = kinds.map(|(kind, _)| self.anchor_of(kind, symmetry)).collect();
        let soonest = anchors.iter().map(|anchor| anchor.due).min();
        anchors.retain(|anchor| Some(anchor.due) == soonest);
        anchors
    }

    /// Allows the first flag of each orbit.
    fn anchor_of(&self, kind: u32, symmetry: &Symmetry) -> Anchor {
        let sides = self.puzzle.sides;
        let mut seen = vec![false; self.puzzle.board().cells() * sides];
        let mut turns = vec![0; self.order.steps()];
        for (step, &cell) in self.order.cells.iter().enumerate() {
            for face in self.puzzle.faces_of(kind) {
                let orbit = symmetry.orbit(cell, (sides - usize::from(face.turn)) % sides);
                if !std::mem::replace(&mut seen[orbit], true) && self.may_lie(step, face) {
                    turns[step] |= 1 << face.turn;
                }
            }
        }
        Anchor { kind, due: turns.iter().rposition(|&turns| turns != 0).unwrap_or(0), turns }
    }
}
