//! The rounds of a search on one problem, and what they share.

use std::time::Duration;

use tilewright_core::random::Random;
use tilewright_core::{Budget, parallel};

use super::beam;
use super::filling::{Aim, Filling};
use super::order::{self, Order};
use super::polish::Polisher;
use crate::search::incumbent::Incumbent;
use crate::search::messages::patch::pool;
use crate::search::poses::Poses;
use crate::{Match, Pose};

/// The temperatures that hunts take in turn, as fractions of the usual one. The first did best on
/// noisy boards of 12x12 and 30x30, and the others suit less noise or more.
const CHILLS: [f64; 3] = [0.55, 0.4, 0.7];
/// The effort of a hunt beside that of a filling, where nothing suggests a hidden layout.
const IDLE_HUNT: f64 = 1.0 / 32.0;
/// The effort of polishing beside that of a filling.
const POLISH: f64 = 0.25;
/// The part of the time left that the last hunt and the last filling each plan to take.
const LAST_HUNT: f64 = 0.65;
const LAST_FILLING: f64 = 0.8;
/// The frame goes first on a board with this many cells for each side on the rim. That gained 1%
/// on 45x45, nothing on 10x10, and lost 3% on 8x50.
const CELLS_PER_RIM_SIDE: usize = 6;
/// A filling draws on this many spare tiles for each cell, and this many more.
const SPARES_PER_CELL: usize = 3;
const SPARES: usize = 2000;

pub struct Search<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    random: Random,
    /// The pins, and the blanks where every filling leaves them.
    start: Vec<Pose>,
    /// The cells that a filling fills, in the order that made the best layout.
    cells: Vec<usize>,
    pool: Vec<Pose>,
    order: Order,
    /// The effort of a hunt beside that of a filling.
    hunt: f64,
    hunts: usize,
}

