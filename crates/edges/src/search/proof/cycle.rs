//! The cyclic order in which cells are placed, and the board's symmetry along it.
//!
//! Any order is sound. A good one has short cuts: every arc of it is a compact patch of the board,
//! whose seams are mostly closed. On a square that is a sweep around the middle.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::model::Model;

/// Each seam that an arc cuts multiplies its partial layouts by about e to this power.
const CUT_WEIGHT: f64 = 1.2;
/// The annealing starts by accepting an order this much worse, in the logarithm of its work.
const HEAT: f64 = 0.5;

/// An order of the open cells. Moving every tile `period` places on is a turn of the whole board.
#[derive(Clone, PartialEq)]
pub struct Cycle {
    pub order: Vec<usize>,
    pub period: usize,
}

impl Cycle {
    /// The best of the orders that always go on to the cell most tied to the last few.
    pub fn new(model: &Model) -> Self {
        let cycles = symmetries(model).into_iter().map(|turn| Self::greedy(model, &turn));
        let shape = Shape::new(model);
        let rated = cycles.map(|cycle| (shape.work(&cycle), cycle));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the identity is a symmetry").1
    }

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

    /// Anneals the order for about `effort` steps of its rating. Returns whether it got better.
    pub fn improve(
        &mut self,
        model: &Model,
        effort: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> bool {
        let shape = Shape::new(model);
        let moves = effort / (self.period * self.order.len());
        let first = shape.work(self);
        let (mut current, mut work, mut least) = (self.clone(), first, first);
        for left in (0..moves).rev().take_while(|_| !budget.expired()) {
            let trial = current.shaken(random);
            let trial_work = shape.work(&trial);
            let heat = HEAT * left as f64 / moves as f64;
            if trial_work <= work - heat * random.unit().ln() {
                (current, work) = (trial, trial_work);
            }
            if work < least - 1e-9 {
                (*self, least) = (current.clone(), work);
            }
        }
        least < first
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

/// The identity, and the turns of the board that carry every layout to one of the same cost and
/// move all cells in orbits of one length. Each is given as the image of every cell.
fn symmetries(model: &Model) -> Vec<Vec<usize>> {
    let (board, rules) = (model.poses.board(), model.poses.problem().rules());
    let mut turns = vec![(0..model.cells.len()).collect()];
    if rules.turn && rules.pins.is_empty() {
        let images =
            (1..board.cells()).flat_map(|cell| (0..board.sides()).map(move |by| (cell, by)));
        turns.extend(images.filter_map(|image| spread(model, image)).filter(|turn| is_free(turn)));
    }
    turns
}

/// The symmetry that takes cell 0 to a given cell with its sides shifted, if there is one.
fn spread(model: &Model, first: (usize, usize)) -> Option<Vec<usize>> {
    let (board, sides) = (model.poses.board(), model.poses.board().sides());
    let (mut images, mut stack) = (vec![None; board.cells()], vec![(0, first)]);
    while let Some((cell, (image, shift))) = stack.pop() {
        if let Some(known) = images[cell].replace((image, shift)) {
            (known == (image, shift)).then_some(())?;
            continue;
        }
        for side in 0..sides {
            match (board.across(cell, side), board.across(image, (side + shift) % sides)) {
                (Some(a), Some(b)) => stack.push((a.0, (b.0, (sides + b.1 - a.1) % sides))),
                (None, None) => {}
                _ => return None,
            }
        }
    }
    images.into_iter().map(|image| Some(image?.0)).collect()
}

/// Whether every cell comes back to itself after the same number of turns.
fn is_free(turn: &[usize]) -> bool {
    let orbit = |cell: usize| {
        let images = std::iter::successors(Some(turn[cell]), |&image| Some(turn[image]));
        images.take(turn.len()).position(|image| image == cell)
    };
    orbit(0).is_some_and(|length| (1..turn.len()).all(|cell| orbit(cell) == Some(length)))
}
