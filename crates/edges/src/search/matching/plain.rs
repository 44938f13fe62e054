//! Backtracking for any board, any size and any allowance, one placement at a time.

use super::backtracker::{Advance, Backtracker};
use super::plan::Plan;
use super::position::{Choices, Position};
use super::puzzle::Face;

/// The general [`Backtracker`].
pub struct Plain<'a> {
    position: Position<'a>,
    /// The choices left at each step below the prefix.
    stack: Vec<Choices>,
    /// The depth of the nodes that count as leaves.
    depth: usize,
    state: State,
    placements: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The position has not been looked at.
    Arrived,
    /// Its choices are on top of the stack.
    Choosing,
    /// Nothing is left below it.
    Leaving,
}

impl<'a> Plain<'a> {
    /// A backtracker that has entered no subtree yet.
    pub fn new(plan: &'a Plan, depth: usize) -> Self {
        let position = Position::new(plan);
        Self { position, stack: Vec::new(), depth, state: State::Leaving, placements: 0 }
    }
}

impl Backtracker for Plain<'_> {
    fn enter(&mut self, prefix: &[Face]) {
        let shared = self.position.path().iter().zip(prefix).take_while(|(a, b)| a == b).count();
        while self.position.path().len() > shared {
            self.position.lift();
        }
        let viable = prefix[shared..].iter().all(|&face| self.position.place(face));
        self.stack.clear();
        self.state =
            if viable && self.position.is_viable() { State::Arrived } else { State::Leaving };
    }

    fn advance(&mut self, tries: &mut u64) -> Advance {
        loop {
            match (self.state, self.stack.last_mut()) {
                (State::Arrived, _) if self.position.path().len() == self.depth => {
                    self.state = State::Leaving;
                    return Advance::Leaf;
                }
                (State::Arrived, _) => {
                    self.stack.push(self.position.choices());
                    self.state = State::Choosing;
                }
                (_, None) => return Advance::Done,
                (State::Leaving, Some(_)) => {
                    self.position.lift();
                    self.state = State::Choosing;
                }
                (State::Choosing, Some(_)) if *tries == 0 => return Advance::OutOfTries,
                (State::Choosing, Some(choices)) => {
                    *tries -= 1;
                    match self.position.next_choice(choices) {
                        Some(face) if self.position.place(face) => {
                            self.placements += 1;
                            self.state = State::Arrived;
                        }
                        Some(_) => {}
                        None => {
                            self.stack.pop();
                            self.state = State::Leaving;
                        }
                    }
                }
            }
        }
    }

    fn path(&self) -> Vec<Face> {
        self.position.path().to_vec()
    }

    fn placements(&self) -> u64 {
        self.placements
    }
}
