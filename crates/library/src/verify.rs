//! Judging an answer from anywhere by the rules alone.

use std::io::{Cursor, Read};

use serde::Serialize;
use serde_json::Value;
use tilewright_core::{Error, Options, Result};
use tilewright_formats::text::Stated;

use crate::Game;

/// A game whose files of answers can be read.
pub trait Referee: Game {
    /// An answer that has not been checked.
    type Claim: Send + 'static;
    /// A file of them.
    type Claims;

    /// Whether some text is an answer in itself, and not the name of a file.
    fn is_typed_answer(text: &str) -> bool;
    /// Opens a file of answers in any format.
    fn read_claims(input: Box<dyn Read + Send>) -> Result<Self::Claims>;
    /// The next answer. Its problem, if there is one, may settle how it is read.
    fn next_claim(
        claims: &mut Self::Claims,
        problem: Option<&Self::Problem>,
    ) -> Option<Result<Self::Claim>>;
    /// What an answer says of itself.
    fn stated(claim: &Self::Claim) -> &Stated;
    /// The total that a file states after its last answer.
    fn total(claims: &Self::Claims) -> Option<u64>;
    /// Plays the moves, or scores the layout.
    fn judge(problem: &Self::Problem, claim: &Self::Claim) -> Ruling;

    /// The cost of an answer that is a value, or the rule that it breaks. Its caller saw no text,
    /// so an error names no place in one.
    fn cost_of(problem: &Self::Problem, answer: &Value) -> Result<u64> {
        let claim = Self::read_claims(Box::new(Cursor::new(answer.to_string())))
            .and_then(|mut claims| Self::next_claim(&mut claims, Some(problem)).transpose())
            .map_err(|error| Error::new(error.cause()))?;
        match Self::judge(problem, &claim.ok_or_else(|| Error::new("there is no answer"))?) {
            Ruling::Right(cost) => Ok(cost),
            Ruling::Cut(_, cause) | Ruling::Wrong(_, cause) => Err(Error::new(cause)),
        }
    }
}

/// What the rules make of an answer: its cost, and the cause of its fault.
pub enum Ruling {
    /// It keeps the rules.
    Right(u64),
    /// It is unfinished, where its format allows no more moves.
    Cut(u64, String),
    /// It breaks them.
    Wrong(Option<u64>, String),
}

/// A [`Verdict`] in a word.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// The answer keeps the rules, and nothing that it says of itself was refuted.
    Right,
    /// It is unfinished, where its format allows no more moves.
    Cut,
    /// It breaks the rules, or says something false.
    Wrong,
    /// There is none.
    Missing,
}

/// What was found of one answer.
#[derive(Serialize)]
pub struct Verdict {
    /// The problem's place across all inputs.
    pub index: usize,
    /// The problem's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The finding.
    pub verdict: Finding,
    /// The cost by the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// Why it is not right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// If it was compared with a search: the lowest cost known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<u64>,
    /// If it was compared: the proven bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// If it was compared: `cost` less `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<u64>,
    /// For a right answer that claims a bound, or to be optimal: whether a search confirmed that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound_checked: Option<bool>,
    /// Whether the answer bears the fingerprint of some other problem.
    #[serde(skip)]
    pub is_foreign: bool,
}

impl Verdict {
    /// The columns of a table of verdicts.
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
        let (verdict, cost, cause) = match claim.map(|claim| G::judge(problem, claim)) {
            None => (Finding::Missing, None, None),
            Some(Ruling::Right(cost)) => (Finding::Right, Some(cost), None),
            Some(Ruling::Cut(cost, cause)) => (Finding::Cut, Some(cost), Some(cause)),
            Some(Ruling::Wrong(cost, cause)) => (Finding::Wrong, cost, Some(cause)),
        };
        let right_cost = cost.filter(|_| verdict == Finding::Right);
        let search = |options| G::score(&G::search(problem, options, None, None));
        let found = compare.filter(|_| claim.is_some()).map(search);
        let best = found.map(|found| found.cost.min(right_cost.unwrap_or(u64::MAX)));
        let untruth = right_cost.and_then(|cost| untruth(&stated, cost, best.unwrap_or(cost)));
        let claimed = if stated.optimal == Some(true) { cost } else { stated.lower_bound };
        let claimed =
            claimed.filter(|&bound| bound > 0 && right_cost.is_some() && untruth.is_none());
        Self {
            index,
            name: G::name(problem).map(String::from),
            verdict: if untruth.is_some() { Finding::Wrong } else { verdict },
            cost,
            cause: untruth.or(cause),
            best,
            lower_bound: found.map(|found| found.lower_bound),
            excess: right_cost.zip(best).map(|(cost, best)| cost - best),
            bound_checked: claimed
                .map(|bound| found.is_some_and(|found| found.lower_bound >= bound)),
            is_foreign: stated.problem.is_some_and(|hash| hash != G::fingerprint(problem)),
        }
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
