//! What can be done with a generated problem.

use tilewright_core::{Options, Result};

use crate::{Game, Level, Record, json};

impl<G: Game> Level<G> {
    /// One object that reads as the problem at `index`, and as its answer if it has one.
    pub fn to_json(&self, index: usize) -> Result<String> {
        let mut problem = G::to_json(&self.problem);
        if let Some(difficulty) = self.difficulty {
            problem.insert_str(1, &format!("\"difficulty\":{},", json::line(&difficulty)?));
        }
        let Some(answer) = &self.answer else { return Ok(problem) };
        let answer = json::line(&Record::<G>::plain(index, &self.problem, answer))?;
        Ok(format!("{},{}", &answer[..answer.len() - 1], &problem[1..]))
    }

    /// A cost that a player can reach: the par, or else that of a quick solution.
    pub fn fair_cost(&self) -> u64 {
        let mut quick = Options::default();
        quick.fast = true;
        let search = || G::search(&self.problem, &quick, None, None);
        G::score(&self.answer.clone().unwrap_or_else(search)).cost
    }
}
