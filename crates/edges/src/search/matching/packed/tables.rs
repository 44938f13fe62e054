//! A plan compiled so that a placement is a table look-up and three operations on words.

use std::cmp::Reverse;

use crate::search::matching::order::{Link, Order, Slots};
use crate::search::matching::palette::Colour;
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Face;

/// The tiles are the bits of one word.
pub const TILES: usize = u64::BITS as usize;
const SLOTS: usize = 16;
/// With more colours the tables outgrow the cache, and the trees are small in any case.
const MOST_COLOURS: usize = 64;
/// Ends a chain of moves.
pub const NO_MOVE: u16 = u16::MAX;

/// A node of the tree, or the change that a move makes to one.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct State {
    /// The colour that each open seam wants, and 0 in the other slots.
    pub frontier: [u8; SLOTS],
    /// The tiles that may come next. Of identical tiles, that is only the first unused one.
    pub tiles: u64,
    /// A counter for each of the scarcest colours, whose top bit is set once it is overspent.
    pub spent: u64,
}

impl State {
    #[inline]
    pub fn after(&self, change: &Self) -> Self {
        Self {
            frontier: std::array::from_fn(|slot| self.frontier[slot] ^ change.frontier[slot]),
            tiles: self.tiles ^ change.tiles,
            spent: self.spent.wrapping_add(change.spent),
        }
    }

    #[inline]
    pub fn avoids(&self, forbidden: &Self) -> bool {
        let clash = u128::from_ne_bytes(self.frontier) & u128::from_ne_bytes(forbidden.frontier);
        (clash as u64
            | (clash >> 64) as u64
            | self.tiles & forbidden.tiles
            | self.spent & forbidden.spent)
            == 0
    }
}

/// One tile in one turn, at one step.
pub struct Move {
    pub change: State,
    pub face: Face,
    pub tile: u8,
    /// The next turn of the same tile with the same key.
    pub next: u16,
}

/// The moves that show one pair of colours on a step's keyed sides.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub tiles: u64,
    /// The row of [`Step::first_moves`].
    pub row: u16,
}

/// All that is needed to fill one cell.
#[derive(Default)]
pub struct Step {
    /// Two slots that the step closes, and the weight of each in the key: 0 if there is no such slot.
    keyed: [(usize, usize); 2],
    entries: Vec<Entry>,
    /// For each key that has moves, each tile's first.
    pub first_moves: Vec<[u16; TILES]>,
    pub moves: Vec<Move>,
    /// The bits that no state may have after this step.
    pub forbidden: State,
}

impl Step {
    /// The moves from a state, as far as two of the cell's seams decide.
    #[inline]
    pub fn entry(&self, state: &State) -> Entry {
        let entry = self.entries[self.key(state)];
        Entry { tiles: entry.tiles & state.tiles, ..entry }
    }

    #[inline]
    fn key(&self, state: &State) -> usize {
        self.keyed
            .iter()
            .map(|&(slot, weight)| usize::from(state.frontier[slot % SLOTS]) * weight)
            .sum()
    }

    fn add(&mut self, change: State, face: Face, tile: usize) {
        let key = self.key(&change);
        let entry = &mut self.entries[key];
        if entry.tiles == 0 {
            entry.row = self.first_moves.len() as u16;
            self.first_moves.push([NO_MOVE; TILES]);
        }
        entry.tiles |= 1 << tile;
        let first = &mut self.first_moves[usize::from(entry.row)][tile];
        let next = std::mem::replace(first, self.moves.len() as u16);
        self.moves.push(Move { change, face, tile: tile as u8, next });
    }
}

/// The tables of a plan.
pub struct Tables {
    pub root: State,
    /// The plan's steps, and one more that accepts every state.
    pub steps: Vec<Step>,
}

impl Tables {
    /// Compiles a plan that allows no mismatch, if its tiles and its frontier fit a [`State`].
    pub fn new(plan: &Plan) -> Option<Self> {
        let puzzle = plan.puzzle;
        let fits = puzzle.poses.free_tiles().len() <= TILES && puzzle.palette.len() <= MOST_COLOURS;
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
        let compiler = Compiler { plan, order, first_tiles, counters };
        let mut steps: Vec<_> = (0..plan.order.steps()).map(|step| compiler.step(step)).collect();
        steps.push(Step { entries: vec![Entry { tiles: u64::MAX, row: 0 }], ..Step::default() });
        Some(Self { root, steps })
    }
}

