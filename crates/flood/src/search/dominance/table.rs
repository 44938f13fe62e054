//! Which states of a block contain a set.
//!
//! Those are the AND of the columns of the set's regions. With that AND tabled for every four
//! regions (the method of the Four Russians), a set is held against a whole block without a branch.

use crate::search::kernel::transpose::to_columns;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// Takes from `states` those that one of the `larger` states contains, and gives them.
pub fn take_contained<L: Lanes>(layer: &Layer, larger: &[u32], states: &mut Vec<u32>) -> Vec<u32> {
    let (mut contained, mut inquiry) =
        (Vec::with_capacity(states.len()), Inquiry::new(states.len()));
    let mut columns = vec![L::NONE; 64 * layer.words];
    for larger in larger.chunks(L::COUNT) {
        if states.is_empty() {
            break;
        }
        inquiry.suspects.clone_from(states);
        vectorised!(L, {
            let start = |lane: usize| larger[lane] as usize * layer.stride;
            to_columns(columns.as_chunks_mut().0, &layer.rows, larger.len(), start);
            let shared = |word| {
                larger
                    .iter()
                    .fold(u64::MAX, |shared, &state| shared & layer.set(state as usize)[word])
            };
            let telling = (0..layer.words).map(|word| !shared(word));
            let all = L::first(larger.len());
            inquiry.find_holders(layer, &columns, telling, |_| all);
        });
        // Both lists are in the same order.
        let (mut held, mut count) = (0, 0);
        for place in 0..states.len() {
            let is_held = inquiry.suspects.get(held) == Some(&states[place]);
            states[count] = states[place];
            (held, count) = (held + usize::from(is_held), count + usize::from(!is_held));
        }
        states.truncate(count);
        contained.extend(&inquiry.suspects);
    }
    contained
}

/// Room to hold some states against a block.
pub struct Inquiry<L> {
    /// The states in question, in order.
    pub suspects: Vec<u32>,
    /// For each of the first suspects, the lanes that may contain it.
    holders: Vec<L>,
    /// Room for both. In one list, each look-up would wait for the verdict before it.
    next: (Vec<u32>, Vec<L>),
    /// For each four bits of a word, and each value of those: the lanes that have them.
    table: Vec<[L; 16]>,
}

impl<L: Lanes> Inquiry<L> {
    #[inline(always)]
    pub fn new(room: usize) -> Self {
        let lists = || (Vec::with_capacity(room), Vec::with_capacity(room.min(512) + 64));
        let (suspects, holders) = lists();
        Self { suspects, holders, next: lists(), table: vec![[L::NONE; 16]; 16] }
    }

    /// Keeps the suspects that some lane of the `columns` contains, of those that are `asked` for
    /// each. For each word, `telling` has the regions that some suspect may have and some lane lack.
    #[inline(always)]
    pub fn find_holders(
        &mut self,
        layer: &Layer,
        columns: &[L],
        telling: impl Iterator<Item = u64>,
        asked: impl Fn(usize) -> L,
    ) {
        // A word at a time, so that its table stays in the cache. The most telling clears the most
        // suspects, and goes first.
        let mut words: Vec<_> = telling.enumerate().collect();
        words.sort_unstable_by_key(|(_, regions)| regions.count_zeros());
        for (turn, (word, regions)) in words.into_iter().enumerate() {
            if turn > 0 && regions == 0 {
                break;
            }
            let columns = &columns.as_chunks::<64>().0[word];
            let (column, stride) = (&layer.rows[word..], layer.stride);
            let word = |state: u32| column[state as usize * stride];
            let skipped = regions.trailing_zeros().min(32);
            let before = {
                #[inline(always)]
                |state, holders: &L| if turn == 0 { asked(state) } else { *holders }
            };
            if regions >> skipped > u32::MAX.into() {
                self.look_up::<16>(columns, word, before);
            } else {
                let word = |state| word(state) >> skipped;
                self.look_up::<8>(&columns[skipped as usize..], word, before);
            }
        }
    }

    /// The suspects, each with its holders.
    #[inline(always)]
    pub fn held(&self) -> impl Iterator<Item = (usize, &L)> {
        self.suspects.iter().map(|&state| state as usize).zip(&self.holders)
    }

    /// Keeps the holders that have all the regions in the first `FOURS` of each suspect's word.
    #[inline(always)]
    fn look_up<const FOURS: usize>(
        &mut self,
        columns: &[L],
        word_of: impl Fn(u32) -> u64,
        before: impl Fn(usize, &L) -> L,
    ) {
        for (entries, four) in self.table.iter_mut().zip(&columns.as_chunks::<4>().0[..FOURS]) {
            let low = [L::ALL, four[0], four[1], four[0] & four[1]];
            let high = [L::ALL, four[2], four[3], four[2] & four[3]];
            for (bits, entry) in entries.iter_mut().enumerate() {
                *entry = low[bits % 4] & high[bits / 4];
            }
        }
        let (table, (states, holders)) =
            (L::words(self.table[..FOURS].as_flattened()), &mut self.next);
        states.resize(self.suspects.len(), 0);
        let (none, mut count) = ([L::NONE; 64], 0);
        // The lists of holders grow only as far as they are filled.
        for (first, suspects) in (0..).step_by(64).zip(self.suspects.chunks(64)) {
            if holders.len() < count + 64 {
                holders.extend_from_slice(&[L::NONE; 64]);
            }
            let old = self.holders.get(first..).and_then(<[L]>::first_chunk).unwrap_or(&none);
            let (states, holders) = (&mut states[..], &mut holders[..]);
            for (&state, old) in suspects.iter().zip(old) {
                let word = word_of(state);
                let mut halves = [before(state as usize, old), L::ALL];
                for four in 0..FOURS {
                    // One turn of the word both finds the four bits and scales them.
                    let turned = word.rotate_left(L::WORDS.ilog2()).rotate_right(4 * four as u32);
                    let entry = 16 * L::WORDS * four + (turned as usize & (15 * L::WORDS));
                    halves[four % 2] = halves[four % 2] & L::from_words(&table[entry..]);
                }
                let holding = halves[0] & halves[1];
                (states[count], holders[count]) = (state, holding);
                count += usize::from(!holding.is_none());
            }
        }
        states.truncate(count);
        std::mem::swap(&mut self.suspects, states);
        std::mem::swap(&mut self.holders, holders);
    }
}
