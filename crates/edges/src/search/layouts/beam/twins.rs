//! Finding the children that have the same tiles and frontier as a better one.
//!
//! Twins have the same key. So children are dealt into heaps by their keys, and each heap is
//! searched alone: on any thread, and with a table that stays in the cache.

use tilewright_core::parallel;

use super::state::Child;

/// About the most children in a heap, unless there would be too many heaps.
const HEAP: usize = 4096;
const MOST_HEAPS: usize = 256;

/// A child, by its place among all of them.
#[derive(Clone, Copy)]
struct Card {
    key: u64,
    score: f32,
    child: u32,
}

/// For each child of all the lists, whether a twin has a lower score, or the same and comes first.
pub fn beaten(lists: &[&[Child]]) -> Vec<bool> {
    let (count, threads) = (lists.iter().map(|list| list.len()).sum::<usize>(), lists.len());
    let heaps = count.div_ceil(HEAP).next_multiple_of(threads).min(MOST_HEAPS);
    let firsts = lists.iter().scan(0, |end, list| Some(std::mem::replace(end, *end + list.len())));
    let dealt = parallel::map(threads, firsts.zip(lists), |(first, list)| deal(list, first, heaps));
    let search = |heap: usize| losers(dealt.iter().map(|heaps| &heaps[heap][..]));
    let mut beaten = vec![false; count];
    for child in parallel::map(threads, 0..heaps, search).into_iter().flatten() {
        beaten[child as usize] = true;
    }
    beaten
}

fn deal(children: &[Child], first: usize, count: usize) -> Vec<Vec<Card>> {
    let room = children.len() / count * 5 / 4 + 8;
    let mut heaps: Vec<_> = (0..count).map(|_| Vec::with_capacity(room)).collect();
    for (child, &Child { key, score, .. }) in (first as u32..).zip(children) {
        heaps[((key >> 48) as usize * count) >> 16].push(Card { key, score, child });
    }
    heaps
}

/// The beaten children of one heap, which comes in parts.
fn losers<'a>(parts: impl Iterator<Item = &'a [Card]> + Clone) -> Vec<u32> {
    let mask = (4 * parts.clone().map(<[Card]>::len).sum::<usize>()).next_power_of_two() - 1;
    let (mut best, mut losers) = (vec![None::<&Card>; mask + 1], Vec::new());
    for card in parts.flatten() {
        let mut slot = card.key as usize & mask;
        while best[slot].is_some_and(|other| other.key != card.key) {
            slot = (slot + 1) & mask;
        }
        match &mut best[slot] {
            Some(twin) if twin.score <= card.score => losers.push(card.child),
            best => losers.extend(best.replace(card).map(|twin| twin.child)),
        }
    }
    losers
}

#[cfg(test)]
mod tests {
    use tilewright_core::random::Random;

    use super::super::step::scramble;
    use super::{Child, beaten};

    #[test]
    fn only_the_first_of_the_best_twins_is_left() {
        let mut random = Random::new(1);
        for (count, keys, lists) in [(1, 1, 1), (3, 50, 3), (400, 30, 2), (9000, 5000, 3)] {
            let child = |_| Child {
                key: scramble(random.below(keys) as u64),
                score: random.below(3) as f32,
                ..Child::NONE
            };
            let children: Vec<_> = (0..count).map(child).collect();
            let rank = |place: usize| (children[place].score, place);
            let beats =
                |a: usize, b: usize| children[a].key == children[b].key && rank(a) < rank(b);
            let expected: Vec<_> = (0..count).map(|b| (0..count).any(|a| beats(a, b))).collect();
            let lists: Vec<_> = children.chunks(count.div_ceil(lists)).collect();
            assert_eq!(beaten(&lists), expected);
        }
    }
}
