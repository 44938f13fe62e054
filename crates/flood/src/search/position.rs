//! A game as a player sees it, in which a final move is not forced but may be put off.
//!
//! Forcing final moves is sound for one shortest solution, but a count of them all must tell apart
//! the orders in which they can be played.

use super::Regions;
use super::lanes::Ones;
use crate::Colour;

/// Positions with the same reached regions and the same final moves behind them have one future.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The colours whose final moves are played. Their number comes first in the order, so that a
    /// position comes before those that its final moves lead to.
    finals: usize,
    finished: [u64; 4],
    pub reached: Vec<u64>,
}

/// Plays moves on the positions of one board.
pub struct Player<'a> {
    board: &'a Regions,
    /// For each colour that needs a final move, or is the finish, its regions but for the start's.
    members: Vec<(Colour, Vec<u64>)>,
}

impl<'a> Player<'a> {
    pub fn new(board: &'a Regions) -> Self {
        let none = |colour| (Colour(colour as u8), vec![0; board.len().div_ceil(64)]);
        let mut members: Vec<_> = (0..board.colours()).map(none).collect();
        for region in 1..board.len() {
            insert(&mut members[board.colour(region).index()].1, region);
        }
        members.retain(|(_, regions)| regions.iter().any(|&word| word != 0));
        Self { board, members }
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        let mut reached = vec![0; self.board.len().div_ceil(64)];
        for &region in self.board.neighbours(0).iter().chain(&[0]) {
            insert(&mut reached, region as usize);
        }
        Position { finals: 0, finished: [0; 4], reached }
    }

    /// The final moves that are due, and where they lead.
    pub fn final_moves(&self, from: &Position) -> impl Iterator<Item = (Colour, Position)> {
        self.members.iter().filter(|class| self.is_due(from, class)).map(|(colour, regions)| {
            let mut next = self.play(from, regions);
            insert(&mut next.finished, colour.index());
            next.finals += 1;
            (*colour, next)
        })
    }

    /// The other moves that reach some new region, and where they lead.
    pub fn spare_moves(&self, from: &Position) -> impl Iterator<Item = (Colour, Position)> {
        let spare = self.members.iter().filter(|class| !self.is_due(from, class));
        let moves = spare.map(|(colour, regions)| (*colour, self.play(from, regions)));
        moves.filter(|(_, next)| next.reached != from.reached)
    }

    /// The state that the search would have here: the reached regions once no final move is due.
    pub fn state(&self, position: &Position) -> Vec<u64> {
        let next = self.final_moves(position).next();
        next.map_or_else(|| position.reached.clone(), |(_, next)| self.state(&next))
    }

    /// Whether nothing is left to play but the finish, if there is one.
    pub fn is_won(&self, position: &Position) -> bool {
        let is_finish = |(colour, _): &&(Colour, _)| self.board.finish() == Some(*colour);
        position.finals + self.members.iter().filter(is_finish).count() == self.members.len()
    }

    fn is_due(&self, position: &Position, (colour, regions): &(Colour, Vec<u64>)) -> bool {
        let finished = position.finished[colour.index() / 64] >> (colour.index() % 64) & 1 == 1;
        let is_reached = |(regions, reached): (&u64, &u64)| regions & !reached == 0;
        !finished
            && self.board.finish() != Some(*colour)
            && regions.iter().zip(&position.reached).all(is_reached)
    }

    fn play(&self, from: &Position, regions: &[u64]) -> Position {
        let mut next = from.clone();
        for (word, (regions, reached)) in regions.iter().zip(&from.reached).enumerate() {
            for bit in Ones::of(&[regions & reached]) {
                for &neighbour in self.board.neighbours(64 * word + bit) {
                    insert(&mut next.reached, neighbour as usize);
                }
            }
        }
        next
    }
}

fn insert(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}
