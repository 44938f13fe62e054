//! The workers of a step together: they find the score that lets enough children through, and
//! list those.

use tilewright_core::parallel;

use super::state::{Child, keep_best};
use super::step::Step;
use super::worker::{Job, Worker};

/// No child is kept that is this many temperatures worse than the best.
const HOPELESS: f32 = 30.0;

/// A worker for each thread, who takes an equal part of the states.
#[derive(Default)]
pub struct Crew(Vec<Worker>);

impl Crew {
    pub fn start_step(&mut self, step: &Step, states: usize, threads: usize) {
        self.0.resize_with(threads, Worker::default);
        self.0.iter_mut().for_each(|worker| worker.menus.start_step(step, states));
    }

    /// Lists about `width` children, and at least one. Gives the score that they had to stay below,
    /// for which it has a guess. Fails if the budget expires.
    pub fn list_children(
        &mut self,
        job: Job,
        width: usize,
        guess: f32,
        temperature: f32,
    ) -> Option<f32> {
        let limit = self.find_limit(job, width, guess, temperature)?;
        let sampled = self.0[0].children[0];
        self.expand(job, 1, limit, width)?;
        let count: usize = self.0.iter().map(|worker| worker.children.len()).sum();
        if count == 0 {
            // Rounding shut out even the sample's children.
            self.0[0].children.push(sampled);
        } else if count > 2 * width || self.0.iter().any(|worker| worker.overflowed) {
            keep_best(self.gather(), width);
        }
        let room = 4 * width / self.0.len();
        self.0.iter_mut().for_each(|worker| worker.children.shrink_to(room.max(1024)));
        Some(limit)
    }

    /// The children, in the order of their parents.
    pub fn children(&self) -> Vec<&[Child]> {
        self.0.iter().map(|worker| &worker.children[..]).collect()
    }

    /// A score that at least one child stays below, and about `width` if so many are worth keeping.
    fn find_limit(&mut self, job: Job, width: usize, guess: f32, temperature: f32) -> Option<f32> {
        // Half of this sample gave dearer layouts, and twice as much only took longer.
        let stride = (job.states.len().min(width).isqrt() / 8).max(1);
        let (wanted, mut limit, mut raise) = (width / stride, guess, temperature / 2.0);
        loop {
            self.expand(job, stride, limit, wanted)?;
            let children = self.gather();
            if children.len() >= wanted {
                let last = keep_best(children, wanted);
                return Some(last + (last.abs() + temperature) * 1e-4);
            }
            if children.iter().any(|child| child.score + HOPELESS * temperature < limit) {
                return Some(limit);
            }
            limit += raise;
            raise *= 2.0;
        }
    }

    /// Lists the children of one state in every `stride`. Each worker samples its own part, and so
    /// writes menus that it will need again.
    fn expand(&mut self, job: Job, stride: usize, limit: f32, width: usize) -> Option<()> {
        let (states, threads) = (job.states.len(), self.0.len());
        let expand = |(place, worker): (usize, &mut Worker)| {
            let [first, end] = [place, place + 1].map(|place| place * states / threads);
            worker.expand(job, first.next_multiple_of(stride)..end, stride, limit, width)
        };
        parallel::map(threads, self.0.iter_mut().enumerate(), expand).into_iter().collect()
    }

    /// Gives all children to the first worker.
    fn gather(&mut self) -> &mut Vec<Child> {
        let (first, others) = self.0.split_first_mut().expect("a crew is never empty");
        others.iter_mut().for_each(|other| first.children.append(&mut other.children));
        &mut first.children
    }
}
