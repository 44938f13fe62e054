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

/// A state of the next step, before it is sure to be kept.
#[derive(Clone, Copy)]
pub struct Child {
    pub parent: u32,
    pub choice: Choice,
    pub key: u64,
    pub score: f32,
}

impl Child {
    pub const NONE: Self = Self { parent: 0, choice: Choice::NONE, key: 0, score: 0.0 };
}

/// A state or a child. Lower is better.
pub trait Scored {
    fn score(&self) -> f32;
}

impl Scored for State {
    fn score(&self) -> f32 {
        self.score
    }
}

impl Scored for Child {
    fn score(&self) -> f32 {
        self.score
    }
}

/// Keeps the `count` best, in their order. Returns the worst score kept.
pub fn keep_best(all: &mut Vec<impl Scored>, count: usize) -> f32 {
    let mut scores: Vec<_> = all.iter().map(Scored::score).collect();
    let last = count.min(scores.len()) - 1;
    let (better, &mut worst, _) = scores.select_nth_unstable_by(last, f32::total_cmp);
    let mut ties = 1 + better.iter().filter(|&&score| score == worst).count();
    all.retain(|one| {
        let tie = one.score() == worst && ties > 0;
        ties -= usize::from(tie);
        tie || one.score() < worst
    });
    worst
}
