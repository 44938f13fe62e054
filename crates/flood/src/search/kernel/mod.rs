//! The vectorised heart of the search: it takes states a block at a time, and makes their children.

mod block;
mod bound;
mod choices;
mod score;
mod tail;
pub mod transpose;

use self::block::{Block, ByColour};
use self::score::Tally;
pub use self::score::Weights;
use self::transpose::Rows;
use super::arena::Arena;
use super::lanes::{Lanes, vectorised};
use super::layer::{Layer, Origin, SCORE_BITS};

/// What to find out about the children of a layer.
#[derive(Clone, Copy)]
pub struct Orders<'a> {
    /// The relaxed moves to play from each child.
    pub relaxed_moves: usize,
    /// Whether a child that those don't win is dropped.
    pub must_win: bool,
    /// Scores the children by these, after each relaxed move.
    pub weights: Option<&'a Weights>,
    /// Whether the search is exact, and may skip moves that commute.
    pub exact: bool,
}

/// What some moves led to.
pub struct Brood {
    pub children: Layer,
    /// The first move that wins.
    pub win: Option<Origin>,
    /// No child wins in fewer spare moves than this.
    pub at_least: usize,
}

/// One thread's room to work in an arena.
pub struct Kernel<L> {
    parents: Block<L>,
    children: Block<L>,
    pair: [Block<L>; 2],
    playing: ByColour<L>,
    flooded: Vec<L>,
    rows: Rows<L>,
    tally: Tally<L>,
    tags: Vec<L>,
    states: Vec<u32>,
}

impl<L: Lanes> Kernel<L> {
    pub fn new(arena: &Arena) -> Self {
        Self {
            parents: Block::new(arena),
            children: Block::new(arena),
            pair: [Block::new(arena), Block::new(arena)],
            playing: [L::NONE; 256],
            flooded: vec![L::NONE; arena.len()],
            rows: Rows::new(),
            tally: Tally::new(arena.len()),
            tags: vec![L::NONE; (SCORE_BITS + arena.colours.len()).next_multiple_of(64)],
            states: Vec::with_capacity(L::COUNT),
        }
    }

    /// About how much memory a kernel takes for each region: half in blocks, and half in a tail.
    pub const REGION_BYTES: usize = 12 * size_of::<L>();

    /// Plays `moves` from their states in `layer`, and keeps the children as ordered.
    pub fn expand(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        moves: &[Origin],
        orders: Orders,
    ) -> Brood {
        let mut children = Layer::empty(arena.children_span(&layer.span), arena.colours.len());
        children.origins.reserve(moves.len());
        children.rows.reserve(moves.len() * children.stride);
        let mut brood = Brood { children, win: None, at_least: usize::MAX };
        for moves in moves.chunks(L::COUNT) {
            vectorised!(L, self.expand_block(arena, layer, moves, orders, &mut brood));
            if brood.win.is_some() {
                break;
            }
        }
        brood.children.rows.shrink_to_fit();
        brood
    }

    #[inline(always)]
    fn expand_block(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        moves: &[Origin],
        orders: Orders,
        brood: &mut Brood,
    ) {
        self.play(arena, layer, moves);
        let lanes = L::first(moves.len());
        if let Some(lane) = (lanes & self.children.won()).ones().next() {
            brood.win = Some(moves[lane]);
            return;
        }
        let mut score =
            |block: &Block<L>| orders.weights.into_iter().for_each(|w| self.tally.add(w, block));
        score(&self.children);
        let relaxed =
            bound::relax(arena, &self.children, lanes, orders.relaxed_moves, &mut self.pair, score);
        brood.at_least = brood.at_least.min(relaxed.at_least);
        let alive = if orders.must_win { relaxed.won } else { lanes };

        let (reached, choices) = self.tags.split_at_mut(SCORE_BITS);
        let at_stake = self.tally.take(reached);
        if !alive.is_none() {
            choices::to_skipping(&mut self.playing[..arena.colours.len()], orders.exact);
            choices::find(arena, &self.children, &self.parents, &self.playing, choices);
            self.store(alive, moves, at_stake, &mut brood.children);
        }
    }

    /// Puts the child of each move in a lane of `self.children`.
    #[inline(always)]
    fn play(&mut self, arena: &Arena, layer: &Layer, moves: &[Origin]) {
        self.states.clear();
        self.states.extend(moves.iter().map(|origin| origin.parent() as u32));
        self.parents.load(layer, &self.states);
        self.playing[..arena.colours.len()].fill(L::NONE);
        for (lane, origin) in moves.iter().enumerate() {
            self.playing[origin.colour().index()].insert(lane);
        }
        self.children.play(arena, &self.parents, &self.playing, &mut self.flooded);
    }

    /// Appends the children in these lanes to a layer.
    #[inline(always)]
    fn store(&mut self, lanes: L, moves: &[Origin], at_stake: u32, layer: &mut Layer) {
        let start = layer.rows.len();
        self.states.clear();
        for lane in lanes.ones() {
            self.states.push(Rows::<L>::slot(lane));
            layer.origins.push(moves[lane]);
        }
        layer.rows.resize(layer.len() * layer.stride, 0);

        let sets = &self.children.columns.as_chunks::<64>().0[layer.words.clone()];
        let squares = sets.iter().chain(self.tags.as_chunks::<64>().0);
        for (word, square) in squares.take(layer.stride).enumerate() {
            self.rows.turn(square);
            // A score is the complement of the weight yet to reach, so that higher is better.
            let offset = if word == sets.len() { u64::from(!at_stake) } else { 0 };
            let (column, stride) = (&mut layer.rows[start + word..], layer.stride);
            for (row, &slot) in self.states.iter().enumerate() {
                column[row * stride] = self.rows.word(slot) + offset;
            }
        }
    }
}
