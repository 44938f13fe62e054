//! Prices for the tiles, and the allowance of each arc of the cycle.
//!
//! Both only decide how fast the search is: any integers give a sound one. They start from a soft
//! assignment of tiles to cells, and surveys of the search tree correct them.

use serde::{Deserialize, Serialize};
use tilewright_core::Budget;

use super::cycle::Cycle;
use super::model::{Model, SCALE};
use super::sieve;
use super::terms::{Terms, whole};
use crate::search::incumbent::Incumbent;

/// Rounds of the soft assignment at each temperature.
const SWEEPS: usize = 10;

/// What the search may choose freely. All is in scaled units of cost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub cycle: Cycle,
    /// About what a seam costs in a good layout.
    pub temperature: f64,
    /// By kind, what placing a tile is charged.
    pub prices: Vec<f64>,
    /// By place in one period: an arc is allowed its even share, plus the rise between its ends.
    pub heights: Vec<f64>,
}

impl Plan {
    pub fn new(model: &Model, cycle: Cycle, temperature: f64, budget: &Budget) -> Self {
        let prices = vec![0.0; model.kinds.len()];
        let mut plan = Self { cycle, temperature, prices, heights: vec![] };
        let own = model.own.iter().flatten();
        let spread = own.clone().max().zip(own.min()).map_or(0, |(most, least)| most - least);
        let halvings = (spread as f64 / temperature / 8.0).log2().max(0.0) as i32;
        for halving in (0..=halvings).rev().take_while(|_| !budget.expired()) {
            plan.balance(model, temperature * 2f64.powi(halving));
        }
        plan.level(model);
        plan
    }

    /// Sinkhorn's iteration: prices under which cells that ignore their seams use each tile once.
    fn balance(&mut self, model: &Model, temperature: f64) {
        let wishes: Vec<_> =
            model.own.iter().map(|own| self.wishes(model, own, temperature).0).collect();
        let most =
            |&price: &f64| if model.has_spare() { (price / temperature).exp() } else { f64::MAX };
        let most: Vec<_> = self.prices.iter().map(most).collect();
        let mut factors = vec![1.0; model.kinds.len()];
        for _ in 0..SWEEPS {
            let mut uses = vec![1e-3; factors.len()];
            for wishes in &wishes {
                let weights = wishes.iter().zip(&factors).map(|(wish, factor)| wish * factor);
                let total: f64 = weights.clone().sum();
                uses.iter_mut().zip(weights).for_each(|(uses, weight)| *uses += weight / total);
            }
            for (kind, factor) in factors.iter_mut().enumerate() {
                *factor = most[kind].min(*factor * model.kinds[kind].copies as f64 / uses[kind]);
            }
        }
        for (price, factor) in self.prices.iter_mut().zip(factors) {
            *price -= temperature * factor.ln();
        }
    }

    /// How much a cell wants each kind, and what it then expects to pay.
    fn wishes(&self, model: &Model, own: &[i64], temperature: f64) -> (Vec<f64>, f64) {
        let kinds = model.kinds.iter().enumerate();
        let poses =
            kinds.flat_map(|(kind, tiles)| tiles.poses.clone().map(move |pose| (kind, pose)));
        let charges = poses.map(|(kind, pose)| (kind, own[pose] as f64 + self.prices[kind]));
        let least = charges.clone().map(|(_, charge)| charge).fold(f64::MAX, f64::min);
        let (mut wishes, mut paid) = (vec![0.0; model.kinds.len()], 0.0);
        for (kind, charge) in charges {
            let wish = ((least - charge) / temperature).exp() * model.kinds[kind].copies as f64;
            wishes[kind] += wish;
            paid += wish * charge;
        }
        let expected = paid / wishes.iter().sum::<f64>();
        (wishes, expected)
    }

    /// Sets the heights so that each cell is allowed what it expects to pay.
    pub fn level(&mut self, model: &Model) {
        let expected = |&cell: &usize| {
            let seams = model.links[cell].len() as f64 / 2.0;
            self.wishes(model, &model.own[cell], self.temperature).1 + seams * self.temperature
        };
        let expected: Vec<_> = self.cycle.order[..self.cycle.period].iter().map(expected).collect();
        let mean = expected.iter().sum::<f64>() / expected.len() as f64;
        let rise =
            |height: &mut f64, paid: &f64| Some(std::mem::replace(height, *height + paid - mean));
        self.heights = expected.iter().scan(0.0, rise).collect();
    }

    /// Moves some of the way to another plan for the same cycle.
    pub fn blend(&mut self, other: &Self, part: f64) {
        let ours = self.prices.iter_mut().chain(&mut self.heights);
        for (ours, theirs) in ours.zip(other.prices.iter().chain(&other.heights)) {
            *ours += part * (theirs - *ours);
        }
    }

    /// The plan in whole numbers. Prices are whole units of the sieve, which then loses nothing.
    pub fn terms(&self) -> Terms {
        let unit = sieve::unit_for(self.temperature);
        Terms {
            cycle: self.cycle.clone(),
            prices: self.prices.iter().map(|&price| whole(price) >> unit << unit).collect(),
            heights: self.heights.iter().copied().map(whole).collect(),
            temperature: self.temperature,
        }
    }
}

/// About what a seam between two tiles costs in the best layout so far, in scaled units.
pub fn temperature(model: &Model, incumbent: &Incumbent) -> f64 {
    let (poses, layout) = (model.poses, incumbent.layout());
    let edge = |cell: usize, side: usize| {
        let pose = layout[model.cells[cell]];
        (!poses.is_blank(pose.tile)).then(|| poses.edges(pose)[side])
    };
    let links = model.links.iter().enumerate().flat_map(|(cell, links)| {
        links
            .iter()
            .filter_map(move |link| edge(cell, link.side).zip(edge(link.other, link.facing)))
    });
    let mut costs: Vec<_> = links.map(|(a, b)| poses.seam_cost(a, b) as f64).collect();
    // The dearest tenth may be seams that no layout avoids, and so say nothing of the others.
    costs.sort_by(f64::total_cmp);
    costs.truncate(costs.len() * 9 / 10);
    let mean = costs.iter().sum::<f64>() / costs.len().max(1) as f64;
    SCALE as f64 * (mean + incumbent.grain() as f64 / 6.0)
}
