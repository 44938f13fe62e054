//! A weighted sample of the search tree: how large it is, and which limits make it so.
//!
//! A node that barely fits would vanish, with all below it, were its limit a little lower. That
//! work is the pressure on the limit. The tree is smallest where the pressure on the arcs that end
//! at a place equals that on the arcs that start there, and where it falls evenly on all tiles.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::model::{Model, SCALE};
use super::nodes::{Child, Nodes};
use super::plan::Plan;
use super::route::{Route, Tariff};

/// How far one survey moves a price and a height, in temperatures for each e-fold imbalance.
const PRICE_RATE: f64 = 0.7;
const HEIGHT_RATE: f64 = 0.5;

/// No search visits this many nodes, so a survey need not look below a depth that has them.
const COUNTLESS: f64 = 1e17;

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
        tariff: &Tariff,
        target: i64,
        population: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Self {
        let period = tariff.plan.cycle.period;
        let mut survey = Self {
            target,
            nodes: 1.0,
            starting: vec![0.0; period],
            ending: vec![0.0; period],
            holding: vec![0.0; tariff.model.kinds.len()],
            pressure: 0.0,
        };
        for start in (0..period).take_while(|_| !budget.expired()) {
            let (route, temperature) = (Route::new(tariff, start, target), tariff.plan.temperature);
            let (mut nodes, mut next, mut weights) =
                (Nodes::root(&route), Nodes::default(), vec![1.0]);
            let (mut hits, mut children, mut slacks) = (vec![], vec![], vec![]);
            for step in &route.steps {
                if weights.is_empty() || weights.iter().sum::<f64>() > COUNTLESS || budget.expired()
                {
                    break;
                }
                nodes.expand(&route, &mut hits, &mut children);
                // A node with more slack has more below it, so it is kept more often.
                let promise = |child: &Child| {
                    (2.0 + (step.limit - child.charge) as f64 / temperature).powi(3)
                };
                weights = thin(&mut children, &weights, promise, population, random);
                nodes.descend(&route, &children, &mut next);
                std::mem::swap(&mut nodes, &mut next);
                for (path, &weight) in nodes.paths().zip(&weights) {
                    route.slacks(path, &mut slacks);
                    survey.add(tariff, start, path, &slacks, weight);
                }
            }
        }
        survey
    }

    /// Counts a node that stands for `weight` nodes.
    fn add(&mut self, tariff: &Tariff, start: usize, path: &[u32], slacks: &[i64], weight: f64) {
        let (period, reach) = (self.starting.len(), 2.0 * tariff.plan.temperature);
        let (mut held, mut end) = (0.0, (start + path.len()) % period);
        for (&pose, &slack) in path.iter().zip(slacks).rev() {
            let pressure = weight * (1.0 - slack as f64 / reach).max(0.0);
            self.ending[end] += pressure;
            held += pressure;
            self.holding[tariff.model.slots[pose as usize].kind] += held;
            self.pressure += held / tariff.model.cells.len() as f64;
            end = end.checked_sub(1).unwrap_or(period - 1);
        }
        self.starting[start] += held;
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

    /// About how many nodes another target needs. The truth is lower, since the growth slows.
    pub fn nodes_at(&self, plan: &Plan, target: i64) -> f64 {
        self.nodes * ((target - self.target) as f64 * self.growth(plan)).exp()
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
