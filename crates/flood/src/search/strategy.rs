//! Which search runs when, in the game where every move is played at the start.
//!
//! A narrow beam finds a good solution, and the exact search then looks for a shorter one. The
//! clock has no say in that but to end it, so a proof is the same on every run. Where a proof is
//! past the budget, ever wider beams lower the cost, and exact searches for lower targets raise
//! the bound.

use std::time::Duration;

use tilewright_core::Budget;

use super::beam::{Beam, Effort};
use super::lanes::{Job, Lanes};
use super::layer::Layer;
use super::sprint::{self, Finding};
use super::trail::Trail;
use super::{Incumbent, Regions, Search};

/// Up to this many regions, about 45x45, most of the time goes to the bound.
const BOUND_FIRST_UP_TO: usize = 1800;
/// The most work in the first pass over a large board, in regions visited: about a second.
const FIRST_PASS: usize = 100_000_000;

/// The only pass of a fast search, and the first where no sprint suits: about 0.4% above the
/// optimum on 14x14 boards. Seeded levels with a par depend on its answers, so it must stay as it is.
const OPENING: Effort = Effort { width: 16, foresight: 2, paced: false };

/// A board to solve, with whichever lanes the processor has.
pub struct Task<'a> {
    pub board: &'a Regions,
    pub fast: bool,
    pub budget: &'a Budget,
    pub best: &'a Incumbent<'a>,
}

impl Job for Task<'_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        Search::<L>::new(self.board, self.budget, self.best).solve(self.fast);
    }
}

impl<L: Lanes> Search<'_, L> {
    /// Closes the gap between the best solution and the bound, as far as the budget allows.
    pub fn solve(&mut self, fast: bool) {
        // A large board needs an answer before anything else. A small one is nearly always
        // proven, and would get these two for nothing.
        if self.banded || self.start.is_won() {
            let started = self.budget.elapsed();
            self.best.offer(self.start.clone().spell([]));
            self.best.raise(self.start.clone().moves_at_least());
            // Spelling out the last solution and replaying it will take about as long again.
            if let Some(remaining) = self.budget.remaining() {
                let reserve = self.budget.elapsed() - started;
                self.budget = self.budget.within(remaining.saturating_sub(reserve));
            }
            if self.is_over() {
                return;
            }
        }
        self.run_passes(fast);
        if !self.banded && !self.best.proven() {
            self.best.raise(self.start.clone().moves_at_least());
        }
    }

    fn run_passes(&mut self, fast: bool) {
        let effort = self.first_effort();
        if fast && effort.foresight == 0 {
            return;
        }
        let uncut = if fast { None } else { self.sprint() };
        if uncut.is_none() {
            self.pass(effort);
        }
        if fast || self.is_over() {
            return;
        }
        if self.whole().is_some() {
            let (layer, trail) = uncut.unwrap_or_else(|| (self.root(), Trail::default()));
            // A proof that fails says nothing of the bound, so some time is kept for that.
            let budget = self.budget.clone();
            if let Some(remaining) = budget.remaining() {
                self.budget = budget.within(remaining - remaining / 8);
            }
            self.prove(None, layer, trail);
            self.budget = budget;
        }
        self.narrow_the_gap(effort);
    }

    /// Runs a sprint, if the board suits one. Gives the last layer from which it cut nothing.
    fn sprint(&self) -> Option<(Layer, Trail)> {
        let stage = sprint::suits(self.board).then(|| self.whole())??;
        let Finding { moves, layer, trail } = sprint::run::<L>(self.board, &stage.arena);
        self.best.offer(moves);
        Some((layer, trail))
    }

    /// The effort of the first pass, which only the board decides. It has no foresight where even
    /// that is more work than a fast search may do.
    fn first_effort(&self) -> Effort {
        if !self.banded {
            return OPENING;
        }
        // A layer visits some rings of regions for each move of foresight.
        let layer = 16 * self.board.len() / self.depth();
        let foresight = (FIRST_PASS / layer / self.best.cost()).min(self.most_foresight());
        // One block holds all the children.
        Effort { width: (256 / self.board.colours()).min(32), foresight, paced: false }
    }

    /// Runs a beam from the start, and tells whether memory narrowed it.
    fn pass(&self, effort: Effort) -> bool {
        let mut trail = Trail::default();
        let mut beam = Beam::new(self, &mut trail, effort);
        match (!self.banded).then(|| self.whole()).flatten() {
            Some(stage) => beam.run_from(stage, self.root()),
            None => beam.run_in_bands(),
        }
        beam.short_of_memory
    }

    /// Runs ever greater passes, of which the last takes all the time that the bound leaves.
    fn narrow_the_gap(&mut self, mut effort: Effort) {
        // The first pass filled one block, and so kept only one thread busy.
        effort.width *= self.budget.threads();
        let mut factor = 4.0;
        while !self.is_over() {
            effort = self.scaled(effort, factor);
            let started = self.budget.elapsed();
            let short_of_memory = self.pass(effort);
            let time = self.budget.elapsed() - started;
            // The passes so far have taken a third more than this one, and the next takes four times.
            let passes = if self.is_bound_first() { 48 } else { 24 };
            let last_but_one =
                self.budget.remaining().is_some_and(|remaining| remaining < passes * time);
            if short_of_memory || (last_but_one && !effort.paced) {
                self.raise_the_bound(short_of_memory || self.is_bound_first());
            }
            match self.budget.remaining() {
                _ if short_of_memory => return,
                Some(remaining) if last_but_one => {
                    (factor, effort.paced) = (0.7 * remaining.div_duration_f64(time), true)
                }
                _ => {}
            }
        }
    }

    /// Whether time does more for the bound than for the cost, as it does while beams soon find all
    /// that they ever will.
    fn is_bound_first(&self) -> bool {
        self.board.len() <= BOUND_FIRST_UP_TO
    }

    /// `factor` times the effort. Foresight buys more than width, as far as it goes.
    fn scaled(&self, effort: Effort, factor: f64) -> Effort {
        let before = effort.foresight.max(1);
        let foresight = ((before as f64 * factor) as usize).min(self.most_foresight()).max(before);
        let width = effort.width as f64 * factor * before as f64 / foresight as f64;
        Effort { width: (width as usize).clamp(1, Layer::MAX_STATES + 1), foresight, ..effort }
    }

    /// Proves one bound after another, in an eighth of the time left or in all of it. It leaves the
    /// time that is plainly too short for the next.
    fn raise_the_bound(&mut self, all_the_time: bool) {
        let budget = self.budget.clone();
        if let Some(remaining) = budget.remaining().filter(|_| !all_the_time) {
            self.budget = budget.within(remaining / 8);
        }
        self.best.raise(self.start.clone().moves_at_least());
        let mut time = Duration::ZERO;
        while !self.is_over()
            && self.budget.remaining().is_none_or(|remaining| remaining > 3 * time)
        {
            let started = self.budget.elapsed();
            if self.prove(Some(self.best.bound() + 1), self.root(), Trail::default()).is_none() {
                break;
            }
            time = self.budget.elapsed() - started;
        }
        self.budget = budget;
    }
}
