//! Dropping the states that another state of their layer contains.
//!
//! Moves are monotone: whatever wins from a set of reached regions also wins from any larger set,
//! in no more spare moves. So a layer needs only its maximal sets, and one of each.

mod cluster;
mod few;
mod many;

use tilewright_core::Budget;

pub use self::few::{first_maximal, rank};
use super::lanes::{Lanes, vectorised};
use super::layer::Layer;

/// Up to this many states, comparing rows beats building tables.
pub const FEW: usize = 256;

/// The layer, perhaps in another order, and the states to keep: all the maximal ones, and in a
/// wide layer a few that would cost more to find out than to keep. `None` if time ran out.
pub fn maximal<L: Lanes>(mut layer: Layer, budget: &Budget) -> Option<(Layer, Vec<u32>)> {
    if layer.len() <= FEW {
        let mut ranked = vec![0; layer.len()];
        vectorised!(L, {
            for (state, key) in ranked.iter_mut().enumerate() {
                *key = rank(layer.set(state).iter().map(|word| word.count_ones()).sum(), state);
            }
        });
        ranked.sort_unstable();
        let kept = first_maximal::<L>(&layer, &ranked, usize::MAX).0;
        return Some((layer, kept));
    }
    if layer.len() > L::COUNT {
        layer = layer.select(&cluster::order(&layer, budget.threads()));
    }
    let kept = many::undominated::<L>(&layer, budget)?;
    Some((layer, kept))
}
