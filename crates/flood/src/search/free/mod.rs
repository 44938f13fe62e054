//! The free game, where a move may recolour any region.
//!
//! `islands` takes a board apart, and `strategy` searches each piece. The classic search, from
//! starts near the `centre`, gives good solutions on a board of any size. A `blob` stands for moves
//! at any regions: narrow `layers` of them find shorter solutions, and whole ones make a `proof`.

mod blob;
mod centre;
mod cluster;
mod coverage;
mod graph;
mod islands;
mod joins;
mod layers;
mod maximal;
mod proof;
mod schedule;
mod set;
mod strategy;
#[cfg(test)]
mod tests;

use tilewright_core::{Budget, Options};

use self::strategy::{Classic, Search};
use super::incumbent::Incumbent;
use crate::Problem;

/// Leaves a solution and a bound in `best`, as close together as the budget allows.
pub fn run(
    problem: &Problem,
    options: &Options,
    budget: &Budget,
    best: &Incumbent,
    classic: Classic,
) {
    islands::run(Search { problem, options, budget, best, classic });
}
