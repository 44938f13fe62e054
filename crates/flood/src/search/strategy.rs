//! Which search runs when, in the game where every move is played at the start.

use tilewright_core::Budget;

use super::arena::Arena;
use super::beam::Beam;
use super::lanes::{Job, Lanes};
use super::layer::Layer;
use super::stage::Stage;
use super::walk::Walk;
use super::{Incumbent, Regions, knob, weights};
use crate::Colour;

/// On a board of more regions than this, beams keep to a band around the flood.
const BANDED_FROM: usize = 1500;
/// On a board of more regions than this, no exact search could raise the bound in useful time.
const EXACT_UP_TO: usize = 50_000;

/// A board to solve, with whichever lanes the processor has.
pub struct Task<'a> {
    pub board: &'a Regions,
    pub fast: bool,
    pub budget: &'a Budget,
    pub best: &'a Incumbent<'a>,
}

/// What all passes over one board share.
pub struct Search<'a, L> {
    pub board: &'a Regions,
    pub budget: &'a Budget,
    pub best: &'a Incumbent<'a>,
    pub start: Walk<'a>,
    pub final_moves: usize,
    /// The whole board, unless it is too large.
    pub whole: Option<Stage<L>>,
    pub banded: bool,
}

impl Job for Task<'_> {
    fn run<L: Lanes>(self) {
        let search = Search::<L>::new(self.board, self.budget, self.best);
        if knob!("ONLY", 0) > 0 {
            return search.beam(&mut Beam::of_width(knob!("ONLY", 0)));
        }
        search.open();
        if self.fast || search.is_over() {
            return;
        }
        if search.prove(usize::MAX).is_none() {
            search.improve();
        }
    }
}

impl<'a, L: Lanes> Search<'a, L> {
    pub fn new(board: &'a Regions, budget: &'a Budget, best: &'a Incumbent<'a>) -> Self {
        let start = Walk::new(board);
        let (final_moves, banded) = (start.final_moves(), board.len() > BANDED_FROM);
        let mut search = Self { board, budget, best, start, final_moves, whole: None, banded };
        let fits = Stage::<L>::bytes(board.len(), budget.threads()) < search.memory() / 2;
        if !banded || (board.len() <= EXACT_UP_TO && fits) {
            search.whole = Some(search.stage(Arena::whole(board)));
        }
        search
    }

    /// Gets a first solution, whatever the clock says, and a first bound.
    fn open(&self) {
        if self.banded || self.start.is_won() {
            self.best.offer(self.start.clone().greedy());
        }
        self.best.raise(self.final_moves + self.start.clone().spare_moves_at_least());
        if !self.best.proven() {
            self.beam(&mut Beam::of_width(knob!("W0", 32)));
        }
        if self.best.cost() == usize::MAX {
            self.best.offer(self.start.clone().greedy());
        }
    }

    /// Without the means for a proof, narrows the gap from both ends.
    fn improve(&self) {
        let mut width = knob!("W0", 32);
        while !self.is_over() {
            width *= 4;
            let (started, mut beam) = (self.budget.elapsed(), Beam::of_width(width));
            self.beam(&mut beam);
            let time = self.budget.elapsed() - started;
            match self.budget.remaining() {
                None if beam.crowded => return,
                Some(remaining) if beam.crowded || time * 40 > remaining => {
                    let factor = remaining.as_secs_f64() / time.as_secs_f64();
                    return self.beam(&mut Beam::paced((width as f64 * factor * 0.7) as usize + 1));
                }
                _ => {}
            }
        }
    }

    fn is_over(&self) -> bool {
        self.best.proven() || self.budget.expired()
    }

    pub fn stage(&self, arena: Arena) -> Stage<L> {
        let weights = weights::of(self.board, &arena);
        Stage::new(arena, &weights)
    }

    /// The first layer, on the whole board.
    pub fn root(&self) -> Layer {
        Layer::single(self.start.reached(), self.board.colours())
    }

    /// The most spare moves in a solution that is shorter than `cost`.
    pub fn spare_moves_below(&self, cost: usize) -> usize {
        cost.saturating_sub(self.final_moves + 1)
    }

    pub fn offer(&self, spare_moves: Vec<Colour>) {
        self.best.offer(self.start.clone().spell(spare_moves));
    }

    /// The memory that is left for layers.
    pub fn memory(&self) -> usize {
        self.budget.memory().saturating_sub(2 * self.board.bytes())
    }
}
