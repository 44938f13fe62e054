//! Improves a layout by lifting some of its tiles and laying them again.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::order::{self, Order};
use super::pass::{Aim, Pass};
use super::{Search, thickness};
use crate::Pose;
use crate::search::messages::patch::pool;
use crate::search::poses::Poses;

/// The most tiles left off the board that one attempt may draw on.
const SPARES: usize = 400;

/// Which cells an attempt lifts.
#[derive(Clone, Copy, Debug)]
enum Lift {
    /// The cells that a pass filled last, with the fewest tiles to choose from.
    End,
    /// A block around a costly cell.
    Block,
    /// Small blocks around many costly cells, so that tiles can move far.
    Scatter,
}

/// One thread's walk among layouts that are at least as good as the last.
pub struct Polisher<'a> {
    search: &'a Search<'a>,
    /// The order of the pass that made the best layout.
    order: &'a [usize],
    unpinned: Vec<bool>,
    layout: Vec<Pose>,
    cost: u64,
    random: Random,
}

impl<'a> Polisher<'a> {
    pub fn new(search: &'a Search, order: &'a [usize], random: Random) -> Self {
        let cells = 0..search.poses.board().cells();
        let unpinned = cells.map(|cell| search.poses.pinned(cell).is_none()).collect();
        Self { search, order, unpinned, layout: Vec::new(), cost: u64::MAX, random }
    }

    /// Makes attempts until they add up to `effort`, or the budget expires.
    pub fn run(&mut self, effort: f64, budget: &Budget) {
        let (mut spent, incumbent) = (0.0, self.search.incumbent);
        while spent < effort && !budget.expired() && !incumbent.proven() {
            if incumbent.cost() < self.cost {
                (self.cost, self.layout) = (incumbent.cost(), incumbent.layout());
            }
            let (lift, size, width) = self.draw_attempt(effort);
            let cells = self.lift(lift, size);
            self.lay_again(&cells, width, budget);
            // Pricing and the bookkeeping for the whole board count as effort too.
            spent += (cells.len() * (width + 4 * cells.len()) + self.layout.len() / 8) as f64;
        }
    }

    fn draw_attempt(&mut self, effort: f64) -> (Lift, usize, usize) {
        let lift = [Lift::End, Lift::Block, Lift::Scatter][self.random.below(3)];
        let mut between = |low: f64, high: f64| low * (high / low).powf(self.random.unit());
        let (size, width) = match lift {
            Lift::End => {
                let size = between(30.0, 200.0);
                (size, effort / 16.0 / size)
            }
            Lift::Block => (between(12.0, 64.0), between(32.0, 1024.0)),
            Lift::Scatter => (between(12.0, 64.0), between(32.0, 1024.0)),
        };
        (lift, size as usize, width as usize)
    }

    fn lift(&mut self, lift: Lift, size: usize) -> Vec<usize> {
        let block = match lift {
            Lift::End => return self.order[self.order.len().saturating_sub(size)..].to_vec(),
            Lift::Block => size,
            Lift::Scatter => 1 << self.random.below(5),
        };
        let mut cells = Vec::new();
        for _ in 0..size.div_ceil(block) {
            let first = self.costly_cell();
            cells.extend(order::block(self.search.poses.board(), first, block, &self.unpinned));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The costliest of a few unpinned cells.
    fn costly_cell(&mut self) -> usize {
        let open = &self.search.open;
        let draws = 1 << self.random.below(open.len().ilog2() as usize + 1);
        let cells = (0..draws).map(|_| open[self.random.below(open.len())]);
        let cost = |&cell: &usize| cost_around(self.search.poses, &self.layout, &[cell], false);
        cells.max_by_key(cost).unwrap_or(open[0])
    }

    fn lay_again(&mut self, cells: &[usize], width: usize, budget: &Budget) {
        let poses = self.search.poses;
        let order = [Order::Peel, Order::Frame][self.random.below(2)];
        let cells = order.of(poses.board(), cells, thickness(width), &mut self.random);
        let spares = self.spares();
        let pool = pool(poses, cells.iter().map(|&cell| self.layout[cell].tile).chain(spares));
        let lifted: Vec<_> = cells.iter().map(|&cell| self.layout[cell]).collect();
        let before = cost_around(poses, &self.layout, &cells, true);

        let pass = Pass { aim: Aim::Cheap, effort: (cells.len() * width) as f64, time: None };
        let filled = pass.fill(poses, &mut self.layout, &cells, pool, budget);
        match filled.map(|()| cost_around(poses, &self.layout, &cells, true)) {
            Some(after) if after < before => self.cost = self.search.incumbent.offer(&self.layout),
            Some(after) if after == before => {}
            _ => cells.iter().zip(lifted).for_each(|(&cell, pose)| self.layout[cell] = pose),
        }
    }

    /// The tiles off the board that are most worth placing.
    fn spares(&mut self) -> Vec<usize> {
        let poses = self.search.poses;
        if poses.spare() == 0 {
            return Vec::new();
        }
        let mut placed = vec![false; poses.tiles()];
        self.layout.iter().for_each(|pose| placed[pose.tile] = true);
        let mut spares: Vec<_> = (0..poses.tiles()).filter(|&tile| !placed[tile]).collect();
        if spares.len() > SPARES {
            self.random.shuffle(&mut spares);
            spares.select_nth_unstable_by_key(SPARES, |&tile| -poses.reward(tile));
            spares.truncate(SPARES);
        }
        spares
    }
}

/// The cost of all seams and rim around some cells, and optionally less their tiles' rewards.
fn cost_around(poses: &Poses, layout: &[Pose], cells: &[usize], less_rewards: bool) -> i64 {
    let cost = |&cell: &usize| {
        let pose = layout[cell];
        let seams = poses.edges(pose).iter().enumerate().filter_map(|(side, &edge)| {
            let (other, facing) = poses.board().across(cell, side)?;
            let is_counted = (other, facing) < (cell, side) && cells.contains(&other);
            (!is_counted).then(|| poses.seam_cost(edge, poses.edges(layout[other])[facing]))
        });
        let reward = if less_rewards { 0 } else { poses.reward(pose.tile) };
        seams.sum::<i64>() + poses.own_cost(cell, pose) + reward
    };
    cells.iter().map(cost).sum()
}
