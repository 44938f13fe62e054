//! The states that a number of spare moves leads to, each as a row of bits.

use std::ops::Range;

use tilewright_core::parallel;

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

/// The room that a layer starts with, which spares a thin one from growing.
const LEAST_STATES: usize = 512;
const LEAST_WORDS: usize = 4 * LEAST_STATES;

/// For each byte, the places of its ones.
static ONES: [[u8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0_usize);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        index += 1;
    }
    table
};

/// A row is a state's set of reached regions, over some of the arena's words, and then its tag.
#[derive(Default)]
pub struct Layer {
    /// Every state has reached the regions before this span, and none has reached one after it.
    pub span: Range<usize>,
    /// A row holds this many words of regions, from the `first` on. They cover the span.
    pub first: usize,
    pub words: usize,
    pub stride: usize,
    /// A layer is filled again and again, so what lies past its last row is left over.
    pub rows: Vec<u64>,
    pub origins: Vec<Origin>,
}

impl Layer {
    /// The most states whose children an [`Origin`] can name.
    pub const MAX_STATES: usize = 1 << 24;

    pub fn empty(span: Range<usize>, colours: usize) -> Self {
        let (first, words) = (span.start, span.len().div_ceil(64).max(1));
        let stride = words + (SCORE_BITS + colours).div_ceil(64);
        Self { span, first, words, stride, rows: Vec::new(), origins: Vec::new() }
    }

