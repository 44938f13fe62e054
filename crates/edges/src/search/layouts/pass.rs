//! One pass of the beam over a set of cells, in stages.
//!
//! Prices go stale as tiles are used up. So a stage keeps only the start of its best layout, and
//! the next one prices what is left anew.

use std::time::Duration;

use tilewright_core::Budget;

use super::beam::{self, Beam, Score};
use crate::Pose;
use crate::search::messages::patch::Patch;
use crate::search::messages::{Messages, temperature};
use crate::search::poses::Poses;

/// What a pass looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// A cheap layout. The last cells cost most, and get the widest beam.
    Cheap,
    /// A layout that the tiles were cut from, at this fraction of the usual temperature. The first
    /// cells are the most doubtful, and get the widest beam.
    Hidden(f64),
}

/// The size of a pass.
#[derive(Clone, Copy)]
pub struct Pass {
    pub aim: Aim,
    /// The states to expand, over all steps.
    pub effort: f64,
    /// If given, the effort is only a first guess, and the width follows the clock.
    pub time: Option<Duration>,
}

/// The first `steps` of the cells that are left are searched, and `kept` of them stay.
#[derive(Clone, Copy)]
struct Stage {
    start: usize,
    kept: usize,
    steps: usize,
}

impl Pass {
    /// Fills `cells` in order from a pool, and leaves the rest of the layout as it is. Fails, and
    /// leaves those cells in disorder, if the budget expires.
    pub fn fill(
        self,
        poses: &Poses,
        layout: &mut [Pose],
        cells: &[usize],
        mut pool: Vec<Pose>,
        budget: &Budget,
    ) -> Option<()> {
        let stages = self.stages(cells.len());
        let steps = stages.iter().flat_map(|stage| stage.start..stage.start + stage.steps);
        let mut pace =
            Pace::new(self, steps.map(|step| self.weight(step, cells.len())).sum(), budget);
        let mut used = vec![false; poses.tiles()];
        for stage in stages {
            let rest = &cells[stage.start..];
            let weight = |step| self.weight(stage.start + step, cells.len());
            let patch = Patch::new(poses, layout, rest, &pool);
            let effort = pace.scale * (0..stage.steps).map(weight).sum::<f64>();
            let messages = self.messages(&patch, effort, budget)?;
            let score = if self.aim == Aim::Cheap { Score::Cost } else { Score::Likelihood };
            let mut beam = Beam::new(&patch, &messages, score, stage.steps, budget);
            for step in 0..stage.steps {
                beam.advance(pace.width(weight(step)), budget)?;
                pace.record(weight(step), beam.len());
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
                Aim::Cheap => 30 + left.isqrt(),
                Aim::Hidden(_) => 100 + 2 * left.isqrt(),
            };
            let share = if left > 5000 { 0.5 } else { 0.25 };
            let share = ((left as f64 * share) as usize).max(1);
            let steps = (share + overlap).min(left);
            let kept = if steps == left { left } else { share };
            stages.push(Stage { start, kept, steps });
            start += kept;
        }
        stages
    }

    /// A step's width, relative to the others.
    fn weight(self, step: usize, cells: usize) -> f64 {
        match self.aim {
            Aim::Cheap => ((cells - step).max(30) as f64).powf(-0.5),
            Aim::Hidden(_) => (64.0 / (step + 1) as f64).powi(2).clamp(1.0 / 32.0, 1.0),
        }
    }

    /// The finer messages, if they take no longer than a beam of this effort.
    fn messages(self, patch: &Patch, effort: f64, budget: &Budget) -> Option<Messages> {
        let chill = if let Aim::Hidden(chill) = self.aim { chill } else { 1.0 };
        let temperature = chill * temperature(patch);
        let entries = patch.cells.len() * patch.sides * patch.ranks.len();
        let fits = entries * 16 < budget.memory().min(1 << 28) / 2;
        let messages = match fits && (entries as f64) < effort * 4.0 {
            true => Messages::cellwise(patch, temperature, budget),
            false => Messages::pooled(patch, temperature, budget),
        };
        (!budget.expired()).then_some(messages)
    }
}

/// Spreads the effort or the time of a pass over its steps.
struct Pace<'a> {
    budget: &'a Budget,
    /// The width of a step of weight 1.
    scale: f64,
    weight_left: f64,
    /// When the pass should end, and the states expanded since when.
    clock: Option<(Duration, f64, f64)>,
}

impl<'a> Pace<'a> {
    /// How much of a pass the first guess of the speed counts for.
    const TRUST: f64 = 0.03;

    fn new(pass: Pass, weight: f64, budget: &'a Budget) -> Self {
        let clock = pass.time.map(|time| {
            let now = budget.elapsed();
            let since = now.as_secs_f64() - Self::TRUST * time.as_secs_f64();
            (now + time, Self::TRUST * pass.effort, since)
        });
        Self { budget, scale: pass.effort / weight, weight_left: weight, clock }
    }

    fn width(&self, weight: f64) -> usize {
        ((self.scale * weight) as usize).clamp(1, beam::widest(self.budget))
    }

    fn record(&mut self, weight: f64, states: usize) {
        self.weight_left -= weight;
        if let Some((end, done, since)) = &mut self.clock {
            *done += states as f64;
            let now = self.budget.elapsed();
            let speed = *done / (now.as_secs_f64() - *since);
            self.scale = speed * end.saturating_sub(now).as_secs_f64() / self.weight_left;
        }
    }
}
