//! An exact search for few tiles whose values are of very different sizes: the large values first.
//!
//! Fill the cells in a fixed order. Two partial layouts with the same tiles and the same values on
//! their open sides have the same futures, so they are one *state*, and the layouts are the paths of
//! a layered graph: a decision diagram. With only the widest [gaps](super::gaps) between values
//! kept, most tiles look alike and the diagram is small. Each stage then brings back narrower gaps,
//! and splits the states of the last diagram to tell them apart.
//!
//! That is sound because a gap only adds to a cost. A layout costs at least its path in the finer
//! diagram so far, plus the cheapest way on in the coarser one, plus a bound for the gaps that are
//! still left out. A state for which that is too much is dropped, and so never split.
//!
//! A layer keeps only its most promising states. The least that a lost one could have cost is then
//! the bound, so a search that loses none that matters is a proof.

mod layers;
mod stage;

use tilewright_core::Budget;

use super::bound;
use super::gaps::Gaps;
use super::incumbent::Incumbent;
use super::poses::Poses;
use super::symmetry::Symmetry;
use crate::Problem;
use layers::{Diagram, Limits};
use stage::{Anchor, Stage, order};

/// A state, its entries in a layer's table, and a few arcs.
const BYTES_PER_STATE: usize = 200;

/// Searches with at most `width` states in a layer. Returns whether a greater width might do more.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget, width: usize) -> bool {
    let gaps = Gaps::new(poses.problem());
    let widest = budget.memory() / 2 / BYTES_PER_STATE / (poses.board().cells() + 4);
    // Each stage brings back the gaps that are over half as wide as the widest one left out.
    let mut floors = vec![i32::MAX];
    for width in gaps.widths().into_iter().rev() {
        floors.extend((width <= floors[floors.len() - 1]).then_some(width / 2));
    }
    let split = |floor: i32| gaps.split(|width| if width > floor { width } else { 0 });
    let problems: Vec<_> = floors.into_iter().map(split).collect();
    let poses: Vec<_> = problems.iter().map(|[kept, _]| Poses::new(kept)).collect();

    if poses.len() == 1 {
        // Every value is 0.
        return false;
    }
    let (mut diagram, mut lost, mut anchor) = (Diagram::chain(&poses[0]), i64::MAX, None);
    for (number, [_, rest]) in problems.iter().enumerate().skip(1) {
        anchor = anchor.or_else(|| find_anchor(&poses[number], budget));
        let Some(stage) = Stage::new(&poses[number], &poses[number - 1], anchor.as_ref()) else {
            return false;
        };
        let rest = quick_bound(rest, budget);
        let limits = Limits { cost: incumbent.to_beat() - rest, width: width.min(widest).max(1) };
        let Some(finer) = diagram.refined(&stage, limits, budget) else { return false };
        diagram = finer;
        lost = lost.min(diagram.lost.saturating_add(rest));
        if let Some(path) = diagram.cheapest_path() {
            incumbent.offer(&stage.layout(&path));
        }
        // What the limit on cost dropped is no better than the incumbent.
        let least = lost.min(diagram.least.saturating_add(rest));
        incumbent.raise(incumbent.cost().min(least as u64));
        if incumbent.proven() || diagram.least == i64::MAX {
            break;
        }
    }
    width < widest
}

/// The heaviest tile that looks like no other. It still does in every later stage.
fn find_anchor(poses: &Poses, budget: &Budget) -> Option<Anchor> {
    let singles = poses.kinds().iter().filter(|copies| copies.len() == 1).map(|copies| copies[0]);
    let real = singles.filter(|pose| !poses.is_blank(pose.tile));
    let tile = real.max_by_key(|pose| poses.problem().left_off_cost(pose.tile))?.tile;
    let symmetry =
        poses.problem().rules().pins.is_empty().then(|| Symmetry::new(poses, budget))??;
    let (turns, cells) = (Vec::from_iter(symmetry.images()), order(poses));
    let mut is_first = vec![true; cells.len()];
    for cell in cells {
        if is_first[cell] {
            turns.iter().for_each(|turn| is_first[turn[cell].0] = false);
            is_first[cell] = true;
        }
    }
    Some(Anchor { tile, is_first })
}

/// A bound for a problem with few different values, in a moment.
pub fn bound(problem: &Problem, budget: &Budget) -> i64 {
    const WIDTH: usize = 20_000;
    const MOST_CELLS: usize = 36;
    let poses = Poses::new(problem);
    let incumbent = Incumbent::starting(&poses, poses.as_listed(), &|_| {});
    bound::raise(&poses, &incumbent, budget);
    for width in [WIDTH / 100, WIDTH] {
        if !incumbent.proven() && problem.board().cells() <= MOST_CELLS {
            search(&poses, &incumbent, budget, width);
        }
    }
    incumbent.bound() as i64
}

fn quick_bound(problem: &Problem, budget: &Budget) -> i64 {
    let poses = Poses::new(problem);
    let incumbent = Incumbent::starting(&poses, poses.as_listed(), &|_| {});
    bound::raise(&poses, &incumbent, budget);
    incumbent.bound() as i64
}
