//! The size of a search tree, from a sample of each level (Rubinstein's stochastic enumeration).
//!
//! The arithmetic is only what IEEE 754 fixes to the bit, so every machine gets the same figures.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::plan::Plan;
use super::position::Position;

/// What a whole search is expected to meet. It only ever guides a choice.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub placements: f64,
    /// Often 0 where leaves are rare, since the sample dies out before it reaches them.
    pub leaves: f64,
}

/// Follows up to `samples` positions down the tree.
pub fn estimate(plan: &Plan, samples: usize, budget: &Budget) -> Estimate {
    let mut random = Random::new(0);
    let mut level = vec![Position::new(plan)];
    let (mut width, mut placements) = (1.0, 0.0);
    for _ in 0..plan.order.steps() {
        let mut children = Vec::new();
        for (parent, position) in level.iter_mut().enumerate() {
            let mut choices = position.choices();
            while let Some(face) = position.next_choice(&mut choices) {
                if position.place(face) {
                    children.push((parent, face));
                    position.lift();
                }
            }
        }
        if children.is_empty() || budget.expired() {
            return Estimate { placements, leaves: 0.0 };
        }
        width *= children.len() as f64 / level.len() as f64;
        placements += width;
        random.shuffle(&mut children);
        let grow = |&(parent, face): &(usize, _)| {
            let mut child = level[parent].clone();
            child.place(face);
            child
        };
        level = children.iter().take(samples).map(grow).collect();
    }
    Estimate { placements, leaves: width }
}
