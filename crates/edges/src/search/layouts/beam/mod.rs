//! Beam search: fills a patch cell by cell, keeping the partial layouts that score best.
//!
//! A score is the cost so far, plus the prices of the tiles used, plus the messages on the
//! frontier. A sample of the states tells which score lets through as many children as are wanted,
//! so the children are written once, and never sorted.

mod state;
mod step;
mod worker;

use tilewright_core::{Budget, parallel};

use crate::Pose;
use crate::search::messages::Messages;
use crate::search::messages::patch::Patch;
use state::{Bases, Choice, RECENT, State};
use step::{Shelves, Step};
use worker::Worker;

/// Fewer states than this don't pay for starting a thread.
const STATES_PER_THREAD: usize = 4096;
/// The states between two looks at the clock.
const STATES_PER_LOOK: usize = 1 << 14;

/// The most memory that a beam uses, however much it is allowed: more gains next to nothing.
const MOST_BYTES: usize = 800 << 20;
/// The bytes for each unit of width: states and children at twice the width, and spare capacity.
const BYTES_PER_STATE: usize = 12 * size_of::<State>();

/// What a seam adds to a score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// Its cost.
    Cost,
    /// The square of a difference, as if it were noise on a hidden layout. One bad seam then weighs
    /// more than many that are a little off.
    Likelihood,
}

/// The greatest width that the budget's memory allows.
pub fn widest(budget: &Budget) -> usize {
    (budget.memory().min(MOST_BYTES) / BYTES_PER_STATE).max(1)
}

/// The bytes for the bases, and as many for the tables of poses.
fn table_bytes(budget: &Budget) -> usize {
    budget.memory().min(MOST_BYTES) / 12
}