impl<'a> Search<'a> {
    /// There is no search without a tile to place, or without time.
    pub fn new(
        poses: &'a Poses,
        incumbent: &'a Incumbent,
        budget: &Budget,
        seed: u64,
    ) -> Option<Self> {
        if incumbent.proven() || !has_time(poses, budget) {
            return None;
        }
        let (board, mut random) = (poses.board(), Random::new(seed));
        let mut cells: Vec<_> = (0..board.cells()).filter(|&c| poses.pinned(c).is_none()).collect();
        let (blanks, mut tiles): (Vec<_>, Vec<_>) =
            poses.free_tiles().iter().partition(|&&tile| poses.is_blank(tile));
        let mut start = poses.as_listed();
        if !blanks.is_empty() {
            // The tiles cost least in a compact block, which is what peeling leaves.
            cells = Order::Peel.of(board, &cells, 1, &mut random);
            for (cell, tile) in cells.drain(..blanks.len()).zip(blanks) {
                start[cell] = Pose { tile, turn: 0 };
            }
        }
        if poses.spare() > 0 && poses.matching() == Match::Difference {
            tiles.sort_by_key(|&tile| -poses.reward(tile));
            tiles.truncate((1 + SPARES_PER_CELL) * cells.len() + SPARES);
        }
        let pool = pool(poses, tiles.into_iter());
        let rim = board.cells() * board.sides() - 2 * board.seams().count();
        let is_broad = board.cells() >= CELLS_PER_RIM_SIDE * rim;
        let order = if is_broad { Order::Frame } else { Order::Peel };
        let hunt = if has_frame(poses, rim) { 1.0 } else { IDLE_HUNT };
        let search = Self { poses, incumbent, random, start, cells, pool, order, hunt, hunts: 0 };
        (!search.cells.is_empty()).then_some(search)
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    pub fn is_over(&self, budget: &Budget) -> bool {
        budget.expired() || self.incumbent.proven()
    }

    /// The effort at which most steps have the widest beam that fits.
    pub fn most_effort(&self, budget: &Budget) -> f64 {
        self.cells.len() as f64 * beam::widest(budget) as f64 / 2.0
    }

    /// Whether effort bounds the time of a filling. Each new pattern of open sides costs a look at
    /// every pose, and a large board of many-sided cells can have a new one at every step.
    pub fn has_steady_steps(&self) -> bool {
        const MOST_LOOKS: f64 = 1e8;
        let sides = self.poses.board().sides();
        let patterns = self.cells.len().min(1 << (sides - 1));
        patterns as f64 * (self.pool.len() * sides) as f64 <= MOST_LOOKS
    }

    /// A hunt and a filling.
    pub fn sweep(&mut self, effort: f64, budget: &Budget) {
        self.hunt(effort, None, budget);
        self.fill_board(self.order, Filling { aim: Aim::Cheap, effort, share: None }, budget);
    }

    pub fn round(&mut self, effort: f64, budget: &Budget) {
        self.sweep(effort, budget);
        self.polish(POLISH * effort, budget);
    }

    /// A round that ends with the time limit. The effort is a guess at what that allows.
    pub fn last_round(&mut self, effort: f64, budget: &Budget) {
        // The widest hunt gets the likeliest temperature.
        self.hunts = 0;
        self.hunt(effort, Some(LAST_HUNT * self.hunt), budget);
        let filling = Filling { aim: Aim::Cheap, effort, share: Some(LAST_FILLING) };
        self.fill_board(self.order, filling, budget);
        while !self.is_over(budget) {
            self.polish(POLISH * effort.max(self.cells.len() as f64), budget);
        }
    }

    fn hunt(&mut self, effort: f64, share: Option<f64>, budget: &Budget) {
        let (aim, effort) = (Aim::Hidden(CHILLS[self.hunts % CHILLS.len()]), self.hunt * effort);
        if effort < self.cells.len() as f64 {
            return;
        }
        self.hunts += 1;
        let grown = self.fill_board(Order::Grow, Filling { aim, effort, share }, budget);
        let (rows, cols) = self.poses.board().table_size();
        if let Some((cells, layout)) = grown.filter(|_| rows != cols && self.hunt > IDLE_HUNT) {
            // With its first tile given, a hunt has fewer starts to follow.
            let filling =
                Filling { aim, effort: effort / 2.0, share: share.map(|share| share / 2.0) };
            self.hunt_turned(&cells, layout[cells[0]].tile, filling, budget);
        }
    }

    /// A hidden layout can be grown from any corner, but on an oblong board half of them lay it
    /// crosswise, and that shows too late. So this grows it again, with the same first tile on the
    /// next corner.
    fn hunt_turned(&mut self, grown: &[usize], tile: usize, filling: Filling, budget: &Budget) {
        let poses = self.poses;
        if self.incumbent.proven() || !has_time(poses, budget) {
            return;
        }
        let Some(cells) = order::grow_from_next_corner(poses.board(), grown, &mut self.random)
        else {
            return;
        };
        let mut layout = self.start.clone();
        let turned = poses.of(tile).min_by_key(|&pose| poses.own_cost(cells[0], pose));
        layout[cells[0]] = turned.unwrap_or(Pose { tile, turn: 0 });
        let pool = self.pool.iter().copied().filter(|pose| pose.tile != tile).collect();
        if filling.fill(poses, self.incumbent, &mut layout, &cells[1..], pool, budget).is_some() {
            self.offer(&cells, &layout);
        }
    }

    /// Makes a filling over the whole board. Returns the cells in their order, and the layout.
    fn fill_board(
        &mut self,
        order: Order,
        filling: Filling,
        budget: &Budget,
    ) -> Option<(Vec<usize>, Vec<Pose>)> {
        let edges = self.pool.len() * self.poses.board().sides();
        let fits = has_time(self.poses, budget) && Filling::fits(self.poses, edges, budget);
        if self.incumbent.proven() || !fits {
            return None;
        }
        let width = filling.effort as usize / self.cells.len();
        let cells = order.of(self.poses.board(), &self.cells, width, &mut self.random);
        let mut layout = self.start.clone();
        filling.fill(self.poses, self.incumbent, &mut layout, &cells, self.pool.clone(), budget)?;
        self.offer(&cells, &layout);
        Some((cells, layout))
    }

    fn offer(&mut self, cells: &[usize], layout: &[Pose]) {
        if self.incumbent.offer(layout) == self.incumbent.cost() {
            self.cells.copy_from_slice(cells);
        }
    }

    fn polish(&mut self, effort: f64, budget: &Budget) {
        /// Less effort than this doesn't pay for waking a thread.
        const EFFORT_PER_THREAD: f64 = 20_000.0;
        /// A thread's own layout, and the copies that it makes to offer one.
        const BYTES_PER_TILE: usize = 200;
        /// On few cells, a race between threads would decide more than their number does, and a
        /// longer search might then end with a worse layout.
        const FEW_CELLS: usize = 49;
        let room = budget.memory() / (beam::BYTES_PER_THREAD + BYTES_PER_TILE * self.poses.tiles());
        let worth = if self.cells.len() > FEW_CELLS { effort / EFFORT_PER_THREAD } else { 1.0 };
        let threads = budget.threads().min(worth as usize).min(room).max(1);
        let (seed, budget) = (self.random.bits(), budget.split(budget.threads()));
        parallel::on_threads(threads, |thread| {
            let random = Random::stream(seed, thread as u64);
            let mut polisher = Polisher::new(self.poses, self.incumbent, &self.cells, random);
            polisher.run(effort / threads as f64, &budget);
        });
    }
}

/// Whether a filling might end in time. Its sorting can't be stopped, so a hopeless one isn't begun.
fn has_time(poses: &Poses, budget: &Budget) -> bool {
    /// The narrowest filling takes about twice as long.
    const TIME_PER_EDGE: Duration = Duration::from_micros(1);
    let tiles = poses.board().cells().max(poses.problem().tiles().len() / 2);
    let least = TIME_PER_EDGE * (tiles * poses.board().sides()) as u32;
    !budget.expired() && budget.remaining().is_none_or(|left| left > least)
}

/// Whether about as many edges suit the rim as it has sides, and stand apart from all the others:
/// the sign that the tiles were cut from a layout.
pub(super) fn has_frame(poses: &Poses, rim: usize) -> bool {
    let problem = poses.problem();
    let edges = problem.tiles().flatten();
    let mut costs: Vec<_> = edges.map(|&edge| problem.rules().rim_cost(edge)).collect();
    if rim == 0 || 4 * rim >= costs.len() {
        return false;
    }
    // Evenly spread values would put these two in the ratio 16 to 3.
    let (nearer, &mut beyond, _) = costs.select_nth_unstable(4 * rim);
    beyond >= 9 * (*nearer.select_nth_unstable(rim * 3 / 4).1 + 1)
}
