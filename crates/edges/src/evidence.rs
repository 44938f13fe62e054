//! What the searches can tell a certificate: the prices and the plans that are hard to find, with
//! which a plain checker confirms a bound. Nothing here is trusted, since any of them is sound.
//!
//! Prices are by tile, blanks included, in 64ths of a cost.

use std::ops::ControlFlow;

use tilewright_core::Budget;

use crate::search::bound::places;
use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;
pub use crate::search::proof::offers::Offer;
use crate::search::proof::{SCALE, offers};
use crate::{Answer, Problem};

/// Prices under which the cells' cheapest tiles give the bound from places.
pub fn prices(problem: &Problem, budget: &Budget) -> Vec<i64> {
    let poses = Poses::new(problem);
    let incumbent = Incumbent::starting(&poses, poses.as_listed(), &|_| {});
    let mut prices = vec![0; poses.tiles()];
    for (&tile, paid) in poses.free_tiles().iter().zip(places::payments(&poses, &incumbent, budget))
    {
        prices[tile] = -SCALE * paid;
    }
    prices
}

/// Offers plans of growing effort, up to one for the answer's bound, until `take` breaks or the
/// budget expires. A problem that is too large for an exact search gets none.
pub fn plans(
    problem: &Problem,
    answer: &Answer,
    budget: &Budget,
    seed: u64,
    take: &mut dyn FnMut(Offer) -> ControlFlow<()>,
) {
    let poses = Poses::new(problem);
    let incumbent = Incumbent::starting(&poses, poses.filled(&answer.layout), &|_| {});
    offers::make(&poses, &incumbent, answer.lower_bound, budget, seed, take);
}
