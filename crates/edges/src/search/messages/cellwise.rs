//! Sum-product belief propagation, with a message for each side of each cell.
//!
//! Each cell picks a pose by itself, and a weight on each kind of tile stands in for the rule that
//! a tile is used once. Tables run over edges, all kinds' first edges before their second ones, so
//! that the loops over kinds are vectorised.

use std::ops::Range;

use tilewright_core::Budget;

use super::kernel::Kernel;
use super::patch::{Facing, Patch};

/// Six sweeps with these steps guided the beam as well as sixteen more careful ones.
const SWEEPS: usize = 8;
/// The part of a kind's excess use that one sweep corrects, as an exponent.
const STEP: f64 = 0.8;
/// The part of a message that stays when a new one comes.
const DAMPING: f64 = 0.1;
/// The least that a message says of any edge, beside an average of 1.
const FLOOR: f64 = 1e-9;
/// The most that one sweep changes a kind's weight.
const LARGEST_STEP: f64 = 20.0;

/// The messages of a patch, and the weights of its kinds.
pub struct Beliefs<'a> {
    patch: &'a Patch<'a>,
    kernel: &'a Kernel,
    pub weights: Vec<f64>,
    /// What each side of each cell hears about each edge.
    heard: Vec<f64>,
    ranks: Vec<u32>,
    /// The part of an edge's weight that would match a tile with itself.
    echo: Vec<f64>,
    /// The weight of each turn of each kind, on the cell at hand.
    poses: Vec<f64>,
    said: Vec<f64>,
    by_rank: [Vec<f64>; 2],
}

impl<'a> Beliefs<'a> {
    /// Sweeps until each kind is expected on the board about as often as `uses` says.
    pub fn settle(patch: &'a Patch, kernel: &'a Kernel, uses: &[f64], budget: &Budget) -> Self {
        let mut beliefs = Self::new(patch, kernel, uses);
        let steps = patch.cells.len();
        for sweep in (0..SWEEPS).take_while(|_| !budget.expired()) {
            let mut expected = vec![f64::MIN_POSITIVE; uses.len()];
            for step in 0..steps {
                let step = if sweep % 2 == 0 { step } else { steps - 1 - step };
                beliefs.weigh_poses(step, &mut expected);
                (0..patch.sides).for_each(|side| beliefs.send(step, side));
            }
            for ((weight, uses), expected) in beliefs.weights.iter_mut().zip(uses).zip(expected) {
                *weight *= (uses / expected).powf(STEP).clamp(1.0 / LARGEST_STEP, LARGEST_STEP);
            }
        }
        beliefs
    }

    /// What a side hears, averaged over the edges of each rank.
    pub fn heard_by_rank(&self, step: usize, side: usize) -> impl Iterator<Item = f64> {
        let mut sums = vec![(0.0, 0.0); self.patch.values.len()];
        for (&rank, heard) in self.ranks.iter().zip(&self.heard[self.table(step, side)]) {
            let (sum, count) = &mut sums[rank as usize];
            (*sum, *count) = (*sum + heard, *count + 1.0);
        }
        sums.into_iter().map(|(sum, count)| if count > 0.0 { sum / count } else { FLOOR })
    }

    fn new(patch: &'a Patch, kernel: &'a Kernel, uses: &[f64]) -> Self {
        let (kinds, edges) = (patch.kinds.len(), patch.ranks.len());
        let ranks: Vec<_> = (0..edges).map(|at| patch.rank(at % kinds, 0, at / kinds)).collect();
        let copies = patch.kinds.iter().map(|kind| kind.copies.len() as f64).cycle();
        let echo = ranks.iter().zip(copies).map(|(&rank, n)| kernel.with_itself(rank as usize) / n);
        let turns = if patch.may_turn() { patch.sides } else { 1 };
        let mut beliefs = Self {
            patch,
            kernel,
            weights: uses.to_vec(),
            heard: vec![1.0; patch.cells.len() * patch.sides * edges],
            echo: echo.collect(),
            ranks,
            poses: vec![0.0; turns * kinds],
            said: vec![0.0; edges],
            by_rank: [(); 2].map(|()| vec![0.0; patch.values.len()]),
        };
        for step in 0..patch.cells.len() {
            for (side, &facing) in patch.facing(step).iter().enumerate() {
                if let Facing::Fixed(rank) = facing {
                    beliefs.hear_fixed(step, side, rank);
                }
            }
        }
        beliefs
    }

