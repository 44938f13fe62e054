//! Random boards.

use std::sync::Arc;

use tilewright_core::random::Random;
use tilewright_core::{Error, Result};

use super::recipe::Recipe;
use crate::{Board, Problem};

/// Deals the random boards of a recipe.
pub struct Dealer {
    pub recipe: Recipe,
    names: Arc<[String]>,
    seed: u64,
}

impl Dealer {
    pub fn new(recipe: &Recipe, seed: u64) -> Result<Self> {
        let (cells, colours) = (Board::check_size(recipe.rows, recipe.cols)?, recipe.colours);
        if !(2..=Board::MAX_COLOURS).contains(&colours) {
            return Err(Error::new(format!("a board is made of 2 to 255 colours, not {colours}")));
        }
        if cells < 2 {
            return Err(Error::new("a board of one cell is always finished"));
        }
        let names = (1..=colours).map(|colour| colour.to_string()).collect();
        let dealer = Self { recipe: recipe.clone(), names, seed };
        // A start off the board is the recipe's fault, and not that of its first board.
        dealer.problem(vec![0; cells])?;
        Ok(dealer)
    }

    /// The choices for the board of this number, which no other board has a say in.
    pub fn random(&self, number: u64) -> Random {
        Random::stream(self.seed, number)
    }

    pub fn deal(&self, random: &mut Random) -> Result<Problem> {
        let Recipe { rows, cols, colours, .. } = self.recipe;
        loop {
            let problem =
                self.problem((0..rows * cols).map(|_| random.below(colours) as u8).collect())?;
            if !problem.board().is_flooded() {
                return Ok(problem);
            }
        }
    }

    pub fn problem(&self, cells: Vec<u8>) -> Result<Problem> {
        let Recipe { rows, cols, rules, .. } = self.recipe;
        let problem = Problem::new(Board::new(rows, cols, cells, self.names.clone())?, rules)?;
        self.recipe.finish.iter().try_fold(problem, |problem, finish| problem.with_finish(finish))
    }
}
