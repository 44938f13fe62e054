//! One state, followed move by move in time that is linear in the whole game.
//!
//! The state of a game is the set of *reached* regions: those that are flooded or touch the flood.
//! Playing a colour reaches the neighbours of its reached regions. It doesn't matter which of
//! those were flooded before, since their neighbours are reached already.
//!
//! **Final moves are forced.** Each colour found outside the start's region needs a last move,
//! which needs all its regions reached. Once they are, playing it at once is never worse: later it
//! would reach just the same regions, and a larger set never needs more moves. So every search
//! plays final moves as soon as it can, and counts only the other, *spare*, moves. A solution's
//! length is its spare moves plus the number of colours.
//!
//! **A finish** is one more move at the very end, which also floods what is left of its colour. So
//! that colour has no earlier final move, and any other move to it is a spare one.

use super::Regions;
use crate::{Colour, Move};

#[derive(Clone)]
pub struct Playout<'a> {
    regions: &'a Regions,
    reached: Vec<bool>,
    /// The regions that are reached but not flooded, linked into a list for each colour.
    next_waiting: Vec<u32>,
    piles: Vec<Pile>,
    /// Colours whose regions are all reached, and whose final move is due.
    due: Vec<Colour>,
    unreached: usize,
    moves: Vec<Move>,
}

/// The regions of one colour.
#[derive(Clone, Default)]
struct Pile {
    unreached: u32,
    /// The head of the list of waiting regions. The start's region, 0, ends it.
    waiting: u32,
    /// What flooding the waiting regions is worth to a greedy player.
    worth: u64,
}

impl<'a> Playout<'a> {
    /// The memory that a playout takes for each region.
    pub const REGION_BYTES: usize = size_of::<bool>() + size_of::<u32>();

    /// The state before the first spare move.
    pub fn new(regions: &'a Regions) -> Self {
        let mut piles = vec![Pile::default(); regions.colours()];
        for region in 1..regions.len() {
            piles[regions.colour(region).index()].unreached += 1;
        }
        let mut playout = Self {
            regions,
            reached: vec![false; regions.len()],
            next_waiting: vec![0; regions.len()],
            piles,
            due: Vec::new(),
            unreached: regions.len() - 1,
            moves: Vec::with_capacity(32),
        };
        playout.reached[0] = true;
        playout.flood(0);
        playout.play_final_moves();
        playout
    }

    pub fn reached(&self) -> &[bool] {
        &self.reached
    }

    pub fn is_won(&self) -> bool {
        self.unreached == 0
    }

    /// The number of final moves in every solution.
    pub fn final_moves(&self) -> usize {
        let is_pending = |&(colour, pile): &(usize, &Pile)| {
            pile.unreached > 0 && self.regions.finish() != Some(Colour(colour as u8))
        };
        let pending = self.piles.iter().enumerate().filter(is_pending).count();
        self.moves.len() + pending + usize::from(self.last_move().is_some())
    }

    /// The move to the finish, unless the game has none or is won without any move.
    fn last_move(&self) -> Option<Move> {
        let needed = |&finish: &Colour| self.regions.len() > 1 || finish != self.regions.colour(0);
        self.regions.finish().filter(needed).map(Move::from)
    }

    /// All moves of a game that opens with these spare moves. If they don't win, it goes on
    /// greedily, with the colour that floods the most, and the farthest, regions.
    pub fn spell(mut self, opening: impl IntoIterator<Item = Colour>) -> Vec<Move> {
        let mut opening = opening.into_iter();
        while !self.is_won() {
            let greedy = || (0..self.piles.len()).max_by_key(|&colour| self.piles[colour].worth);
            let colour = opening.next().unwrap_or_else(|| Colour(greedy().unwrap_or(0) as u8));
            self.play(colour);
            self.play_final_moves();
        }
        self.moves.extend(self.last_move());
        self.moves
    }

    /// A lower bound on the moves from the start: their number if each spare move could play all
    /// colours at once. The argument is in `kernel::bound`.
    pub fn moves_at_least(mut self) -> usize {
        let mut moves = self.final_moves();
        let mut lists = Vec::new();
        while !self.is_won() {
            lists.extend(self.piles.iter_mut().map(Pile::take));
            lists.drain(..).for_each(|list| self.flood_list(list));
            self.play_final_moves();
            moves += 1;
        }
        moves
    }

    fn play(&mut self, colour: Colour) {
        self.moves.push(colour.into());
        let list = self.piles[colour.index()].take();
        self.flood_list(list);
    }

    fn play_final_moves(&mut self) {
        while let Some(colour) = self.due.pop() {
            self.play(colour);
        }
    }

    fn flood_list(&mut self, mut region: u32) {
        while region != 0 {
            self.flood(region as usize);
            region = self.next_waiting[region as usize];
        }
    }

    fn flood(&mut self, region: usize) {
        for &neighbour in self.regions.neighbours(region) {
            let place = neighbour as usize;
            if std::mem::replace(&mut self.reached[place], true) {
                continue;
            }
            let colour = self.regions.colour(place);
            let pile = &mut self.piles[colour.index()];
            self.next_waiting[place] = std::mem::replace(&mut pile.waiting, neighbour);
            pile.worth +=
                (self.regions.distance(place) * self.regions.neighbours(place).len()) as u64;
            pile.unreached -= 1;
            self.unreached -= 1;
            if pile.unreached == 0 && self.regions.finish() != Some(colour) {
                self.due.push(colour);
            }
        }
    }
}

impl Pile {
    /// Empties the list of waiting regions, and gives its head.
    fn take(&mut self) -> u32 {
        self.worth = 0;
        std::mem::take(&mut self.waiting)
    }
}
