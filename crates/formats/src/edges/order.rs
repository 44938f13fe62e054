//! The order in which a file lists a tile's edges, and how to tell that it was taken wrongly.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::text::quoted;
use tilewright_core::{Error, Options, Result};

use tilewright_edges::{Match, Problem, solve};

/// The order in which a tile lists its edges: `NESW`, or any other arrangement of those letters.
/// Tiles of any shape can be `clockwise` or `anticlockwise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeOrder(
    /// The side, clockwise from north, on which each listed edge lies.
    pub(super) [usize; 4],
);

impl EdgeOrder {
    pub(super) const CLOCKWISE: Self = Self([0, 1, 2, 3]);
    const ANTICLOCKWISE: Self = Self([0, 3, 2, 1]);
    /// INF6102's order.
    pub(super) const NSWE: Self = Self([0, 2, 3, 1]);
    /// TetraVex's order.
    pub(super) const NWES: Self = Self([0, 3, 1, 2]);
    /// One order for each way to pair the edges that face apart. Any other is a turn or a mirror
    /// image of one of these.
    pub(super) const KINDS: [Self; 3] = [Self::CLOCKWISE, Self::NSWE, Self::NWES];

    /// The orders that files are known to use.
    pub(super) const ALL: [Self; 4] =
        [Self::CLOCKWISE, Self::NSWE, Self::NWES, Self::ANTICLOCKWISE];

    /// The order of edges that lie on these sides, if they are the four of a square.
    pub(super) fn of_sides(sides: &[usize]) -> Option<Self> {
        (0..4).all(|side| sides.contains(&side)).then(|| sides.try_into().ok().map(Self))?
    }

    /// Refuses an order that only square tiles have.
    pub(super) fn check(self, sides: usize) -> Result<Self> {
        if sides != 4 && self != Self::CLOCKWISE && self != Self::ANTICLOCKWISE {
            let cause =
                format!("tiles of {sides} edges are clockwise or anticlockwise, not {self}");
            return Err(Error::new(cause));
        }
        Ok(self)
    }

    /// A tile's edges, clockwise from its first side.
    pub(super) fn clockwise(self, listed: &[i32]) -> Vec<i32> {
        let mut tile = listed.to_vec();
        if tile.len() == 4 {
            self.0.iter().zip(listed).for_each(|(&side, &edge)| tile[side] = edge);
        } else if self == Self::ANTICLOCKWISE && !tile.is_empty() {
            tile[1..].reverse();
        }
        tile
    }

    /// How near square tiles, listed in this order, come to closing a frame around the board.
    pub(super) fn frame(self, listed: &[Vec<i32>]) -> Frame {
        let (mut leading, mut following) = (Vec::new(), Vec::new());
        for tile in listed.iter().filter(|tile| tile.contains(&0)).map(|tile| self.clockwise(tile))
        {
            let before = leading.len();
            for side in 0..4 {
                match (tile[side], tile[(side + 1) % 4]) {
                    (0, 0) => {}
                    (0, edge) => leading.push(edge),
                    (edge, 0) => following.push(edge),
                    _ => {}
                }
            }
            if leading.len() != before + 1 {
                return Frame::NoCorners;
            }
        }
        leading.sort_unstable();
        following.sort_unstable();
        if leading == following { Frame::Closes } else { Frame::Open }
    }
}

/// What the tiles that have zeros can do along the rim, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Frame {
    /// A tile has two zeros that face apart, so it fits no corner.
    NoCorners,
    /// Some edge that leads along the frame has none to follow it.
    Open,
    /// Nothing so simple stands in the way.
    Closes,
}

impl fmt::Display for EdgeOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&side| f.write_str(&"NESW"[side..=side]))
    }
}

impl FromStr for EdgeOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let letters = text.to_uppercase().replace([' ', ','], "");
        let sides = |alphabet: &str| {
            let sides: Option<Vec<usize>> =
                letters.chars().map(|letter| alphabet.find(letter)).collect();
            Self::of_sides(&sides?)
        };
        match letters.as_str() {
            "CLOCKWISE" => Some(Self::CLOCKWISE),
            "ANTICLOCKWISE" | "COUNTERCLOCKWISE" => Some(Self::ANTICLOCKWISE),
            _ => sides("NESW").or_else(|| sides("TRBL")),
        }
        .ok_or_else(|| {
            let forms = "N, E, S and W in any order, clockwise or anticlockwise";
            Error::new(format!("{} is not an order of edges: give {forms}", quoted(text)))
        })
    }
}

/// The order in which a table's edges were read, where that may be the wrong one.
#[derive(Clone, Copy, Debug)]
pub struct Doubt(pub(super) EdgeOrder);

impl Doubt {
    /// For a problem that proved to have no perfect layout: a note, if another order gives one.
    pub fn settle(self, problem: &Problem, options: &Options) -> Option<String> {
        /// A puzzle that was small enough to prove impossible is solved well within this.
        const PATIENCE: Duration = Duration::from_millis(500);
        if problem.board().sides() != 4 || problem.rules().matching == Match::Difference {
            return None;
        }
        let mut options = options.clone();
        options.time_limit =
            Some(options.time_limit.map_or(PATIENCE, |limit| PATIENCE.min(limit / 20)));
        let is_solvable = |order: &EdgeOrder| {
            let listed = problem.tiles().map(|tile| self.0.0.map(|side| tile[side]));
            let tiles = listed.map(|listed| order.clockwise(&listed)).collect();
            let other = Problem::new(problem.board().clone(), tiles, problem.rules().clone());
            other.is_ok_and(|other| solve(&other, &options).cost == 0)
        };
        let order =
            EdgeOrder::KINDS.into_iter().filter(|&order| order != self.0).find(is_solvable)?;
        Some(format!(
            "the puzzle is impossible as read, in the edge order {}, but solvable with --edge-order {order}",
            self.0
        ))
    }
}
