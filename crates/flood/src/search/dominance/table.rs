//! Which states of a block contain a set.
//!
//! Those are the AND of the columns of the set's regions. With that AND tabled for every four
//! regions (the method of the Four Russians), a set is held against a whole block without a branch.

use crate::search::kernel::transpose::to_columns;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// Takes from `states` those that one of the `larger` states contains, and gives them.
pub fn take_contained<L: Lanes>(layer: &Layer, larger: &[u32], states: &mut Vec<u32>) -> Vec<u32> {
    let mut contained = Vec::new();
    for larger in larger.chunks(L::COUNT) {
        if states.is_empty() {
            break;
        }
        let mut columns = vec![L::NONE; 64 * layer.words.len()];
        let mut suspects = states.clone();
        vectorised!(L, {
            let mut telling = Vec::new();
            for (word, square) in columns.as_chunks_mut().0.iter_mut().enumerate() {
                let word_of = |lane: usize| layer.set(larger[lane] as usize)[word];
                to_columns(square, larger.len(), word_of);
                telling.push(
                    !(0..larger.len()).map(word_of).fold(u64::MAX, |shared, word| shared & word),
                );
            }
            let mut holders = vec![L::first(larger.len()); suspects.len()];
            find_holders(layer, &columns, telling.into_iter(), &mut suspects, &mut holders);
        });
        let mut held = suspects.iter().peekable();
        states.retain(|state| held.next_if_eq(&state).is_none());
        contained.extend(suspects);
    }
    contained
}

/// Keeps the `suspects` that some lane of the `columns` contains. The first `holders` are for each
/// the lanes to ask, and become those that contain it. For each word, `telling` has the regions
/// that some suspect may have and some lane lack.
#[inline(always)]
pub fn find_holders<L: Lanes>(
    layer: &Layer,
    columns: &[L],
    telling: impl Iterator<Item = u64>,
    suspects: &mut Vec<u32>,
    holders: &mut [L],
) {
    // A word at a time, so that its table stays in the cache. The most telling clears the most
    // suspects, and goes first.
    let mut words: Vec<_> = telling.enumerate().filter(|&(_, regions)| regions != 0).collect();
    words.sort_unstable_by_key(|(_, regions)| regions.count_zeros());
    let mut table = Table([[L::ALL; 16]; 16]);
    for (word, _) in words {
        table.fill(&columns.as_chunks().0[word]);
        let (column, states, mut count) = (&layer.rows[word..], &mut suspects[..], 0);
        for place in 0..states.len() {
            let state = states[place];
            let holding = table.holding(column[state as usize * layer.stride], holders[place]);
            (states[count], holders[count]) = (state, holding);
            count += usize::from(!holding.is_none());
        }
        suspects.truncate(count);
    }
}

/// For each four bits of a word, and each value of those: the lanes that have them.
struct Table<L>([[L; 16]; 16]);

impl<L: Lanes> Table<L> {
    #[inline(always)]
    fn fill(&mut self, columns: &[L; 64]) {
        for (entries, four) in self.0.iter_mut().zip(columns.as_chunks::<4>().0) {
            let low = [L::ALL, four[0], four[1], four[0] & four[1]];
            let high = [L::ALL, four[2], four[3], four[2] & four[3]];
            for (bits, entry) in entries.iter_mut().enumerate() {
                *entry = low[bits % 4] & high[bits / 4];
            }
        }
    }

    /// Those of `lanes` that have all the regions of a word.
    #[inline(always)]
    fn holding(&self, word: u64, lanes: L) -> L {
        let mut halves = [lanes, L::ALL];
        for (four, entries) in self.0.iter().enumerate() {
            halves[four % 2] = halves[four % 2] & entries[(word >> (4 * four) & 15) as usize];
        }
        halves[0] & halves[1]
    }
}
