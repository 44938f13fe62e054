//! Which search runs when, in the game where every move is played at the start.
//!
//! A narrow beam finds a good solution, and the exact search then looks for a shorter one. The
//! clock has no say in that but to end it, so a proof is the same on every run. Where a proof is
//! past the budget, ever wider beams lower the cost, and exact searches for lower targets raise
//! the bound.

use tilewright_core::Budget;

use super::arena::Arena;
use super::beam::{Beam, Effort};
use super::lanes::{Job, Lanes};
use super::layer::{Layer, Trail};
use super::stage::Stage;
use super::walk::Walk;
use super::{Incumbent, Regions, knob, weights};

/// On a board of more regions than this, beams keep to a band around the flood.
pub const BANDED_FROM: usize = 1500;
/// On a board of more regions than this, no exact search could raise the bound in useful time.
const EXACT_UP_TO: usize = 50_000;
/// The most work in the first pass over a large board, in regions visited: about a second.
const FIRST_PASS: usize = 100_000_000;

/// A board to solve, with whichever lanes the processor has.
pub struct Task<'a> {
    pub board: &'a Regions,
    pub fast: bool,
    pub banded: bool,
    pub budget: &'a Budget,
    pub best: &'a Incumbent<'a>,
}

/// What all passes over one board share.
pub struct Search<'a, L> {
    pub board: &'a Regions,
    pub budget: Budget,
    pub best: &'a Incumbent<'a>,
    pub start: Walk<'a>,
    pub final_moves: usize,
    powers: Vec<u8>,
    /// The whole board, unless it is too large.
    pub whole: Option<Stage<L>>,
    banded: bool,
}

impl Job for Task<'_> {
    fn run<L: Lanes>(self) {
        let Self { board, fast, banded, budget, best } = self;
        let start = Walk::new(board);
        let final_moves = start.final_moves();
        let raise_by_relaxing = || best.raise(final_moves + start.clone().spare_moves_at_least());
        // A small board is nearly always proven, and would get these two for nothing.
        if banded || start.is_won() {
            best.offer(start.clone().spell([]));
            raise_by_relaxing();
        }
        if best.proven() || (banded && budget.expired()) {
            return;
        }
        let mut search = Search::<L> {
            board,
            budget: budget.clone(),
            best,
            start: start.clone(),
            final_moves,
            powers: weights::powers(board),
            whole: None,
            banded,
        };
        search.solve(fast);
        if !banded && !best.proven() {
            raise_by_relaxing();
        }
    }
}

impl<L: Lanes> Search<'_, L> {
    fn solve(&mut self, fast: bool) {
        let bytes = self.board.len() * Stage::<L>::region_bytes(self.budget.threads());
        if !self.banded || (!fast && self.board.len() <= EXACT_UP_TO && bytes < self.memory() / 2) {
            self.whole = Some(self.stage(Arena::whole(self.board)));
        }
        let effort = self.first_effort(fast);
        let mut trail = Trail::default();
        let Some(effort) =
            effort.or((!fast).then_some(Effort { width: 1, foresight: 1, paced: false }))
        else {
            return;
        };
        let last_complete = self.pass(effort, &mut trail).last_complete;
        if fast || self.is_over() {
            return;
        }
        if self.whole.is_some() {
            // The beam's first layers lost nothing, so the proof goes on from the last of them.
            let (layer, depth) =
                last_complete.filter(|_| !self.banded).unwrap_or_else(|| (self.root(), 0));
            trail.truncate(depth);
            self.prove(usize::MAX, layer, trail);
        }
        self.narrow_the_gap(effort);
    }

    /// The effort of the first pass, which only the board decides. `None` if any is too much.
    fn first_effort(&self, fast: bool) -> Option<Effort> {
        if !self.banded {
            let (width, foresight) = if fast {
                (knob!("FW", 16), knob!("FH", 3))
            } else {
                (knob!("W0", 32), knob!("H", 2))
            };
            return Some(Effort { width, foresight, paced: false });
        }
        // A layer visits a few rings of regions for each move of foresight, and as many to move on.
        let ring = self.board.len() / self.depth();
        let foresight = (FIRST_PASS / (16 * ring * self.best.cost())).min(self.most_foresight());
        (foresight > 0).then_some(Effort {
            width: (256 / self.board.colours()).min(32),
            foresight,
            paced: false,
        })
    }

    fn pass<'s>(&'s self, effort: Effort, trail: &'s mut Trail) -> Beam<'s, L> {
        let mut beam = Beam::new(self, trail, effort);
        match &self.whole {
            Some(stage) if !self.banded => beam.run_from(stage, self.root()),
            _ => beam.run_in_bands(),
        }
        beam
    }

    /// Runs ever greater passes, of which the last takes all the time that is left.
    fn narrow_the_gap(&mut self, mut effort: Effort) {
        let mut factor = 4.0;
        while !self.is_over() {
            effort = self.scaled(effort, factor);
            let started = self.budget.elapsed();
            let crowded = self.pass(effort, &mut Trail::default()).crowded;
            let time = self.budget.elapsed() - started;
            let last_but_one =
                self.budget.remaining().is_some_and(|remaining| remaining < 24 * time);
            if crowded || (last_but_one && !effort.paced) {
                self.raise_the_bound(crowded);
            }
            match self.budget.remaining() {
                _ if crowded => return,
                Some(remaining) if last_but_one => {
                    (factor, effort.paced) = (0.7 * remaining.div_duration_f64(time), true)
                }
                _ => {}
            }
        }
    }

    /// `factor` times the effort. Foresight buys more than width, as far as it goes.
    fn scaled(&self, effort: Effort, factor: f64) -> Effort {
        let foresight = ((effort.foresight as f64 * factor) as usize)
            .clamp(effort.foresight, self.most_foresight().max(effort.foresight));
        let width = effort.width as f64 * factor * effort.foresight as f64 / foresight as f64;
        Effort { width: (width as usize).clamp(1, Layer::MAX_STATES + 1), foresight, ..effort }
    }

    /// Proves one bound after another, in an eighth of the time left or in all of it.
    fn raise_the_bound(&mut self, all_the_time: bool) {
        let budget = self.budget.clone();
        if let Some(remaining) = budget.remaining().filter(|_| !all_the_time) {
            self.budget = budget.within(remaining / 8);
        }
        while self.whole.is_some()
            && !self.is_over()
            && self.prove(self.best.bound() + 1, self.root(), Trail::default()).is_some()
        {}
        self.budget = budget;
    }

    fn is_over(&self) -> bool {
        self.best.proven() || self.budget.expired()
    }

    /// The distance to the farthest region.
    fn depth(&self) -> usize {
        self.board.distance(self.board.len() - 1).max(1)
    }

    /// On 100x100 boards, looking further ahead than two fifths of the way gave longer solutions.
    pub fn most_foresight(&self) -> usize {
        (2 * self.depth() / 5).clamp(24, 200)
    }

    pub fn stage(&self, arena: Arena) -> Stage<L> {
        let powers = weights::among(&self.powers, &arena.regions);
        Stage::new(arena, &powers)
    }

    /// The first layer, on the whole board.
    fn root(&self) -> Layer {
        Layer::single(self.start.reached(), self.board.colours())
    }

    /// The spare moves that may follow `played` of them, in a solution shorter than `cost`.
    pub fn moves_left(&self, cost: usize, played: usize) -> Option<usize> {
        cost.checked_sub(self.final_moves + 1 + played)
    }

    /// The memory for arenas and layers: what the graph, and as much again for walks, leave.
    pub fn memory(&self) -> usize {
        self.budget.memory().saturating_sub(2 * self.board.bytes())
    }
}
