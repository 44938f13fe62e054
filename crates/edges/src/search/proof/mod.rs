//! The exact search, for any board and rule.
//!
//! Give each tile a price, and charge each cell its own cost, its tile's price and some of its
//! seams. A layout that costs at most some target is then charged at most a known total. Put the
//! cells in a cycle, and divide that total among them as allowances. By the cycle lemma there is a
//! start from which *every* arc is within its allowance: the place where the running sum of charges
//! less allowances is highest. So it is enough to search from each start, and to drop a partial
//! layout as soon as it is over its share, long before it is over the whole target.
//!
//! A pass that completes has seen every layout up to its target. The target rises from round to
//! round, so the bound rises too, and the work of a round is a fixed multiple of the last one's.

mod charges;
pub mod cluster;
mod cycle;
mod explorer;
mod lanes;
mod model;
mod nodes;
pub mod offers;
mod pass;
mod plan;
mod prover;
mod reduction;
mod rounds;
mod route;
mod sieve;
mod survey;
mod terms;
#[cfg(test)]
pub mod tests;

use std::time::Duration;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::gaps::Gaps;
use super::incumbent::Incumbent;
use super::poses::Poses;
use super::{diagram, layouts};
use crate::{Match, Problem};
use model::Model;
pub use model::SCALE;
use prover::GROWTH;
use rounds::Proof;
pub use rounds::{Relay, Rounds};

/// The effort that pays for one state of the search for layouts, where a proof is near and where it
/// is far. It is far if it needs this many times a round's effort.
const NODES_PER_STATE: f64 = 200.0;
const NODES_PER_STATE_IF_FAR: f64 = 8.0;
const FAR: f64 = 30_000.0;
/// The states that are worth a round of that search, and the most: about 20 s, which a checkpoint
/// may have to repeat.
const FEWEST_STATES: f64 = 1000.0;
const MOST_STATES: f64 = 2e8;

/// On up to this many cells the rounds go on whatever the time limit, so that a longer search does
/// all that a shorter one does.
const STEADY_CELLS: usize = 49;
/// On more, the most of the time that goes to the bound, where a proof is out of reach.
const BOUND_SHARE: f64 = 0.15;
/// With no time limit, the time for the bound, and the longest proof that is attempted.
const BOUND_TIME: Duration = Duration::from_secs(60);
const HORIZON: Duration = Duration::from_secs(30 * 24 * 3600);
/// A proof is out of reach if it seems to need this many times the time left. A better layout and
/// a better plan often take that much off.
const OUT_OF_REACH: f64 = 20.0;

/// Of two proofs, the one that seems longer still gets a round whenever it is this far behind.
const BEHIND: f64 = 16.0;
/// A diagram is tried for up to this many tiles, with one state in a layer for so much effort.
const MOST_DIAGRAM_TILES: usize = 18;
const NODES_PER_WIDTH: f64 = 200.0;

/// Raises the bound and improves the layout until they meet, or the budget expires. May leave most
/// of the time unused if a proof is out of reach, and leaves all of it if the problem is too large.
///
/// The clock only ends the rounds and never shapes one, so a proof on one thread is repeatable.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64) {
    search_with(poses, incumbent, budget, seed, Relay::default());
}

/// Like [`search`], with a checkpoint or a cluster.
///
/// One seam that is vastly dearer than the rest swells every arc's share, and then nothing is
/// pruned. So two other searches take turns where values are uneven: a second proof with the wide
/// gaps between them narrowed, and for few tiles a decision diagram.
pub fn search_with(poses: &Poses, incumbent: &Incumbent, budget: &Budget, seed: u64, relay: Relay) {
    let is_over = || incumbent.proven() || budget.expired();
    let ceiling = relay.resume.map_or(incumbent.to_beat(), Rounds::ceiling);
    let model = (!is_over()).then(|| Model::new(poses, ceiling, budget));
    let Some(model) = model.flatten() else { return };
    if model.cells.is_empty() {
        return incumbent.raise(incumbent.cost());
    }
    let is_steady = poses.matching() == Match::Difference && model.cells.len() <= STEADY_CELLS;
    let tiles = poses.free_tiles().iter().filter(|&&tile| !poses.is_blank(tile)).count();
    let mut may_diagram = is_steady && tiles <= MOST_DIAGRAM_TILES;

    let is_small = is_steady && poses.board().cells() <= STEADY_CELLS;
    let split = is_small.then(|| Gaps::new(poses.problem()).split_at_wide()).flatten();
    let narrow = split.as_ref().map(|[narrow, wide]| (Poses::new(narrow), wide));
    let narrow = narrow.as_ref().and_then(|(poses, wide)| narrowed(poses, wide, incumbent, budget));
    let models = [(&model, relay)].into_iter().chain(narrow.iter().map(|m| (m, Relay::default())));
    let mut proofs: Vec<_> =
        models.map(|(m, relay)| Proof::new(m, incumbent, budget, seed, relay)).collect();

    let bound_time = budget.remaining().map_or(BOUND_TIME, |left| left.mul_f64(BOUND_SHARE));
    let mut random = Random::new(!seed);
    while !is_over() {
        proofs.sort_by(|a, b| a.needed.total_cmp(&b.needed));
        let (effort, needed) = (proofs[0].effort(), proofs[0].needed);
        let is_far = is_steady && !may_diagram && needed > FAR * effort;
        let states = effort / if is_far { NODES_PER_STATE_IF_FAR } else { NODES_PER_STATE };
        if states >= FEWEST_STATES {
            layouts::round(poses, incumbent, budget, random.bits(), states.min(MOST_STATES));
        }
        if may_diagram && needed > effort && !is_over() {
            may_diagram =
                diagram::search(poses, incumbent, budget, (effort / NODES_PER_WIDTH) as usize);
        }
        for (place, proof) in proofs.iter_mut().enumerate() {
            if !is_over() && (place == 0 || BEHIND * proof.effort() <= effort) {
                proof.round();
            }
        }
        let time = OUT_OF_REACH * budget.remaining().unwrap_or(HORIZON).as_secs_f64();
        let may_end = !is_steady || (budget.remaining().is_none() && !may_diagram);
        let is_hopeless = proofs.iter().all(|proof| proof.pace * proof.needed > time);
        if may_end && is_hopeless && budget.elapsed().mul_f64(GROWTH) > bound_time {
            return;
        }
    }
}

/// The model of the narrow part of a split, with a bound for the wide part added.
fn narrowed<'a>(
    narrow: &'a Poses,
    wide: &Problem,
    incumbent: &Incumbent,
    budget: &Budget,
) -> Option<Model<'a>> {
    let offset = diagram::bound(wide, budget);
    Some(Model::new(narrow, incumbent.to_beat() - offset, budget)?.raised_by(offset))
}
