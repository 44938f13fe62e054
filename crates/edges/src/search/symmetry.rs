//! The turns of the whole board: the ways to lay it on itself without flipping it.
//!
//! A *flag* is one side of one cell. On a connected board, a turn is fixed by where it takes any
//! one flag, since the seams then carry every other cell along. So only the identity leaves a flag
//! in place. A board in several pieces is given no turns, nor is one whose tiles cannot turn.

use std::cmp::Ordering;

use tilewright_core::Budget;

use crate::search::poses::Poses;
use crate::{Board, Pose};

/// A cell and one of its sides.
type Flag = (usize, usize);

/// Where a turn takes a cell: onto which cell, and onto which side its side 0.
type Image = (usize, usize);

/// The turns of one problem's board.
pub struct Symmetry<'a> {
    poses: &'a Poses<'a>,
    base: Flag,
    /// Where each turn but the identity takes `base`.
    targets: Vec<Flag>,
    /// For each flag, the lowest that a turn takes it to.
    orbits: Vec<u32>,
}

impl<'a> Symmetry<'a> {
    /// Finds every turn, unless the budget expires first.
    pub fn new(poses: &'a Poses<'a>, budget: &Budget) -> Option<Self> {
        let (board, sides) = (poses.board(), poses.board().sides());
        let flags = || (0..board.cells() * sides).map(|flag| (flag / sides, flag % sides));
        let number = |(cell, side): Flag| cell * sides + side;
        // From the rim, most wrong guesses fail at once.
        let base = flags().find(|&(cell, side)| board.across(cell, side).is_none());
        let base = base.unwrap_or_default();
        let mut orbits: Vec<u32> = (0..(board.cells() * sides) as u32).collect();
        let mut tour = Tour::new(board);
        for target in flags().filter(|_| poses.problem().rules().turn) {
            // Products of the turns found so far need no check of their own.
            let known = root(&mut orbits, number(base)) == root(&mut orbits, number(target));
            if !known && tour.carry(base, target, |_, _| true) {
                for (cell, side) in flags() {
                    let (image, shift) = tour.images[cell].unwrap_or_default();
                    let a = root(&mut orbits, number((cell, side)));
                    let b = root(&mut orbits, number((image, (side + shift) % sides)));
                    orbits[a.max(b) as usize] = a.min(b);
                }
            }
            if !known && tour.queue.len() > 1 && budget.expired() {
                return None;
            }
        }
        let orbits: Vec<u32> = (0..orbits.len()).map(|flag| root(&mut orbits, flag)).collect();
        let turned = |&flag: &Flag| flag != base && orbits[number(flag)] == orbits[number(base)];
        Some(Self { poses, base, targets: flags().filter(turned).collect(), orbits })
    }

    /// The number of turns, the identity included.
    pub fn turns(&self) -> usize {
        self.targets.len() + 1
    }

    /// Each turn but the identity, as where it takes every cell.
    pub fn images(&self) -> impl Iterator<Item = Vec<Image>> {
        let mut tour = Tour::new(self.poses.board());
        self.targets.iter().map(move |&target| {
            tour.carry(self.base, target, |_, _| true);
            tour.images.iter().flatten().copied().collect()
        })
    }

    /// A number that two flags share exactly when a turn takes one to the other.
    pub fn orbit(&self, cell: usize, side: usize) -> usize {
        self.orbits[cell * self.poses.board().sides() + side] as usize
    }

    /// Whether a layout's picture is the least of those that turning it gives and the pins allow.
    /// Exactly one picture of each such set is.
    pub fn is_least(&self, layout: &[Pose]) -> bool {
        let shown = |cell: usize| self.poses.edges(layout[cell]);
        let mut tour = Tour::new(self.poses.board());
        !self.targets.iter().any(|&target| {
            let mut order = Ordering::Equal;
            let allowed = tour.carry(self.base, target, |cell, (image, shift)| {
                let (front, back) = shown(image).split_at(shift);
                let here = back.iter().chain(front).cmp(shown(cell));
                order = order.then(here);
                order.is_le() && (here.is_eq() || self.poses.pinned(cell).is_none())
            });
            allowed && order.is_lt()
        })
    }
}

/// The lowest member of a flag's set, in a forest whose links point to lower flags.
fn root(links: &mut [u32], mut flag: usize) -> u32 {
    while links[flag] as usize != flag {
        links[flag] = links[links[flag] as usize];
        flag = links[flag] as usize;
    }
    flag as u32
}

/// Room to carry a guess at a turn across the board.
struct Tour<'a> {
    board: &'a Board,
    images: Vec<Option<Image>>,
    queue: Vec<(usize, Image)>,
}

impl<'a> Tour<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, images: vec![None; board.cells()], queue: Vec::new() }
    }

    /// Whether a turn takes `from` to `to`, and `accept` agrees with its image of every cell.
    /// The cells come in an order that depends on `from` alone.
    fn carry(
        &mut self,
        from: Flag,
        to: Flag,
        mut accept: impl FnMut(usize, Image) -> bool,
    ) -> bool {
        self.queue.drain(..).for_each(|(cell, _)| self.images[cell] = None);
        self.agrees(from, to);
        let (board, sides) = (self.board, self.board.sides());
        for place in 0..board.cells() {
            let Some(&(cell, (image, shift))) = self.queue.get(place) else { return false };
            let fits = |side: usize| match (
                board.across(cell, side),
                board.across(image, (side + shift) % sides),
            ) {
                (Some(from), Some(to)) => self.agrees(from, to),
                (from, to) => from == to,
            };
            if !accept(cell, (image, shift)) || !(0..sides).all(fits) {
                return false;
            }
        }
        true
    }

    /// Notes that `from` goes to `to`. Returns whether that agrees with what is known.
    fn agrees(&mut self, (cell, side): Flag, to: Flag) -> bool {
        let sides = self.board.sides();
        let image = (to.0, (to.1 + sides - side) % sides);
        if self.images[cell].is_none() {
            self.queue.push((cell, image));
        }
        *self.images[cell].get_or_insert(image) == image
    }
}
