//! Good layouts for boards of any size, shape and rule. Nothing here proves a bound.
//!
//! After a greedy first layout, the search runs in rounds of growing effort. A round hunts for a
//! hidden layout, makes one pass of the beam over the whole board, and polishes the best so far.

mod beam;
mod greedy;
mod order;
mod pass;
mod polish;

use std::time::Duration;

use tilewright_core::random::Random;
use tilewright_core::{Budget, parallel};

use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::Pose;
use order::Order;
use pass::{Aim, Pass};
use polish::Polisher;

/// Each round takes this many times the effort of the last.
const GROWTH: f64 = 8.0;
/// The temperatures that hunts take in turn, as fractions of the usual one.
const CHILLS: [f64; 3] = [0.3, 0.45, 0.37];

/// Offers a first layout, at once.
pub fn first(poses: &Poses, incumbent: &Incumbent) {
    incumbent.offer(&greedy::layout(poses));
}

/// One short round, whose result depends on neither the clock nor the threads.
pub fn fast(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    let Some(mut search) = Search::new(poses, incumbent, budget, seed) else { return };
    let effort = search.fast_effort();
    if search.framed {
        search.hunt(effort, budget);
    }
    search.pass(Pass { aim: Aim::Cheap, effort, time: None }, budget);
}

/// Improves the layout until it is proven or the budget expires. With no time limit, it ends after
/// the round with the widest beam that it may hold.
pub fn improve(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    let Some(mut search) = Search::new(poses, incumbent, budget, seed) else { return };
    let most = (search.cells.len() * beam::widest(budget)) as f64 / 2.0;
    let mut effort = search.fast_effort().min(most);
    search.race(effort, budget);
    while !search.is_over(budget) {
        let started = budget.elapsed();
        search.round(effort, budget);
        let speed = effort / (budget.elapsed() - started).as_secs_f64();
        let affordable = budget.remaining().map(|left| speed * left.as_secs_f64());
        let next = (GROWTH * effort).min(most);
        match affordable {
            None if effort == most => return,
            Some(last) if last < (4.0 * next).min(most) => return search.last_round(last, budget),
            _ => effort = next,
        }
    }
}

/// What the rounds on one problem share.
struct Search<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    random: Random,
    /// The cells without a pin.
    open: Vec<usize>,
    /// The pins, and the blanks where every pass leaves them.
    start: Vec<Pose>,
    /// The cells that a pass fills, in the order that made the best layout.
    cells: Vec<usize>,
    pool: Vec<Pose>,
    /// The order that suits this board.
    order: Order,
    framed: bool,
    hunts: usize,
}

impl<'a> Search<'a> {
    /// There is no search without a tile to place, or without time.
    fn new(poses: &'a Poses, incumbent: &'a Incumbent, budget: &Budget, seed: u64) -> Option<Self> {
        if incumbent.proven() || budget.expired() {
            return None;
        }
        let (board, mut random) = (poses.board(), Random::new(seed));
        let open: Vec<_> =
            (0..board.cells()).filter(|&cell| poses.pinned(cell).is_none()).collect();
        let (blanks, real): (Vec<_>, Vec<_>) =
            poses.free_tiles().iter().partition(|&&tile| poses.is_blank(tile));
        let (mut start, mut cells) = (poses.as_listed(), open.clone());
        if !blanks.is_empty() {
            // The tiles cost least in a compact block, which is what peeling leaves.
            cells = Order::Peel.of(board, &cells, 1, &mut random);
            for (cell, tile) in cells.drain(..blanks.len()).zip(blanks) {
                start[cell] = Pose { tile, turn: 0 };
            }
        }
        let pool = super::messages::patch::pool(poses, real.into_iter());
        let (order, framed) = (Order::Frame, is_framed(poses));
        let search =
            Self { poses, incumbent, random, open, start, cells, pool, order, framed, hunts: 0 };
        (!search.cells.is_empty()).then_some(search)
    }

