//! The exact search, for any board and rule.
//!
//! Give each tile a price, and charge each cell its own cost, its tile's price and some of its
//! seams. A layout that costs at most some target is then charged at most a known total. Put the
//! cells in a cycle, and divide that total among them as allowances. By the cycle lemma there is a
//! start from which *every* arc is within its allowance: the place where the running sum of charges
//! less allowances is highest. So it is enough to search from each start, and to drop a partial
//! layout as soon as it is over its share, long before it is over the whole target.
//!
//! A pass that completes has seen every layout up to its target. The target rises from round to
//! round, so the bound rises too, and the work of a round is a fixed multiple of the last one's.

mod cycle;
mod exhaust;
mod lanes;
mod model;
mod nodes;
pub mod offers;
mod plan;
mod reduction;
mod route;
mod sieve;
mod survey;

use std::ops::RangeInclusive;
use std::time::Duration;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::incumbent::Incumbent;
use super::layouts;
use super::poses::Poses;
use cycle::Cycles;
use exhaust::Pass;
use model::Model;
pub use model::SCALE;
use plan::{Plan, temperature};
use route::Charges;
use sieve::Sieve;
use survey::Survey;

// Effort is counted in nodes. These were tuned by the time to prove fresh 4x4 to 5x6 boards.

/// The first round's effort, for each start and depth, and in all.
const FIRST_EFFORT: f64 = 500.0;
const MOST_FIRST_EFFORT: f64 = 320_000.0;
/// On fewer cells than this, the first round aims straight at the proof.
const EASY_CELLS: usize = 20;
/// Each round has this many times the effort of the last.
const GROWTH: f64 = 4.0;
/// A round tunes for a target that needs this many times its effort, in case that is the proof.
const LEAP: f64 = 4.0;
/// A round has effort to spare if its tuned target needs less than this fraction of it.
const IDLE: f64 = 16.0;
/// A pass is given up at this many times the nodes expected: the survey was wrong.
const OVERRUN: f64 = 12.0;
/// A round's surveys, and how many of their plans are averaged, which halves the nodes.
const SURVEYS: usize = 12;
const AVERAGED: usize = 7;
/// The effort that pays for one sample, and the samples at each depth.
const NODES_PER_SAMPLE: f64 = 30.0;
const POPULATION: RangeInclusive<f64> = 16.0..=3000.0;
/// The effort that pays for one state of the search for layouts, and the least worth spending.
const NODES_PER_STATE: f64 = 25.0;
const FEWEST_STATES: f64 = 2000.0;
/// The steps of annealing the cycle for each node of effort, and the most in a round.
const ORDER_STEPS: f64 = 2.0;
const MOST_ORDER_STEPS: f64 = 2e7;

/// A plan is dropped once the temperature has fallen by this factor.
const COOLING: f64 = 1.6;

/// The most of the time that goes to the bound, where a proof is out of reach.
const BOUND_SHARE: f64 = 0.15;
/// With no time limit, the time for the bound, and the longest proof that is attempted.
const BOUND_TIME: Duration = Duration::from_secs(60);
const HORIZON: Duration = Duration::from_secs(30 * 24 * 3600);
/// A proof is out of reach if it seems to need this many times the time left. A better layout and
/// a better plan often take that much off.
const OUT_OF_REACH: f64 = 20.0;

/// Raises the bound and improves the layout until they meet, or the budget expires. Leaves most of
/// the time unused if a proof is out of reach, and all of it if the problem is too large.
///
/// The clock only ends the rounds and never shapes one, so a proof on one thread is repeatable.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    let is_over = || incumbent.proven() || budget.expired();
    let model = (!is_over()).then(|| Model::new(poses, incumbent.to_beat(), budget));
    let Some(model) = model.flatten() else { return };
    if model.cells.is_empty() {
        return incumbent.raise(incumbent.cost());
    }
    let bound_time = budget.remaining().map_or(BOUND_TIME, |left| left.mul_f64(BOUND_SHARE));
    let Some(mut prover) = Prover::new(&model, incumbent, budget, seed) else { return };
    while !is_over() {
        prover.round();
        if budget.elapsed().mul_f64(GROWTH) > bound_time && !is_over() && prover.is_hopeless() {
            return;
        }
    }
}

struct Prover<'a> {
    model: &'a Model<'a>,
    sieve: Sieve,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    random: Random,
    cycles: Cycles<'a>,
    plan: Plan,
    /// The size of this round in nodes, and the target for which the plan is tuned.
    effort: f64,
    target: i64,
    /// The last round's seconds for each node of effort.
    pace: f64,
}

