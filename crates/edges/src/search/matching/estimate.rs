//! The size of a search tree, from a sample of each level (Rubinstein's stochastic enumeration).
//!
//! The arithmetic is only what IEEE 754 fixes to the bit, so every machine gets the same figures.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::plan::Plan;
use super::position::Position;

/// No order of cells brings a tree of this size within reach.
const HOPELESS: f64 = 1e20;
/// The most tries for one estimate: about 30 ms.
pub const MOST_TRIES: usize = 2_000_000;

/// What a whole search is expected to take. It only ever guides a choice.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub placements: f64,
    /// What the estimate itself took.
    pub tries: usize,
}

/// Follows up to `samples` positions down the tree. Returns `None` if the tree is hopeless or too
/// costly to sample, or the budget expires.
pub fn estimate(plan: &Plan, samples: usize, budget: &Budget) -> Option<Estimate> {
    let mut random = Random::new(0);
    let mut level = vec![Position::new(plan)];
    let tries_a_copy = level[0].words() / 16;
    let (mut width, mut placements, mut tries) = (1.0, 0.0, 0);
    while level.first().is_some_and(|position| position.path().len() < plan.order.steps()) {
        let mut children = Vec::new();
        for (parent, position) in level.iter_mut().enumerate() {
            let mut choices = position.choices();
            while let Some(face) =
                position.next_choice(&mut choices).filter(|_| tries <= MOST_TRIES)
            {
                tries += 1;
                if position.place(face) {
                    children.push((parent, face));
                    position.lift();
                }
            }
        }
        width *= children.len() as f64 / level.len() as f64;
        placements += width;
        tries += tries_a_copy * samples.min(children.len());
        if placements > HOPELESS || tries > MOST_TRIES || budget.expired() {
            return None;
        }
        random.shuffle(&mut children);
        let grow = |&(parent, face): &(usize, _)| {
            let mut child = level[parent].clone();
            child.place(face);
            child
        };
        level = children.iter().take(samples).map(grow).collect();
    }
    Some(Estimate { placements, tries })
}
