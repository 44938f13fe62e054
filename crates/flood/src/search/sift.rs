//! Which states pass the bound with an exact tail, found out from as few of them as possible.
//!
//! Relaxed moves wipe out most of what tells states apart: many come to the same set, and of the
//! sets that lose, about nine in ten lie within another. So long tails are tried only from the
//! maximal sets. What lies within one that loses must lose too, since moves are monotone. The
//! endings of those that win are replayed from the rest, and what is still open goes round again.

use tilewright_core::Budget;

use super::arena::Arena;
use super::dominance;
use super::frontier::Frontier;
use super::kernel::{Ending, Kernel};
use super::lanes::Lanes;
use super::layer::{Layer, Origin};
use crate::Colour;

/// Up to this many open sets, or with a tail this short, it is quickest to try them all.
const TRY_ALL: usize = 100;
const SHORT_TAIL: usize = 3;
/// The most endings that are replayed after a round.
const REPLAYED: usize = 32;

/// Those of `states` that win by `relaxed` relaxed moves and then `tail` real ones. `None` if time
/// ran out.
pub fn sift<L: Lanes>(
    kernel: &mut Kernel<L>,
    arena: &Arena,
    layer: &Layer,
    states: &[u32],
    (relaxed, tail): (usize, usize),
    budget: &Budget,
) -> Option<Vec<u32>> {
    let mut sets = kernel.relaxed(arena, layer, states, relaxed);
    (0..).zip(&mut sets.origins).for_each(|(set, origin)| *origin = Origin::new(set, 0));
    let twins = sets.first_equals();
    let mut open: Vec<u32> =
        (0..).zip(&twins).filter_map(|(set, &twin)| (set == twin).then_some(set)).collect();
    let mut verdicts = vec![None; sets.len()];
    while !open.is_empty() {
        if budget.expired() {
            return None;
        }
        let tried = if tail <= SHORT_TAIL || open.len() <= TRY_ALL {
            open.clone()
        } else {
            maximal::<L>(&sets, &open, budget)?
        };
        let endings = kernel.endings(arena, &sets, &tried, tail);
        for (&set, ending) in tried.iter().zip(&endings) {
            verdicts[set as usize] = Some(ending.is_some());
        }
        open.retain(|&set| verdicts[set as usize].is_none());
        if open.is_empty() {
            break;
        }
        let losers: Vec<u32> =
            tried.into_iter().filter(|&set| verdicts[set as usize] == Some(false)).collect();
        for set in dominance::take_contained::<L>(&sets, &losers, &mut open) {
            verdicts[set as usize] = Some(false);
        }
        open = kernel.not_won_by(arena, &sets, &open, &commonest(endings));
    }
    // A set without a verdict was won by a replay.
    let passes = |&(_, twin): &(&u32, u32)| verdicts[twin as usize] != Some(false);
    Some(states.iter().zip(twins).filter(passes).map(|(&state, _)| state).collect())
}

/// The maximal ones of some sets, each of whose origins is its own number.
fn maximal<L: Lanes>(sets: &Layer, some: &[u32], budget: &Budget) -> Option<Vec<u32>> {
    let mut frontier = Frontier::new(sets.select(some));
    let kept = dominance::maximal::<L>(&mut frontier, 1, budget)?;
    Some(kept.iter().map(|&set| frontier.layer.origins[set as usize].parent() as u32).collect())
}

fn commonest(endings: Vec<Option<Ending>>) -> Vec<Vec<Colour>> {
    let mut endings: Vec<Ending> = endings.into_iter().flatten().collect();
    endings.sort_unstable();
    let mut alike: Vec<&[Ending]> = endings.chunk_by(|a, b| a == b).collect();
    alike.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    alike.iter().take(REPLAYED).map(|alike| alike[0].colours()).collect()
}
