//! Whether a blob can still become the whole board, by counting what the moves left can cover.
//!
//! On its way to the whole board, a blob grows g times and joins others that cost j together.
//! Growing distributes over joins. So after r of those growths it is the union of what it would be
//! alone, which lies within r steps of it, and of each other blob, grown r times at most. Only
//! g - r colours are grown by after that, and every other colour must be covered by then.
//!
//! Those colours' regions that are more than r steps away must thus lie in the other blobs. But
//! the first layers tell the most regions of so many colours that any blob of a given cost holds.
//! A blob is hopeless if, for each split of the moves into g and j, that falls short at some r.

use super::blob::Blob;
use super::graph::Graph;
use super::set::Set;
use crate::Board;

/// The splits of the moves are the bits of a word. Longer games go untested.
const MOST_MOVES: usize = u64::BITS as usize - 1;

/// A number for each colour, or for each number of colours.
type Counts = [u16; Board::MAX_COLOURS + 1];

/// The most that blobs of each cost can hold. Each list is for 1 colour, for 2, and so on.
#[derive(Default)]
pub struct Coverage {
    /// By cost: the most regions of so many colours in one blob.
    single: Vec<Vec<u32>>,
    /// By r, and then by j: the same for any blobs that cost j together, each grown r times more.
    several: Vec<Vec<Vec<u32>>>,
}

impl Coverage {
    /// Takes in the `holdings` of all parts of the next whole layer.
    pub fn add<const WORDS: usize>(&mut self, graph: &Graph<WORDS>, parts: &[Vec<u32>]) {
        let parts = parts.iter().chain(self.single.last());
        let most = |colours: usize| parts.clone().map(|part| part[colours]).max().unwrap_or(0);
        self.single.push((0..graph.shown.len()).map(most).collect());

        // No set of blobs holds more for its cost than the best of them does.
        let cost = self.single.len() - 1;
        self.several.push(vec![vec![0; graph.shown.len()]]);
        for (grown, by_cost) in self.several[..cost].iter_mut().enumerate() {
            let total = cost - grown;
            let most = |colours: usize| {
                let share =
                    |part: usize| self.single[part + grown][colours] * total as u32 / part as u32;
                (1..=total).map(share).max().unwrap_or(0)
            };
            if total <= MOST_MOVES {
                by_cost.push((0..graph.shown.len()).map(most).collect());
            }
        }
    }

    /// False if the blob can't become the whole board by first joining one that costs `partner`, or
    /// none if that is 0, and then `moves` more.
    pub fn suffices<const WORDS: usize>(
        &self,
        graph: &Graph<WORDS>,
        set: Set<WORDS>,
        partner: usize,
        moves: usize,
    ) -> bool {
        if moves > MOST_MOVES {
            return true;
        }
        let (mut reached, mut ring, mut counts) = (set, set, [0; _]);
        // Bit g: whether it may still be enough to grow g times, and join with the other moves.
        let mut splits = u64::MAX >> (MOST_MOVES - moves);
        for steps in 0..=moves {
            let mut missing = 0;
            for (colours, &count) in
                tally(graph, graph.all - reached, &mut counts).iter().enumerate()
            {
                // With this many growths, `colours + 1` colours must be covered by now.
                let growths = steps + graph.shown.len() - 1 - colours;
                missing += u32::from(count);
                if growths <= moves
                    && self
                        .most(partner, moves - growths, steps, colours)
                        .is_some_and(|n| n < missing)
                {
                    splits &= !(1 << growths);
                }
            }
            if splits == 0 || missing == 0 || splits >> steps & 1 == 1 {
                break;
            }
            ring = graph.shore(ring) - reached;
            reached = reached | ring;
        }
        splits != 0
    }

    /// The most regions of `colours + 1` colours in the partner and in blobs that cost `others`
    /// together, each grown `steps` times. `None` if the layers don't go that far.
    fn most(&self, partner: usize, others: usize, steps: usize, colours: usize) -> Option<u32> {
        let in_partner = if partner == 0 { 0 } else { self.single.get(partner + steps)?[colours] };
        let in_others =
            if others == 0 { 0 } else { self.several.get(steps)?.get(others)?[colours] };
        Some(in_partner + in_others)
    }
}

/// The most regions of 1 colour, of 2 and so on, that any of these blobs has.
pub fn holdings<const WORDS: usize>(graph: &Graph<WORDS>, blobs: &[Blob<WORDS>]) -> Vec<u32> {
    let (mut most, mut counts) = (vec![0; graph.shown.len()], [0; _]);
    for blob in blobs {
        let mut sum = 0;
        for (most, &count) in most.iter_mut().zip(tally(graph, blob.set, &mut counts).iter().rev())
        {
            sum += u32::from(count);
            *most = sum.max(*most);
        }
    }
    most
}

/// How many regions of each colour a set has, the fewest first.
fn tally<'a, const WORDS: usize>(
    graph: &Graph<WORDS>,
    set: Set<WORDS>,
    counts: &'a mut Counts,
) -> &'a [u16] {
    let counts = &mut counts[..graph.shown.len()];
    for (count, &coloured) in counts.iter_mut().zip(&graph.shown) {
        *count = (coloured & set).len() as u16;
    }
    counts.sort_unstable();
    counts
}

/// A test that needs no layers. `moves` more grow by at most that many colours, and of any other
/// colour every region left must be a seed. But each seed has to grow before it can join anything,
/// so the seeds are no more than the moves either.
pub fn colours_suffice<const WORDS: usize>(
    graph: &Graph<WORDS>,
    set: Set<WORDS>,
    moves: usize,
) -> bool {
    match graph.shown.len().saturating_sub(moves) {
        0 => true,
        _ if moves == 0 => set == graph.goal(),
        ungrown => {
            let mut counts = [0; _];
            let seeds = &tally(graph, graph.all - set, &mut counts)[..ungrown];
            usize::from(seeds.iter().sum::<u16>()) <= moves
        }
    }
}
