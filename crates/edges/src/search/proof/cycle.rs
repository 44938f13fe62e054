//! The cyclic order in which cells are placed, and the board's symmetry along it.
//!
//! Any order is sound. A good one has short cuts: every arc of it is a compact patch of the board,
//! whose seams are mostly closed. On a square that is a sweep around the middle.

use serde::{Deserialize, Serialize};
use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::model::Model;

/// Each seam that an arc cuts multiplies its partial layouts by about e to this power.
const CUT_WEIGHT: f64 = 1.2;
/// The annealing starts by accepting an order this much worse, in the logarithm of its work.
const HEAT: f64 = 0.5;
/// A smaller gain is not worth losing the heights that were tuned for the old order.
const LEAST_GAIN: f64 = 0.01;

/// An order of the open cells. Moving every tile `period` places on is a turn of the whole board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    pub order: Vec<usize>,
    pub period: usize,
}

/// The best cycle so far for each period that the board allows. A shorter period means fewer
/// starts, but on a long board it also means worse arcs.
pub struct Cycles<'a> {
    shape: Shape<'a>,
    /// With their ratings, the best first.
    rated: Vec<(f64, Cycle)>,
}

impl<'a> Cycles<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (shape, identity) = (Shape::new(model), (0..model.cells.len()).collect());
        let turns = model.reduction.orbits();
        let cycles = turns.iter().chain([&identity]).map(|turn| Cycle::greedy(model, turn));
        let mut rated: Vec<_> = cycles.map(|cycle| (shape.work(&cycle), cycle)).collect();
        rated.sort_by(|a, b| a.1.period.cmp(&b.1.period).then(a.0.total_cmp(&b.0)));
        rated.dedup_by_key(|(_, cycle)| cycle.period);
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { shape, rated }
    }

    pub fn best(&self) -> &Cycle {
        &self.rated[0].1
    }

    /// Anneals every cycle, for about `effort` steps of the rating in all.
    pub fn improve(&mut self, effort: usize, random: &mut Random, budget: &Budget) {
        let effort = effort / self.rated.len();
        for (least, best) in &mut self.rated {
            let moves = effort / (best.period * best.order.len());
            let (mut current, mut work) = (best.clone(), *least);
            for left in (0..moves).rev().take_while(|_| !budget.expired()) {
                let trial = current.shaken(random);
                let trial_work = self.shape.work(&trial);
                let heat = HEAT * left as f64 / moves as f64;
                if trial_work <= work - heat * random.unit().ln() {
                    (current, work) = (trial, trial_work);
                }
                if work < *least - LEAST_GAIN {
                    (*best, *least) = (current.clone(), work);
                }
            }
        }
        self.rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}

impl Cycle {
    /// Goes on to the cell most tied to those before it, and repeats that under `turn`.
    fn greedy(model: &Model, turn: &[usize]) -> Self {
        let cells = turn.len();
        let (mut order, mut taken, mut pull) = (vec![], vec![false; cells], vec![0; cells]);
        let rank =
            |cell: usize, pull: &[usize]| (pull[cell], cells - model.links[cell].len().min(cells));
        while let Some(next) = (0..cells).filter(|&c| !taken[c]).max_by_key(|&c| rank(c, &pull)) {
            order.push(next);
            let mut image = next;
            while !std::mem::replace(&mut taken[image], true) {
                image = turn[image];
            }
            model.links[next].iter().for_each(|link| pull[link.other] += 2 * cells - order.len());
        }
        let period = order.len();
        for place in period..cells {
            order.push(turn[order[place - period]]);
        }
        Self { order, period }
    }

    /// The order with a short run reversed, or one cell moved, alike in every period.
    fn shaken(&self, random: &mut Random) -> Self {
        let (mut order, period) = (self.order.clone(), self.period);
        let cells = order.len();
        order.rotate_left(random.below(period));
        let (length, change) = (1 + random.below(period), random.below(4));
        if change == 0 && period < cells {
            let first = order[0];
            for place in (0..cells).step_by(period) {
                order[place] = order.get(place + period).copied().unwrap_or(first);
            }
        }
        for run in order.chunks_mut(period).map(|part| &mut part[..length]) {
            match change {
                1 => run.reverse(),
                2 => run.rotate_right(1),
                _ => run.rotate_left(1),
            }
        }
        Self { order, period }
    }

    /// Whether this takes each of a model's cells once, and repeats under one of its turns.
    pub fn fits(&self, model: &Model) -> bool {
        let (mut sorted, cells) = (self.order.clone(), model.cells.len());
        sorted.sort_unstable();
        let repeats = |turn: &Vec<usize>| {
            let later = self.order.iter().cycle().skip(self.period);
            self.order.iter().zip(later).all(|(&cell, &image)| turn[cell] == image)
        };
        sorted.into_iter().eq(0..cells)
            && (self.period == cells || model.reduction.orbits().iter().any(repeats))
    }

    /// The cells in order from a start.
    pub fn from(&self, start: usize) -> impl Iterator<Item = usize> + '_ {
        self.order[start..].iter().chain(&self.order[..start]).copied()
    }
}

/// A rough count of the search's nodes, from the board's shape alone.
struct Shape<'a> {
    model: &'a Model<'a>,
    /// By an arc's length, its choices of tiles beyond its share of the whole board's.
    surplus: Vec<f64>,
    /// By the number of seams cut.
    growth: Vec<f64>,
}

impl<'a> Shape<'a> {
    fn new(model: &'a Model) -> Self {
        let cells = model.cells.len();
        let mean = (1..=cells).map(|left| (left as f64).ln()).sum::<f64>() / cells as f64;
        let surplus = (1..=cells).rev().scan(1.0, |count, left| {
            *count *= left as f64 / mean.exp();
            Some(*count)
        });
        let ends = model.links.iter().map(Vec::len).sum::<usize>();
        let growth = (0..=ends).map(|cut| (CUT_WEIGHT * cut as f64).min(500.0).exp());
        Self { model, surplus: surplus.collect(), growth: growth.collect() }
    }

    /// The logarithm of the count.
    fn work(&self, cycle: &Cycle) -> f64 {
        let mut placed_in = vec![usize::MAX; cycle.order.len()];
        let mut work = 0.0;
        for start in 0..cycle.period {
            let mut cut = 0;
            for (cell, surplus) in cycle.from(start).zip(&self.surplus) {
                let links = &self.model.links[cell];
                let closed = links.iter().filter(|link| placed_in[link.other] == start).count();
                cut = cut + links.len() - 2 * closed;
                placed_in[cell] = start;
                work += surplus * self.growth[cut];
            }
        }
        work.ln()
    }
}
