//! Backtracking for any board, any size and any allowance, one placement at a time.

use std::ops::ControlFlow;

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

    /// The face that was placed last.
    pub fn last_face(&self) -> Option<Face> {
        self.position.path().last().copied()
    }

    /// Goes on to a position that has not been looked at.
    #[inline]
    fn arrive(&mut self, tries: &mut u64) -> ControlFlow<Advance> {
        loop {
            match (self.state, self.stack.last_mut()) {
                (State::Arrived, _) => return ControlFlow::Continue(()),
                (_, None) => return ControlFlow::Break(Advance::Done),
                (State::Leaving, Some(_)) => {
                    self.position.lift();
                    self.state = State::Choosing;
                }
                (State::Choosing, _) if *tries == 0 => {
                    return ControlFlow::Break(Advance::OutOfTries);
                }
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

    fn skip_to(&mut self, faces: &[Face]) -> bool {
        faces.iter().all(|&face| {
            if self.state != State::Arrived || self.position.path().len() == self.depth {
                return false;
            }
            let mut choices = self.position.choices();
            let mut offered = std::iter::from_fn(|| self.position.next_choice(&mut choices));
            let is_offered = offered.any(|offered| offered == face);
            self.stack.push(choices);
            is_offered && self.position.place(face)
        })
    }

    fn bookmark(&mut self) -> Option<Vec<Face>> {
        self.arrive(&mut { u64::MAX }).is_continue().then(|| self.path())
    }

    fn advance(&mut self, tries: &mut u64) -> Advance {
        loop {
            if let ControlFlow::Break(end) = self.arrive(tries) {
                return end;
            } else if self.position.path().len() == self.depth {
                self.state = State::Leaving;
                return Advance::Leaf;
            }
            self.stack.push(self.position.choices());
            self.state = State::Choosing;
        }
    }

    fn path(&self) -> Vec<Face> {
        self.position.path().to_vec()
    }

    fn placements(&self) -> u64 {
        self.placements
    }
}
