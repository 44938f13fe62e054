//! One thread's part in a step: listing the children of states.
//!
//! A state orders every pose on its menu that its score allows, and an order becomes a child if the
//! state has such a tile left. Both are coin tosses to a branch predictor. So each is done for many
//! states in a loop of its own, which writes first and keeps by a count.

use std::ops::Range;

use tilewright_core::Budget;

use super::bases::Bases;
use super::menus::{GLANCE, Menus};
use super::state::{Child, State, keep_best};
use super::step::{Closed, Fit, Step};
use crate::SIDES;

/// The states whose menus are looked up together, and the orders that are served together.
const BATCH: usize = 64;
const ORDERS: usize = 256;
/// The poses that a worker may have to scan between two looks at the clock.
const POSES_PER_LOOK: usize = 1 << 22;

/// What all workers see of a step.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub step: &'a Step<'a>,
    pub bases: &'a Bases<'a>,
    pub states: &'a [State],
    pub budget: &'a Budget,
}

/// A state, and a place on its menu.
#[derive(Clone, Copy, Default)]
struct Order {
    parent: u32,
    fit: u32,
}

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    pub menus: Menus,
    orders: Vec<Order>,
    pub children: Vec<Child>,
    /// Whether there were too many children to keep them all.
    pub overflowed: bool,
}

impl Worker {
    /// Lists the children that score below `limit`, of one in every `stride` of the `parents`.
    /// Should there ever be more than twice `width`, only the best `width` stay, and the limit
    /// falls. Fails if the budget expires.
    pub fn expand(
        &mut self,
        job: Job,
        parents: Range<usize>,
        stride: usize,
        mut limit: f32,
        width: usize,
    ) -> Option<()> {
        self.children.clear();
        self.orders.resize(ORDERS + GLANCE, Order::default());
        self.overflowed = false;
        let between_looks = (POSES_PER_LOOK / job.step.poses()).next_power_of_two();
        let (batch, mut ordered) = (BATCH.min(between_looks), 0);
        for (count, first) in (0..).step_by(batch).zip(parents.clone().step_by(batch * stride)) {
            if count & (between_looks - 1) == 0 && job.budget.expired() {
                return None;
            }
            let parents = (first..parents.end.min(first + batch * stride)).step_by(stride);
            for (parent, &number) in parents.clone().zip(&job.numbers(parents)) {
                let state = &job.states[parent];
                let slack = limit - state.score;
                let mut fit = self.menus.find(number, slack, |fits| job.list(state, slack, fits));
                loop {
                    let wanted = self.menus.glance(fit, limit - state.score);
                    for (order, fit) in self.orders[ordered..][..GLANCE].iter_mut().zip(fit..) {
                        *order = Order { parent: parent as u32, fit: fit as u32 };
                    }
                    (ordered, fit) = (ordered + wanted, fit + GLANCE);
                    if ordered > ORDERS {
                        limit = self.serve(job, std::mem::take(&mut ordered), limit, width);
                    }
                    if wanted < GLANCE {
                        break;
                    }
                }
                if self.menus.is_full() {
                    limit = self.serve(job, std::mem::take(&mut ordered), limit, width);
                    self.menus.forget();
                }
            }
        }
        self.serve(job, ordered, limit, width);
        Some(())
    }

    /// Makes children of the first `count` orders, and gives the limit for the next.
    fn serve(&mut self, job: Job, count: usize, limit: f32, width: usize) -> f32 {
        let (fits, mut end) = (self.menus.fits(), self.children.len());
        self.children.resize(end + count, Child::NONE);
        let children = &mut self.children[..];
        for &Order { parent, fit } in &self.orders[..count] {
            let (state, fit) = (&job.states[parent as usize], &fits[fit as usize]);
            let (key, score) = (state.key.wrapping_add(fit.key), state.score + fit.score);
            children[end] = Child { parent, choice: fit.choice, key, score };
            end += usize::from(job.bases.has_left(state, fit.choice));
        }
        self.children.truncate(end);
        if end <= 2 * width {
            return limit;
        }
        self.overflowed = true;
        keep_best(&mut self.children, width)
    }
}

impl Job<'_> {
    /// For each of a batch of states, the ranks that it shows the cell, as the digits of a number.
    #[inline(always)]
    fn numbers(&self, states: impl Iterator<Item = usize> + Clone) -> [u64; BATCH] {
        let (mut numbers, radix) = ([0_u64; BATCH], self.step.radix() as u64);
        for &(_, closed) in &self.step.closed {
            let Closed::Placed { step, side } = closed else { continue };
            for (number, state) in numbers.iter_mut().zip(states.clone()) {
                let rank = self.bases.shown(&self.states[state], step, side);
                *number = number.wrapping_mul(radix).wrapping_add(rank.into());
            }
        }
        numbers
    }

    /// Appends the poses that add less than `limit` to a state's score.
    fn list(&self, state: &State, limit: f32, fits: &mut Vec<Fit>) {
        let mut ranks = [0; *SIDES.end()];
        for (rank, &(_, closed)) in ranks.iter_mut().zip(&self.step.closed) {
            *rank = match closed {
                Closed::Fixed(rank) => rank,
                Closed::Placed { step, side } => self.bases.shown(state, step, side),
            };
        }
        self.step.fits(&ranks[..self.step.closed.len()], limit, fits);
    }
}
