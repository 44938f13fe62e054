//! Levels by difficulty: a pack in which it rises, or boards that are easy or hard for their kind.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use tilewright_core::{Error, Result};

/// How many levels a grade is picked from, on boards of up to so many cells and on larger ones.
const CANDIDATES: (usize, usize) = (9, 3);
const FEW_CELLS: usize = 400;

/// How hard a level is among those of the same recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// The easiest of several.
    Easy,
    /// The middle one.
    Medium,
    /// The hardest.
    Hard,
}

impl Grade {
    /// Every grade, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The name that users write.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// How many levels to pick each from, on a board of this many cells.
    pub(super) fn candidates(cells: usize) -> usize {
        if cells <= FEW_CELLS { CANDIDATES.0 } else { CANDIDATES.1 }
    }

    /// Its place among this many levels in rising difficulty.
    pub(super) fn place(self, levels: usize) -> usize {
        match self {
            Self::Easy => 0,
            Self::Medium => levels / 2,
            Self::Hard => levels - 1,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|grade| grade.name() == text).ok_or_else(|| {
            Error::new(format!("{text:?} is not a difficulty: give easy, medium or hard"))
        })
    }
}

/// The pars of a pack, with how many levels have each. They are evenly spread, from end to end.
pub fn spread(pars: &RangeInclusive<u64>, count: usize) -> Vec<(u64, usize)> {
    let (least, choices) = (*pars.start(), u128::from(pars.end() - pars.start()) + 1);
    if count == 1 {
        return vec![(least + (choices / 2) as u64, 1)];
    }
    // Level i has the par that is i * choices / (count - 1) above the least, but for the last.
    let count = count as u128;
    let levels_below = |step: u128| match step {
        _ if step == choices => count,
        _ => (step * count.saturating_sub(1)).div_ceil(choices),
    };
    let par = |step| (least + step as u64, (levels_below(step + 1) - levels_below(step)) as usize);
    (0..choices).map(par).filter(|&(_, levels)| levels > 0).collect()
}