    /// An empty layer whose rows are sets alone.
    pub fn untagged(span: Range<usize>) -> Self {
        let layer = Self::empty(span, 0);
        Self { stride: layer.words, ..layer }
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
        let below =
            |bit: usize, word: usize| !u64::MAX.unbounded_shl(bit.saturating_sub(64 * word) as u32);
        let tag = (0..layer.stride - layer.words)
            .map(|word| below(SCORE_BITS + colours, word) & !below(SCORE_BITS, word));
        layer.rows.reserve(LEAST_WORDS);
        layer.origins.reserve(LEAST_STATES);
        for set in sets {
            layer.origins.push(Origin::default());
            layer.rows.extend(set);
            layer.rows.extend(tag.clone());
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

    /// Keeps the rows that it has, and leaves any new ones for the caller to set.
    pub fn resize(&mut self, states: usize) {
        self.origins.resize(states, Origin::default());
        self.rows.resize(self.rows.len().max(states * self.stride), 0);
    }

    /// Takes the shape of another layer, with this many rows for the caller to set.
    pub fn reshape(&mut self, shape: &Self, states: usize) {
        (self.span, self.first) = (shape.span.clone(), shape.first);
        (self.words, self.stride) = (shape.words, shape.stride);
        self.room(states * self.stride);
        self.origins.reserve(LEAST_STATES.saturating_sub(self.len()));
        self.origins.resize(states, Origin::default());
    }

    /// Gives up the rows for this many words of room.
    pub fn room(&mut self, words: usize) -> &mut [u64] {
        if words > self.rows.capacity() {
            // The old rows go first, so that the two are never held together.
            self.rows = Vec::new();
            self.rows.reserve_exact((2 * words).max(LEAST_WORDS));
        }
        self.rows.resize(self.rows.len().max(words), 0);
        &mut self.rows[..words]
    }

    /// The layer's room, in empty parts of this many states.
    pub fn parts(&mut self, states: usize) -> impl Iterator<Item = Part<'_>> + Send {
        let (columns, stride) = (self.columns(), self.stride);
        let parts = self.rows.chunks_mut(states * stride).zip(self.origins.chunks_mut(states));
        parts.map(move |(rows, origins)| Part {
            columns: columns.clone(),
            stride,
            rows,
            origins,
            len: 0,
        })
    }

    /// Closes the gaps after parts of `states` states, of which each holds one of these `lengths`.
    pub fn join_parts(&mut self, states: usize, lengths: impl Iterator<Item = usize>) {
        let mut end = 0;
        for (first, length) in (0..).step_by(states).zip(lengths) {
            if first > end {
                let rows = first * self.stride..(first + length) * self.stride;
                self.rows.copy_within(rows, end * self.stride);
                self.origins.copy_within(first..first + length, end);
            }
            end += length;
        }
        self.origins.truncate(end);
    }

    /// The regions that a row has bits for, which may go past the arena's last.
    #[inline(always)]
    pub fn columns(&self) -> Range<usize> {
        self.first..self.first + 64 * self.words
    }

    /// The memory that a state takes.
    pub fn state_bytes(&self) -> usize {
        8 * self.stride + size_of::<Origin>()
    }

    #[inline(always)]
    pub fn set(&self, state: usize) -> &[u64] {
        &self.rows[state * self.stride..][..self.words]
    }

    #[inline(always)]
    pub fn tag(&self, state: usize) -> &[u64] {
        &self.rows[state * self.stride + self.words..(state + 1) * self.stride]
    }

    #[inline(always)]
    pub fn score(&self, state: usize) -> u32 {
        self.rows[state * self.stride + self.words] as u32
    }

    /// Every move worth playing from every state, in order.
    #[inline(always)]
    pub fn list_moves(&self, colours: usize, moves: &mut Vec<Origin>) {
        // Eight are written at once, and kept by their count: a branch for each would be a coin toss.
        moves.resize(self.len() * colours + 8, Origin::default());
        let (room, mut count) = (&mut moves[..], 0);
        for state in 0..self.len() {
            let tag = state * self.stride + self.words;
            for byte in 0..colours.div_ceil(8) {
                let bit = SCORE_BITS + 8 * byte;
                let wanted = (self.rows[tag + bit / 64] >> (bit % 64)) as u8;
                let mut eight = [Origin::new(state, 8 * byte); 8];
                for (origin, &place) in eight.iter_mut().zip(&ONES[usize::from(wanted)]) {
                    origin.0 += u32::from(place);
                }
                room[count..count + 8].copy_from_slice(&eight);
                count += wanted.count_ones() as usize;
            }
        }
        moves.truncate(count);
    }

    /// A layer of these states, in this order.
    pub fn select(&self, states: &[u32]) -> Self {
        let mut layer = Self::default();
        self.copy_to(states, &mut layer, 1);
        layer.tighten();
        layer
    }

    /// A layer of the same states.
    pub fn duplicate(&self) -> Self {
        let rows = self.rows[..self.len() * self.stride].to_vec();
        Self { span: self.span.clone(), rows, origins: self.origins.clone(), ..*self }
    }

    /// Makes `layer` one of these states, in this order.
    pub fn copy_to(&self, states: &[u32], layer: &mut Self, threads: usize) {
        const PART: usize = 1 << 14;
        layer.reshape(self, states.len());
        parallel::map(threads, states.chunks(PART).zip(layer.parts(PART)), |(states, part)| {
            // Short rows are copied in registers, which beats a call for each.
            match self.stride {
                2 => self.copy_rows(states, part, 2),
                3 => self.copy_rows(states, part, 3),
                4 => self.copy_rows(states, part, 4),
                5 => self.copy_rows(states, part, 5),
                6 => self.copy_rows(states, part, 6),
                7 => self.copy_rows(states, part, 7),
                8 => self.copy_rows(states, part, 8),
                9 => self.copy_rows(states, part, 9),
                10 => self.copy_rows(states, part, 10),
                stride => self.copy_rows(states, part, stride),
            }
        });
    }

    #[inline(always)]
    fn copy_rows(&self, states: &[u32], part: Part, stride: usize) {
        for ((row, origin), &state) in
            part.rows.chunks_exact_mut(stride).zip(part.origins).zip(states)
        {
            row.copy_from_slice(&self.rows[state as usize * stride..][..stride]);
            *origin = self.origins[state as usize];
        }
    }

    /// For each state, the first one with the same set.
    pub fn first_equals(&self) -> Vec<u32> {
        let mut slots = vec![u32::MAX; (4 * self.len()).next_power_of_two()];
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let first = |state: usize| {
            let set = self.set(state);
            let mut slot = (mix(set.iter().fold(0, mix), &0) >> 32) as usize;
            loop {
                slot &= slots.len() - 1;
                slots[slot] = slots[slot].min(state as u32);
                let other = self.set(slots[slot] as usize);
                if set.iter().zip(other).fold(0, |differing, (a, b)| differing | (a ^ b)) == 0 {
                    return slots[slot];
                }
                slot += 1;
            }
        };
        (0..self.len()).map(first).collect()
    }

    /// For each word, the regions that all states have reached, and those that any has.
    pub fn shared_and_seen(&self, states: Range<usize>) -> impl Iterator<Item = (u64, u64)> {
        (0..self.words).map(move |word| self.shared_and_seen_in(word, states.clone()))
    }

    fn shared_and_seen_in(&self, word: usize, states: Range<usize>) -> (u64, u64) {
        let words = states.map(|state| self.rows[state * self.stride + word]);
        words.fold((u64::MAX, 0), |(shared, seen), word| (shared & word, seen | word))
    }

    /// Shrinks the span to the regions on which the states differ.
    pub fn tighten(&mut self) {
        let of = |word| (word, self.shared_and_seen_in(word, 0..self.len()));
        let start = (0..self.words).map(of).find(|&(_, (shared, _))| shared != u64::MAX);
        let start = start
            .map(|(word, (shared, _))| self.first + 64 * word + shared.trailing_ones() as usize);
        let end = (0..self.words).map(of).rfind(|&(_, (_, seen))| seen != 0);
        let end = end
            .map(|(word, (_, seen))| self.first + 64 * (word + 1) - seen.leading_zeros() as usize);
        let start = start.unwrap_or(self.span.end).min(self.span.end);
        self.span = start..end.unwrap_or(start).max(start);
    }
}

/// Room for some of a layer's states, which one thread fills.
pub struct Part<'a> {
    /// The regions that a row has bits for.
    pub columns: Range<usize>,
    pub stride: usize,
    pub rows: &'a mut [u64],
    pub origins: &'a mut [Origin],
    /// The states so far.
    pub len: usize,
}
