//! Beam search: fills a patch cell by cell, keeping the partial layouts that score best.
//!
//! A score is the cost so far, plus the prices of the tiles used, plus the messages on the
//! frontier. A sample of the states tells which score lets through as many children as are wanted,
//! so the children are written once, and never sorted. The result doesn't depend on the threads.

mod bases;
mod crew;
mod menus;
mod shelf;
mod state;
mod step;
mod twins;
mod worker;

use tilewright_core::{Budget, parallel};

use crate::Pose;
use crate::search::messages::Messages;
use crate::search::messages::patch::Patch;
use bases::Bases;
use crew::Crew;
use state::{Choice, RECENT, State, keep_best};
pub use step::Score;
use step::Steps;
use worker::Job;

/// Fewer states than this don't pay for waking a thread.
const STATES_PER_THREAD: usize = 1024;
/// A thread needs this much of the limit, so that its menus, and what the allocator keeps for it,
/// are a small part.
pub const BYTES_PER_THREAD: usize = 8 << 20;
/// The most memory that a beam uses, however much it is allowed: more gains next to nothing.
const MOST_BYTES: usize = 800 << 20;
/// For each unit of width: states and children at up to twice the width, with room to grow.
const BYTES_PER_STATE: usize = 12 * size_of::<State>();
/// Twins are merged once in this many steps. Every sixth step gave dearer layouts on values to 9.
const MERGE_EVERY: usize = 3;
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
    /// Room for the states of the next step.
    next: Vec<State>,
    crew: Crew,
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
            next: Vec::new(),
            crew: Crew::default(),
            filled: 0,
            limit: 0.0,
            rise: 0.0,
        }
    }

    /// Fills the next cell, and keeps about `width` states. Gives the number of children, of which
    /// some may have been twins. Fails if the budget expires.
    pub fn advance(&mut self, width: usize, budget: &Budget) -> Option<usize> {
        let worth = (self.states.len() / STATES_PER_THREAD).min(budget.memory() / BYTES_PER_THREAD);
        let threads = budget.threads().min(worth).max(1);
        if self.filled == self.bases.settled + RECENT {
            self.bases.settle(&mut self.states, table_bytes(budget), threads);
        }
        let (step, temperature) = (self.steps.step(self.filled), self.messages.temperature);
        self.crew.start_step(&step, self.states.len(), threads);
        let job = Job { step: &step, bases: &self.bases, states: &self.states, budget };
        let guess = self.limit + self.rise.min(temperature);
        let limit = self.crew.list_children(job, width, guess, temperature)?;
        (self.rise, self.limit) = (limit - self.limit, limit);
        Some(self.succeed(threads))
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

    /// Makes states of the crew's children, and now and then merges twins. Gives the number of children.
    fn succeed(&mut self, threads: usize) -> usize {
        let (lists, age) = (self.crew.children(), self.filled - self.bases.settled);
        let children = lists.iter().map(|list| list.len()).sum();
        self.filled += 1;
        let merges = self.filled.is_multiple_of(MERGE_EVERY);
        let beaten = if merges { twins::beaten(&lists) } else { vec![false; children] };
        // Scores stay small, so that floats can tell them apart.
        let lowered = if merges { std::mem::take(&mut self.limit) } else { 0.0 };

        let kept = |beaten: &[bool]| beaten.iter().filter(|&&beaten| !beaten).count();
        self.next.resize(kept(&beaten), State::EMPTY);
        let (parents, mut room, mut beaten) = (&self.states, &mut self.next[..], &beaten[..]);
        let parts = lists.iter().filter_map(|&list| {
            let beaten = beaten.split_off(..list.len())?;
            Some((list, beaten, room.split_off_mut(..kept(beaten))?))
        });
        parallel::map(threads, parts, |(list, beaten, states)| {
            let mut count = 0;
            for (child, &beaten) in list.iter().zip(beaten) {
                // Each is written, and kept or not by a count.
                let Some(state) = states.get_mut(count) else { break };
                *state = parents[child.parent as usize];
                (state.recent[age], state.key) = (child.choice, child.key);
                state.score = child.score - lowered;
                count += usize::from(!beaten);
            }
        });
        std::mem::swap(&mut self.states, &mut self.next);
        children
    }
}