impl<'a> Prover<'a> {
    fn new(
        model: &'a Model,
        incumbent: &'a Incumbent,
        budget: &'a Budget,
        seed: u64,
    ) -> Option<Self> {
        let (cycles, temperature) = (Cycles::new(model), temperature(model, incumbent));
        let plan = Plan::new(model, cycles.best().clone(), temperature, budget);
        let (bound, goal) = (incumbent.bound() as i64, incumbent.to_beat());
        Some(Self {
            sieve: Sieve::new(model, temperature, budget)?,
            effort: MOST_FIRST_EFFORT
                .min(FIRST_EFFORT * (model.cells.len() * plan.cycle.period) as f64),
            target: bound + (goal - bound) / (1 + model.cells.len() / EASY_CELLS) as i64,
            random: Random::new(seed),
            pace: 0.0,
            model,
            incumbent,
            budget,
            cycles,
            plan,
        })
    }

    fn round(&mut self) {
        let Self { model, incumbent, budget, effort, .. } = *self;
        let started = budget.elapsed();
        if effort >= NODES_PER_STATE * FEWEST_STATES {
            let (seed, states) = (self.random.bits(), effort / NODES_PER_STATE);
            layouts::round(model.poses, incumbent, budget, seed, states);
        }
        if incumbent.proven() {
            return;
        }
        self.replan();
        let survey = self.tune();
        let searched = self.pass(&survey);
        self.pace = (budget.elapsed() - started).as_secs_f64() / effort.max(searched as f64);
        self.effort *= GROWTH;
    }

    /// Adopts a better cycle, and starts afresh if a better layout shows that seams can be cheaper.
    fn replan(&mut self) {
        let Self { model, incumbent, budget, effort, .. } = *self;
        let steps = (ORDER_STEPS * effort).min(MOST_ORDER_STEPS) as usize;
        self.cycles.improve(steps, &mut self.random, budget);
        let (cycle, temperature) = (self.cycles.best().clone(), temperature(model, incumbent));
        if temperature < self.plan.temperature / COOLING
            && let Some(sieve) = Sieve::new(model, temperature, budget)
        {
            (self.plan, self.sieve) = (Plan::new(model, cycle, temperature, budget), sieve);
        } else if cycle != self.plan.cycle {
            self.plan.cycle = cycle;
            self.plan.level(model);
        }
    }

    /// Corrects the plan by surveys, at the highest target that this round could reach.
    fn tune(&mut self) -> Survey {
        let (lowest, goal) = (self.incumbent.bound() as i64, self.incumbent.to_beat());
        let (mut mean, mut left) = (self.plan.clone(), SURVEYS);
        loop {
            self.target = self.incumbent.on_grain(self.target.max(lowest).min(goal));
            let seed = self.random.bits();
            let survey = self.survey(self.target, seed);
            left -= 1;
            if left == 0 || (self.target == goal && survey.nodes < self.effort / GROWTH) {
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

    /// Searches for the proof if it is in reach, or else for a lesser bound. Returns the nodes.
    fn pass(&self, survey: &Survey) -> u64 {
        let Self { incumbent, budget, effort, .. } = *self;
        let (mut target, mut expected) = (self.target, survey.nodes);
        // Targets rise in steps of a seam's usual cost. Across a gap of vastly dearer edges they
        // would creep for ever, so a round with effort to spare aims straight at the proof.
        if target < incumbent.to_beat() && expected * IDLE < effort {
            let (charges, goal) = (self.charges(), incumbent.to_beat());
            let nodes = Pass::new(&charges, incumbent, budget, goal, effort as u64).run(effort);
            if incumbent.proven() {
                return nodes;
            }
        }
        if target < incumbent.to_beat() || expected > 2.0 * LEAP * effort {
            expected = effort / 2.0;
            target = incumbent.on_grain(survey.target_for(&self.plan, expected).min(target));
        }
        if target < incumbent.bound() as i64 {
            return 0;
        }
        let most = (OVERRUN * expected.max(effort)) as u64;
        Pass::new(&self.charges(), incumbent, budget, target, most).run(expected)
    }

    fn is_hopeless(&self) -> bool {
        let nodes = self.survey(self.incumbent.to_beat(), 0).nodes;
        self.pace * nodes > OUT_OF_REACH * self.budget.remaining().unwrap_or(HORIZON).as_secs_f64()
    }

    fn survey(&self, target: i64, seed: u64) -> Survey {
        let levels = (SURVEYS * self.model.cells.len() * self.plan.cycle.period) as f64;
        let population = self.effort / NODES_PER_SAMPLE / levels;
        let population = population.clamp(*POPULATION.start(), *POPULATION.end()) as usize;
        Survey::new(&self.charges(), target, population, seed, self.budget)
    }

    fn charges(&self) -> Charges<'_> {
        Charges::new(self.model, &self.sieve, &self.plan)
    }
}