    fn is_over(&self, budget: &Budget) -> bool {
        budget.expired() || self.incumbent.proven()
    }

    fn fast_effort(&self) -> f64 {
        let cells = self.cells.len() as f64;
        cells.powi(3).min(200_000.0).max(cells)
    }

    /// Picks the order by a narrow pass in each.
    fn race(&mut self, effort: f64, budget: &Budget) {
        if self.cells.len() > 2000 {
            return;
        }
        let results = [Order::Frame, Order::Peel, Order::Reading].map(|order| {
            let pass = Pass { aim: Aim::Cheap, effort, time: None };
            (self.attempt(order, pass, budget), order)
        });
        self.order = results.into_iter().min_by_key(|&(cost, _)| cost).map_or(self.order, |r| r.1);
    }

    fn round(&mut self, effort: f64, budget: &Budget) {
        self.hunt(effort, budget);
        self.pass(Pass { aim: Aim::Cheap, effort, time: None }, budget);
        self.polish(effort / 4.0, budget);
    }

    /// A round that ends with the time limit.
    fn last_round(&mut self, effort: f64, budget: &Budget) {
        self.hunt(effort, budget);
        let time = budget.remaining().map(|left: Duration| left.mul_f64(0.8));
        self.pass(Pass { aim: Aim::Cheap, effort, time }, budget);
        while !self.is_over(budget) {
            self.polish(effort / 4.0, budget);
        }
    }

    fn hunt(&mut self, effort: f64, budget: &Budget) {
        let aim = Aim::Hidden(CHILLS[self.hunts % CHILLS.len()]);
        self.hunts += 1;
        let effort = if self.framed { effort } else { effort / 16.0 };
        if effort >= self.cells.len() as f64 {
            self.attempt(Order::Grow, Pass { aim, effort, time: None }, budget);
        }
    }

    fn pass(&mut self, pass: Pass, budget: &Budget) {
        self.attempt(self.order, pass, budget);
    }

    /// Fills the whole board, and returns the cost.
    fn attempt(&mut self, order: Order, pass: Pass, budget: &Budget) -> Option<u64> {
        if self.is_over(budget) {
            return None;
        }
        let thickness = thickness(pass.effort as usize / self.cells.len());
        let cells = order.of(self.poses.board(), &self.cells, thickness, &mut self.random);
        let mut layout = self.start.clone();
        pass.fill(self.poses, &mut layout, &cells, self.pool.clone(), budget)?;
        let cost = self.incumbent.offer(&layout);
        if cost == self.incumbent.cost() {
            self.cells = cells;
        }
        Some(cost)
    }

    fn polish(&mut self, effort: f64, budget: &Budget) {
        let (threads, seed) = (budget.threads(), self.random.bits());
        let budget = budget.split(threads);
        parallel::on_threads(threads, |thread| {
            let random = Random::stream(seed, thread as u64);
            Polisher::new(self, &self.cells, random).run(effort / threads as f64, &budget);
        });
    }
}

/// The lines that a beam of this width should fill together.
fn thickness(width: usize) -> usize {
    match width {
        ..300 => 1,
        300..5000 => 2,
        _ => 3,
    }
}

/// Whether about as many edges suit the rim as it needs, and stand apart from all others: the sign
/// that the tiles were cut from a layout.
fn is_framed(poses: &Poses) -> bool {
    let (problem, board) = (poses.problem(), poses.board());
    let rim = board.cells() * board.sides() - 2 * board.seams().count();
    let edges = problem.tiles().flatten();
    let mut costs: Vec<_> = edges.map(|&edge| problem.rules().rim_cost(edge)).collect();
    if 2 * rim >= costs.len() {
        return false;
    }
    let (nearer, &mut beyond, _) = costs.select_nth_unstable(2 * rim);
    rim > 0 && beyond > 3 * (*nearer.select_nth_unstable(rim * 3 / 4).1 + 1)
}