/// The partial layouts after some steps. Children lie in the order of their parents.
pub struct Beam<'a> {
    patch: &'a Patch<'a>,
    messages: &'a Messages,
    shelves: Shelves<'a>,
    bases: Bases<'a>,
    states: Vec<State>,
    workers: Vec<Worker>,
    steps: usize,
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
            shelves: Shelves::new(patch, messages, score, table_bytes(budget)),
            bases: Bases::new(patch, steps),
            states: vec![State::EMPTY],
            workers: vec![Worker::default()],
            steps: 0,
            limit: 0.0,
            rise: 0.0,
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Fills the next cell, and keeps about `width` states. Fails if the budget expires.
    pub fn advance(&mut self, width: usize, budget: &Budget) -> Option<()> {
        if self.steps == self.bases.settled + RECENT {
            self.bases.settle(&mut self.states, table_bytes(budget));
        }
        if self.steps % 3 == 0 {
            self.merge_twins();
        }
        let threads = budget.threads().min(self.states.len() / STATES_PER_THREAD).max(1);
        self.workers.resize_with(threads, Worker::default);
        self.workers.iter_mut().for_each(|worker| worker.start_step(self.states.len()));
        let step = self.shelves.step(self.steps);
        let guess = self.limit + self.rise.min(self.messages.temperature);
        let at = (&step, &self.bases);
        let limit = find_limit(
            &mut self.workers[0],
            at,
            &self.states,
            width,
            guess,
            self.messages.temperature,
        );

        // Rounding could shut out even the sample's children.
        let fallback = self.workers[0].children[0];

        let parts = self.states.chunks(self.states.len().div_ceil(threads));
        let overflows =
            parallel::map(threads, self.workers.iter_mut().zip(parts), |(worker, part)| {
                worker.children.clear();
                let parents =
                    part.chunks(STATES_PER_LOOK).take_while(|_| !budget.expired()).flatten();
                worker.expand(at, parents, limit, width)
            });
        if budget.expired() {
            return None;
        }
        std::mem::swap(&mut self.states, &mut self.workers[0].children);
        for worker in &self.workers[1..overflows.len()] {
            self.states.extend_from_slice(&worker.children);
        }
        if self.states.len() > 2 * width {
            keep_best(&mut self.states, width);
        } else if self.states.is_empty() {
            self.states.push(fallback);
        }
        (self.rise, self.limit) = (limit - self.limit, limit);
        self.steps += 1;
        Some(())
    }

    /// The best state's pose for each step.
    pub fn best(mut self) -> Vec<Pose> {
        // Prices cancel out in a full layout, unless tiles are spare.
        let Patch { kinds, pool, cells, sides, .. } = self.patch;
        let refund_prices = self.steps == cells.len() && pool.len() > cells.len();
        keep_best(&mut self.states, if refund_prices { 256 } else { 1 });
        let cost = |state: &State| {
            let toll =
                |c: &Choice| f64::from(self.messages.prices[c.kind()]) + kinds[c.kind()].reward;
            f64::from(state.score) - self.bases.choices(state).iter().map(toll).sum::<f64>()
        };
        let costs = self.states.iter().map(|state| (cost(state), state));
        let (_, best) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a beam is never empty");

        let mut copies: Vec<_> = kinds.iter().map(|kind| kind.copies.clone()).collect();
        let pose = |choice: Choice| {
            let copy = pool[copies[choice.kind()].next().expect("states count their copies")];
            let turns = kinds[choice.kind()].turns;
            debug_assert_eq!(sides % turns, 0);
            Pose { tile: copy.tile, turn: (copy.turn + choice.turn()) % turns }
        };
        self.bases.choices(best).into_iter().map(pose).collect()
    }

    /// Keeps the better of states with the same tiles and frontier. Also counts scores from the
    /// limit anew, so that they stay small enough for floats.
    fn merge_twins(&mut self) {
        let states = &mut self.states;
        let mask = (2 * states.len()).next_power_of_two() - 1;
        // Each slot holds half a key, so that most probes don't touch another state.
        let mut seen = vec![(0u32, u32::MAX); mask + 1];
        for index in 0..states.len() {
            let key = states[index].key;
            let mut place = (key >> 32) as usize & mask;
            while seen[place].1 != u32::MAX && seen[place].0 != key as u32 {
                place = (place + 1) & mask;
            }
            let twin = seen[place].1 as usize;
            if twin < index && states[twin].score <= states[index].score {
                states[index].score = f32::INFINITY;
                continue;
            } else if twin < index {
                states[twin].score = f32::INFINITY;
            }
            seen[place] = (key as u32, index as u32);
        }
        states.retain_mut(|state| {
            state.score -= self.limit;
            state.score.is_finite()
        });
        self.limit = 0.0;
    }
}

/// A score that at least one child stays below, and about `width` if so many are worth keeping.
fn find_limit(
    worker: &mut Worker,
    at: (&Step, &Bases),
    states: &[State],
    width: usize,
    guess: f32,
    temperature: f32,
) -> f32 {
    let stride = (states.len().min(width).isqrt() / 16).max(1);
    let wanted = width / stride;
    let (mut limit, mut raise) = (guess, temperature / 2.0);
    loop {
        worker.children.clear();
        worker.expand(at, states.iter().step_by(stride), limit, wanted);
        let best = worker.children.iter().map(|child| child.score).fold(f32::INFINITY, f32::min);
        if worker.children.len() >= wanted {
            let last = keep_best(&mut worker.children, wanted);
            return last + (last.abs() + temperature) * 1e-4;
        } else if limit > best + 30.0 * temperature {
            return limit;
        }
        limit += raise;
        raise *= 2.0;
    }
}

/// Keeps the `count` best states, in their order. Returns the worst score kept.
fn keep_best(states: &mut Vec<State>, count: usize) -> f32 {
    let mut scores: Vec<_> = states.iter().map(|state| state.score).collect();
    let last = count.min(scores.len()) - 1;
    let (better, &mut worst, _) = scores.select_nth_unstable_by(last, f32::total_cmp);
    let mut ties = 1 + better.iter().filter(|&&score| score == worst).count();
    states.retain(|state| {
        let tie = state.score == worst && ties > 0;
        ties -= usize::from(tie);
        tie || state.score < worst
    });
    worst
}
