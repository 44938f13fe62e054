//! Good layouts for boards of any size, shape and rule. Nothing here proves a bound.
//!
//! After a greedy first layout, the search runs in rounds of growing effort. A round hunts for a
//! hidden layout, fills the whole board with the beam, and polishes the best so far.
//! Effort counts the partial layouts that a beam expands: 10 to 20 million a second on a core.

mod beam;
mod filling;
mod greedy;
mod order;
mod polish;
mod search;
#[cfg(test)]
mod tests;

use tilewright_core::Budget;

use super::incumbent::Incumbent;
use super::poses::Poses;
use search::Search;

/// The effort of the first round, unless the board has more cells.
const FIRST_EFFORT: f64 = 3000.0;
/// Each round takes this many times the effort of the last.
const GROWTH: f64 = 8.0;
/// A round is the last if the time left is less than this many times what it would take.
const LAST_ROUND_WITHIN: f64 = 4.0;
/// The effort of `fast` on all but the smallest and the largest boards.
const FAST_EFFORT: f64 = 200_000.0;

/// Offers a first layout, at once.
pub fn first(poses: &Poses, incumbent: &Incumbent, budget: &Budget) {
    incumbent.offer(&greedy::layout(poses, budget));
}

/// One short filling, whose result depends on neither the clock nor the threads.
pub fn fast(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    let search = Search::new(poses, incumbent, budget, seed);
    if let Some(mut search) = search.filter(Search::has_steady_steps) {
        let cells = search.cells() as f64;
        search.sweep(cells.powi(3).min(FAST_EFFORT).max(cells), budget);
    }
}

/// One round of about this effort. On one thread, its result doesn't depend on the clock.
pub fn round(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64, effort: f64) {
    if let Some(mut search) = Search::new(poses, incumbent, budget, seed) {
        search.round(effort, budget);
    }
}

/// Improves the layout until it is proven or the budget expires. With no time limit, it ends after
/// the round with the widest beam that it may hold.
pub fn improve(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    let Some(mut search) = Search::new(poses, incumbent, budget, seed) else { return };
    let mut effort = FIRST_EFFORT.max(search.cells() as f64);
    while !search.is_over(budget) {
        let started = budget.elapsed();
        search.round(effort, budget);
        let speed = effort / (budget.elapsed() - started).as_secs_f64();
        let affordable = budget.remaining().map(|left| speed * left.as_secs_f64());
        let most = search.most_effort(budget);
        let next = (GROWTH * effort).min(most);
        match affordable {
            None if effort >= most => return,
            Some(last) if last < (LAST_ROUND_WITHIN * next).min(most) => {
                return search.last_round(last, budget);
            }
            _ => effort = next,
        }
    }
}
