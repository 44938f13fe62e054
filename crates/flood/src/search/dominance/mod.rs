//! Dropping the states that another state of their layer contains.
//!
//! Moves are monotone: whatever wins from a set of reached regions also wins from any larger set,
//! in no more spare moves. So a layer needs only its maximal sets, and one of each.

mod cluster;
mod few;
mod many;
mod ranked;
mod table;

use tilewright_core::Budget;

pub use self::few::{FEW, maximal_of_few};
pub use self::ranked::{first_maximal, rank, sort};
pub use self::table::take_contained;
use super::frontier::Frontier;
use super::lanes::{Lanes, Ones};

/// The states to keep, of a layer that it may reorder: all the maximal ones, and in a wide layer a
/// few that would cost more to find out than to keep. `None` if time ran out.
pub fn maximal<L: Lanes>(
    frontier: &mut Frontier,
    threads: usize,
    budget: &Budget,
) -> Option<Vec<u32>> {
    let layer = &frontier.layer;
    if layer.len() <= FEW {
        return Some(Ones::list(&maximal_of_few::<L>(layer.len(), |state| layer.set(state))));
    }
    if layer.len() > many::GROUP {
        frontier.reorder(&cluster::order(layer, threads), threads);
    }
    many::undominated::<L>(frontier, threads, budget)
}
