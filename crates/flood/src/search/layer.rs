//! The states that a number of spare moves leads to, each as a row of bits.

use std::ops::Range;

use crate::Colour;

/// A state of the layer before, and a move from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin(u32);

impl Origin {
    #[inline(always)]
    pub fn new(parent: usize, colour: usize) -> Self {
        Self((parent << 8 | colour) as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub fn colour(self) -> Colour {
        Colour(self.0 as u8)
    }
}

/// The low bits of a state's tag hold its score. A bit for each colour worth playing follows.
pub const SCORE_BITS: usize = 32;

/// A row is a state's set of reached regions, over some of the arena's words, and then its tag.
#[derive(Clone)]
pub struct Layer {
    /// Every state has reached the regions before this span, and none has reached one after it.
    pub span: Range<usize>,
    /// The words of the arena that a row holds. They cover the span.
    pub words: Range<usize>,
    pub stride: usize,
    pub rows: Vec<u64>,
    pub origins: Vec<Origin>,
}

impl Layer {
    /// The most states whose children an [`Origin`] can name.
    pub const MAX_STATES: usize = 1 << 24;

    pub fn empty(span: Range<usize>, colours: usize) -> Self {
        let words = span.start / 64..span.end.div_ceil(64);
        let stride = words.len() + (SCORE_BITS + colours).div_ceil(64);
        Self { span, words, stride, rows: Vec::new(), origins: Vec::new() }
    }

    /// An empty layer whose rows are sets alone.
    pub fn untagged(span: Range<usize>) -> Self {
        let layer = Self::empty(span, 0);
        Self { stride: layer.words.len(), ..layer }
    }

    /// The layer of one state, from which every move is to be tried.
    pub fn single(reached: &[bool], colours: usize) -> Self {
        let word = |bits: &[bool]| bits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
        Self::of_sets([reached.chunks(64).map(word)], reached.len(), colours)
    }

    /// The layer of these sets of `regions` bits, from which every move is to be tried.
    pub fn of_sets(
        sets: impl IntoIterator<Item = impl IntoIterator<Item = u64>>,
        regions: usize,
        colours: usize,
    ) -> Self {
        let mut layer = Self::empty(0..regions, colours);
        for set in sets {
            layer.origins.push(Origin::default());
            layer.rows.extend(set.into_iter().chain([u64::MAX << SCORE_BITS]));
            layer.rows.resize(layer.len() * layer.stride, u64::MAX);
        }
        layer.tighten();
        layer
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    /// The memory that a state takes.
    pub fn state_bytes(&self) -> usize {
        8 * self.stride + size_of::<Origin>()
    }

    #[inline(always)]
    pub fn set(&self, state: usize) -> &[u64] {
        &self.rows[state * self.stride..][..self.words.len()]
    }

    #[inline(always)]
    pub fn tag(&self, state: usize) -> &[u64] {
        &self.rows[state * self.stride + self.words.len()..(state + 1) * self.stride]
    }

    #[inline(always)]
    pub fn score(&self, state: usize) -> u32 {
        self.rows[state * self.stride + self.words.len()] as u32
    }

    /// Every move worth playing from every state, in order.
    pub fn moves(&self, colours: usize) -> Vec<Origin> {
        // Each is written, and kept or not by a count: a branch here would be a coin toss.
        let (mut moves, mut count) = (vec![Origin::default(); self.len() * colours + 1], 0);
        for (state, row) in self.rows.chunks_exact(self.stride).enumerate() {
            for first in (0..colours).step_by(32) {
                let bit = 64 * self.words.len() + SCORE_BITS + first;
                let mut choices = row[bit / 64] >> (bit % 64);
                for colour in first..colours.min(first + 32) {
                    moves[count] = Origin::new(state, colour);
                    count += (choices & 1) as usize;
                    choices >>= 1;
                }
            }
        }
        moves.truncate(count);
        moves
    }

    /// A layer of these states, in this order.
    pub fn select(&self, states: &[u32]) -> Self {
        fn copy<const STRIDE: usize>(rows: &[u64], states: &[u32]) -> Vec<u64> {
            let rows = rows.as_chunks::<STRIDE>().0;
            states.iter().map(|&state| rows[state as usize]).collect::<Vec<_>>().into_flattened()
        }
        // Short rows are copied in registers, which beats a call for each.
        let rows = match self.stride {
            2 => copy::<2>(&self.rows, states),
            3 => copy::<3>(&self.rows, states),
            4 => copy::<4>(&self.rows, states),
            5 => copy::<5>(&self.rows, states),
            stride => {
                let mut rows = Vec::with_capacity(states.len() * stride);
                for &state in states {
                    rows.extend_from_slice(&self.rows[state as usize * stride..][..stride]);
                }
                rows
            }
        };
        let origins = states.iter().map(|&state| self.origins[state as usize]).collect();
        let (span, words) = (self.span.clone(), self.words.clone());
        let mut layer = Self { span, words, stride: self.stride, rows, origins };
        layer.tighten();
        layer
    }

    /// Joins parts that have the same words, freeing each as it goes.
    pub fn join(parts: Vec<Self>) -> Option<Self> {
        let states: usize = parts.iter().map(Self::len).sum();
        let mut parts = parts.into_iter();
        let mut layer = parts.next()?;
        layer.rows.reserve_exact((states - layer.len()) * layer.stride);
        layer.origins.reserve_exact(states - layer.len());
        for part in parts {
            layer.rows.extend(part.rows);
            layer.origins.extend(part.origins);
        }
        Some(layer)
    }

    /// For each word, the regions that all states have reached, and those that any has.
    pub fn shared_and_seen(&self, states: Range<usize>) -> impl Iterator<Item = (u64, u64)> {
        (0..self.words.len()).map(move |word| self.shared_and_seen_in(word, states.clone()))
    }

    fn shared_and_seen_in(&self, word: usize, states: Range<usize>) -> (u64, u64) {
        let words = states.map(|state| self.rows[state * self.stride + word]);
        words.fold((u64::MAX, 0), |(shared, seen), word| (shared & word, seen | word))
    }

    /// Shrinks the span to the regions on which the states differ.
    pub fn tighten(&mut self) {
        let of = |word| (word, self.shared_and_seen_in(word - self.words.start, 0..self.len()));
        let start = self.words.clone().map(of).find(|&(_, (shared, _))| shared != u64::MAX);
        let start = start.map(|(word, (shared, _))| 64 * word + shared.trailing_ones() as usize);
        let end = self.words.clone().map(of).rfind(|&(_, (_, seen))| seen != 0);
        let end = end.map(|(word, (_, seen))| 64 * (word + 1) - seen.leading_zeros() as usize);
        let start = start.unwrap_or(self.span.end).min(self.span.end);
        self.span = start..end.unwrap_or(start).max(start);
    }
}

/// The origins of each layer's states, from which any state's moves can be traced.
#[derive(Default)]
pub struct Trail {
    layers: Vec<Vec<Origin>>,
    states: usize,
}

impl Trail {
    pub fn push(&mut self, layer: &Layer) {
        self.states += layer.len();
        self.layers.push(layer.origins.clone());
    }

    /// The number of spare moves so far.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    pub fn bytes(&self) -> usize {
        self.states * size_of::<Origin>() + self.depth() * 2 * size_of::<Vec<Origin>>()
    }

    /// Forgets the layers past this depth.
    pub fn truncate(&mut self, depth: usize) {
        self.states -= self.layers.drain(depth..).map(|layer| layer.len()).sum::<usize>();
    }

    /// The spare moves from the first state through the last layer to this move.
    pub fn moves_to(&self, origin: Origin) -> Vec<Colour> {
        let mut colours = self.moves_to_state(origin.parent());
        colours.push(origin.colour());
        colours
    }

    /// The spare moves to a state of the last layer.
    pub fn moves_to_state(&self, mut state: usize) -> Vec<Colour> {
        let mut colours = Vec::with_capacity(self.depth() + 1);
        for layer in self.layers.iter().rev() {
            colours.push(layer[state].colour());
            state = layer[state].parent();
        }
        colours.reverse();
        colours
    }
}
