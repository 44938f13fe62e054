//! The rules that a problem chooses among, and the poses and pins in which they are stated.

use std::fmt;
use std::str::FromStr;

use tilewright_core::{Error, Result};

/// What two touching edges cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Match {
    /// Their absolute difference. An empty cell shows 0, and a tile left off costs its edges' sum.
    #[default]
    Difference,
    /// 1 unless they are equal. Every cell is filled, and spare tiles are free.
    Equal,
    /// 1 unless they sum to 0. Every cell is filled, and spare tiles are free.
    Opposite,
}

impl Match {
    /// The cost of a seam between two edges.
    #[inline]
    pub fn seam_cost(self, a: i32, b: i32) -> u64 {
        match self {
            Self::Difference => a.abs_diff(b).into(),
            Self::Equal => (a != b).into(),
            Self::Opposite => (a != b.wrapping_neg()).into(),
        }
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Difference => "difference",
            Self::Equal => "equal",
            Self::Opposite => "opposite",
        })
    }
}

impl FromStr for Match {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rules = [Self::Difference, Self::Equal, Self::Opposite];
        rules.into_iter().find(|rule| text.eq_ignore_ascii_case(&rule.to_string())).ok_or_else(
            || Error::new(format!("{text:?} is not a rule: give difference, equal or opposite")),
        )
    }
}

/// A tile, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    /// The tile's place in the problem's list.
    pub tile: usize,
    /// The edge that lies on the cell's side 0. So each turn is one step anticlockwise.
    pub turn: usize,
}

/// A placement that must stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    /// Where the tile lies.
    pub cell: usize,
    /// The tile and its turn.
    pub pose: Pose,
}

/// The variant that is played. The default is the Tile Game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// What a seam costs.
    pub matching: Match,
    /// What the outside shows, or `None` where outer edges don't count.
    pub rim: Option<i32>,
    /// Whether tiles may be turned.
    pub turn: bool,
    /// Placements that must stay.
    pub pins: Vec<Pin>,
}

impl Rules {
    /// The usual rules for a kind of match: tiles turn, and the rim is 0 but free under `Opposite`.
    pub fn new(matching: Match) -> Self {
        let rim = (matching != Match::Opposite).then_some(0);
        Self { matching, rim, turn: true, pins: Vec::new() }
    }

    /// The cost of an edge on the rim. Under `Opposite` too, it should equal the rim's value.
    #[inline]
    pub fn rim_cost(&self, edge: i32) -> u64 {
        self.rim.map_or(0, |rim| match self.matching {
            Match::Difference => edge.abs_diff(rim).into(),
            Match::Equal | Match::Opposite => (edge != rim).into(),
        })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Match::default())
    }
}
