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
mod plan;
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
use exhaust::Pass;
use model::Model;
use plan::Plan;
use route::Tariff;
use sieve::Sieve;
use survey::Survey;

// Effort is counted in nodes. These were tuned by the time to prove fresh 4x4 to 5x6 boards.

/// The first round's effort, for each start and depth.
const FIRST_EFFORT: f64 = 500.0;
/// On fewer cells than this, the first round aims straight at the proof.
const EASY_CELLS: usize = 20;
/// Each round has this many times the effort of the last.
const GROWTH: f64 = 4.0;
/// A round goes straight for the proof if that needs at most this many times its effort.
const LEAP: f64 = 5.0;
/// A pass is given up at this many times its effort: the survey was wrong.
const OVERRUN: f64 = 40.0;
/// A round's surveys, the effort that pays for one sample, and the samples at each depth.
const SURVEYS: usize = 6;
const NODES_PER_SAMPLE: f64 = 40.0;
const POPULATION: RangeInclusive<f64> = 16.0..=3000.0;
/// The effort that pays for one state of the search for layouts, and the least worth spending.
const NODES_PER_STATE: f64 = 50.0;
const FEWEST_STATES: f64 = 2000.0;
/// The steps of annealing the cycle for each node of effort, and the most in a round.
const ORDER_STEPS: f64 = 0.5;
const MOST_ORDER_STEPS: f64 = 3e7;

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
    let Some(model) = (!is_over()).then(|| Model::new(poses, budget)).flatten() else { return };
    if model.cells.is_empty() {
        return incumbent.raise(incumbent.cost());
    }
    let plan = Plan::new(&model, budget);
    let Some(sieve) = Sieve::new(&model, plan.temperature, budget) else { return };
    let bound_time = budget.remaining().map_or(BOUND_TIME, |left| left.mul_f64(BOUND_SHARE));
    let (bound, goal) = (incumbent.bound() as i64, incumbent.to_beat());
    let mut prover = Prover {
        effort: FIRST_EFFORT * (model.cells.len() * plan.cycle.period) as f64,
        target: bound + (goal - bound) / (1 + model.cells.len() / EASY_CELLS) as i64,
        random: Random::new(seed),
        model: &model,
        sieve: &sieve,
        pace: 0.0,
        incumbent,
        budget,
        plan,
    };
    while !is_over() {
        prover.round();
        if budget.elapsed().mul_f64(GROWTH) > bound_time && !is_over() && prover.is_hopeless() {
            return;
        }
    }
}

struct Prover<'a> {
    model: &'a Model<'a>,
    sieve: &'a Sieve,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    random: Random,
    plan: Plan,
    /// The nodes that this round should search, and the target for which it does.
    effort: f64,
    target: i64,
    /// The last round's seconds for each node of effort.
    pace: f64,
}

impl Prover<'_> {
    fn round(&mut self) {
        let Self { model, incumbent, budget, effort, .. } = *self;
        let started = budget.elapsed();
        if effort >= NODES_PER_STATE * FEWEST_STATES {
            let (seed, states) = (self.random.bits(), effort / NODES_PER_STATE);
            layouts::round(model.poses, incumbent, budget, seed, states);
        }
        let steps = (ORDER_STEPS * effort).min(MOST_ORDER_STEPS) as usize;
        if !incumbent.proven() && self.plan.cycle.improve(model, steps, &mut self.random, budget) {
            self.plan.level(model);
        }
        let (expected, mut searched) = (self.tune(), 0);
        if expected < 2.0 * LEAP * effort {
            let (tariff, most) = (self.tariff(), (OVERRUN * effort) as u64);
            searched = Pass::new(&tariff, incumbent, budget, self.target, most).run(expected);
        }
        self.pace = (budget.elapsed() - started).as_secs_f64() / effort.max(searched as f64);
        self.effort *= GROWTH;
    }

    /// Corrects the plan by surveys, and finds the target that suits the effort. Returns the nodes
    /// that it needs.
    fn tune(&mut self) -> f64 {
        let (lowest, goal) = (self.incumbent.bound() as i64, self.incumbent.to_beat());
        self.target = self.incumbent.on_grain(self.target.max(lowest).min(goal));
        let mut survey = self.survey(self.target, self.random.clone());
        for _ in 1..SURVEYS {
            if self.target == goal && survey.nodes < self.effort / GROWTH {
                break;
            }
            let in_reach = survey.nodes_at(&self.plan, goal) <= LEAP * self.effort;
            let suited = if in_reach { goal } else { survey.target_for(&self.plan, self.effort) };
            self.target = self.incumbent.on_grain(suited.max(lowest).min(goal));
            survey.correct(self.model, &mut self.plan);
            let random = Random::new(self.random.bits());
            survey = self.survey(self.target, random);
        }
        survey.nodes
    }

    fn is_hopeless(&self) -> bool {
        let nodes = self.survey(self.incumbent.to_beat(), self.random.clone()).nodes;
        self.pace * nodes > OUT_OF_REACH * self.budget.remaining().unwrap_or(HORIZON).as_secs_f64()
    }

    fn survey(&self, target: i64, mut random: Random) -> Survey {
        let levels = (SURVEYS * self.model.cells.len() * self.plan.cycle.period) as f64;
        let population = self.effort / NODES_PER_SAMPLE / levels;
        let population = population.clamp(*POPULATION.start(), *POPULATION.end()) as usize;
        let population = population.min(self.model.widest_batch(self.budget.memory() / 2));
        Survey::new(&self.tariff(), target, population, &mut random, self.budget)
    }

    fn tariff(&self) -> Tariff<'_> {
        Tariff::new(self.model, self.sieve, &self.plan)
    }
}
