//! What an exhaustive search looks for, and in which order of cells.
//!
//! A plan breaks the board's symmetry with an *anchor*: a tile that every layout uses, that has no
//! twin, and that looks different in every turn. Turning a layout carries the anchor's first edge
//! through all the flags of an orbit, once each. So if that edge may lie on only one flag of each
//! orbit, exactly one turn of every layout is found.

use tilewright_core::Budget;

use super::estimate::{MOST_FUEL, estimate};
use super::order::{Link, Order, Slots, Sweep};
use super::puzzle::{Face, Puzzle};
use super::stock::Stock;
use super::symmetry::Symmetry;
use super::walker::{Advance, Walk, Walker};

/// A tree that this many tries exhaust, in under a millisecond, is not worth planning for.
const SMALL_TREE: u64 = 20_000;
/// Below this many placements, comparing orders takes longer than the search.
const MODEST_TREE: f64 = 1e6;
/// The samples of each level for a first estimate, and at most for those that choose an order.
const FEW_SAMPLES: usize = 32;
const MANY_SAMPLES: usize = 1024;
/// Each of those may take this share of the search's own work.
const SAMPLING_SHARE: f64 = 0.002;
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
    /// The plan with the smallest tree, as far as samples tell. It is the same on every machine
    /// unless the budget expires, which the parts of a count rely on.
    pub fn best(puzzle: &'a Puzzle, symmetry: &Symmetry, allowance: u64, budget: &Budget) -> Self {
        let first = Self::new(puzzle, symmetry, allowance, Sweep::Patch);
        if first.is_small() {
            return Self { size: Size::Small, ..first };
        }
        let Some(rough) = estimate(&first, FEW_SAMPLES, budget) else { return first };
        if rough.placements < MODEST_TREE {
            return Self { size: Size::About(rough.placements), ..first };
        }
        // Where mismatches are allowed, the orders differ less and sampling them costs more.
        let most = MOST_FUEL / if first.is_perfect() { 2 } else { 16 };
        let fuel = most.min((rough.placements * SAMPLING_SHARE) as usize);
        let samples = (FEW_SAMPLES * fuel / rough.fuel.max(1)).clamp(FEW_SAMPLES, MANY_SAMPLES);
        let sampled = Sweep::ALL.iter().take_while(|_| !budget.expired()).filter_map(|&sweep| {
            let plan = Self::new(puzzle, symmetry, allowance, sweep);
            Some((estimate(&plan, samples, budget)?.placements, plan))
        });
        let best = sampled.min_by(|a, b| a.0.total_cmp(&b.0));
        let (placements, plan) = best.unwrap_or((rough.placements, first));
        Self { size: Size::About(placements), ..plan }
    }

    /// The plan for one order of cells.
    pub fn new(puzzle: &'a Puzzle, symmetry: &Symmetry, allowance: u64, sweep: Sweep) -> Self {
        let order = Order::new(puzzle, sweep.cells(puzzle), Slots::Kept);
        let stock = Stock::new(puzzle);
        let plan = Self { puzzle, order, allowance, stock, anchor: None, size: Size::Unknown };
        Self { anchor: plan.find_anchor(symmetry), ..plan }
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

    fn is_small(&self) -> bool {
        let (mut walker, mut fuel) = (Walker::new(self, self.order.steps()), SMALL_TREE);
        walker.enter(&[]);
        loop {
            match walker.advance(&mut fuel) {
                Advance::Leaf => {}
                end => return end == Advance::Done,
            }
        }
    }

    /// Of the tiles that can start a layout, the one that is due soonest.
    fn find_anchor(&self, symmetry: &Symmetry) -> Option<Anchor> {
        let (puzzle, poses) = (self.puzzle, self.puzzle.poses);
        if symmetry.turns() == 1 || poses.spare() > 0 || !poses.problem().rules().pins.is_empty() {
            return None;
        }
        let suitable = |&(kind, copies): &(u32, u32)| {
            copies == 1
                && puzzle.faces_of(kind).len() == puzzle.sides
                && puzzle.faces_of(kind).any(|face| self.may_lie(0, face))
        };
        let kinds = (0..).zip(puzzle.copies()).filter(suitable).take(ANCHORS_TRIED);
        kinds.map(|(kind, _)| self.anchor_of(kind, symmetry)).min_by_key(|anchor| anchor.due)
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
