//! A weighted sample of the search tree: how large it is, and which limits make it so.
//!
//! A node that barely fits would vanish, with all below it, were its limit a little lower. That
//! work is the pressure on the limit. The tree is smallest where the pressure on the arcs that end
//! at a place equals that on the arcs that start there, and where it falls evenly on all tiles.

use tilewright_core::random::Random;
use tilewright_core::{Budget, parallel};

use super::charges::Charges;
use super::model::{Model, SCALE};
use super::nodes::{Children, Nodes};
use super::plan::Plan;
use super::route::Route;

/// How far one survey moves a price and a height, in temperatures for each e-fold imbalance.
const PRICE_RATE: f64 = 0.7;
const HEIGHT_RATE: f64 = 0.5;

/// No search visits this many nodes, so a survey need not look below a depth that has them.
const COUNTLESS: f64 = 1e17;

/// Fewer samples than this are not worth waking a thread for.
const SAMPLES_PER_THREAD: usize = 8000;

/// The estimates for one plan and target.
pub struct Survey {
    target: i64,
    pub nodes: f64,
    /// By place in the period, the pressure on the arcs that start and that end there.
    starting: Vec<f64>,
    ending: Vec<f64>,
    /// By kind, the pressure on the arcs that hold it.
    holding: Vec<f64>,
    /// The pressure on all arcs, each by its share of the cycle.
    pressure: f64,
}

impl Survey {
    /// Samples about `population` nodes at each depth from each start.
    pub fn new(
        model: &Model,
        plan: &Plan,
        target: i64,
        population: usize,
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let (terms, period, cells) = (plan.terms(), plan.cycle.period, model.cells.len());
        let charges = Charges::new(model, &terms, target, target);
        let worth = 1 + period * cells * population / SAMPLES_PER_THREAD;
        let threads = model.most_threads(budget).min(worth).min(period);
        let population = population.min(model.widest_batch(budget.memory() / 12 / threads));
        let empty = || Self {
            target,
            nodes: 0.0,
            starting: vec![0.0; period],
            ending: vec![0.0; period],
            holding: vec![0.0; model.kinds.len()],
            pressure: 0.0,
        };
        let parts = parallel::map(threads, 0..period, |start| {
            let (mut part, random) = (empty(), Random::stream(seed, start as u64));
            if !budget.expired() {
                part.sample(&Route::new(&charges, start), population, random, budget);
            }
            part
        });
        parts.into_iter().fold(Self { nodes: 1.0, ..empty() }, Self::merged)
    }

    fn merged(mut self, part: Self) -> Self {
        let sums = self.starting.iter_mut().chain(&mut self.ending).chain(&mut self.holding);
        let parts = part.starting.iter().chain(&part.ending).chain(&part.holding);
        sums.zip(parts).for_each(|(sum, part)| *sum += part);
        Self { nodes: self.nodes + part.nodes, pressure: self.pressure + part.pressure, ..self }
    }

    /// Grows the tree from one start a depth at a time, and thins each depth to the population.
    fn sample(&mut self, route: &Route, population: usize, mut random: Random, budget: &Budget) {
        let (mut nodes, mut next, mut children) = <(Nodes, Nodes, Children)>::default();
        let (mut sample, mut above) =
            (Sample { weights: vec![1.0], ..<_>::default() }, Sample::default());
        let mut claims = Vec::new();
        let per_word = (1u64 << route.charges.unit) as f64 / route.charges.terms.temperature;
        nodes.root(route);
        for (depth, step) in route.steps.iter().enumerate() {
            if sample.weights.is_empty() || self.nodes > COUNTLESS || budget.expired() {
                break;
            }
            nodes.expand(route, &mut children);
            claims.clear();
            for first in (0..children.len()).step_by(population) {
                let some = first..children.len().min(first + population);
                nodes.descend(route, &children, some.clone(), &mut next);
                // A node with more slack has more below it, so it is kept more often.
                claims.extend(some.zip(next.slacks()).map(|(child, &slack)| {
                    let promise = 2.0 + f64::from(slack - step.rise) * per_word;
                    if slack < 0 {
                        0.0
                    } else {
                        sample.weights[children.get(child).0] * promise.powi(3)
                    }
                }));
            }
            let chances = thin(&mut children, &claims, population, &mut random);
            nodes.descend(route, &children, 0..children.len(), &mut next);
            std::mem::swap(&mut nodes, &mut next);
            std::mem::swap(&mut sample, &mut above);

            let Sample { weights, paths, slacks } = &mut sample;
            weights.clear();
            paths.clear();
            slacks.clear();
            for (child, chance) in chances.into_iter().enumerate() {
                let ((parent, pose), first) = (children.get(child), paths.len());
                paths.extend_from_slice(&above.paths[parent * depth..][..depth]);
                slacks.extend_from_slice(&above.slacks[parent * depth..][..depth]);
                paths.push(pose);
                slacks.push(0);
                weights.push(above.weights[parent] / chance);
                route.settle(&paths[first..], &mut slacks[first..]);
                self.add(route, &paths[first..], &slacks[first..], weights[child]);
            }
        }
    }

