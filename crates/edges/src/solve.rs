//! The way in to the search. The way out is through the incumbent, where the rules score a layout.

use std::sync::{Mutex, PoisonError};

use tilewright_core::{Budget, Error, Options, Result, parallel};

use crate::search::incumbent::{Incumbent, Watch};
use crate::search::poses::{Layout, Poses};
use crate::search::proof::{Relay, Rounds};
use crate::{Answer, Cluster, Pose, Problem, Progress, search, verify};

/// What a search may start from, report to and draw on.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// A layout than which the answer is never dearer.
    pub known: Option<&'a [Option<Pose>]>,
    /// Sees each better layout or bound. The search waits for it.
    pub watch: Option<Watch<'a>>,
    /// Where an earlier search of the same problem stopped.
    pub resume: Option<&'a Progress>,
    /// Sees how far the search has come: at each better answer, and every second of a long proof.
    pub save: Option<&'a (dyn Fn(&Progress) + Sync)>,
    /// Workers that share a long proof.
    pub cluster: Option<&'a dyn Cluster>,
}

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
    let context = Context { watch: Some(watch), ..Context::default() };
    solve_in(problem, options, context).expect("only a given layout can be refused")
}

/// Like [`solve_with`], but never returns a dearer layout than `known`. Fails if `known` breaks a
/// rule.
pub fn solve_from(
    problem: &Problem,
    known: &[Option<Pose>],
    options: &Options,
    watch: Watch,
) -> Result<Answer> {
    let context = Context { known: Some(known), watch: Some(watch), ..Context::default() };
    solve_in(problem, options, context)
}

/// Like [`solve`], in a context. Fails if a layout that it gives breaks a rule.
pub fn solve_in(problem: &Problem, options: &Options, context: Context) -> Result<Answer> {
    let (budget, poses) = (Budget::start(options), Poses::new(problem));
    let resumed = context.resume.map(|progress| progress.layout.placed());
    let given = [resumed.as_deref(), context.known].into_iter().flatten();
    let given = given.map(|layout| Ok((verify(problem, layout)?, layout)));
    let first = match given.collect::<Result<Vec<_>>>()?.into_iter().min_by_key(|given| given.0) {
        Some((_, layout)) => poses.filled(layout),
        None => poses.as_listed(),
    };

    let progress = Mutex::new(context.resume.cloned().unwrap_or_default());
    let save = |change: &dyn Fn(&mut Progress)| {
        if let Some(save) = context.save {
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            change(&mut progress);
            save(&progress);
        }
    };
    let save_answer = |layout: &[Option<Pose>], bound: u64| {
        save(&|kept| (kept.layout, kept.bound) = (Layout::of(layout), bound.max(kept.bound)));
    };
    let save_rounds = |rounds: Rounds| save(&|kept| kept.rounds = Some(rounds.clone()));
    let watch = |answer: &Answer| {
        save_answer(&answer.layout, answer.lower_bound);
        context.watch.inspect(|watch| watch(answer));
    };

    let incumbent = Incumbent::starting(&poses, first, &watch);
    let bound = context.resume.map_or(0, |progress| progress.bound);
    if bound > incumbent.cost() {
        return Err(Error::new("the saved bound is above the cost of a layout"));
    } else if context.save.is_some() {
        save_answer(&poses.without_blanks(&incumbent.layout()), bound);
    }
    if bound > 0 {
        incumbent.raise(bound);
    }
    let relay = Relay {
        resume: context.resume.and_then(|progress| progress.rounds.as_ref()),
        save: context.save.map(|_| &save_rounds as _),
        cluster: context.cluster,
    };
    let held = bytes_held(&poses);
    parallel::with_team(|| search::run(&poses, &incumbent, &budget.beside(held), options, relay));
    let mut answer = incumbent.into_answer();
    answer.interrupted = budget.interrupted() && !answer.optimal();
    answer.memory_needed = (held > budget.memory().max(UNNOTICED)).then_some(held as u64);
    Ok(answer)
}

/// Bytes that are lost in the process's own.
const UNNOTICED: usize = 2 << 20;

/// The problem, its poses, and the few copies of a layout that no search can do without.
fn bytes_held(poses: &Poses) -> usize {
    let (cells, sides) = (poses.board().cells(), poses.board().sides());
    cells * (140 + 12 * sides) + poses.tiles() * (60 + 16 * sides)
}
