//! Partial layouts, at one cache line each whatever the size of the board.
//!
//! A state holds only its last few placements. All that came before is in a base that it shares.

use wide::{CmpEq, i32x4};

/// The placements that a state can hold.
pub const RECENT: usize = 12;

/// A kind of tile and its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice(u32);

impl Choice {
    pub const NONE: Self = Self(u32::MAX);
    const TURN_BITS: u32 = 4;

    #[inline]
    pub fn new(kind: usize, turn: usize) -> Self {
        Self((kind as u32) << Self::TURN_BITS | turn as u32)
    }

    #[inline]
    pub fn kind(self) -> usize {
        (self.0 >> Self::TURN_BITS) as usize
    }

    #[inline]
    pub fn turn(self) -> usize {
        self.0 as usize % (1 << Self::TURN_BITS)
    }
}

/// A partial layout.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct State {
    pub recent: [Choice; RECENT],
    /// A hash of the tiles used and the frontier: all that the remaining steps depend on.
    pub key: u64,
    pub score: f32,
    pub base: u32,
}

impl State {
    pub const EMPTY: Self = Self { recent: [Choice::NONE; RECENT], key: 0, score: 0.0, base: 0 };

    /// How many recent placements took the chosen kind.
    #[inline]
    pub fn recent_uses(&self, choice: Choice) -> u32 {
        let kind = i32x4::splat(choice.kind() as i32);
        let same = self.recent.as_chunks::<4>().0.iter().map(|four| {
            let kinds = i32x4::new(four.map(|choice| choice.0 as i32)) >> Choice::TURN_BITS;
            kinds.cmp_eq(kind)
        });
        same.fold(i32x4::ZERO, |count, same| count - same).reduce_add() as u32
    }
}

/// Keeps the `count` best states, in their order. Returns the worst score kept.
pub fn keep_best(states: &mut Vec<State>, count: usize) -> f32 {
    let mut scores: Vec<_> = states.iter().map(|state| state.score).collect();
    let last = count.min(scores.len()) - 1;
    let (better, &mut worst, _) = scores.select_nth_unstable_by(last, f32::total_cmp);
    let mut ties = 1 + better.iter().filter(|&&score| score == worst).count();
    states.retain(|state| {
        let tie = state.score == worst && ties > 0;
        ties -= usize::from(tie);
        tie || state.score < worst
    });
    worst
}

/// Keeps the best of the states that have the same tiles and frontier.
pub fn merge_twins(states: &mut Vec<State>) {
    const VACANT: u32 = u32::MAX;
    let mask = (2 * states.len()).next_power_of_two() - 1;
    // One half of a key picks the slot and the other is kept in it, so a probe reads no state.
    let mut seen = vec![(0, VACANT); mask + 1];
    for index in 0..states.len() {
        let key = states[index].key;
        let mut slot = (key >> 32) as usize & mask;
        while seen[slot].1 != VACANT && seen[slot].0 != key as u32 {
            slot = (slot + 1) & mask;
        }
        let mut better = index;
        if seen[slot].1 != VACANT {
            let mut worse = seen[slot].1 as usize;
            if states[worse].score <= states[better].score {
                (better, worse) = (worse, better);
            }
            states[worse].score = f32::INFINITY;
        }
        seen[slot] = (key as u32, better as u32);
    }
    states.retain(|state| state.score.is_finite());
}
