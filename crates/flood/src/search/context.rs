//! What all passes over one board share: its start, its stage, the budget and the best answer.

use std::cell::OnceCell;

use tilewright_core::Budget;

use super::arena::Arena;
use super::kernel::Weights;
use super::lanes::Lanes;
use super::layer::Layer;
use super::playout::Playout;
use super::stage::Stage;
use super::trail::Trail;
use super::{Incumbent, Regions, weights};

/// On a board of more regions than this, beams keep to a band around the flood.
const BANDED_FROM: usize = 1500;
/// On a board of more regions than this, no exact search could raise the bound in useful time.
const EXACT_UP_TO: usize = 50_000;

/// The search of one board.
pub struct Search<'a, L> {
    pub board: &'a Regions,
    pub budget: Budget,
    pub best: &'a Incumbent<'a>,
    pub start: Playout<'a>,
    pub final_moves: usize,
    powers: OnceCell<Vec<u8>>,
    whole: OnceCell<Stage<L>>,
    pub banded: bool,
}

impl<'a, L: Lanes> Search<'a, L> {
    pub fn new(board: &'a Regions, budget: &Budget, best: &'a Incumbent<'a>) -> Self {
        let start = Playout::new(board);
        Self {
            board,
            budget: budget.clone(),
            best,
            final_moves: start.final_moves(),
            start,
            powers: OnceCell::new(),
            whole: OnceCell::new(),
            banded: board.len() > BANDED_FROM,
        }
    }

    /// The stage of the whole board, unless that is too large.
    pub fn whole(&self) -> Option<&Stage<L>> {
        let fits = || self.board.len() * Stage::<L>::REGION_BYTES < self.memory() / 2;
        let usable = !self.banded || (self.board.len() <= EXACT_UP_TO && fits());
        usable.then(|| self.whole.get_or_init(|| Stage::new(Arena::whole(self.board))))
    }

    pub fn is_over(&self) -> bool {
        self.best.proven() || self.budget.expired()
    }

    /// The distance to the farthest region.
    pub fn depth(&self) -> usize {
        self.board.distance(self.board.len() - 1).max(1)
    }

    /// On 100x100 boards, looking further ahead than two fifths of the way gave longer solutions.
    pub fn most_foresight(&self) -> usize {
        (2 * self.depth() / 5).clamp(24, 200)
    }

    /// What each region of a stage is worth to a beam.
    pub fn weights<'s>(&self, stage: &'s Stage<L>) -> &'s Weights {
        stage.weights.get_or_init(|| {
            let powers = self.powers.get_or_init(|| weights::powers(self.board));
            Weights::new(&weights::among(powers, &stage.arena.regions))
        })
    }

    /// The first layer, on the whole board.
    pub fn root(&self) -> Layer {
        Layer::single(self.start.reached(), self.board.colours())
    }

    /// The spare moves that may follow `played` of them, in a solution shorter than `cost`.
    pub fn moves_left(&self, cost: usize, played: usize) -> Option<usize> {
        cost.checked_sub(self.final_moves + 1 + played)
    }

    /// The memory for a frontier on this stage. An eighth is left for what the allocator wastes.
    pub fn room(&self, stage: &Stage<L>, trail: &Trail) -> usize {
        (self.memory() / 8 * 7).saturating_sub(stage.bytes(&self.budget) + trail.bytes())
    }

    /// The memory for arenas and layers: what the graph, and as much again for playouts, leave.
    pub fn memory(&self) -> usize {
        self.budget.memory().saturating_sub(2 * self.board.bytes())
    }
}
