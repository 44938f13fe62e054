//! A filling: one run of the beam over a set of cells, in stages.
//!
//! Prices go stale as tiles are used up. So a stage keeps only the start of its best layout, and
//! the next one prices what is left anew.

use std::time::Duration;

use tilewright_core::Budget;

use super::beam::{self, Beam, Score};
use crate::Pose;
use crate::search::incumbent::Incumbent;
use crate::search::messages::patch::Patch;
use crate::search::messages::{Messages, temperature};
use crate::search::poses::Poses;

/// A stage keeps a quarter of the cells left, which cost 1% to 4% less than keeping 60%. With more
/// cells left than this, prices hardly move and it keeps half.
const MANY_CELLS: usize = 5000;
/// The cells that a stage searches past those that it keeps, besides a line or two of the board.
/// A hunt needs more, since a wrong tile may show only in the next line but one.
const OVERLAP: usize = 30;
const HUNT_OVERLAP: usize = 100;
/// The width grows until this many cells are left.
const LAST_CELLS: usize = 16;
/// A hunt has its full width for this many cells, then narrows to this part of it.
const DOUBTFUL_CELLS: f64 = 64.0;
const NARROWEST_HUNT: f64 = 1.0 / 32.0;
/// Messages for each cell gain about 3%, as much as a beam five times as wide. They are used up to
/// this many entries for each state that the stage expands, when they take two thirds of its time.
const ENTRIES_PER_STATE: f64 = 12.0;
const BYTES_PER_ENTRY: usize = 6;

/// What a filling looks for.
#[derive(Clone, Copy)]
pub enum Aim {
    /// A cheap layout. The last cells cost most, and get the widest beam.
    Cheap,
    /// A layout that the tiles were cut from, at this fraction of the usual temperature. The first
    /// cells are the most doubtful, and get the widest beam.
    Hidden(f64),
}

/// The aim and the size of a filling.
#[derive(Clone, Copy)]
pub struct Filling {
    pub aim: Aim,
    /// The states to expand, over all steps.
    pub effort: f64,
    /// The part of the time left to take. The effort is then only a first guess.
    pub share: Option<f64>,
}

/// From the cell at `start` on, `steps` cells are searched and `kept` of them stay.
struct Stage {
    start: usize,
    kept: usize,
    steps: usize,
}

impl Filling {
    /// Whether the tables for a pool with so many edges leave room for a beam.
    pub fn fits(poses: &Poses, edges: usize, budget: &Budget) -> bool {
        const BYTES_PER_EDGE: usize = 100;
        let shelved = poses.board().sides() * size_of::<i32>();
        edges * (BYTES_PER_EDGE + shelved) <= budget.memory() / 2
    }

    /// Fills `cells` in order from a pool, and leaves the rest of the layout as it is. Fails, and
    /// leaves those cells in disorder, if the budget expires.
    pub fn fill(
        self,
        poses: &Poses,
        incumbent: &Incumbent,
        layout: &mut [Pose],
        cells: &[usize],
        mut pool: Vec<Pose>,
        budget: &Budget,
    ) -> Option<()> {
        let stages = self.stages(cells.len());
        let weights = |stage: &Stage| {
            (stage.start..stage.start + stage.steps).map(|step| self.weight(step, cells.len()))
        };
        let mut pace = Pace::new(self, stages.iter().flat_map(weights).sum(), budget);
        let mut used = vec![false; poses.tiles()];
        for stage in &stages {
            let rest = &cells[stage.start..];
            let patch = (!budget.expired()).then(|| Patch::new(poses, layout, rest, &pool))?;
            let messages =
                self.messages(&patch, pace.scale * weights(stage).sum::<f64>(), budget)?;
            let mut beam = Beam::new(&patch, &messages, self.score(), stage.steps, budget);
            for weight in weights(stage) {
                let states = beam.advance(pace.width(weight), budget)?;
                incumbent.count(states as u64);
                pace.record(weight, states);
            }
            for (&cell, pose) in rest[..stage.kept].iter().zip(beam.best()) {
                (layout[cell], used[pose.tile]) = (pose, true);
            }
            pool.retain(|pose| !used[pose.tile]);
        }
        Some(())
    }

