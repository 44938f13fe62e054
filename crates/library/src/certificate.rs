//! An answer's certificate, and a problem for other solvers.

use serde::de::IgnoredAny;
use tilewright_certify::{self as certify, export};
use tilewright_check::{self as check, Claim};
use tilewright_core::{Kind, Note, Options, Result, Setting, Value};

use crate::words::thousands;
use crate::{Edges, Flood, Game, Score};

/// A game whose answers others can confirm.
pub trait Provable: Game {
    /// The problem as a certificate states it.
    fn stated(problem: &Self::Problem) -> String;
    /// The second pass that finds evidence. Front ends call [`Certificate::new`].
    fn certify(
        index: usize,
        problem: &Self::Problem,
        answer: &Self::Answer,
        options: &Options,
    ) -> Result<certify::Certificate>;
    /// A formula in DIMACS CNF that is satisfiable exactly if a solution costs `at_most` or less.
    fn cnf(problem: &Self::Problem, at_most: u64) -> Result<String>;
    /// An integer program in LP format, if the game has one.
    fn lp(problem: &Self::Problem, at_most: Option<u64>) -> Option<Result<String>>;
}

impl Provable for Flood {
    fn stated(problem: &Self::Problem) -> String {
        certify::flood::stated(problem)
    }

    fn certify(
        index: usize,
        problem: &Self::Problem,
        answer: &Self::Answer,
        options: &Options,
    ) -> Result<certify::Certificate> {
        certify::flood::certify(index, problem, answer, options)
    }

    fn cnf(problem: &Self::Problem, at_most: u64) -> Result<String> {
        export::flood_cnf(problem, at_most)
    }

    fn lp(_: &Self::Problem, _: Option<u64>) -> Option<Result<String>> {
        None
    }
}

impl Provable for Edges {
    fn stated(problem: &Self::Problem) -> String {
        Self::to_json(problem)
    }

    fn certify(
        index: usize,
        problem: &Self::Problem,
        answer: &Self::Answer,
        options: &Options,
    ) -> Result<certify::Certificate> {
        certify::edges::certify(index, problem, answer, options)
    }

    fn cnf(problem: &Self::Problem, at_most: u64) -> Result<String> {
        export::edges_cnf(problem, at_most)
    }

    fn lp(problem: &Self::Problem, at_most: Option<u64>) -> Option<Result<String>> {
        Some(export::edges_lp(problem, at_most))
    }
}

/// The certificate of one answer. Those of many are joined as they are.
pub struct Certificate {
    /// Its lines, each with a newline.
    pub text: String,
    /// The bound that it shows, which is at most the answer's.
    pub lower_bound: u64,
    /// Says so, if it doesn't show the answer to be optimal.
    pub note: Option<Note>,
}

impl Certificate {
    /// Certifies an answer to the problem at `index`, from 1. This takes the time limit once more,
    /// or up to ten times that for an optimum, and fails only if the answer turns out to be wrong.
    pub fn new<G: Provable>(
        index: usize,
        problem: &G::Problem,
        answer: &G::Answer,
        options: &Options,
    ) -> Result<Self> {
        let certify::Certificate { text, lower_bound } =
            G::certify(index, problem, answer, options)?;
        Ok(Self { text, lower_bound, note: shortfall::<G>(index, G::score(answer), lower_bound) })
    }

    /// One that an earlier run wrote, if it is whole and there is no better to be had for this answer.
    pub fn kept<G: Provable>(
        earlier: &check::Certificate,
        problem: &G::Problem,
        score: Score,
    ) -> Option<Self> {
        let [claim, evidence] = [&earlier.claim, &earlier.evidence]
            .map(|line| str::from_utf8(line.as_ref().ok()?).ok());
        let (text, claim) =
            ([claim?, evidence?].concat(), serde_json::from_str::<Claim>(claim?).ok()?);
        let (cost, lower_bound) = (claim.cost.0 as u64, claim.lower_bound.0 as u64);
        let is_whole =
            text.ends_with('\n') && serde_json::from_str::<IgnoredAny>(evidence?).is_ok();
        let fits =
            claim.problem.get() == G::stated(problem) && cost == score.cost && lower_bound <= cost;
        let note = shortfall::<G>(claim.index, score, lower_bound);
        (is_whole && fits && (lower_bound == cost || !score.optimal())).then_some(Self {
            text,
            lower_bound,
            note,
        })
    }
}

fn shortfall<G: Game>(index: usize, score: Score, shown: u64) -> Option<Note> {
    let (noun, cost) = (G::NOUN, G::spell_cost(score.cost.into()));
    let mut text = format!(
        "the certificate of {noun} {index} shows {cost} and a lower bound of {}",
        thousands(shown)
    );
    text += &match score.lower_bound {
        proven if proven > shown => format!(
            "; the search's own, {}, has no proof that can be checked within the limits",
            thousands(proven)
        ),
        _ => ", so not that it is optimal".into(),
    };
    (shown < score.cost).then(|| Note::new(Kind::Remark, text))
}

/// A problem for other solvers, in the format `cnf` or `lp`. A formula needs a cost to stay within.
pub fn export<G: Provable>(
    problem: &G::Problem,
    format: &str,
    at_most: Option<u64>,
) -> Result<String> {
    let refusal = |text: &str| Note::new(Kind::Invalid, text);
    match (format.to_ascii_lowercase().as_str(), at_most) {
        ("cnf", Some(limit)) => G::cnf(problem, limit),
        ("cnf", None) => {
            let note = refusal("a formula asks whether some cost can be reached, so it needs ");
            Err(note.setting(Setting::new("at_most", Value::Any)).into())
        }
        ("lp", _) => G::lp(problem, at_most)
            .unwrap_or_else(|| Err(refusal("only the Tile Game has an LP file: use .cnf").into())),
        _ => Err(refusal("a problem is exported as .cnf, or the Tile Game also as .lp").into()),
    }
}