    fn table(&self, step: usize, side: usize) -> Range<usize> {
        let start = (step * self.patch.sides + side) * self.ranks.len();
        start..start + self.ranks.len()
    }

    /// The part of a side's table for the edges that one turn puts there.
    fn turned(&self, step: usize, side: usize, turn: usize) -> Range<usize> {
        let kinds = self.weights.len();
        let start = self.table(step, side).start + (turn + side) % self.patch.sides * kinds;
        start..start + kinds
    }

    fn hear_fixed(&mut self, step: usize, side: usize, rank: u32) {
        let table = self.table(step, side);
        let [from, to] = &mut self.by_rank;
        from.fill(0.0);
        from[rank as usize] = 1.0;
        self.kernel.spread(from, to);
        let most = self.ranks.iter().map(|&rank| to[rank as usize]).fold(FLOOR, f64::max);
        for (heard, &rank) in self.heard[table].iter_mut().zip(&self.ranks) {
            *heard = to[rank as usize] / most + FLOOR;
        }
    }

    /// Finds the chance of each pose on a cell, and adds it to its kind's expected uses.
    fn weigh_poses(&mut self, step: usize, expected: &mut [f64]) {
        let mut poses = std::mem::take(&mut self.poses);
        for (turn, poses) in poses.chunks_mut(self.weights.len()).enumerate() {
            poses.copy_from_slice(&self.weights);
            for side in 0..self.patch.sides {
                let heard = &self.heard[self.turned(step, side, turn)];
                poses.iter_mut().zip(heard).for_each(|(pose, heard)| *pose *= heard);
            }
        }
        let scale = 1.0 / (poses.iter().sum::<f64>() + f64::MIN_POSITIVE);
        for poses in poses.chunks_mut(expected.len()) {
            for (pose, expected) in poses.iter_mut().zip(&mut *expected) {
                *pose *= scale;
                *expected += *pose;
            }
        }
        self.poses = poses;
    }

    /// Tells the neighbour across a side what this cell's other sides would like.
    fn send(&mut self, step: usize, side: usize) {
        let Facing::Seam { step: other, side: facing } = self.patch.facing(step)[side] else {
            return;
        };
        let start = self.table(step, side).start;
        for (turn, poses) in self.poses.chunks(self.weights.len()).enumerate() {
            let turned = self.turned(step, side, turn);
            let said = &mut self.said[turned.start - start..turned.end - start];
            for ((said, pose), heard) in said.iter_mut().zip(poses).zip(&self.heard[turned]) {
                *said = pose / heard;
            }
        }
        let table = self.table(other as usize, facing.into());
        let [from, to] = &mut self.by_rank;
        from.fill(0.0);
        for (&rank, said) in self.ranks.iter().zip(&self.said) {
            from[rank as usize] += said;
        }
        self.kernel.spread(from, to);
        let scale = to.len() as f64 / (to.iter().sum::<f64>() + f64::MIN_POSITIVE.sqrt());
        let edges = self.ranks.iter().zip(&self.said).zip(&self.echo);
        for (heard, ((&rank, said), echo)) in self.heard[table].iter_mut().zip(edges) {
            let news = ((to[rank as usize] - said * echo) * scale).max(FLOOR);
            *heard = DAMPING * *heard + (1.0 - DAMPING) * news;
        }
        // Without turns only one edge of each kind is written above.
        self.said.fill(0.0);
    }
}
