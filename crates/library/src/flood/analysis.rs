//! What lies behind a board's optimum: each first move's cost, the solutions, and the difficulty.

use serde::{Serialize, Serializer};
use tilewright_core::Options;
use tilewright_flood::{Analysis, Difficulty, Move, Problem, analyse, difficulty};
use tilewright_formats::flood::write;

use super::Flood;
use crate::{Game, Reading, Record, Solved};

/// All that was found out about a board.
pub struct Analysed {
    /// The best answer.
    pub solved: Solved<Flood>,
    /// The fewest moves still needed after each first move, if all were proven.
    pub after: Option<Vec<(Move, u64)>>,
    /// The number of optimal solutions, if they were counted.
    pub solutions: Option<u64>,
    /// How hard par is, if it was proven.
    pub difficulty: Option<Difficulty>,
}

impl Reading<Flood> {
    /// Analyses the board within one time limit.
    pub fn analyse(&self, options: &Options) -> Analysed {
        let Analysis { answer, after, solutions, .. } = analyse(&self.problem, options);
        let difficulty = answer.optimal().then(|| difficulty(&self.problem, answer.cost));
        let notes = Flood::warnings(&answer);
        Analysed { solved: Solved { answer, notes }, after, solutions, difficulty }
    }
}

/// The analysis of one board, in the user's terms. What is not proven is `null`.
#[derive(Serialize)]
pub struct AnalysisRecord {
    /// The board's answer.
    #[serde(flatten)]
    pub answer: Record<Flood>,
    /// The fewest moves still needed after each first move: a colour, or `colour@ROW,COL`.
    #[serde(serialize_with = "object")]
    pub after: Option<Vec<(String, u64)>>,
    /// The sequences of colours that win in the fewest moves.
    pub solutions: Option<u64>,
    /// How hard par is for a model of a player.
    pub difficulty: Option<f64>,
}

impl AnalysisRecord {
    /// The columns of a table of analyses.
    pub fn columns() -> Vec<&'static str> {
        [Record::<Flood>::columns(), vec!["after", "solutions", "difficulty"]].concat()
    }

    /// The record of an analysed reading, at `index` from 1.
    pub fn new(index: usize, reading: &Reading<Flood>, analysed: &Analysed) -> Self {
        Self {
            answer: Record::new(index, reading, &analysed.solved),
            after: analysed.after.as_deref().map(|costs| named(&reading.problem, costs)),
            solutions: analysed.solutions,
            difficulty: analysed.difficulty.map(Difficulty::value),
        }
    }
}

fn named(problem: &Problem, costs: &[(Move, u64)]) -> Vec<(String, u64)> {
    let name = |Move { colour, at }| match at {
        Some(_) => write::spaced(problem, &[Move { colour, at }]),
        None => problem.board().name(colour).to_owned(),
    };
    costs.iter().map(|&(played, cost)| (name(played), cost)).collect()
}

/// Keeps the moves in their order, which a map would not.
fn object<S: Serializer>(costs: &Option<Vec<(String, u64)>>, to: S) -> Result<S::Ok, S::Error> {
    match costs {
        Some(costs) => to.collect_map(costs.iter().map(|(name, cost)| (name, cost))),
        None => to.serialize_none(),
    }
}