    fn stages(self, cells: usize) -> Vec<Stage> {
        let (mut stages, mut start) = (Vec::new(), 0);
        while start < cells {
            let left = cells - start;
            let overlap = match self.aim {
                Aim::Cheap => OVERLAP + left.isqrt(),
                Aim::Hidden(_) => HUNT_OVERLAP + 2 * left.isqrt(),
            };
            let part = if left > MANY_CELLS { left / 2 } else { left / 4 };
            let steps = (part + overlap).min(left);
            let kept = if steps == left { left } else { part };
            stages.push(Stage { start, kept, steps });
            start += kept;
        }
        stages
    }

    /// A step's width, relative to the others.
    fn weight(self, step: usize, cells: usize) -> f64 {
        match self.aim {
            // A cell costs in this proportion, and so does what a wider beam saves on it.
            Aim::Cheap => 1.0 / ((cells - step).max(LAST_CELLS) as f64).sqrt(),
            Aim::Hidden(_) => {
                (DOUBTFUL_CELLS / (step + 1) as f64).powi(2).clamp(NARROWEST_HUNT, 1.0)
            }
        }
    }

    fn score(self) -> Score {
        match self.aim {
            Aim::Cheap => Score::Cost,
            Aim::Hidden(_) => Score::Likelihood,
        }
    }

    /// The finest messages that are worth their time, beside a beam of this effort.
    fn messages(self, patch: &Patch, effort: f64, budget: &Budget) -> Option<Messages> {
        let chill = if let Aim::Hidden(chill) = self.aim { chill } else { 1.0 };
        let temperature = chill * temperature(patch);
        let entries = (patch.cells.len() * patch.sides) as f64 * patch.ranks.len() as f64;
        let room = beam::memory(budget) / 4 / BYTES_PER_ENTRY;
        let messages = if entries < (ENTRIES_PER_STATE * effort).min(room as f64) {
            Messages::cellwise(patch, temperature, budget)
        } else {
            Messages::pooled(patch, temperature, budget)
        };
        (!budget.expired()).then_some(messages)
    }
}

/// Spreads the effort or the time of a filling over its steps.
struct Pace<'a> {
    budget: &'a Budget,
    /// The width of a step of weight 1.
    scale: f64,
    weight_left: f64,
    clock: Option<Clock>,
}

/// When a filling should end, and how many states it has expanded since when.
struct Clock {
    end: Duration,
    states: f64,
    since: f64,
}

impl<'a> Pace<'a> {
    /// How much of a filling the first guess at its speed counts for.
    const TRUST: f64 = 0.03;
    /// Starving the last steps would waste all the others. So a filling that is late keeps its width,
    /// if that leaves it this many times the time that it needs.
    const SAFETY: u32 = 8;

    fn new(filling: Filling, weight: f64, budget: &'a Budget) -> Self {
        let clock = filling.share.zip(budget.remaining()).map(|(share, left)| {
            let (now, time) = (budget.elapsed(), left.mul_f64(share));
            let since = now.as_secs_f64() - Self::TRUST * time.as_secs_f64();
            Clock { end: now + time, states: Self::TRUST * filling.effort, since }
        });
        Self { budget, scale: filling.effort / weight, weight_left: weight, clock }
    }

    fn width(&self, weight: f64) -> usize {
        ((self.scale * weight) as usize).clamp(1, beam::widest(self.budget))
    }

    fn record(&mut self, weight: f64, states: usize) {
        self.weight_left -= weight;
        let Some(clock) = &mut self.clock else { return };
        clock.states += states as f64;
        let now = self.budget.elapsed();
        let speed = clock.states / (now.as_secs_f64() - clock.since);
        let scale_for = |time: Duration| speed * time.as_secs_f64() / self.weight_left;
        let safe = self.budget.remaining().map_or(0.0, |left| scale_for(left / Self::SAFETY));
        self.scale = scale_for(clock.end.saturating_sub(now)).max(safe.min(self.scale));
    }
}
