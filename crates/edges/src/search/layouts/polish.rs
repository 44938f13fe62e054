//! Improves a layout by lifting some of its tiles and laying them again with the beam.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::filling::{Aim, Filling};
use super::order::{self, Order};
use crate::Pose;
use crate::search::incumbent::Incumbent;
use crate::search::messages::patch::pool;
use crate::search::poses::Poses;

/// The cells that an attempt lifts from the end of a filling, and how many such attempts would use up
/// the effort.
const END_CELLS: (f64, f64) = (24.0, 200.0);
const END_ATTEMPTS: f64 = 16.0;
/// The cells that any other attempt lifts, and the width of its beam.
const BLOCK_CELLS: (f64, f64) = (12.0, 64.0);
const BLOCK_WIDTH: (f64, f64) = (32.0, 1024.0);
/// Scattered blocks have one of these sizes.
const SCATTERED_CELLS: [usize; 5] = [1, 2, 4, 9, 16];
/// The most tiles from off the board that one attempt draws on.
const SPARES: usize = 400;

/// One thread's walk among layouts that are at least as good as the last.
pub struct Polisher<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    /// The order of the filling that made the best layout.
    order: &'a [usize],
    layout: Vec<Pose>,
    cost: u64,
    random: Random,
}

impl<'a> Polisher<'a> {
    pub fn new(
        poses: &'a Poses,
        incumbent: &'a Incumbent,
        order: &'a [usize],
        random: Random,
    ) -> Self {
        Self { poses, incumbent, order, layout: Vec::new(), cost: u64::MAX, random }
    }

    /// Makes attempts until they add up to `effort`, or the search is over.
    pub fn run(&mut self, effort: f64, budget: &Budget) {
        let mut spent = 0.0;
        while spent < effort && !budget.expired() && !self.incumbent.proven() {
            if self.incumbent.cost() < self.cost {
                (self.cost, self.layout) = (self.incumbent.cost(), self.incumbent.layout());
            }
            let (cells, width) = self.choose(effort);
            self.lay_again(&cells, width, budget);
            // Pricing, and the bookkeeping for the whole board, take about as long as these states.
            let overhead = 2 * cells.len().pow(2) + self.poses.tiles() / 8;
            spent += cells.len() as f64 * width as f64 + overhead as f64;
        }
    }

    /// The cells to lift, and a width. They are the cells that were filled last, from the fewest
    /// tiles; or a block around a costly cell; or many small ones, so that tiles can move far.
    fn choose(&mut self, effort: f64) -> (Vec<usize>, usize) {
        let way = self.random.below(3);
        if way == 0 {
            let cells = self.draw(END_CELLS).min(self.order.len());
            let width = (effort / END_ATTEMPTS) as usize / cells;
            return (self.order[self.order.len() - cells..].to_vec(), width);
        }
        let size = self.draw(BLOCK_CELLS);
        let scattered = SCATTERED_CELLS[self.random.below(SCATTERED_CELLS.len())];
        let block = if way == 1 { size } else { scattered };
        let mut cells = Vec::new();
        for _ in 0..size.div_ceil(block) {
            let first = self.costly_cell();
            cells.extend(order::block(self.poses, first, block));
        }
        cells.sort_unstable();
        cells.dedup();
        let width = self.draw(BLOCK_WIDTH).min(effort as usize / cells.len());
        (cells, width)
    }

    /// A number in a range, with every doubling equally likely.
    fn draw(&mut self, (low, high): (f64, f64)) -> usize {
        (low * (high / low).powf(self.random.unit())) as usize
    }

    /// The costliest of a few unpinned cells, or of many.
    fn costly_cell(&mut self) -> usize {
        const MOST_DRAWS: usize = 1024;
        let cells = self.layout.len();
        let draws = self.draw((1.0, cells.min(MOST_DRAWS) as f64));
        let drawn = (0..draws).map(|_| self.random.below(cells));
        let cost = |&cell: &usize| {
            cost_around(self.poses, &self.layout, &[cell])
                + self.poses.reward(self.layout[cell].tile)
        };
        let unpinned = drawn.filter(|&cell| self.poses.pinned(cell).is_none());
        unpinned.max_by_key(cost).unwrap_or(self.order[0])
    }

    fn lay_again(&mut self, cells: &[usize], width: usize, budget: &Budget) {
        let poses = self.poses;
        let order = [Order::Peel, Order::Frame][self.random.below(2)];
        let cells = order.of(poses.board(), cells, width, &mut self.random);
        let lifted: Vec<_> = cells.iter().map(|&cell| self.layout[cell]).collect();
        let pool = pool(poses, lifted.iter().map(|pose| pose.tile).chain(self.spares()));
        let before = cost_around(poses, &self.layout, &cells);

        let filling =
            Filling { aim: Aim::Cheap, effort: (cells.len() * width) as f64, share: None };
        let filled = filling.fill(poses, self.incumbent, &mut self.layout, &cells, pool, budget);
        match filled.map(|()| cost_around(poses, &self.layout, &cells)) {
            Some(after) if after < before => self.cost = self.incumbent.offer(&self.layout),
            Some(after) if after == before => {}
            _ => cells.iter().zip(lifted).for_each(|(&cell, pose)| self.layout[cell] = pose),
        }
    }

    /// The tiles off the board that are most worth placing.
    fn spares(&mut self) -> Vec<usize> {
        if self.poses.spare() == 0 {
            return Vec::new();
        }
        let mut placed = vec![false; self.poses.tiles()];
        self.layout.iter().for_each(|pose| placed[pose.tile] = true);
        let mut spares: Vec<_> = (0..placed.len()).filter(|&tile| !placed[tile]).collect();
        if spares.len() > SPARES {
            self.random.shuffle(&mut spares);
            spares.select_nth_unstable_by_key(SPARES, |&tile| -self.poses.reward(tile));
            spares.truncate(SPARES);
        }
        spares
    }
}

/// The part of a layout's cost that depends on some cells.
fn cost_around(poses: &Poses, layout: &[Pose], cells: &[usize]) -> i64 {
    let cost = |&cell: &usize| {
        let seams = poses.edges(layout[cell]).iter().enumerate().filter_map(|(side, &edge)| {
            let (other, facing) = poses.board().across(cell, side)?;
            let is_counted = (other, facing) < (cell, side) && cells.contains(&other);
            (!is_counted).then(|| poses.seam_cost(edge, poses.edges(layout[other])[facing]))
        });
        seams.sum::<i64>() + poses.own_cost(cell, layout[cell])
    };
    cells.iter().map(cost).sum()
}
