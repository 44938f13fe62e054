//! Moves from a fixed start, played on 256 states at once.
//!
//! A *state* is the set of regions that are flooded or touch the flood. Playing a colour adds the
//! neighbours of that colour's regions in the set, so a larger set never needs more moves.
//!
//! Each colour of [`Regions::final_moves`] has a last move in any solution, by which time the state
//! holds all its regions. Here that move is free, and is played as soon as the state holds them,
//! which can only make states larger. The colour to finish in is not, since its last move ends the
//! game. So a solution of `n` moves wins here with the other `n - final_moves` *spare* moves.

use std::ops::{BitAnd, BitOr, Not};

use super::Regions;
use crate::{Limits, Result};

/// The states of a block.
pub const LANES: usize = 256;

/// One bit for each state of a block.
#[derive(Clone, Copy, PartialEq)]
pub struct Lanes(pub [u64; LANES / 64]);

impl Lanes {
    /// No state.
    pub const NONE: Self = Self([0; LANES / 64]);
    /// Every state.
    pub const ALL: Self = Self([u64::MAX; LANES / 64]);

    /// Whether a state's bit is set.
    pub fn has(self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// The states whose bits are set.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        crate::ones(&self.0)
    }
}

impl BitAnd for Lanes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Lanes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Not for Lanes {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Some states, each in a lane. Lanes to spare repeat the others.
#[derive(Clone)]
pub struct Block<'a> {
    regions: &'a Regions,
    /// By region, the states that hold it.
    pub holding: Vec<Lanes>,
    /// Every state holds all regions before `settled`, and none after `farthest`.
    settled: usize,
    farthest: usize,
    /// By colour, the states that have played its final move.
    finished: Vec<Lanes>,
}

impl<'a> Block<'a> {
    /// The state before the first spare move, in every lane.
    pub fn start(regions: &'a Regions) -> Self {
        let mut holding = vec![Lanes::NONE; regions.colours.len()];
        regions.neighbours[0].iter().chain(&[0]).for_each(|&region| holding[region] = Lanes::ALL);
        let mut block = Self::new(regions, holding);
        block.play_final_moves();
        block
    }

