//! A weighted sample of the search tree: how large it is, and which limits make it so.
//!
//! A node that barely fits would vanish, with all below it, were its limit a little lower. That
//! work is the pressure on the limit. The tree is smallest where the pressure on the arcs that end
//! at a place equals that on the arcs that start there, and where it falls evenly on all tiles.

use tilewright_core::random::Random;
use tilewright_core::{Budget, parallel};

use super::model::{Model, SCALE};
use super::nodes::{Child, Nodes};
use super::plan::Plan;
use super::route::{Charges, Route};

/// How far one survey moves a price and a height, in temperatures for each e-fold imbalance.
const PRICE_RATE: f64 = 0.7;
const HEIGHT_RATE: f64 = 0.5;

/// No search visits this many nodes, so a survey need not look below a depth that has them.
const COUNTLESS: f64 = 1e17;

/// Fewer samples than this are not worth starting a thread for.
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
        charges: &Charges,
        target: i64,
        population: usize,
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let (period, cells) = (charges.plan.cycle.period, charges.model.cells.len());
        let threads = budget.threads().min(1 + period * cells * population / SAMPLES_PER_THREAD);
        let population = population.min(charges.model.widest_batch(budget.memory() / 4 / threads));
        let parts = parallel::map(threads, 0..period, |start| {
            let mut part = Self::empty(charges, target);
            if !budget.expired() {
                part.sample(charges, start, population, Random::stream(seed, start as u64), budget);
            }
            part
        });
        parts.into_iter().fold(Self { nodes: 1.0, ..Self::empty(charges, target) }, Self::merged)
    }

    fn empty(charges: &Charges, target: i64) -> Self {
        let (starting, holding) =
            (vec![0.0; charges.plan.cycle.period], vec![0.0; charges.model.kinds.len()]);
        Self { target, nodes: 0.0, ending: starting.clone(), starting, holding, pressure: 0.0 }
    }

    fn merged(mut self, part: Self) -> Self {
        let sums = self.starting.iter_mut().chain(&mut self.ending).chain(&mut self.holding);
        let parts = part.starting.iter().chain(&part.ending).chain(&part.holding);
        sums.zip(parts).for_each(|(sum, part)| *sum += part);
        Self { nodes: self.nodes + part.nodes, pressure: self.pressure + part.pressure, ..self }
    }

    /// Grows the tree from one start a depth at a time, and thins each depth to the population.
    fn sample(
        &mut self,
        charges: &Charges,
        start: usize,
        population: usize,
        mut random: Random,
        budget: &Budget,
    ) {
        let (route, temperature) =
            (Route::new(charges, start, self.target), charges.plan.temperature);
        let (mut nodes, mut next, mut weights) = (Nodes::root(&route), Nodes::default(), vec![1.0]);
        let (mut passed, mut children, mut slacks) = (vec![], vec![], vec![]);
        for step in &route.steps {
            if weights.is_empty() || self.nodes > COUNTLESS || budget.expired() {
                break;
            }
            nodes.expand(&route, &mut passed, &mut children);
            // A node with more slack has more below it, so it is kept more often.
            let promise =
                |child: &Child| (2.0 + (step.limit - child.charge) as f64 / temperature).powi(3);
            weights = thin(&mut children, &weights, promise, population, &mut random);
            nodes.descend(&route, &children, &mut next);
            std::mem::swap(&mut nodes, &mut next);
            for (path, &weight) in nodes.paths().zip(&weights) {
                route.slacks(path, &mut slacks);
                self.add(charges, start, path, &slacks, weight);
            }
        }
    }

    /// Counts a node that stands for `weight` nodes.
    fn add(&mut self, charges: &Charges, start: usize, path: &[u32], slacks: &[i64], weight: f64) {
        let (period, fading) = (self.starting.len(), 0.5 / charges.plan.temperature);
        let (mut held, mut shares, mut end) = (0.0, 0.0, (start + path.len()) % period);
        for (&pose, &slack) in path.iter().zip(slacks).rev() {
            let pressure = weight * (1.0 - slack as f64 * fading).max(0.0);
            self.ending[end] += pressure;
            held += pressure;
            self.holding[charges.model.slots[pose as usize].kind] += held;
            shares += held;
            end = end.checked_sub(1).unwrap_or(period - 1);
        }
        self.starting[start] += held;
        self.pressure += shares / charges.model.cells.len() as f64;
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

/// Keeps about `population` children, by systematic sampling. Returns how many each stands for.
fn thin(
    children: &mut Vec<Child>,
    weights: &[f64],
    promise: impl Fn(&Child) -> f64,
    population: usize,
    random: &mut Random,
) -> Vec<f64> {
    let claim = |child: &Child| weights[child.parent as usize] * promise(child);
    let spacing = children.iter().map(claim).sum::<f64>() / population as f64;
    let (mut passed, mut kept) = (random.unit(), vec![]);
    children.retain(|child| {
        let chance = (claim(child) / spacing).min(1.0);
        passed += chance;
        let keep = passed >= 1.0;
        if keep {
            passed -= 1.0;
            kept.push(weights[child.parent as usize] / chance);
        }
        keep
    });
    kept
}
