//! The vectorised heart of the search: it takes states a block at a time, and makes their children.

mod block;
mod bound;
mod choices;
mod ending;
mod score;
mod tail;
pub mod transpose;

use self::block::Block;
pub use self::ending::Ending;
use self::score::Tally;
pub use self::score::Weights;
use self::transpose::Rows;
use super::arena::Arena;
use super::lanes::{Lanes, vectorised};
use super::layer::{Layer, Origin, Part, SCORE_BITS};

/// What to find out about the children of a layer.
#[derive(Clone, Copy, Default)]
pub struct Lookahead<'a> {
    /// The relaxed moves to play from each child.
    pub relaxed_moves: usize,
    /// Whether one real move follows those.
    pub real_move: bool,
    /// Whether a child that these moves don't win is dropped.
    pub must_win: bool,
    /// Scores the children by these, after each relaxed move.
    pub weights: Option<&'a Weights>,
    /// Whether the search is exact, and may skip moves that commute.
    pub exact: bool,
}

impl Lookahead<'_> {
    /// Drops the children that cannot win in this many moves, of which the last may be real.
    pub fn bound(moves: usize, real_move: bool) -> Self {
        let real_move = real_move && moves > 0;
        Self {
            relaxed_moves: moves - usize::from(real_move),
            real_move,
            must_win: true,
            ..Self::default()
        }
    }
}

/// One thread's room to work in an arena.
pub struct Kernel<L> {
    parents: Block<L>,
    children: Block<L>,
    pair: [Block<L>; 2],
    /// The lanes that play each colour.
    playing: Vec<L>,
    flooded: Vec<L>,
    rows: Rows<L>,
    tally: Tally<L>,
    tags: Vec<L>,
    states: Vec<u32>,
}

impl<L: Lanes> Kernel<L> {
    /// About how much memory a kernel's blocks take for each region.
    pub const REGION_BYTES: usize = 6 * size_of::<L>();

    pub fn new(arena: &Arena) -> Self {
        let colours = arena.classes.len();
        Self {
            parents: Block::new(arena),
            children: Block::new(arena),
            pair: [Block::new(arena), Block::new(arena)],
            playing: vec![L::NONE; colours],
            flooded: vec![L::NONE; arena.len()],
            rows: Rows::new(),
            tally: Tally::new(),
            tags: vec![L::NONE; (SCORE_BITS + colours).next_multiple_of(64)],
            states: Vec::with_capacity(L::COUNT),
        }
    }

    /// Plays `moves` from their states in `layer`, and adds the children that the lookahead leaves
    /// to `children`. Stops at the first move that wins, and gives it.
    pub fn expand(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        moves: &[Origin],
        lookahead: Lookahead,
        children: &mut Part,
    ) -> Option<Origin> {
        let mut blocks = moves.chunks(L::COUNT);
        blocks.find_map(|moves| {
            vectorised!(L, self.expand_block(arena, layer, moves, lookahead, children))
        })
    }

    #[inline(always)]
    fn expand_block(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        moves: &[Origin],
        lookahead: Lookahead,
        children: &mut Part,
    ) -> Option<Origin> {
        self.play(arena, layer, moves);
        let lanes = L::first(moves.len());
        if let Some(lane) = (lanes & self.children.won()).ones().next() {
            return Some(moves[lane]);
        }
        let Lookahead { relaxed_moves, real_move, must_win, weights, exact } = lookahead;
        let mut score =
            |block: &Block<L>| weights.into_iter().for_each(|w| self.tally.add(w, block));
        score(&self.children);
        let (relaxed, room) =
            bound::relax(arena, &self.children, lanes, relaxed_moves, &mut self.pair, score);
        let alive = match (must_win, real_move) {
            (false, _) => lanes,
            (true, false) => lanes & relaxed.won(),
            (true, true) => bound::win_in_one(arena, relaxed, lanes, room),
        };

        let (reached, choices) = self.tags.split_at_mut(SCORE_BITS);
        let at_stake = weights.map(|_| self.tally.take(reached));
        if !alive.is_none() {
            choices::to_skipping(&mut self.playing, exact);
            choices::find(arena, &self.children, &self.parents, &self.playing, choices);
            self.store(alive, moves, at_stake, children);
        }
        None
    }

    /// Puts the child of each move in a lane of `self.children`.
    #[inline(always)]
    fn play(&mut self, arena: &Arena, layer: &Layer, moves: &[Origin]) {
        self.states.clear();
        self.states.extend(moves.iter().map(|origin| origin.parent() as u32));
        self.playing.fill(L::NONE);
        let playing = L::words_mut(&mut self.playing);
        for (word, moves) in moves.chunks(64).enumerate() {
            let mut lane = 1_u64;
            for origin in moves {
                playing[origin.colour().index() * L::WORDS + word] |= lane;
                lane <<= 1;
            }
        }
        self.parents.load(arena, layer, &self.states);
        self.children.play(arena, &self.parents, &self.playing, &mut self.flooded);
    }

    /// Adds the children in these lanes to a part of a layer.
    #[inline(always)]
    fn store(&mut self, lanes: L, moves: &[Origin], at_stake: Option<u32>, part: &mut Part) {
        let (first, stride) = (part.len, part.stride);
        part.len += self.rows.pick(lanes);
        for (origin, lane) in part.origins[first..].iter_mut().zip(self.rows.picked()) {
            *origin = moves[lane];
        }
        let rows = &mut part.rows[first * stride..part.len * stride];
        let sets = self.children.columns[part.columns.clone()].as_chunks::<64>().0;
        self.rows.write(sets.iter().chain(self.tags.as_chunks::<64>().0), rows, stride);
        // A score is the complement of the weight yet to reach, so that higher is better.
        if let Some(at_stake) = at_stake {
            rows[sets.len()..]
                .iter_mut()
                .step_by(stride)
                .for_each(|tag| *tag += u64::from(!at_stake));
        }
    }
}
