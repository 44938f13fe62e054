//! The rounds of a proof without their passes: each tunes a plan, and offers it to a certificate.

use std::ops::ControlFlow;

use tilewright_core::Budget;

use super::model::{Model, SCALE};
use super::prover::{GROWTH, OVERRUN, Prover};
use super::reduction::Reduction;
use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;

/// A round offers the goal if that needs at most this many times its effort. A checker's nodes are
/// dearer than the search's, so it pays to tune for longer.
const GOAL_SHARE: f64 = 2.0;
/// Otherwise it offers a lesser target, of this share. Beside a known optimum that is only a reserve.
const LESSER_SHARE: f64 = 0.5;
const RESERVE_SHARE: f64 = 0.05;

/// A plan as plain data, for a search that finds no layout of at most some cost.
pub struct Offer {
    /// That cost.
    pub target: i64,
    /// By tile, blanks included.
    pub prices: Vec<i64>,
    /// The open cells.
    pub cycle: Vec<usize>,
    /// By place in one period of the cycle.
    pub heights: Vec<i64>,
    /// A cell that a turn of the board keeps in place, and the sides by which it turns.
    pub hub: Option<(usize, usize)>,
    /// Past this many nodes, the survey was wrong.
    pub most_nodes: f64,
    /// About how many nodes this plan would need for the whole bound.
    pub nodes_for_goal: f64,
}

pub fn make(
    poses: &Poses,
    incumbent: &Incumbent,
    bound: u64,
    budget: &Budget,
    seed: u64,
    take: &mut dyn FnMut(Offer) -> ControlFlow<()>,
) {
    let goal = incumbent.on_grain(bound as i64 - 1);
    let share = if bound == incumbent.cost() { RESERVE_SHARE } else { LESSER_SHARE };
    let model = Model::new(poses, incumbent.to_beat(), budget);
    let Some(model) = model.filter(|model| !model.cells.is_empty()) else { return };
    let mut prover = Prover::new(&model, incumbent, budget, seed);
    while !budget.expired() {
        prover.replan();
        let (survey, effort) = (prover.tune(), prover.effort);
        let nodes_for_goal = prover.survey(goal, seed).nodes;
        let lesser = survey.target_for(&prover.plan, share * effort).min(prover.target).max(-1);
        let is_in_reach = nodes_for_goal <= GOAL_SHARE * effort;
        let target = if is_in_reach { goal } else { incumbent.on_grain(lesser).min(goal) };
        let terms = prover.plan.terms();
        let offer = Offer {
            target,
            prices: prices(&model, |kind| terms.prices[kind]),
            cycle: terms.cycle.order.iter().map(|&cell| model.cells[cell]).collect(),
            heights: terms.heights,
            hub: match model.reduction {
                Reduction::Hub { cell, turns } => Some((cell, turns)),
                _ => None,
            },
            most_nodes: OVERRUN * effort,
            nodes_for_goal,
        };
        if take(offer).is_break() {
            return;
        }
        prover.effort *= GROWTH;
    }
}

/// By tile, its kind's price less its reward. A kind that the model left out has no price.
fn prices(model: &Model, price: impl Fn(usize) -> i64) -> Vec<i64> {
    let poses = model.poses;
    let mut by_first_copy = vec![0; poses.tiles()];
    for (kind, tiles) in model.kinds.iter().enumerate() {
        by_first_copy[model.slots[tiles.poses.start].pose.tile] = price(kind);
    }
    let mut prices = vec![0; poses.tiles()];
    for copies in poses.kinds() {
        let price = by_first_copy[copies[0].tile] - SCALE * poses.reward(copies[0].tile);
        copies.iter().for_each(|copy| prices[copy.tile] = price);
    }
    prices
}
