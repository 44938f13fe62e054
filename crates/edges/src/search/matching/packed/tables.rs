//! A plan compiled so that a placement is two table look-ups and two vector operations.

use super::counters::Counters;
use crate::search::matching::order::{Link, Order, Slots};
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Face;

/// The tiles are the bits of one word.
pub const TILES: usize = u64::BITS as usize;
/// Ends a chain of moves.
pub const NO_MOVE: u16 = u16::MAX;
const KEYS: usize = 1024;
/// Up to this many colours, every pair has a key of its own.
const KEY_STRIDE: usize = 31;
const SLOTS: usize = 16;
/// Always 0, so that a step with fewer than two seams to close has a key like any other.
const EMPTY_SLOT: usize = SLOTS - 1;

/// A node of the tree, or the change that a move makes to one.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct State {
    /// The colour that each open seam wants, and 0 in the other slots.
    pub frontier: [u8; SLOTS],
    /// The tiles that may come next. Of identical tiles, that is only the first unused one.
    pub tiles: u64,
    /// The word of the [`Counters`].
    pub spent: u64,
}

impl State {
    #[inline]
    pub fn after(&self, change: &Self) -> Self {
        Self {
            frontier: std::array::from_fn(|slot| self.frontier[slot] ^ change.frontier[slot]),
            tiles: self.tiles.wrapping_add(change.tiles),
            spent: self.spent.wrapping_add(change.spent),
        }
    }

    /// Whether the two have a bit in common.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let frontier = u128::from_ne_bytes(self.frontier) & u128::from_ne_bytes(other.frontier);
        frontier | u128::from(self.tiles & other.tiles | self.spent & other.spent) != 0
    }
}

/// All that is needed to fill one cell. A move is one tile in one turn.
pub struct Step {
    /// Two slots that the step closes. Their colours make the key.
    keyed: [usize; 2],
    /// For each key, the tiles that have a move, and each one's first.
    pub fitting: [u64; KEYS],
    pub first_moves: Vec<[u16; TILES]>,
    /// For each move, the next with the same tile and key.
    pub next_moves: Vec<u16>,
    pub changes: Vec<State>,
    /// Each move's face and tile.
    pub moves: Vec<(Face, usize)>,
    /// The bits that no state may have after this step.
    pub forbidden: State,
    /// Whether only the counters can set such a bit.
    pub only_counters_forbid: bool,
}

impl Step {
    fn new(links: &[Link]) -> Self {
        let mut closed = closed_slots(links);
        Self {
            keyed: [(); 2].map(|()| closed.next().unwrap_or(EMPTY_SLOT)),
            fitting: [0; KEYS],
            first_moves: Vec::new(),
            next_moves: Vec::new(),
            changes: Vec::new(),
            moves: Vec::new(),
            forbidden: State::default(),
            only_counters_forbid: closed.next().is_none(),
        }
    }

    #[inline]
    pub fn key(&self, state: &State) -> usize {
        let [low, high] = self.keyed.map(|slot| usize::from(state.frontier[slot % SLOTS]));
        (low + high * KEY_STRIDE) % KEYS
    }

    fn add(&mut self, face: Face, tile: usize, change: State) {
        let key = self.key(&change);
        if self.first_moves.len() <= key {
            self.first_moves.resize(key + 1, [NO_MOVE; TILES]);
        }
        self.fitting[key] |= 1 << tile;
        self.next_moves
            .push(std::mem::replace(&mut self.first_moves[key][tile], self.moves.len() as u16));
        self.changes.push(change);
        self.moves.push((face, tile));
    }
}

fn closed_slots(links: &[Link]) -> impl Iterator<Item = usize> {
    links.iter().filter_map(|&link| match link {
        Link::Closes(slot) => Some(slot as usize),
        _ => None,
    })
}

/// The tables of a plan.
pub struct Tables {
    pub root: State,
    /// The plan's steps, and one more on which every tile fits.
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
        if order.slots > EMPTY_SLOT {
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
        let end = Step { fitting: [u64::MAX; KEYS], ..Step::new(&[]) };
        let steps = (0..plan.order.steps()).map(|step| compiler.step(step)).chain([end]).collect();
        Some(Self { root, steps })
    }
}

struct Compiler<'a> {
    plan: &'a Plan<'a>,
    order: Order,
    /// Each kind's tiles are the bits from its entry up to the next.
    first_tiles: Vec<usize>,
    counters: Counters<'a>,
}

impl Compiler<'_> {
    fn step(&self, number: usize) -> Step {
        let (plan, links) = (self.plan, self.order.links(number));
        // The last tile stays in the set, so that the step after it always finds one.
        let is_last = number + 1 == self.order.steps();
        let mut step = Step::new(links);
        closed_slots(links).for_each(|slot| step.forbidden.frontier[slot] = u8::MAX);
        step.forbidden.spent = self.counters.overspent;
        let due = plan.anchor.as_ref().filter(|anchor| anchor.due == number && !is_last);
        step.forbidden.tiles = due.map_or(0, |anchor| 1 << self.first_tiles[anchor.kind as usize]);
        step.only_counters_forbid &= due.is_none() && plan.puzzle.palette.len() <= KEY_STRIDE;

        let allowed = |&face: &Face| plan.may_lie(number, face) && plan.anchor_allows(number, face);
        for face in plan.puzzle.faces().filter(allowed) {
            let (frontier, spent) =
                (self.frontier(links, face), self.counters.change(number, face));
            let twins =
                self.first_tiles[face.kind as usize]..self.first_tiles[face.kind as usize + 1];
            for tile in twins.clone() {
                // Adding a tile's bit moves it on to the next twin.
                let bit = if is_last { 0 } else { 1_u64 << tile };
                let tiles = if tile + 1 < twins.end { bit } else { bit.wrapping_neg() };
                step.add(face, tile, State { frontier, tiles, spent });
            }
        }
        step
    }

    /// What a face does to the frontier. A slot that it closes becomes 0 if the edge matches.
    fn frontier(&self, links: &[Link], face: Face) -> [u8; SLOTS] {
        let (puzzle, mut change) = (self.plan.puzzle, [0; SLOTS]);
        for (&link, &colour) in links.iter().zip(puzzle.colours(face)) {
            match link {
                Link::Closes(slot) => change[slot as usize] = colour as u8,
                Link::Opens(slot) => change[slot as usize] = puzzle.palette.mate(colour) as u8,
                Link::Fixed(_) | Link::Free | Link::Itself(_) => {}
            }
        }
        change
    }
}
