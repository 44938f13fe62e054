//! Sum-product belief propagation, with a message for each side of each cell.
//!
//! Each cell picks a pose by itself, and a weight on each kind of tile stands in for the rule that
//! a tile is used once. Tables run over edges, all kinds' first edges before their second ones, so
//! that the loops over kinds are vectorised.
//!
//! Cells speak in *shifts*, of which no two touch: on squares, the black cells and then the white.
//! So threads can share a shift, and their number doesn't change the result.

use std::ops::Range;

use tilewright_core::{Budget, parallel};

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
/// A thread takes this many cells at a time, and is woken for so many entries of their tables.
const CELLS_A_JOB: usize = 8;
const ENTRIES_PER_THREAD: usize = 100_000;
const BYTES_PER_THREAD: usize = 8 << 20;

/// The messages of a patch, and the weights of its kinds.
pub struct Beliefs<'a> {
    patch: &'a Patch<'a>,
    kernel: &'a Kernel,
    pub weights: Vec<f64>,
    /// What each side of each cell hears about each edge. A sweep waits for these to come from
    /// memory, so they are kept short. Their products need the range of doubles.
    heard: Vec<f32>,
    ranks: Vec<u32>,
    /// The part of an edge's weight that would match a tile with itself.
    echo: Vec<f64>,
}

/// One side of a cell that is speaking: what it hears, and what the cell across it does.
struct Ear<'a> {
    heard: &'a [f32],
    across: Option<&'a mut [f32]>,
}

