//! The order in which a file lists a tile's edges, and how to tell that it was taken wrongly.

use std::fmt;
use std::str::FromStr;

use tilewright_core::{Error, Result};

use crate::text::quoted;

/// The order in which a tile lists its edges: `NESW`, or any other arrangement of those letters.
/// Tiles of any shape can be `clockwise` or `anticlockwise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeOrder(
    /// The side, clockwise from north, on which each listed edge lies.
    [usize; 4],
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

    /// The edges as a file lists them, which undoes [`clockwise`](Self::clockwise).
    pub(super) fn listed(self, tile: &[i32]) -> Vec<i32> {
        if tile.len() == 4 { self.0.map(|side| tile[side]).into() } else { self.clockwise(tile) }
    }

    /// The order with north and west swapped, and east and south.
    pub(super) fn transposed(self) -> Self {
        Self(self.0.map(|side| 3 - side))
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
