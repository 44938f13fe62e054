//! A plan compiled so that a placement is a few table look-ups and additions.
//!
//! A *shade* numbers a colour among those that can lie on the same side of a cell.

use super::counters::Counters;
use super::step::{KEYED_SHADES, Keying, Move, SLOTS, State, Step};
use crate::search::matching::order::{Link, Order, Slots};
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Face;

/// The tiles are the bits of one word.
pub const TILES: usize = u64::BITS as usize;

/// The tables of a plan.
pub struct Tables {
    pub root: State,
    pub steps: Vec<Step>,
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
        if order.slots > plan.most_slots.min(SLOTS) {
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
        let compiler = Compiler { plan, order, first_tiles, counters, shades, shade_count };
        let mut steps: Vec<_> = (0..plan.order.steps()).map(|step| compiler.step(step)).collect();
        for next in 1..steps.len() {
            let (before, after) = steps.split_at_mut(next);
            let opened = compiler.order.links(next - 1);
            let mut open = compiler.keyed(next);
            open.retain(|&slot| !opened.contains(&Link::Opens(slot as u32)));
            before[next - 1].look_ahead(&after[0], &open, shade_count);
        }
        Some(Self { root, steps })
    }
}

struct Compiler<'a> {
    plan: &'a Plan<'a>,
    order: Order,
    /// Each kind's tiles are the bits from its entry up to the next.
    first_tiles: Vec<usize>,
    counters: Counters<'a>,
    /// Each colour's shade.
    shades: Vec<usize>,
    shade_count: usize,
}

impl Compiler<'_> {
    fn step(&self, number: usize) -> Step {
        let plan = self.plan;
        let keying = Keying::new(&self.keyed(number), self.shade_count);
        let mut step = Step::new(self.moves(number), keying);
        self.closed(number).for_each(|slot| step.forbidden.frontier[slot as usize] = u8::MAX);
        step.forbidden.spent = self.counters.overspent;
        let due = plan.anchor.as_ref().filter(|anchor| anchor.due == number);
        step.forbidden.tiles = due.map_or(0, |anchor| 1 << self.first_tiles[anchor.kind as usize]);
        step.only_counters_forbid = due.is_none()
            && self.closed(number).count() == self.keyed(number).len()
            && self.shade_count <= KEYED_SHADES;
        step
    }

    /// The slots that a step closes.
    fn closed(&self, number: usize) -> impl Iterator<Item = u32> {
        let links = self.order.links(number);
        links
            .iter()
            .filter_map(|&link| if let Link::Closes(slot) = link { Some(slot) } else { None })
    }

    /// Those that make its key.
    fn keyed(&self, number: usize) -> Vec<usize> {
        self.closed(number).take(2).map(|slot| slot as usize).collect()
    }

    fn moves(&self, number: usize) -> Vec<Move> {
        let (plan, links, mut moves) = (self.plan, self.order.links(number), Vec::new());
        let allowed = |&face: &Face| plan.may_lie(number, face) && plan.anchor_allows(number, face);
        for face in plan.puzzle.faces().filter(allowed) {
            let (frontier, spent) =
                (self.frontier(links, face), self.counters.change(number, face));
            let twins =
                self.first_tiles[face.kind as usize]..self.first_tiles[face.kind as usize + 1];
            for tile in twins.clone() {
                let bit = 1_u64 << tile;
                // Adding a tile's bit moves it on to the next twin.
                let tiles = if tile + 1 < twins.end { bit } else { bit.wrapping_neg() };
                moves.push(Move { face, tile, change: State { frontier, tiles, spent } });
            }
        }
        moves
    }

    /// What a face does to the frontier. A slot that it closes becomes 0 if the edge matches.
    fn frontier(&self, links: &[Link], face: Face) -> [u8; SLOTS] {
        let (puzzle, mut change) = (self.plan.puzzle, [0; SLOTS]);
        let shade = |colour| self.shades[colour as usize] as u8;
        for (&link, &colour) in links.iter().zip(puzzle.colours(face)) {
            match link {
                Link::Closes(slot) => change[slot as usize] = shade(colour),
                Link::Opens(slot) => change[slot as usize] = shade(puzzle.palette.mate(colour)),
                Link::Fixed(_) | Link::Free | Link::Itself(_) => {}
            }
        }
        change
    }
}
