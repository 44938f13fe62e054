//! A plan compiled so that a placement is a few table look-ups and additions.
//!
//! A *shade* numbers a colour among those that can lie on the same side of a cell. A seam's slot
//! holds a *code*: the shade that it wants, times its weight in the key of the step that closes it.

use super::counters::Counters;
use super::keyed::TILES;
use super::state::{Frontier, SLOTS, State};
use super::step::{Move, Step};
use crate::search::matching::order::{Link, Order, Slots};
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Face;

/// Up to this many shades, every pair has a key of its own.
const KEYED_SHADES: usize = 16;
/// The second slot's weight where there are more. It is odd, so that no two shades share a code.
const HASHING_WEIGHT: u8 = 23;

/// The tables of a plan.
pub struct Tables {
    pub root: State,
    /// How many slots of the frontier it uses.
    pub slots: usize,
    pub steps: Vec<Step>,
    /// By depth, the bits that no state may have.
    pub forbidden: Vec<State>,
}

impl Tables {
    /// Compiles a plan that allows no mismatch, if its tiles and its frontier fit a [`State`].
    pub fn new(plan: &Plan) -> Option<Self> {
        let puzzle = plan.puzzle;
        let fits =
            puzzle.poses.free_tiles().len() <= TILES && puzzle.palette.len() <= 1 << u8::BITS;
        if !fits || !plan.is_perfect() || plan.stock.bound() > 0 || plan.order.steps() == 0 {
            return None;
        }
        let order = Order::new(puzzle, plan.order.cells.clone(), Slots::Reused);
        if order.slots > SLOTS {
            return None;
        }
        let mut first_tiles = vec![0];
        for copies in puzzle.copies() {
            first_tiles.push(first_tiles[first_tiles.len() - 1] + copies as usize);
        }
        let counters = Counters::new(plan);
        let tiles = first_tiles[..first_tiles.len() - 1].iter().map(|tile| 1 << tile).sum();
        let root = State { frontier: [0; SLOTS], tiles, spent: counters.start };
        let shades = puzzle.palette.shades();
        let shade_count = shades.iter().max().map_or(1, |&last| last + 1);
        let weights = [1; SLOTS];
        let mut compiler =
            Compiler { plan, order, first_tiles, counters, shades, shade_count, weights };
        let numbers = 0..plan.order.steps();
        let mut steps: Vec<_> = numbers.clone().rev().map(|number| compiler.step(number)).collect();
        steps.reverse();
        let after = numbers.map(|number| compiler.forbidden_after(number));
        Some(Self {
            root,
            slots: compiler.order.slots,
            steps,
            forbidden: [State::default()].into_iter().chain(after).collect(),
        })
    }
}

/// Makes the steps from the last to the first.
struct Compiler<'a> {
    plan: &'a Plan<'a>,
    order: Order,
    /// Each kind's tiles are the bits from its entry up to the next.
    first_tiles: Vec<usize>,
    counters: Counters<'a>,
    /// Each colour's shade.
    shades: Vec<usize>,
    shade_count: usize,
    /// By slot, its weight in the next step that closes it.
    weights: [u8; SLOTS],
}

impl Compiler<'_> {
    fn step(&mut self, number: usize) -> Step {
        let closed: Vec<_> = self.closed(number).collect();
        let heavy =
            if self.shade_count <= KEYED_SHADES { self.shade_count as u8 } else { HASHING_WEIGHT };
        for (nth, &slot) in closed.iter().enumerate() {
            self.weights[slot] = if nth == 1 { heavy } else { 1 };
        }
        Step::new(self.moves(number), &closed[..closed.len().min(2)])
    }

    /// The signs of a seam that does not match, a counter past its limit, or an overdue anchor.
    fn forbidden_after(&self, number: usize) -> State {
        let due = self.plan.anchor.as_ref().filter(|anchor| anchor.due == number);
        let tiles = due.map_or(0, |anchor| 1 << self.first_tiles[anchor.kind as usize]);
        let mut frontier = Frontier::default();
        // Otherwise the key has seen to the seams.
        if self.shade_count > KEYED_SHADES || self.closed(number).count() > 2 {
            self.closed(number).for_each(|slot| frontier[slot] = u8::MAX);
        }
        State { frontier, tiles, spent: self.counters.overspent }
    }

    /// The slots that a step closes.
    fn closed(&self, number: usize) -> impl Iterator<Item = usize> {
        let links = self.order.links(number);
        links.iter().filter_map(|&link| {
            if let Link::Closes(slot) = link { Some(slot as usize) } else { None }
        })
    }

    fn moves(&self, number: usize) -> Vec<Move> {
        let (plan, links, mut moves) = (self.plan, self.order.links(number), Vec::new());
        let allowed = |&face: &Face| plan.may_lie(number, face) && plan.anchor_allows(number, face);
        for face in plan.puzzle.faces().filter(allowed) {
            let ([opened, closed], spent) =
                (self.codes(links, face), self.counters.change(number, face));
            let twins =
                self.first_tiles[face.kind as usize]..self.first_tiles[face.kind as usize + 1];
            for tile in twins.clone() {
                let bit = 1_u64 << tile;
                // Adding a tile's bit moves it on to the next twin.
                let tiles = if tile + 1 < twins.end { bit } else { bit.wrapping_neg() };
                moves.push(Move { face, tile: tile as u8, opened, closed, tiles, spent });
            }
        }
        moves
    }

    /// What a face puts in the slots that it opens, and must find in those that it closes.
    fn codes(&self, links: &[Link], face: Face) -> [Frontier; 2] {
        let (puzzle, mut opened, mut closed) = (self.plan.puzzle, [0; SLOTS], [0; SLOTS]);
        let code = |slot: u32, colour| self.code(slot as usize, self.shades[colour as usize]);
        for (&link, &colour) in links.iter().zip(puzzle.colours(face)) {
            match link {
                Link::Closes(slot) => closed[slot as usize] = code(slot, colour),
                Link::Opens(slot) => {
                    opened[slot as usize] = code(slot, puzzle.palette.mate(colour))
                }
                Link::Fixed(_) | Link::Free | Link::Itself(_) => {}
            }
        }
        [opened, closed]
    }

    fn code(&self, slot: usize, shade: usize) -> u8 {
        self.weights[slot].wrapping_mul(shade as u8)
    }
}
