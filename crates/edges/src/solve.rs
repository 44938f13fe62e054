//! The way in to the search. The way out is through the incumbent, where the rules score a layout.

use tilewright_core::{Budget, Options, Result};

use crate::search::incumbent::{Incumbent, Watch};
use crate::search::{self, poses::Poses};
use crate::{Answer, Pose, Problem, verify};

/// The cheapest layout that can be found within the limits, with a proven lower bound.
pub fn solve(problem: &Problem, options: &Options) -> Answer {
    run(problem, None, options, &|_| {})
}

/// Like [`solve`], and shows `watch` each better layout or bound. The search waits for `watch`.
pub fn solve_with(
    problem: &Problem,
    options: &Options,
    watch: &(dyn Fn(&Answer) + Sync),
) -> Answer {
    run(problem, None, options, watch)
}

/// Like [`solve_with`], but never returns a dearer layout than `known`. Fails if `known` breaks a
/// rule.
pub fn solve_from(
    problem: &Problem,
    known: &[Option<Pose>],
    options: &Options,
    watch: Watch,
) -> Result<Answer> {
    verify(problem, known)?;
    Ok(run(problem, Some(known), options, watch))
}

fn run(
    problem: &Problem,
    known: Option<&[Option<Pose>]>,
    options: &Options,
    watch: Watch,
) -> Answer {
    let budget = Budget::start(options);
    let poses = Poses::new(problem);
    let first = known.map_or_else(|| poses.as_listed(), |layout| poses.filled(layout));
    let incumbent = Incumbent::starting(&poses, first, watch);
    search::run(&poses, &incumbent, &budget, options);
    let mut answer = incumbent.into_answer();
    answer.interrupted = budget.interrupted() && !answer.optimal();
    answer
}