impl<'a> Beliefs<'a> {
    /// Sweeps until each kind is expected on the board about as often as `uses` says.
    pub fn settle(patch: &'a Patch, kernel: &'a Kernel, uses: &[f64], budget: &Budget) -> Self {
        let (mut beliefs, shifts) = (Self::new(patch, kernel, uses), shifts(patch));
        for _ in (0..SWEEPS).take_while(|_| !budget.expired()) {
            let mut expected = vec![f64::MIN_POSITIVE; uses.len()];
            for some in shifts.iter().flat_map(|shift| beliefs.speak(shift, budget)) {
                expected.iter_mut().zip(some).for_each(|(all, some)| *all += some);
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
        for (&rank, &heard) in self.ranks.iter().zip(&self.heard[self.table(step, side)]) {
            let (sum, count) = &mut sums[rank as usize];
            (*sum, *count) = (*sum + f64::from(heard), *count + 1.0);
        }
        sums.into_iter().map(|(sum, count)| if count > 0.0 { sum / count } else { FLOOR })
    }

    fn new(patch: &'a Patch, kernel: &'a Kernel, uses: &[f64]) -> Self {
        let (kinds, edges) = (patch.kinds.len(), patch.ranks.len());
        let ranks: Vec<_> = (0..edges).map(|at| patch.rank(at % kinds, 0, at / kinds)).collect();
        let copies = patch.kinds.iter().map(|kind| kind.copies.len() as f64).cycle();
        let echo = ranks.iter().zip(copies).map(|(&rank, n)| kernel.with_itself(rank as usize) / n);
        let mut beliefs = Self {
            patch,
            kernel,
            weights: uses.to_vec(),
            heard: vec![1.0; patch.cells.len() * patch.sides * edges],
            echo: echo.collect(),
            ranks,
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
    fn turned(&self, side: usize, turn: usize) -> Range<usize> {
        let kinds = self.weights.len();
        let start = (turn + side) % self.patch.sides * kinds;
        start..start + kinds
    }

    fn hear_fixed(&mut self, step: usize, side: usize, rank: u32) {
        let table = self.table(step, side);
        let [from, to] = &mut [(); 2].map(|()| vec![0.0; self.patch.values.len()]);
        from[rank as usize] = 1.0;
        self.kernel.spread(from, to);
        let most = self.ranks.iter().map(|&rank| to[rank as usize]).fold(FLOOR, f64::max);
        for (heard, &rank) in self.heard[table].iter_mut().zip(&self.ranks) {
            *heard = (to[rank as usize] / most + FLOOR) as f32;
        }
    }

    /// Has the cells of a shift send their messages. Returns each job's expected uses of the kinds.
    fn speak(&mut self, shift: &[usize], budget: &Budget) -> Vec<Vec<f64>> {
        let (patch, mut heard) = (self.patch, std::mem::take(&mut self.heard));
        let mut tables: Vec<_> = heard.chunks_mut(self.ranks.len()).map(Some).collect();
        let mut take = |step: usize, side: usize| tables[step * patch.sides + side].take();
        let mut ears = Vec::with_capacity(shift.len() * patch.sides);
        for &step in shift {
            for (side, &facing) in patch.facing(step).iter().enumerate() {
                let across = match facing {
                    Facing::Seam { step: other, side } if other as usize != step => {
                        take(other as usize, side.into())
                    }
                    _ => None,
                };
                ears.push(Ear {
                    heard: take(step, side).expect("no two of a shift touch"),
                    across,
                });
            }
        }
        let worth = (ears.len() * self.ranks.len() / ENTRIES_PER_THREAD)
            .min(budget.memory() / BYTES_PER_THREAD);
        let jobs = ears.chunks_mut(CELLS_A_JOB * patch.sides);
        let expected = parallel::map(budget.threads().min(worth), jobs, |ears| {
            let mut speaker = Speaker::new(self);
            for cell in ears.chunks_mut(patch.sides) {
                speaker.weigh_poses(cell);
                cell.iter_mut().enumerate().for_each(|(side, ear)| speaker.send(side, ear));
            }
            speaker.expected
        });
        self.heard = heard;
        expected
    }
}

/// The steps in as few shifts as taking them in order gives.
fn shifts(patch: &Patch) -> Vec<Vec<usize>> {
    let (mut shifts, mut numbers) = (Vec::new(), Vec::new());
    for step in 0..patch.cells.len() {
        let taken = patch.facing(step).iter().filter_map(|&facing| match facing {
            Facing::Seam { step: other, .. } => numbers.get(other as usize),
            _ => None,
        });
        let number =
            taken.fold(0_u32, |all, number| all | 1_u32 << number).trailing_ones() as usize;
        shifts.resize(shifts.len().max(number + 1), Vec::new());
        shifts[number].push(step);
        numbers.push(number);
    }
    shifts
}

/// Works out the messages of one cell at a time.
struct Speaker<'a> {
    beliefs: &'a Beliefs<'a>,
    /// The weight of each turn of each kind, on the cell at hand.
    poses: Vec<f64>,
    said: Vec<f64>,
    by_rank: [Vec<f64>; 2],
    /// By kind, its uses on the cells so far.
    expected: Vec<f64>,
}

impl<'a> Speaker<'a> {
    fn new(beliefs: &'a Beliefs) -> Self {
        let (patch, kinds) = (beliefs.patch, beliefs.weights.len());
        let turns = if patch.may_turn() { patch.sides } else { 1 };
        Self {
            beliefs,
            poses: vec![0.0; turns * kinds],
            said: vec![0.0; beliefs.ranks.len()],
            by_rank: [(); 2].map(|()| vec![0.0; patch.values.len()]),
            expected: vec![0.0; kinds],
        }
    }

    /// Finds the chance of each pose on a cell, and adds it to its kind's expected uses.
    fn weigh_poses(&mut self, cell: &[Ear]) {
        let (beliefs, kinds) = (self.beliefs, self.expected.len());
        for (turn, poses) in self.poses.chunks_mut(kinds).enumerate() {
            poses.copy_from_slice(&beliefs.weights);
            for (side, ear) in cell.iter().enumerate() {
                let heard = &ear.heard[beliefs.turned(side, turn)];
                poses.iter_mut().zip(heard).for_each(|(pose, &heard)| *pose *= f64::from(heard));
            }
        }
        let scale = 1.0 / (self.poses.iter().sum::<f64>() + f64::MIN_POSITIVE);
        for poses in self.poses.chunks_mut(kinds) {
            for (pose, expected) in poses.iter_mut().zip(&mut self.expected) {
                *pose *= scale;
                *expected += *pose;
            }
        }
    }

    /// Tells the neighbour across a side what this cell's other sides would like.
    fn send(&mut self, side: usize, ear: &mut Ear) {
        let Some(across) = &mut ear.across else { return };
        let Beliefs { ranks, echo, kernel, .. } = self.beliefs;
        for (turn, poses) in self.poses.chunks(self.expected.len()).enumerate() {
            let turned = self.beliefs.turned(side, turn);
            for ((said, pose), &heard) in
                self.said[turned.clone()].iter_mut().zip(poses).zip(&ear.heard[turned])
            {
                *said = pose / f64::from(heard);
            }
        }
        let [from, to] = &mut self.by_rank;
        from.fill(0.0);
        for (&rank, said) in ranks.iter().zip(&self.said) {
            from[rank as usize] += said;
        }
        kernel.spread(from, to);
        let scale = to.len() as f64 / (to.iter().sum::<f64>() + f64::MIN_POSITIVE.sqrt());
        let edges = ranks.iter().zip(&self.said).zip(echo);
        for (heard, ((&rank, said), echo)) in across.iter_mut().zip(edges) {
            let news = ((to[rank as usize] - said * echo) * scale).max(FLOOR);
            *heard = (DAMPING * f64::from(*heard) + (1.0 - DAMPING) * news) as f32;
        }
        // Without turns only one edge of each kind is written above.
        self.said.fill(0.0);
    }
}
