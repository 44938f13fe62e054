//! What is asked of the generator, and what it gives.

use std::ops::RangeInclusive;

use super::grade::Grade;
use crate::{Answer, Difficulty, Problem, Rules};

/// What [`generate`](crate::generate) is to make.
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
    /// A pack in rising difficulty, whose pars are proven, and spread evenly over `moves`.
    pub graded: bool,
    /// Each board is the one of this grade among several. It needs no proof of their pars.
    pub grade: Option<Grade>,
}

impl Recipe {
    /// One random board, for the classic game.
    pub fn new(rows: usize, cols: usize, colours: usize) -> Self {
        Self {
            rows,
            cols,
            colours,
            count: 1,
            moves: None,
            rules: Rules::default(),
            finish: None,
            graded: false,
            grade: None,
        }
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
    /// How hard that par is, if the recipe asked for difficulty too.
    pub difficulty: Option<Difficulty>,
}
