//! A part of a problem: some cells in the order of filling, and the tiles that may go there.
//!
//! Pins and the cells outside the patch are like the rim: a side that faces a fixed value. So the
//! whole board, the end of a layout and a window in its middle are all solved alike.

use std::ops::Range;

use crate::search::poses::Poses;
use crate::{Match, Pose};

/// What lies across one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// A rim that costs nothing.
    Nothing,
    /// The value of this rank.
    Fixed(u32),
    /// Another cell of the patch, by its place in the order, and its side.
    Seam { step: u32, side: u8 },
}

/// Tiles that are equal up to an allowed turn.
pub struct Kind {
    /// Their places in the pool.
    pub copies: Range<usize>,
    pub turns: usize,
    pub reward: f64,
}

/// Cells to fill, and tiles to fill them with.
pub struct Patch<'a> {
    pub poses: &'a Poses<'a>,
    pub sides: usize,
    /// The board's cell for each step.
    pub cells: &'a [usize],
    pub pool: &'a [Pose],
    pub kinds: Vec<Kind>,
    /// Every value that occurs, ascending. A value's place here is its rank.
    pub values: Vec<i32>,
    /// The rank of each kind's edges.
    pub ranks: Vec<u32>,
    /// The places in `ranks`, by ascending rank.
    pub ascending: Vec<u32>,
    facing: Vec<Facing>,
}

/// The tiles in the form that [`Patch::new`] takes: equal ones side by side, and turned alike.
pub fn pool(poses: &Poses, tiles: impl Iterator<Item = usize>) -> Vec<Pose> {
    let least = |tile| poses.of(tile).min_by_key(|&pose| poses.edges(pose));
    let mut pool: Vec<_> = tiles.filter_map(least).collect();
    pool.sort_by_key(|&pose| poses.edges(pose));
    pool
}

impl<'a> Patch<'a> {
    /// The job of filling `cells` from a [`pool`], with the rest of `layout` left as it is.
    pub fn new(poses: &'a Poses, layout: &[Pose], cells: &'a [usize], pool: &'a [Pose]) -> Self {
        let (board, sides) = (poses.board(), poses.board().sides());
        let kinds = kinds(poses, pool);
        let mut shown = Vec::with_capacity(kinds.len() * sides);
        for kind in &kinds {
            shown.extend_from_slice(poses.edges(pool[kind.copies.start]));
        }
        let edges = shown.len();

        let mut steps = vec![None; board.cells()];
        for (step, &cell) in cells.iter().enumerate() {
            steps[cell] = Some(step as u32);
        }
        let mut fixed = |value| {
            shown.push(value);
            Facing::Fixed(shown.len() as u32 - 1)
        };
        let across = cells.iter().flat_map(|&cell| (0..sides).map(move |s| board.across(cell, s)));
        let facing = across.map(|across| match across {
            None => rim(poses).map_or(Facing::Nothing, &mut fixed),
            Some((cell, side)) => match steps[cell] {
                Some(step) => Facing::Seam { step, side: side as u8 },
                None => fixed(poses.edges(layout[cell])[side]),
            },
        });
        let mut facing: Vec<_> = facing.collect();

        let (values, mut ranks, mut ascending) = rank(&shown);
        for facing in &mut facing {
            if let Facing::Fixed(place) = facing {
                *place = ranks[*place as usize];
            }
        }
        ranks.truncate(edges);
        ascending.retain(|&place| (place as usize) < edges);
        Self { poses, sides, cells, pool, kinds, values, ranks, ascending, facing }
    }

    /// What lies across each side of a step's cell.
    #[inline]
    pub fn facing(&self, step: usize) -> &[Facing] {
        &self.facing[step * self.sides..][..self.sides]
    }

    /// The rank that a kind in some turn shows on a side.
    #[inline]
    pub fn rank(&self, kind: usize, turn: usize, side: usize) -> u32 {
        let edge = turn + side;
        self.ranks[kind * self.sides + if edge < self.sides { edge } else { edge - self.sides }]
    }

    /// Whether the rules let tiles turn.
    pub fn may_turn(&self) -> bool {
        self.poses.problem().rules().turn
    }
}

/// What a neighbour would have to show to cost the same as the rim.
pub fn rim(poses: &Poses) -> Option<i32> {
    poses.problem().rules().rim.map(|rim| partner(poses.matching(), rim))
}

/// The value that meets this one at no cost.
#[inline]
pub fn partner(matching: Match, value: i32) -> i32 {
    if matching == Match::Opposite { -value } else { value }
}

fn kinds(poses: &Poses, pool: &[Pose]) -> Vec<Kind> {
    let mut end = 0;
    let kind = |equal: &[Pose]| {
        let (start, tile) = (end, equal[0].tile);
        end += equal.len();
        Kind { copies: start..end, turns: poses.turns(tile), reward: poses.reward(tile) as f64 }
    };
    pool.chunk_by(|&a, &b| poses.edges(a) == poses.edges(b)).map(kind).collect()
}

/// The distinct values, the rank of each given one, and their places by ascending rank.
fn rank(shown: &[i32]) -> (Vec<i32>, Vec<u32>, Vec<u32>) {
    // One integer for value and place sorts twice as fast as a pair.
    let packed = shown.iter().zip(0..).map(|(&value, place)| i64::from(value) << 32 | place);
    let mut packed: Vec<i64> = packed.collect();
    packed.sort_unstable();
    let (mut values, mut ranks) = (Vec::new(), vec![0; shown.len()]);
    for &entry in &packed {
        let value = (entry >> 32) as i32;
        if values.last() != Some(&value) {
            values.push(value);
        }
        ranks[entry as u32 as usize] = values.len() as u32 - 1;
    }
    (values, ranks, packed.into_iter().map(|entry| entry as u32).collect())
}