struct Compiler<'a> {
    plan: &'a Plan<'a>,
    order: Order,
    /// Each kind's tiles are the bits from its entry up to the next.
    first_tiles: Vec<usize>,
    counters: Counters,
}

impl Compiler<'_> {
    fn step(&self, number: usize) -> Step {
        let (plan, colours) = (self.plan, self.plan.puzzle.palette.len());
        // The last tile stays in the set, so that the step after it always finds one.
        let is_last = number + 1 == self.order.steps();
        let mut step =
            Step { entries: vec![Entry::default(); colours * colours], ..Step::default() };
        let closed = self.order.links(number).iter().filter_map(|&link| match link {
            Link::Closes(slot) => Some(slot as usize),
            _ => None,
        });
        for (nth, slot) in closed.enumerate() {
            step.forbidden.frontier[slot] = u8::MAX;
            if let Some(keyed) = step.keyed.get_mut(nth) {
                *keyed = (slot, colours.pow(nth as u32));
            }
        }
        step.forbidden.spent = self.counters.overspent;
        if let Some(anchor) = plan.anchor.as_ref().filter(|anchor| anchor.due == number && !is_last)
        {
            step.forbidden.tiles = 1 << self.first_tiles[anchor.kind as usize];
        }
        let allowed = |&face: &Face| plan.may_lie(number, face) && plan.anchor_allows(number, face);
        for face in plan.puzzle.faces().filter(allowed) {
            let change = self.change(number, face);
            let twins =
                self.first_tiles[face.kind as usize]..self.first_tiles[face.kind as usize + 1];
            for tile in twins.clone() {
                let next_twin = if tile + 1 < twins.end { 2 << tile } else { 0 };
                let tiles = if is_last { 0 } else { 1 << tile | next_twin };
                step.add(State { tiles, ..change }, face, tile);
            }
        }
        step
    }

    /// What a face does to the frontier and the counters. A closed slot becomes 0 if it matches.
    fn change(&self, step: usize, face: Face) -> State {
        let (puzzle, mut change) = (self.plan.puzzle, State::default());
        let unit = |colour: Colour| self.counters.units[colour as usize];
        for (&link, &colour) in self.order.links(step).iter().zip(puzzle.colours(face)) {
            match link {
                Link::Fixed(_) => {}
                Link::Free | Link::Itself(_) => change.spent += unit(colour),
                Link::Closes(slot) => change.frontier[slot as usize] = colour as u8,
                Link::Opens(slot) => {
                    let mate = puzzle.palette.mate(colour);
                    change.frontier[slot as usize] = mate as u8;
                    change.spent += unit(colour) + unit(mate);
                }
            }
        }
        change
    }
}

/// The surpluses of [`Stock`](crate::search::matching::stock::Stock), side by side in one word.
/// A colour that finds no room goes uncounted, which only prunes less.
struct Counters {
    /// What one edge of each colour adds.
    units: Vec<u64>,
    start: u64,
    overspent: u64,
}

impl Counters {
    fn new(plan: &Plan) -> Self {
        let surplus = |colour: Colour| plan.stock.surplus(colour) as u64;
        let mut colours: Vec<_> = (0..plan.puzzle.palette.len() as Colour).collect();
        let mut counters = Self { units: vec![0; colours.len()], start: 0, overspent: 0 };
        colours.retain(|&colour| surplus(colour) > 0);
        colours.sort_by_key(|&colour| Reverse(surplus(colour)));
        let mut low = 0;
        while let Some(colour) = colours.pop() {
            // One move spends two edges a side at most, and must not carry past the top bit.
            let top = (surplus(colour) + 1).max(2 * plan.puzzle.sides as u64).next_power_of_two();
            let bits = top.ilog2() + 1;
            if low + bits > u64::BITS {
                break;
            }
            counters.units[colour as usize] = 1 << low;
            counters.start |= (top - 1 - surplus(colour)) << low;
            counters.overspent |= top << low;
            low += bits;
        }
        counters
    }
}
