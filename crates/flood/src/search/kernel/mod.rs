//! The vectorised heart of the search: it takes states a block at a time, and makes their children.

mod block;
mod bound;
mod choices;
mod score;
pub mod transpose;

use self::block::{Block, ByColour};
pub use self::score::Weights;
use self::transpose::{Rows, Square};
use super::arena::Arena;
use super::lanes::{Lanes, vectorised};
use super::layer::{Layer, Origin, SCORE_BITS};

/// The longest exact tail that the bound can be asked for.
pub const MAX_TAIL: usize = 2;

/// What to find out about the children of a layer.
#[derive(Clone, Copy)]
pub struct Orders<'a> {
    /// Drops the children that cannot win in this many more spare moves.
    pub moves_left: Option<usize>,
    /// Scores the children.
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
    spare: Vec<Block<L>>,
    playing: Box<ByColour<L>>,
    tags: Vec<L>,
    exposed: Vec<L>,
    carries: Vec<L>,
    states: Vec<u32>,
}

impl<L: Lanes> Kernel<L> {
    pub fn new(arena: &Arena) -> Self {
        Self {
            parents: Block::new(arena),
            children: Block::new(arena),
            spare: Vec::new(),
            playing: Box::new([L::NONE; 256]),
            tags: vec![L::NONE; (SCORE_BITS + arena.colours.len()).next_multiple_of(64)],
            exposed: vec![L::NONE; arena.len()],
            carries: Vec::new(),
            states: Vec::with_capacity(L::COUNT),
        }
    }

    /// The most memory that a kernel takes in an arena of this many regions.
    pub fn bytes(regions: usize) -> usize {
        (MAX_TAIL + 7) * (regions + 256) * size_of::<L>()
    }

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
        brood
    }

    /// Those of `states` that may win in `moves_left` spare moves, by a bound with an exact tail.
    pub fn sift(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        states: &[u32],
        moves_left: usize,
        tail: usize,
    ) -> Vec<u32> {
        self.spare.resize_with(self.spare.len().max(tail + 2), || Block::new(arena));
        let mut alive = Vec::with_capacity(states.len());
        for states in states.chunks(L::COUNT) {
            self.parents.load(layer, states);
            vectorised!(L, {
                let lanes = L::first(states.len());
                let verdict =
                    bound::judge(arena, &self.parents, lanes, moves_left, tail, &mut self.spare);
                alive.extend(verdict.alive.ones().map(|lane| states[lane]));
            });
        }
        alive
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
        let mut alive = L::first(moves.len());
        if let Some(lane) = (alive & self.children.won()).ones().next() {
            brood.win = Some(moves[lane]);
            return;
        }
        if let Some(moves_left) = orders.moves_left {
            self.spare.resize_with(self.spare.len().max(2), || Block::new(arena));
            let verdict =
                bound::judge(arena, &self.children, alive, moves_left, 0, &mut self.spare);
            brood.at_least = brood.at_least.min(verdict.at_least);
            alive = verdict.alive;
        }
        if alive.is_none() {
            return;
        }
        let (score, choices) = self.tags.split_at_mut(SCORE_BITS);
        match orders.weights {
            Some(weights) => {
                let span = brood.children.span.start..self.children.span.end;
                weights.sum(&self.children.columns, &span, &mut self.carries, score);
            }
            None => score.fill(L::NONE),
        }
        choices.fill(L::NONE);
        let came_by = orders.exact.then_some((&self.parents, &*self.playing));
        choices::find(arena, &self.children, came_by, &mut self.exposed, choices);
        self.store(alive, moves, &mut brood.children);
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
        self.children.play(arena, &self.parents, &self.playing);
    }

    /// Appends the children in these lanes to a layer.
    #[inline(always)]
    fn store(&mut self, lanes: L, moves: &[Origin], layer: &mut Layer) {
        self.states.clear();
        self.states.extend(lanes.ones().map(|lane| lane as u32));
        layer.origins.extend(self.states.iter().map(|&lane| moves[lane as usize]));
        let start = layer.rows.len();
        layer.rows.resize(layer.len() * layer.stride, 0);

        let sets = &self.children.columns.as_chunks::<64>().0[layer.words.clone()];
        for (word, square) in sets.iter().chain(self.tags.as_chunks::<64>().0).enumerate() {
            let mut square: Square<L> = *square;
            let rows = Rows::of(&mut square);
            let targets = layer.rows[start..].chunks_exact_mut(layer.stride);
            for (row, &lane) in targets.zip(&self.states) {
                row[word] = rows.word::<L>(lane as usize);
            }
        }
    }
}
