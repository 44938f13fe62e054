//! The rounds of a proof: each tunes the plan, and picks the target of a pass.

use std::ops::RangeInclusive;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::cycle::Cycles;
use super::model::Model;
use super::pass::Pass;
use super::plan::{Plan, temperature};
use super::survey::Survey;
use crate::search::incumbent::Incumbent;

// Effort is counted in nodes. These were tuned by the work to prove fresh 4x4 to 5x6 boards.

/// The first round's effort, for each start and depth, and in all.
const FIRST_EFFORT: f64 = 1000.0;
const MOST_FIRST_EFFORT: f64 = 500_000.0;
/// On fewer cells than this, the first round aims straight at the proof.
const EASY_CELLS: usize = 20;
/// Each round has this many times the effort of the last.
pub const GROWTH: f64 = 4.0;
/// A round tunes for a target that needs this many times its effort, in case that is the proof.
const LEAP: f64 = 16.0;
/// A round has effort to spare if its tuned target needs less than this fraction of it.
const IDLE: f64 = 16.0;
/// A pass is given up at this many times the nodes expected: the survey was wrong.
pub const OVERRUN: f64 = 12.0;
/// A round's surveys, and how many of their plans are averaged, which halves the nodes.
const SURVEYS: usize = 12;
const AVERAGED: usize = 7;
/// The guesses at a target that suits the effort.
const GUESSES: u64 = 3;
/// The effort that pays for one sample, and the samples at each depth.
const NODES_PER_SAMPLE: f64 = 60.0;
const POPULATION: RangeInclusive<f64> = 16.0..=3000.0;
/// The steps of annealing the cycle for each node of effort, and the most in a round.
const ORDER_STEPS: f64 = 0.4;
const MOST_ORDER_STEPS: f64 = 2e7;

/// A plan is dropped once the temperature has fallen by this factor.
const COOLING: f64 = 1.6;

pub struct Prover<'a> {
    pub model: &'a Model<'a>,
    pub incumbent: &'a Incumbent<'a>,
    pub budget: &'a Budget,
    random: Random,
    cycles: Cycles<'a>,
    pub plan: Plan,
    /// The size of this round in nodes, and the target for which the plan is tuned.
    pub effort: f64,
    pub target: i64,
    /// Whether the last round had effort to spare, and tried for the proof with it.
    has_gambled: bool,
}

impl<'a> Prover<'a> {
    pub fn new(model: &'a Model, incumbent: &'a Incumbent, budget: &'a Budget, seed: u64) -> Self {
        let cycles = Cycles::new(model);
        let plan = Plan::new(model, cycles.best().clone(), temperature(model, incumbent), budget);
        let (bound, goal) = (incumbent.bound() as i64, incumbent.to_beat());
        let levels = model.cells.len() * plan.cycle.period;
        Self {
            effort: MOST_FIRST_EFFORT.min(FIRST_EFFORT * levels as f64),
            target: bound + (goal - bound) / (1 + model.cells.len() / EASY_CELLS) as i64,
            random: Random::new(seed),
            has_gambled: false,
            model,
            incumbent,
            budget,
            cycles,
            plan,
        }
    }

    /// A short try for the proof, which settles an easy problem before any tuning.
    pub fn untuned_pass(&self) -> Pass {
        Pass::new(
            self.model,
            self.plan.terms(),
            self.incumbent.to_beat(),
            0.0,
            self.effort / GROWTH,
        )
    }

    /// Plays a round up to its pass, which is for the proof if that is in reach, or else for a
    /// lesser bound.
    pub fn next_pass(&mut self) -> Pass {
        self.replan();
        let survey = self.tune();
        let (effort, goal) = (self.effort, self.incumbent.to_beat());
        let pass = |target, expected, most| {
            Pass::new(self.model, self.plan.terms(), target, expected, most)
        };
        // Targets rise in steps of a seam's usual cost. Across a gap of vastly dearer edges they
        // would creep for ever, so a round with effort to spare aims straight at the proof.
        self.has_gambled = !self.has_gambled && self.target < goal && survey.nodes * IDLE < effort;
        if self.has_gambled {
            return pass(goal, effort, effort);
        }
        self.effort *= GROWTH;
        if self.target == goal && survey.nodes <= 2.0 * LEAP * effort {
            return pass(goal, survey.nodes, OVERRUN * survey.nodes.max(effort));
        }
        // A survey says little of a target far from its own, so the guess is surveyed too.
        let (mut survey, mut target) = (survey, self.target);
        for seed in 0..GUESSES {
            let lesser = survey.target_for(&self.plan, effort / 2.0).min(self.target);
            let lesser = self.incumbent.on_grain(lesser.max(self.incumbent.bound() as i64));
            if std::mem::replace(&mut target, lesser) == lesser || seed + 1 == GUESSES {
                break;
            }
            survey = self.survey(target, seed);
        }
        pass(target, effort / 2.0, GROWTH * effort)
    }

    /// Adopts a better cycle, and starts afresh if a better layout shows that seams can be cheaper.
    pub fn replan(&mut self) {
        let Self { model, incumbent, budget, effort, .. } = *self;
        let steps = (ORDER_STEPS * effort).min(MOST_ORDER_STEPS) as usize;
        self.cycles.improve(steps, &mut self.random, budget);
        let (cycle, temperature) = (self.cycles.best().clone(), temperature(model, incumbent));
        if temperature < self.plan.temperature / COOLING {
            self.plan = Plan::new(model, cycle, temperature, budget);
        } else if cycle != self.plan.cycle {
            self.plan.cycle = cycle;
            self.plan.level(model);
        }
    }

    /// Corrects the plan by surveys, at the highest target that this round could reach.
    pub fn tune(&mut self) -> Survey {
        let (lowest, goal) = (self.incumbent.bound() as i64, self.incumbent.to_beat());
        let (mut mean, mut left) = (self.plan.clone(), SURVEYS);
        loop {
            self.target = self.incumbent.on_grain(self.target.max(lowest).min(goal));
            let seed = self.random.bits();
            let survey = self.survey(self.target, seed);
            left -= 1;
            let is_easy = self.target == goal && survey.nodes < self.effort / GROWTH;
            if left == 0 || is_easy || self.budget.expired() {
                return survey;
            }
            self.target = survey.target_for(&self.plan, LEAP * self.effort);
            survey.correct(self.model, &mut self.plan);
            // Each correction is noisy, so the mean of the last few plans is better than any.
            mean.blend(&self.plan, 1.0 / (1 + AVERAGED.saturating_sub(left)) as f64);
            if left == 1 {
                self.plan.clone_from(&mean);
            }
        }
    }

    /// About the nodes of a pass that proves the incumbent.
    pub fn nodes_needed(&self) -> f64 {
        self.survey(self.incumbent.to_beat(), 0).nodes
    }

    pub fn survey(&self, target: i64, seed: u64) -> Survey {
        let levels = (SURVEYS * self.model.cells.len() * self.plan.cycle.period) as f64;
        let population = self.effort / NODES_PER_SAMPLE / levels;
        let population = population.clamp(*POPULATION.start(), *POPULATION.end()) as usize;
        Survey::new(self.model, &self.plan, target, population, seed, self.budget)
    }
}
