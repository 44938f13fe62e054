//! The problem as every search sees it.
//!
//! Blank tiles, all edges 0, stand in for missing ones, so a search fills every cell with a tile of
//! its own. No optimum is lost, since placing a tile never costs more than leaving it off. The cost
//! of such a layout is [`Poses::base`], plus each cell's [`Poses::own_cost`], plus its seams.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::{Board, Match, Pose, Problem};

/// A problem's tiles, blanks included, in every turn.
pub struct Poses<'a> {
    problem: &'a Problem,
    /// Each tile's edges twice over, so that every turn is a slice.
    edges: Vec<i32>,
    turns: Vec<u8>,
    reward: Vec<i64>,
    pinned: Vec<Option<Pose>>,
    free_tiles: Vec<usize>,
    kinds: OnceLock<Vec<Vec<Pose>>>,
}

impl<'a> Poses<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (cells, sides) = (problem.board().cells(), problem.board().sides());
        let (real, rules) = (problem.tiles().len(), problem.rules());
        let tiles = real.max(cells);
        let mut edges = Vec::with_capacity(2 * sides * tiles);
        for tile in problem.tiles() {
            edges.extend_from_slice(tile);
            edges.extend_from_slice(tile);
        }
        edges.resize(2 * sides * tiles, 0);

        let period = |twice: &[i32]| {
            (1..sides).find(|&turn| twice[turn..][..sides] == twice[..sides]).unwrap_or(sides)
        };
        let turns = edges.chunks(2 * sides).map(|twice| if rules.turn { period(twice) } else { 1 });
        let turns = turns.map(|turns| turns as u8).collect();
        let reward = |tile| if real > cells { problem.left_off_cost(tile) as i64 } else { 0 };
        let reward = (0..tiles).map(reward).collect();

        let (mut pinned, mut is_free) = (vec![None; cells], vec![true; tiles]);
        for pin in &rules.pins {
            (pinned[pin.cell], is_free[pin.pose.tile]) = (Some(pin.pose), false);
        }
        let free_tiles = (0..tiles).filter(|&tile| is_free[tile]).collect();
        Self { problem, edges, turns, reward, pinned, free_tiles, kinds: OnceLock::new() }
    }

    #[inline]
    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    #[inline]
    pub fn board(&self) -> &'a Board {
        self.problem.board()
    }

    #[inline]
    pub fn matching(&self) -> Match {
        self.problem.rules().matching
    }

    /// The number of tiles, never less than the cells. The blanks come last.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.turns.len()
    }

    /// How many tiles stay off the board.
    pub fn spare(&self) -> usize {
        self.tiles() - self.pinned.len()
    }

    #[inline]
    pub fn is_blank(&self, tile: usize) -> bool {
        tile >= self.problem.tiles().len()
    }

    /// The tile's allowed turns that look different are `0..turns`.
    #[inline]
    pub fn turns(&self, tile: usize) -> usize {
        self.turns[tile].into()
    }

    /// The tile in each allowed turn that looks different.
    pub fn of(&self, tile: usize) -> impl Iterator<Item = Pose> + use<> {
        (0..self.turns(tile)).map(move |turn| Pose { tile, turn })
    }

    /// What a pose shows, by side.
    #[inline]
    pub fn edges(&self, pose: Pose) -> &[i32] {
        let sides = self.board().sides();
        &self.edges[2 * sides * pose.tile + pose.turn..][..sides]
    }

    #[inline]
    pub fn pinned(&self, cell: usize) -> Option<Pose> {
        self.pinned[cell]
    }

    /// The tiles that no pin holds, in order.
    pub fn free_tiles(&self) -> &[usize] {
        &self.free_tiles
    }

    /// The free tiles, grouped into those that are equal up to an allowed turn. The poses of a
    /// group all show the same edges, so any can stand in for another.
    pub fn kinds(&self) -> &[Vec<Pose>] {
        self.kinds.get_or_init(|| {
            let least = |&tile: &usize| self.of(tile).min_by_key(|&pose| self.edges(pose));
            let mut poses: Vec<_> = self.free_tiles.iter().filter_map(least).collect();
            poses.sort_by_key(|&pose| self.edges(pose));
            poses.chunk_by(|&a, &b| self.edges(a) == self.edges(b)).map(<[Pose]>::to_vec).collect()
        })
    }

    /// What placing a tile saves over leaving it off. It is 0 where no tile is spare.
    #[inline]
    pub fn reward(&self, tile: usize) -> i64 {
        self.reward[tile]
    }

    /// The sum of all rewards.
    pub fn base(&self) -> i64 {
        self.reward.iter().sum()
    }

    /// The cost of a pose on a cell, seams apart: its edges on the rim, less its reward.
    #[inline]
    pub fn own_cost(&self, cell: usize, pose: Pose) -> i64 {
        let (board, rules) = (self.board(), self.problem.rules());
        let edges = self.edges(pose).iter().enumerate();
        let on_rim = edges.filter(|&(side, _)| board.across(cell, side).is_none());
        on_rim.map(|(_, &edge)| rules.rim_cost(edge) as i64).sum::<i64>() - self.reward(pose.tile)
    }

    #[inline]
    pub fn seam_cost(&self, a: i32, b: i32) -> i64 {
        self.matching().seam_cost(a, b) as i64
    }

    /// A pose's own cost, and its seams with itself and with pins. Of two pins, the later pays.
    pub fn settled(&self, cell: usize, pose: Pose) -> i64 {
        let seams = self.edges(pose).iter().enumerate().filter_map(|(side, &edge)| {
            let (other, facing) = self.board().across(cell, side)?;
            let pays =
                (other, facing) < (cell, side) || (other != cell && self.pinned(cell).is_none());
            let there = if other == cell { pose } else { self.pinned(other)? };
            pays.then(|| self.seam_cost(edge, self.edges(there)[facing]))
        });
        self.own_cost(cell, pose) + seams.sum::<i64>()
    }

    /// A number that divides the difference between the costs of any two layouts.
    ///
    /// `|a - b|` is `a + b` less twice the smaller. So where every edge is paid for, on a seam, on
    /// the rim or off the board, the cost is a constant less twice a sum of values.
    pub fn grain(&self) -> u64 {
        if self.matching() != Match::Difference {
            return 1;
        }
        let (board, rim) = (self.board(), self.problem.rules().rim);
        let mut divisor = 0;
        for mut value in self.problem.tiles().flatten().copied().chain(rim) {
            while value != 0 && divisor != 1 {
                (divisor, value) = (value, divisor % value);
            }
        }
        let all_paid = rim.is_some() || board.rim_sides() == 0;
        divisor.max(1) as u64 * if all_paid { 2 } else { 1 }
    }

    /// The layout with the pins in place and the other tiles unturned, as listed.
    pub fn as_listed(&self) -> Vec<Pose> {
        let mut free = self.free_tiles.iter().map(|&tile| Pose { tile, turn: 0 });
        self.pinned.iter().filter_map(|pin| pin.or_else(|| free.next())).collect()
    }

    /// An allowed layout with a tile or a blank on each of its empty cells, which costs no more.
    pub fn filled(&self, layout: &[Option<Pose>]) -> Vec<Pose> {
        let mut placed = vec![false; self.tiles()];
        layout.iter().flatten().for_each(|pose| placed[pose.tile] = true);
        let mut left = (0..self.tiles()).filter(|&t| !placed[t]).map(|tile| Pose { tile, turn: 0 });
        layout.iter().filter_map(|pose| pose.or_else(|| left.next())).collect()
    }

    /// A search's layout as the rules see it: blanks become empty cells.
    pub fn without_blanks(&self, layout: &[Pose]) -> Vec<Option<Pose>> {
        layout.iter().map(|&pose| (!self.is_blank(pose.tile)).then_some(pose)).collect()
    }
}

/// A layout as plain data: each cell's tile and turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout(Vec<Option<(usize, usize)>>);

impl Layout {
    pub fn of(placed: &[Option<Pose>]) -> Self {
        Self(placed.iter().map(|pose| pose.map(|pose| (pose.tile, pose.turn))).collect())
    }

    pub fn placed(&self) -> Vec<Option<Pose>> {
        self.0.iter().map(|pose| pose.map(|(tile, turn)| Pose { tile, turn })).collect()
    }
}
