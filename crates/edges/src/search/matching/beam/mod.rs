//! A beam search for layouts with few mismatches. It proves nothing.

mod frame;
mod hands;
mod layer;
mod ledger;
mod menu;
mod promise;
mod select;
mod state;
mod trail;

use std::collections::HashSet;
use std::time::Duration;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::order::{Order, Slots, Sweep};
use super::puzzle::Puzzle;
use crate::Pose;
use layer::Layer;
use ledger::Ledger;
use menu::Step;
use promise::Promise;
use state::Shape;
use trail::Trail;

/// Past these, states grow too long to copy, and the general beam does better.
const MOST_EDGES: usize = 16_000;
const MOST_COLOURS: usize = 256;
/// Where tiles seldom fit by chance, most steps try every face. Larger boards cannot afford that.
const MOST_CELLS_WITHOUT_CHOICE: usize = 150;
/// The first half of a run has this much less width: choices abound there, and it measured no worse.
const EARLY_NARROWING: usize = 4;
/// The first steps add up to this much noise to the scores, so that seeds start differently.
const NOISY_STEPS: usize = 8;
const NOISE: f32 = 2.0;
/// The trail's share of the memory, for each state of the width. It mostly needs a third of that.
const TRAIL_BYTES: usize = 160;

/// A puzzle made ready for runs of any width.
pub struct Beam<'a> {
    puzzle: &'a Puzzle<'a>,
    cells: Vec<usize>,
    shape: Shape,
    steps: Vec<Step>,
    promise: Promise,
}

impl<'a> Beam<'a> {
    /// There is no beam for a puzzle that is too large for it.
    pub fn new(puzzle: &'a Puzzle, budget: &Budget) -> Option<Self> {
        if puzzle.poses.tiles() * puzzle.sides > MOST_EDGES || puzzle.palette.len() > MOST_COLOURS {
            return None;
        }
        if puzzle.cells.len() > MOST_CELLS_WITHOUT_CHOICE && leaves_no_choice(puzzle) {
            return None;
        }
        let order = Order::new(puzzle, comb(puzzle), Slots::Reused);
        let ledger = Ledger::new(puzzle);
        let shape = Shape::new(puzzle, &ledger, &order);
        let (steps, promise) =
            (menu::steps(puzzle, &ledger, &shape, &order, budget)?, Promise::new(&shape));
        Some(Self { puzzle, cells: order.cells, shape, steps, promise })
    }

    /// The widest run that fits in this many bytes.
    pub fn widest(&self, memory: usize) -> usize {
        (memory / (2 * Layer::bytes_a_state(&self.shape) + TRAIL_BYTES)).clamp(1, u32::MAX as usize)
    }

    /// About how many states a run makes for each unit of width.
    pub fn states_a_width(&self) -> usize {
        self.states_left(0).div_ceil(EARLY_NARROWING).max(1)
    }

    /// The best layout of one run, unless the budget expires. A run that would overrun the time
    /// limit narrows; otherwise its result depends on neither the clock nor the threads.
    pub fn run(&self, width: usize, random: &mut Random, budget: &Budget) -> Option<Vec<Pose>> {
        let (mut layer, mut next) = (Layer::root(&self.shape), Layer::root(&self.shape));
        let (mut trail, mut pace) = (Trail::default(), Pace::new(budget));
        let (trail_bytes, mut width) = (TRAIL_BYTES * width.max(self.steps.len()), width);
        for (depth, step) in self.steps.iter().enumerate() {
            if trail.bytes() > trail_bytes {
                width = width.div_ceil(2);
            }
            let full = width.min(
                pace.states_affordable().saturating_mul(EARLY_NARROWING) / self.states_left(depth),
            );
            let now = if depth < self.steps.len() / 2 { full / EARLY_NARROWING } else { full };
            hands::fill(&mut next, &layer, &mut trail, (step, &self.promise), now.max(1), budget)?;
            std::mem::swap(&mut layer, &mut next);
            pace.states += layer.len();
            if depth < NOISY_STEPS {
                layer.scores.iter_mut().for_each(|score| *score += NOISE * random.unit() as f32);
            }
        }
        let best = layer.cheapest()?;
        let face = |(item, step): (usize, &Step)| step.menu.items[item].face;
        let faces: Vec<_> = trail.items(best).into_iter().zip(&self.steps).map(face).collect();
        Some(self.puzzle.layout(&self.cells, &faces))
    }

    /// The states that are still to be made from this depth on, if the early layers had one each.
    fn states_left(&self, depth: usize) -> usize {
        let (steps, half) = (self.steps.len(), self.steps.len() / 2);
        half.saturating_sub(depth) + (steps - depth.max(half)) * EARLY_NARROWING
    }
}

/// How fast a run is going.
struct Pace<'a> {
    budget: &'a Budget,
    started: Duration,
    states: usize,
}

impl<'a> Pace<'a> {
    /// Fewer states than this say nothing of the speed.
    const LEAST_STATES: usize = 20_000;
    /// Late steps are slower than the average, and the layout must be in before the limit.
    const CAUTION: f64 = 0.9;

    fn new(budget: &'a Budget) -> Self {
        Self { budget, started: budget.elapsed(), states: 0 }
    }

    fn states_affordable(&self) -> usize {
        let left = self.budget.remaining().filter(|_| self.states >= Self::LEAST_STATES);
        let spent = self.budget.elapsed() - self.started;
        left.map_or(usize::MAX, |left| {
            (Self::CAUTION * self.states as f64 * left.div_duration_f64(spent)) as usize
        })
    }
}

/// Whether, with half of a cell's sides decided, a face fits by chance less than one time in four.
fn leaves_no_choice(puzzle: &Puzzle) -> bool {
    let values: HashSet<_> = puzzle.poses.problem().tiles().flatten().collect();
    (values.len() as f64).powf(puzzle.sides as f64 / 2.0) > 4.0 * puzzle.faces().count() as f64
}

/// Fills a rectangle in lines along its short side, and the last few lines crosswise. That keeps the
/// frame's last side, which few tiles can take, from coming all at the very end. A third of the
/// short side was best at 10x10 and 16x16, by one mismatch in twenty.
fn comb(puzzle: &Puzzle) -> Vec<usize> {
    let crate::Shape::Rectangle { rows, cols } = puzzle.board().shape() else {
        return Sweep::Rows.cells(puzzle);
    };
    let first_crosswise = rows.max(cols) - rows.min(cols) / 3;
    let mut cells = puzzle.cells.clone();
    cells.sort_by_key(|&cell| {
        let (line, place) =
            if rows >= cols { (cell / cols, cell % cols) } else { (cell % cols, cell / cols) };
        (line.min(first_crosswise), place, line)
    });
    cells
}