    /// Counts a node that stands for `weight` nodes.
    fn add(&mut self, route: &Route, path: &[i16], slacks: &[i64], weight: f64) {
        let Charges { model, terms, .. } = route.charges;
        let (period, fading) = (self.starting.len(), 0.5 / terms.temperature);
        let (mut held, mut shares, mut end) = (0.0, 0.0, (route.start + path.len()) % period);
        for (&pose, &slack) in path.iter().zip(slacks).rev() {
            let pressure = weight * (1.0 - slack.max(0) as f64 * fading).max(0.0);
            self.ending[end] += pressure;
            held += pressure;
            self.holding[model.slots[pose as usize].kind] += held;
            shares += held;
            end = end.checked_sub(1).unwrap_or(period - 1);
        }
        self.starting[route.start] += held;
        self.pressure += shares / model.cells.len() as f64;
        self.nodes += weight;
    }

    /// Moves the plan towards balance.
    pub fn correct(&self, model: &Model, plan: &mut Plan) {
        let step = plan.temperature;
        let floor = 0.05 * self.pressure + f64::MIN_POSITIVE;
        let imbalance = |a: f64, b: f64, floor: f64| ((a + floor) / (b + floor)).ln();
        let least = if model.has_spare() { 0.0 } else { f64::MIN };
        for ((price, kind), &held) in plan.prices.iter_mut().zip(&model.kinds).zip(&self.holding) {
            let rise = imbalance(held / kind.copies as f64, self.pressure, floor);
            *price = least.max(*price + PRICE_RATE * step * rise);
        }
        let floor = floor / plan.heights.len() as f64;
        for (place, height) in plan.heights.iter_mut().enumerate() {
            *height +=
                HEIGHT_RATE * step * imbalance(self.starting[place], self.ending[place], floor);
        }
    }

    /// About the target that needs so many nodes.
    pub fn target_for(&self, plan: &Plan, nodes: f64) -> i64 {
        self.target.saturating_add(((nodes / self.nodes).ln() / self.growth(plan)).round() as i64)
    }

    /// By how much the logarithm of the nodes grows with the target.
    fn growth(&self, plan: &Plan) -> f64 {
        (self.pressure / self.nodes).max(0.02) * SCALE as f64 / plan.temperature
    }
}

/// The nodes that are kept at one depth: how many each stands for, and in a row for each, its poses
/// and how far within its limit each of its arcs is.
#[derive(Default)]
struct Sample {
    weights: Vec<f64>,
    paths: Vec<i16>,
    slacks: Vec<i64>,
}

/// Keeps about `population` children, by systematic sampling. Returns the chance that each had.
fn thin(
    children: &mut Children,
    claims: &[f64],
    population: usize,
    random: &mut Random,
) -> Vec<f64> {
    let density = population as f64 / (claims.iter().sum::<f64>() + f64::MIN_POSITIVE.sqrt());
    let (mut passed, mut chances) = (random.unit(), vec![]);
    children.retain(|child, _| {
        let chance = (claims[child] * density).min(1.0);
        passed += chance;
        let keep = passed >= 1.0;
        if keep {
            passed -= 1.0;
            chances.push(chance);
        }
        keep
    });
    chances
}
