//! Picks the searches for a problem, and shares the budget among them.

pub(crate) mod bound;
pub(crate) mod incumbent;
pub(crate) mod layouts;
pub(crate) mod matching;
mod messages;
pub(crate) mod poses;
pub(crate) mod proof;
#[cfg(test)]
mod signature;
pub(crate) mod symmetry;

use tilewright_core::{Budget, Options};

use crate::Match;
use crate::breakdown::unavoidable;
use incumbent::Incumbent;
use poses::Poses;

/// Improves the incumbent until it is proven, or the budget expires.
pub fn run(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
    match poses.matching() {
        Match::Difference => solve_difference(poses, incumbent, budget, options),
        Match::Equal | Match::Opposite => matching::solve(poses, incumbent, budget, options),
    }
}

/// The exact search returns early where it cannot finish, and the rest of the time goes to layouts.
fn solve_difference(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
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
        proof::search(poses, incumbent, budget, options.seed);
        layouts::improve(poses, incumbent, budget, options.seed);
    }
}
