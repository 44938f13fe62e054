//! Picks the searches for a problem, and shares the budget among them.

mod bound;
pub(crate) mod incumbent;
pub(crate) mod layouts;
pub(crate) mod matching;
mod messages;
pub(crate) mod poses;
mod proof;

use tilewright_core::{Budget, Options};

use crate::{Answer, Match, Problem};
use incumbent::Incumbent;
use poses::Poses;

/// The cheapest layout that can be found within the limits, with a proven lower bound.
pub fn solve(problem: &Problem, options: &Options) -> Answer {
    solve_with(problem, options, &|_| {})
}

/// Like [`solve`], and shows `watch` each better layout or bound. The search waits for `watch`.
pub fn solve_with(
    problem: &Problem,
    options: &Options,
    watch: &(dyn Fn(&Answer) + Sync),
) -> Answer {
    let budget = Budget::start(options);
    let poses = Poses::new(problem);
    let incumbent = Incumbent::new(&poses, watch);
    match poses.matching() {
        Match::Difference => solve_difference(&poses, &incumbent, &budget, options),
        Match::Equal | Match::Opposite => matching::solve(&poses, &incumbent, &budget, options),
    }
    let mut answer = incumbent.into_answer();
    answer.interrupted = budget.interrupted() && !answer.optimal();
    answer
}

/// The exact search returns early where it cannot finish, and the rest of the time goes to layouts.
fn solve_difference(poses: &Poses, incumbent: &Incumbent, budget: &Budget, options: &Options) {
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
