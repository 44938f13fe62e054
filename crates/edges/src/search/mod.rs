//! Picks the searches for a problem, and shares the budget among them.

pub(crate) mod bound;
mod diagram;
mod footprints;
mod gaps;
pub(crate) mod incumbent;
pub(crate) mod layouts;
pub(crate) mod matching;
mod messages;
pub(crate) mod poses;
pub(crate) mod proof;
#[cfg(test)]
mod signature;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;

use tilewright_core::{Budget, Options};

use crate::Match;
use crate::breakdown::unavoidable;
use incumbent::Incumbent;
use poses::Poses;
use proof::Relay;

/// Improves the incumbent until it is proven, or the budget expires.
pub fn run(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options, relay: Relay) {
    match poses.matching() {
        Match::Difference => solve_difference(poses, incumbent, budget, options, relay),
        Match::Equal | Match::Opposite => matching::solve(poses, incumbent, budget, options),
    }
}

/// The exact search returns early where it cannot finish, and the rest of the time goes to layouts.
fn solve_difference(
    poses: &Poses,
    incumbent: &Incumbent,
    budget: &Budget,
    options: &Options,
    relay: Relay,
) {
    incumbent.raise(unavoidable(poses.problem()));
    let short = budget.remaining().map(|left| budget.within(left / 3));
    bound::raise(poses, incumbent, short.as_ref().unwrap_or(budget));
    if incumbent.proven() {
        return;
    }
    layouts::first(poses, incumbent, budget);
    if options.fast {
        layouts::fast(poses, incumbent, budget, options.seed);
    } else {
        footprints::search(poses, incumbent, budget, &|poses, incumbent, budget| {
            bound::raise(poses, incumbent, budget);
            if !incumbent.proven() {
                layouts::first(poses, incumbent, budget);
                proof::search(poses, incumbent, budget, options.seed);
            }
        });
        proof::search_with(poses, incumbent, budget, options.seed, relay);
        layouts::improve(poses, incumbent, budget, options.seed);
    }
}