    /// A block of up to 256 states, each given as a set of bits.
    pub fn load<'s>(regions: &'a Regions, states: impl Iterator<Item = &'s [u64]> + Clone) -> Self {
        let mut squares = vec![[Lanes::NONE; 64]; regions.colours.len().div_ceil(64)];
        for (lane, state) in (0..LANES).zip(states.cycle()) {
            for (square, &word) in squares.iter_mut().zip(state) {
                square[lane % 64].0[lane / 64] = word;
            }
        }
        squares.iter_mut().for_each(transpose);
        let mut holding = squares.into_flattened();
        holding.truncate(regions.colours.len());
        Self::new(regions, holding)
    }

    fn new(regions: &'a Regions, holding: Vec<Lanes>) -> Self {
        let (finished, farthest) = (vec![Lanes::NONE; regions.of_colour.len()], 0);
        let mut block = Self { regions, holding, settled: 0, farthest, finished };
        block.narrow(regions.horizons.last().copied().unwrap_or(0));
        block
    }

    /// Appends the sets of bits of the states in some lanes.
    pub fn store(&self, lanes: impl Iterator<Item = usize>, states: &mut Vec<u64>) {
        let mut squares = vec![[Lanes::NONE; 64]; self.holding.len().div_ceil(64)];
        squares.as_flattened_mut()[..self.holding.len()].copy_from_slice(&self.holding);
        squares.iter_mut().for_each(transpose);
        lanes.for_each(|lane| states.extend(squares.iter().map(|s| s[lane % 64].0[lane / 64])));
    }

    /// Plays a spare move of each colour in the lanes that `playing` gives for it. Returns the
    /// lanes whose state grew.
    pub fn play(&mut self, playing: &[Lanes]) -> Lanes {
        let grown = self.flood(playing);
        self.play_final_moves();
        grown
    }

    /// The lanes whose state holds every region.
    pub fn won(&self) -> Lanes {
        self.holding_all(self.settled..self.holding.len())
    }

    /// The lanes that would win in `moves` spare moves if all but the last `tail` played every
    /// colour at once. That reaches whatever one colour would, so no other lane can win.
    pub fn may_win(mut self, moves: usize, tail: usize, limits: &Limits) -> Result<Lanes> {
        let colours = self.finished.len();
        for _ in tail..moves {
            limits.poll()?;
            if self.play(&vec![Lanes::ALL; colours]) == Lanes::NONE {
                break;
            }
        }
        let mut won = self.won();
        if let Some(tail) = tail.min(moves).checked_sub(1) {
            for colour in 0..colours {
                let (mut child, mut playing) = (self.clone(), vec![Lanes::NONE; colours]);
                playing[colour] = Lanes::ALL;
                child.play(&playing);
                won = won | child.may_win(tail, tail, limits)?;
            }
        }
        Ok(won)
    }

    fn play_final_moves(&mut self) {
        loop {
            let mut due = Vec::with_capacity(self.finished.len());
            for (colour, regions) in self.regions.of_colour.iter().enumerate() {
                let is_free = self.regions.finish != Some(colour);
                due.push(if is_free {
                    self.holding_all(regions.iter().copied())
                } else {
                    Lanes::NONE
                });
            }
            if due == self.finished {
                return;
            }
            self.flood(&due);
            self.finished = due;
        }
    }

    /// The lanes that hold all of some regions, which come in rising order.
    fn holding_all(&self, regions: impl DoubleEndedIterator<Item = usize>) -> Lanes {
        let mut lanes = Lanes::ALL;
        for region in regions.rev() {
            if region < self.settled || lanes == Lanes::NONE {
                break;
            }
            lanes = lanes & self.holding[region];
        }
        lanes
    }

    fn flood(&mut self, playing: &[Lanes]) -> Lanes {
        let Regions { colours, neighbours, horizons, .. } = self.regions;
        let (horizon, mut grown) = (horizons[self.farthest], Lanes::NONE);
        let flooding = |lanes, &near: &usize| lanes | self.holding[near] & playing[colours[near]];
        let touched = |region: usize| neighbours[region].iter().fold(Lanes::NONE, flooding);
        let touched: Vec<_> = (self.settled..=horizon).map(touched).collect();
        for (holding, touched) in self.holding[self.settled..].iter_mut().zip(touched) {
            (grown, *holding) = (grown | touched & !*holding, *holding | touched);
        }
        self.narrow(horizon);
        grown
    }

    /// Finds the regions on which the states differ, given that none holds any after `horizon`.
    fn narrow(&mut self, horizon: usize) {
        let mut open = self.settled..self.holding.len();
        self.settled = open.find(|&region| self.holding[region] != Lanes::ALL).unwrap_or(open.end);
        self.farthest =
            (0..=horizon).rfind(|&region| self.holding[region] != Lanes::NONE).unwrap_or(0);
    }
}

/// Transposes four squares of 64 by 64 bits, by swapping ever smaller corners.
fn transpose(square: &mut [Lanes; 64]) {
    let mut mask = u64::MAX;
    for (rows, width) in [(64, 32), (32, 16), (16, 8), (8, 4), (4, 2), (2, 1)] {
        mask ^= mask << width;
        for (top, bottom) in square.chunks_mut(rows).map(|part| part.split_at_mut(rows / 2)) {
            for (a, b) in top.iter_mut().zip(bottom) {
                let swapped = Lanes(std::array::from_fn(|i| (a.0[i] >> width ^ b.0[i]) & mask));
                a.0 = std::array::from_fn(|i| a.0[i] ^ swapped.0[i] << width);
                b.0 = std::array::from_fn(|i| b.0[i] ^ swapped.0[i]);
            }
        }
    }
}
