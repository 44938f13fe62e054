//! Making boards: at random, or as levels with a proven par.

mod par;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;
use tilewright_core::random::Random;
use tilewright_core::{Error, Options, Result};

use self::par::Designer;
use crate::{Answer, Board, Problem, Rules};

/// What [`generate`] is to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// The number of colours to draw from. They are named 1, 2, 3 and so on.
    pub colours: usize,
    /// How many boards: 1 by default.
    pub count: usize,
    /// The par: boards are all different, and have a proven optimum in this range.
    pub moves: Option<RangeInclusive<u64>>,
    /// The rules that the boards are played by.
    pub rules: Rules,
    /// The name of the colour that the boards must end in, which need not be one of theirs.
    pub finish: Option<String>,
}

impl Recipe {
    /// One random board, for the classic game.
    pub fn new(rows: usize, cols: usize, colours: usize) -> Self {
        Self { rows, cols, colours, count: 1, moves: None, rules: Rules::default(), finish: None }
    }
}

/// A generated board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The game.
    pub problem: Problem,
    /// Its optimal solution, if the recipe asked for a par.
    pub answer: Option<Answer>,
}

/// Makes boards, none of which is finished already. They are the same for the options' seed on
/// every machine.
///
/// With a par, each board has the whole time limit. If that runs out, the last item is an error
/// that names the optima that were seen.
///
/// ```
/// # use tilewright_core::Options;
/// # use tilewright_flood::{Recipe, generate};
/// let mut recipe = Recipe::new(8, 8, 4);
/// recipe.moves = Some(5..=5);
/// let level = generate(&recipe, &Options::default())?.next().unwrap()?;
/// assert_eq!(level.answer.unwrap().cost, 5);
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn generate(
    recipe: &Recipe,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Level>> + Send + use<>> {
    let dealer = Dealer::new(recipe, options.seed)?;
    let mut designer =
        recipe.moves.clone().map(|par| Designer::new(par, recipe, options)).transpose()?;
    let mut failed = false;
    Ok((0..recipe.count as u64).map_while(move |number| {
        let level = (!failed).then(|| match &mut designer {
            Some(designer) => designer.next_level(&dealer),
            None => dealer
                .deal(&mut dealer.random(number))
                .map(|problem| Level { problem, answer: None }),
        })?;
        failed = level.is_err();
        Some(level)
    }))
}

/// Deals the random boards of a recipe.
struct Dealer {
    recipe: Recipe,
    names: Arc<[String]>,
    seed: u64,
}

impl Dealer {
    fn new(recipe: &Recipe, seed: u64) -> Result<Self> {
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
    fn random(&self, number: u64) -> Random {
        Random::stream(self.seed, number)
    }

    fn deal(&self, random: &mut Random) -> Result<Problem> {
        let Recipe { rows, cols, colours, .. } = self.recipe;
        loop {
            let problem =
                self.problem((0..rows * cols).map(|_| random.below(colours) as u8).collect())?;
            if !problem.board().is_flooded() {
                return Ok(problem);
            }
        }
    }

    fn problem(&self, cells: Vec<u8>) -> Result<Problem> {
        let Recipe { rows, cols, rules, .. } = self.recipe;
        let problem = Problem::new(Board::new(rows, cols, cells, self.names.clone())?, rules)?;
        self.recipe.finish.iter().try_fold(problem, |problem, finish| problem.with_finish(finish))
    }
}
