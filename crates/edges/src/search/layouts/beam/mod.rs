//! Beam search: fills a patch cell by cell, keeping the partial layouts that score best.
//!
//! A score is the cost so far, plus the prices of the tiles used, plus the messages on the
//! frontier. A sample of the states tells which score lets through as many children as are wanted,
//! so the children are written once, and never sorted. The result doesn't depend on the threads.

mod bases;
mod shelf;
mod state;
mod step;
mod worker;

use tilewright_core::{Budget, parallel};

use crate::Pose;
use crate::search::messages::Messages;
use crate::search::messages::patch::Patch;
use bases::Bases;
use state::{Choice, RECENT, State, keep_best, merge_twins};
pub use step::Score;
use step::Steps;
use worker::{Job, Worker};

/// Fewer states than this don't pay for starting a thread.
const STATES_PER_THREAD: usize = 2048;
/// A thread needs this much of the limit, so that its menus, and what the allocator keeps for it,
/// are a small part.
pub const BYTES_PER_THREAD: usize = 8 << 20;
/// The most memory that a beam uses, however much it is allowed: more gains next to nothing.
const MOST_BYTES: usize = 800 << 20;
/// For each unit of width: states and children at up to twice the width, with room to grow.
const BYTES_PER_STATE: usize = 12 * size_of::<State>();
/// Twins are merged once in this many steps. Every sixth step gave dearer layouts on values to 9.
const MERGE_EVERY: usize = 3;
/// No child is kept that is this many temperatures worse than the best.
const HOPELESS: f32 = 30.0;
/// With spare tiles the best score need not be the best cost, so this many states are compared.
const FINALISTS: usize = 256;

/// The bytes for a beam and its messages.
pub fn memory(budget: &Budget) -> usize {
    budget.memory().min(MOST_BYTES)
}

/// The greatest width that the budget's memory allows.
pub fn widest(budget: &Budget) -> usize {
    (memory(budget) / BYTES_PER_STATE).max(1)
}

/// The bytes for the bases, and as many for the poses' own scores.
fn table_bytes(budget: &Budget) -> usize {
    memory(budget) / 12
}

/// The partial layouts after some steps. Children lie in the order of their parents.
pub struct Beam<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    steps: Steps<'a>,
    bases: Bases<'a>,
    states: Vec<State>,
    workers: Vec<Worker>,
    filled: usize,
    /// The score that children had to stay below in the last step, and how much it had risen.
    limit: f32,
    rise: f32,
}

impl<'a> Beam<'a> {
    /// The empty layout, for a search of at most so many steps.
    pub fn new(
        patch: &'a Patch,
        messages: &'a Messages,
        score: Score,
        steps: usize,
        budget: &Budget,
    ) -> Self {
        Self {
            patch,
            messages,
            steps: Steps::new(patch, messages, score, table_bytes(budget)),
            bases: Bases::new(patch, steps),
            states: vec![State::EMPTY],
            workers: Vec::new(),
            filled: 0,
            limit: 0.0,
            rise: 0.0,
        }
    }

    pub fn width(&self) -> usize {
        self.states.len()
    }

    /// Fills the next cell, and keeps about `width` states. Fails if the budget expires.
    pub fn advance(&mut self, width: usize, budget: &Budget) -> Option<()> {
        self.tidy(budget);
        let worth = (self.states.len() / STATES_PER_THREAD).min(budget.memory() / BYTES_PER_THREAD);
        let threads = budget.threads().min(worth).max(1);
        self.workers.resize_with(threads, Worker::default);
        self.workers.iter_mut().for_each(|worker| worker.start_step(self.states.len()));
        let (step, temperature) = (self.steps.step(self.filled), self.messages.temperature);
        let job = Job { step: &step, bases: &self.bases, budget };
        let guess = self.limit + self.rise.min(temperature);
        let limit = find_limit(&mut self.workers, job, &self.states, width, guess, temperature)?;
        let sampled = self.workers[0].children[0];

        let parts = self.states.chunks(self.states.len().div_ceil(threads));
        let expand =
            |(worker, part): (&mut Worker, &[State])| worker.expand(job, part.iter(), limit, width);
        let expanded = parallel::map(threads, self.workers.iter_mut().zip(parts), expand);
        expanded.into_iter().collect::<Option<()>>()?;
        self.gather(width);
        if self.states.is_empty() {
            // Rounding shut out even the sample's children.
            self.states.push(sampled);
        }
        (self.rise, self.limit) = (limit - self.limit, limit);
        self.filled += 1;
        Some(())
    }

