//! What `verify` finds of one answer.

use serde::Serialize;
use tilewright_core::Options;
use tilewright_formats::text::{Stated, printable};

use super::{Referee, Replay};
use crate::cli::terminal::{BAD, GOOD, Paint, UNSURE};
use crate::cli::words::thousands;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Right,
    /// Unfinished, where the format allows no more moves.
    Cut,
    Wrong,
    Missing,
}

#[derive(Serialize)]
pub struct Verdict {
    pub index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    pub verdict: Finding,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    /// With `--compare`: the lowest cost known, the proven bound, and `cost` less `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<u64>,
    /// Whether the answer bears the fingerprint of some other problem.
    #[serde(skip)]
    pub is_foreign: bool,
}

impl Verdict {
    pub const COLUMNS: [&str; 8] =
        ["index", "name", "verdict", "cost", "cause", "best", "lower_bound", "excess"];

    /// Judges a claim by the rules, and with `compare` holds it against a search.
    pub fn new<G: Referee>(
        index: usize,
        problem: &G::Problem,
        claim: Option<&G::Claim>,
        compare: Option<&Options>,
    ) -> Self {
        let stated = claim.map(G::stated).cloned().unwrap_or_default();
        let (verdict, cost, cause) = match claim.map(|claim| G::replay(problem, claim)) {
            None => (Finding::Missing, None, None),
            Some(Replay::Right(cost)) => (Finding::Right, Some(cost), None),
            Some(Replay::Cut(cost, cause)) => (Finding::Cut, Some(cost), Some(cause)),
            Some(Replay::Wrong(cost, cause)) => (Finding::Wrong, cost, Some(cause)),
        };
        let right_cost = cost.filter(|_| verdict == Finding::Right);
        let found = compare.filter(|_| claim.is_some()).map(|options| G::solve(problem, options));
        let best = found.map(|found| found.cost.min(right_cost.unwrap_or(u64::MAX)));
        let untruth = right_cost.and_then(|cost| untruth(&stated, cost, best.unwrap_or(cost)));
        Self {
            index,
            name: G::name(problem).map(String::from),
            verdict: if untruth.is_some() { Finding::Wrong } else { verdict },
            cost,
            cause: untruth.or(cause),
            best,
            lower_bound: found.map(|found| found.lower_bound),
            excess: right_cost.zip(best).map(|(cost, best)| cost - best),
            is_foreign: stated.problem.is_some_and(|hash| hash != G::fingerprint(problem)),
        }
    }

    pub fn text<G: Referee>(&self, paint: Paint) -> String {
        let cost = G::spell_cost(self.cost.unwrap_or(0).into());
        let cause = printable(self.cause.as_deref().unwrap_or_default());
        let finding = match self.verdict {
            Finding::Right => format!("{}, {cost}", paint.styled(GOOD, "right")),
            Finding::Cut => format!("{} at {cost}, {cause}", paint.styled(UNSURE, "cut")),
            Finding::Wrong => format!("{}, {cause}", paint.styled(BAD, "wrong")),
            Finding::Missing => paint.styled(BAD, "no answer"),
        };
        let heading = G::heading(self.index, self.name.as_deref());
        format!("{heading}: {finding}{}", self.comparison().unwrap_or_default())
    }

    fn comparison(&self) -> Option<String> {
        let (best, bound) = (thousands(self.best?), thousands(self.lower_bound?));
        Some(match (self.excess, best == bound) {
            (Some(0), true) => ", optimal".into(),
            (Some(0), false) => format!(", the best known (lower bound {bound})"),
            (Some(over), true) => format!(", {} over the optimum of {best}", thousands(over)),
            (Some(over), false) => {
                format!(", {} over the best known, {best} (lower bound {bound})", thousands(over))
            }
            (None, true) => format!("; the optimum is {best}"),
            (None, false) => format!("; the optimum is from {bound} to {best}"),
        })
    }
}

/// What an answer says of itself that is false, given its cost and the lowest one known.
fn untruth(stated: &Stated, cost: u64, best: u64) -> Option<String> {
    if let Some(claimed) = stated.cost.filter(|&claimed| claimed != cost) {
        return Some(format!("it claims a cost of {claimed}, but costs {cost}"));
    }
    if let Some(bound) = stated.lower_bound.filter(|&bound| bound > best) {
        return Some(format!("it claims a lower bound of {bound}, but {best} can be reached"));
    }
    match stated.optimal.zip(stated.lower_bound) {
        Some((optimal, bound)) if optimal != (bound == cost) => {
            Some(format!("it says optimal is {optimal}, with cost {cost} and lower bound {bound}"))
        }
        _ => (stated.optimal == Some(true) && best < cost)
            .then(|| format!("it claims to be optimal, but {best} can be reached")),
    }
}
