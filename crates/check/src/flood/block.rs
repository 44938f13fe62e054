//! Moves from a fixed start, played on 256 states at once.
//!
//! A *state* is the set of regions that are flooded or touch the flood. Playing a colour adds the
//! neighbours of that colour's regions in the set, so a larger set never needs more moves.
//!
//! Each colour of [`Regions::final_moves`] has a last move in any solution, by which time the state
//! holds all its regions. Here that move is free, and is played as soon as the state holds them,
//! which can only make states larger. The colour to finish in is not, since its last move ends the
//! game. So a solution of `n` moves wins here with the other `n - final_moves` *spare* moves.

use super::Regions;
use crate::{Limits, Result};

/// The states of a block.
pub const LANES: usize = 256;
/// One bit for each of them.
pub type Lanes = [u64; 4];
/// No state.
pub const NONE: Lanes = [0; 4];
/// Every state.
pub const ALL: Lanes = [u64::MAX; 4];

/// One operation on all the bits of two sets of lanes.
#[inline(always)]
pub fn each(a: Lanes, b: Lanes, bits: impl Fn(u64, u64) -> u64) -> Lanes {
    [bits(a[0], b[0]), bits(a[1], b[1]), bits(a[2], b[2]), bits(a[3], b[3])]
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
        let mut holding = vec![NONE; regions.colours.len()];
        regions.neighbours[0].iter().chain(&[0]).for_each(|&region| holding[region] = ALL);
        let mut block = Self::new(regions, holding);
        block.play([]);
        block
    }

    /// A block of up to 256 states, each given as a set of bits.
    pub fn load<'s>(regions: &'a Regions, states: impl Iterator<Item = &'s [u64]> + Clone) -> Self {
        let mut squares = vec![[NONE; 64]; regions.colours.len().div_ceil(64)];
        for (lane, state) in (0..LANES).zip(states.cycle()) {
            squares.iter_mut().zip(state).for_each(|(to, &word)| to[lane % 64][lane / 64] = word);
        }
        squares.iter_mut().for_each(transpose);
        Self::new(regions, squares.into_flattened())
    }

    fn new(regions: &'a Regions, mut holding: Vec<Lanes>) -> Self {
        holding.truncate(regions.colours.len());
        let farthest = holding.iter().rposition(|&lanes| lanes != NONE).unwrap_or(0);
        let finished = vec![NONE; regions.of_colour.len()];
        Self { regions, holding, settled: 0, farthest, finished }
    }

    /// Appends the sets of bits of the states in some lanes.
    pub fn store(&self, lanes: impl Iterator<Item = usize>, states: &mut Vec<u64>) {
        let mut squares = vec![[NONE; 64]; self.holding.len().div_ceil(64)];
        squares.as_flattened_mut()[..self.holding.len()].copy_from_slice(&self.holding);
        squares.iter_mut().for_each(transpose);
        lanes.for_each(|lane| states.extend(squares.iter().map(|from| from[lane % 64][lane / 64])));
    }

    /// Plays some colours at once, each in some lanes, and then every final move that is due.
    pub fn play(&mut self, moves: impl IntoIterator<Item = (usize, Lanes)>) {
        let (mut moves, regions): (Vec<_>, _) = (moves.into_iter().collect(), self.regions);
        loop {
            self.flood(&moves);
            moves.clear();
            for (colour, own) in regions.of_colour.iter().enumerate() {
                let due = self.holding_all(own.iter().copied(), self.finished[colour]);
                if due != NONE && regions.finish != Some(colour) {
                    self.finished[colour] = each(self.finished[colour], due, |a, b| a | b);
                    moves.push((colour, due));
                }
            }
            if moves.is_empty() {
                return;
            }
        }
    }

    fn flood(&mut self, moves: &[(usize, Lanes)]) {
        let Regions { of_colour, neighbours, horizons, .. } = self.regions;
        // The regions before this one touch only settled ones.
        let first = horizons.partition_point(|&horizon| horizon < self.settled);
        let mut sources = Vec::with_capacity(LANES);
        for (own, lanes) in moves.iter().map(|&(colour, lanes)| (&of_colour[colour], lanes)) {
            let own = own[own.partition_point(|&region| region < first)..].iter();
            let source =
                |&region: &usize| (region, each(self.holding[region], lanes, |a, b| a & b));
            sources.extend(own.take_while(|&&region| region <= self.farthest).map(source));
        }
        let holding = &mut self.holding[..];
        for (region, lanes) in sources {
            for &near in &neighbours[region] {
                holding[near] = each(holding[near], lanes, |a, b| a | b);
            }
        }
        let (mut open, mut reached) = (self.settled..holding.len(), 0..=horizons[self.farthest]);
        self.settled = open.find(|&region| holding[region] != ALL).unwrap_or(open.end);
        self.farthest = reached.rfind(|&region| holding[region] != NONE).unwrap_or(0);
    }

    /// The lanes, but for some, that hold all of some regions, which come in rising order.
    fn holding_all(&self, regions: impl DoubleEndedIterator<Item = usize>, but: Lanes) -> Lanes {
        let mut lanes = each(ALL, but, |a, b| a ^ b);
        for region in regions.rev().take_while(|&region| region >= self.settled) {
            lanes = each(lanes, self.holding[region], |a, b| a & b);
            if lanes == NONE {
                break;
            }
        }
        lanes
    }

    /// The lanes whose state holds every region.
    pub fn won(&self) -> Lanes {
        self.holding_all(0..self.holding.len(), NONE)
    }

    /// Plays every colour at once, which reaches whatever one colour would.
    pub fn relax(&mut self) {
        self.play((0..self.finished.len()).map(|colour| (colour, ALL)));
    }

    /// The lanes that win in `moves` spare moves if all but the last `tail` are relaxed.
    pub fn may_win(mut self, moves: usize, tail: usize, limits: &Limits) -> Result<Lanes> {
        for _ in tail..moves {
            limits.poll()?;
            self.relax();
        }
        let mut won = self.won();
        if let Some(tail) = tail.min(moves).checked_sub(1) {
            for colour in 0..self.finished.len() {
                let mut child = self.clone();
                child.play([(colour, ALL)]);
                won = each(won, child.may_win(tail, tail, limits)?, |a, b| a | b);
            }
        }
        Ok(won)
    }
}

/// Transposes four squares of 64 by 64 bits, by swapping ever smaller corners.
fn transpose(square: &mut [Lanes; 64]) {
    let mut mask = u64::MAX;
    for (rows, width) in [(64, 32), (32, 16), (16, 8), (8, 4), (4, 2), (2, 1)] {
        mask ^= mask << width;
        for (top, bottom) in square.chunks_exact_mut(rows).map(|part| part.split_at_mut(rows / 2)) {
            for (a, b) in top.iter_mut().zip(bottom) {
                let swapped = each(*a, *b, |a, b| (a >> width ^ b) & mask);
                (*a, *b) =
                    (each(*a, swapped, |a, s| a ^ s << width), each(*b, swapped, |b, s| b ^ s));
            }
        }
    }
}