    /// The best state's pose for each step.
    pub fn best(mut self) -> Vec<Pose> {
        let Patch { kinds, pool, cells, .. } = self.patch;
        let leaves_spares = self.filled == cells.len() && pool.len() > cells.len();
        keep_best(&mut self.states, if leaves_spares { FINALISTS } else { 1 });
        let toll = |kind: usize| f64::from(self.messages.prices[kind]) + kinds[kind].reward;
        let costs = self.states.iter().map(|state| {
            let choices = self.bases.choices(state);
            let tolls: f64 = choices.iter().map(|choice| toll(choice.kind())).sum();
            (f64::from(state.score) - tolls, choices)
        });
        let (_, best) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a beam is never empty");

        let mut copies: Vec<_> = kinds.iter().map(|kind| kind.copies.clone()).collect();
        let pose = |choice: Choice| {
            let copy = pool[copies[choice.kind()].next().expect("states count their copies")];
            Pose { tile: copy.tile, turn: (copy.turn + choice.turn()) % kinds[choice.kind()].turns }
        };
        best.into_iter().map(pose).collect()
    }

    /// Makes room in the states for another placement, and now and then merges twins.
    fn tidy(&mut self, budget: &Budget) {
        if self.filled == self.bases.settled + RECENT {
            self.bases.settle(&mut self.states, table_bytes(budget));
        }
        if self.filled.is_multiple_of(MERGE_EVERY) {
            merge_twins(&mut self.states);
            // Scores stay small, so that floats can tell them apart.
            let limit = std::mem::take(&mut self.limit);
            self.states.iter_mut().for_each(|state| state.score -= limit);
        }
    }

    /// Makes the workers' children the states.
    fn gather(&mut self, width: usize) {
        std::mem::swap(&mut self.states, &mut self.workers[0].children);
        let mut overflowed = self.workers[0].overflowed;
        let room = 4 * width / self.workers.len();
        for worker in &mut self.workers[1..] {
            self.states.append(&mut worker.children);
            worker.children.shrink_to(room);
            overflowed |= worker.overflowed;
        }
        if overflowed || self.states.len() > 2 * width {
            keep_best(&mut self.states, width);
        }
    }
}

/// A score that at least one child stays below, and about `width` if so many are worth keeping.
fn find_limit(
    workers: &mut [Worker],
    job: Job,
    states: &[State],
    width: usize,
    guess: f32,
    temperature: f32,
) -> Option<f32> {
    // A sample of 16 times the square root keeps the width within about a tenth.
    let stride = (states.len().min(width).isqrt() / 16).max(1);
    let (wanted, part) = (width / stride, states.len().div_ceil(workers.len()));
    let (mut limit, mut raise) = (guess, temperature / 2.0);
    loop {
        // Each worker samples its own part, and so writes menus that it will need again.
        let parts = states.chunks(part).zip((0..).step_by(part));
        let sample = |(worker, (part, first)): (&mut Worker, (&[State], usize))| {
            let sample = part.iter().skip(first.next_multiple_of(stride) - first).step_by(stride);
            worker.expand(job, sample, limit, wanted)
        };
        let sampled = parallel::map(workers.len(), workers.iter_mut().zip(parts), sample);
        sampled.into_iter().collect::<Option<()>>()?;
        let (worker, others) = workers.split_first_mut()?;
        others.iter_mut().for_each(|other| worker.children.append(&mut other.children));
        if worker.children.len() >= wanted {
            let last = keep_best(&mut worker.children, wanted);
            return Some(last + (last.abs() + temperature) * 1e-4);
        }
        if worker.children.iter().any(|child| child.score + HOPELESS * temperature < limit) {
            return Some(limit);
        }
        limit += raise;
        raise *= 2.0;
    }
}
