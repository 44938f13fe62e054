//! Solving a problem: the search, and all that must happen around it.

use tilewright_core::batch::Batch;
use tilewright_core::{Note, Options};

use crate::{Game, Reading, Watch};

/// An answer, and what came to light in finding it.
pub struct Solved<G: Game> {
    /// The answer.
    pub answer: G::Answer,
    /// Warnings that the reader could not give.
    pub notes: Vec<Note>,
}

impl<G: Game> Reading<G> {
    /// The best answer within the options. It costs no more than a `known` one, and its bound is
    /// no lower, so the bound of that must be a proven one.
    pub fn solve(
        &self,
        options: &Options,
        known: Option<&G::Answer>,
        watch: Option<Watch<G>>,
    ) -> Solved<G> {
        self.conclude(G::search(&self.problem, options, known, watch), known, options)
    }

    /// All that follows a search.
    pub(crate) fn conclude(
        &self,
        mut answer: G::Answer,
        known: Option<&G::Answer>,
        options: &Options,
    ) -> Solved<G> {
        let mut notes = G::warnings(&answer);
        if let Some(known) = known {
            answer = best_of::<G>(&self.problem, answer, known);
        }
        if G::score(&answer).cost > 0 {
            notes.extend(self.second_thoughts(options));
        }
        Solved { answer, notes }
    }
}

/// The cheaper solution with the higher bound. A bound that a solution refutes is dropped.
fn best_of<G: Game>(problem: &G::Problem, found: G::Answer, known: &G::Answer) -> G::Answer {
    let (new, old) = (G::score(&found), G::score(known));
    if new.cost <= old.cost && new.lower_bound >= old.lower_bound {
        return found;
    }
    let solution = G::solution(problem, if old.cost < new.cost { known } else { &found });
    let replay = |bound| G::replay(problem, &solution, bound, new.interrupted);
    replay(new.lower_bound.max(old.lower_bound)).unwrap_or(found)
}

/// Solves many problems on all cores, lazily, and gives each with its answer, in order.
pub fn solve_many<G: Game, I: Iterator<Item = G::Problem>>(
    problems: I,
    options: &Options,
) -> impl Iterator<Item = (G::Problem, G::Answer)> + use<G, I> {
    Batch::new(problems, options, G::bytes, |problem, options| {
        let answer = G::search(&problem, options, None, None);
        (problem, answer)
    })
}
