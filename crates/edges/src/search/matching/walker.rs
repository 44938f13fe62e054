//! Backtracking for any board, any size and any allowance, one placement at a time.

use super::plan::Plan;
use super::position::{Choices, Position};
use super::puzzle::Face;

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    Leaf,
    OutOfFuel,
    Done,
}

/// A depth-first walk through a subtree, which can pause anywhere.
pub trait Walk: Send {
    /// Starts on the subtree below a node of the plan's tree.
    fn enter(&mut self, prefix: &[Face]);

    /// Goes on to the next leaf. A unit of fuel is spent for each face that is tried.
    fn advance(&mut self, fuel: &mut u64) -> Advance;

    /// The faces of the leaf just reached, by step.
    fn path(&self) -> Vec<Face>;

    /// The tiles placed since the walk was made.
    fn placements(&self) -> u64;
}

/// The general [`Walk`].
pub struct Walker<'a> {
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

impl<'a> Walker<'a> {
    /// A walker that has entered no subtree yet.
    pub fn new(plan: &'a Plan, depth: usize) -> Self {
        let position = Position::new(plan);
        Self { position, stack: Vec::new(), depth, state: State::Leaving, placements: 0 }
    }
}

impl Walk for Walker<'_> {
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

    fn advance(&mut self, fuel: &mut u64) -> Advance {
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
                (State::Choosing, Some(_)) if *fuel == 0 => return Advance::OutOfFuel,
                (State::Choosing, Some(choices)) => {
                    *fuel -= 1;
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
