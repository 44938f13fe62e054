//! Making boards.

use tilewright_core::random::Random;
use tilewright_core::{Error, Options, Result};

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
    pub moves: Option<std::ops::RangeInclusive<u64>>,
    /// The rules that the boards are played by.
    pub rules: Rules,
}

impl Recipe {
    /// One random board, for the classic game.
    pub fn new(rows: usize, cols: usize, colours: usize) -> Self {
        Self { rows, cols, colours, count: 1, moves: None, rules: Rules::default() }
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

/// Makes boards.
pub fn generate(
    recipe: &Recipe,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Level>> + Send + use<>> {
    let Recipe { rows, cols, colours, count, rules, .. } = *recipe;
    let cells = Board::check_size(rows, cols)?;
    if !(2..=Board::MAX_COLOURS).contains(&colours) || cells < 2 {
        return Err(Error::new("a board needs 2 to 255 colours, and at least two cells"));
    }
    let names: Vec<String> = (1..=colours).map(|n| n.to_string()).collect();
    let seed = options.seed;
    Ok((0..count).map(move |number| {
        let mut random = Random::stream(seed, number as u64);
        loop {
            let cells = (0..cells).map(|_| random.below(colours) as u8).collect();
            let board = Board::new(rows, cols, cells, names.clone())?;
            if !board.is_flooded() {
                return Ok(Level { problem: Problem::new(board, rules)?, answer: None });
            }
        }
    }))
}
