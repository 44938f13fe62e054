//! The free game, where a move may recolour any region.

use tilewright_core::{Budget, Options};

use super::{Incumbent, Regions, solve_from_start};
use crate::{Move, Problem};

pub fn run(
    problem: &Problem,
    regions: &Regions,
    options: &Options,
    budget: &Budget,
    best: &Incumbent,
) {
    let fixed = Incumbent::new(&|_, _| {});
    solve_from_start(regions, options, budget, &fixed);
    let at = Some(problem.start());
    best.offer(fixed.moves().into_iter().map(|played| Move { at, ..played }).collect());
}
