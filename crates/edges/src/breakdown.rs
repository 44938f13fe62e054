//! What a layout's cost is made of.

use tilewright_core::Result;

use crate::{Pose, Problem, side_cost, verify};

/// A layout's cost in parts. `seams`, `rim` and `left_out` add up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// The cost between cells. An empty cell shows 0.
    pub seams: u64,
    /// The cost along the outside.
    pub rim: u64,
    /// The cost of the tiles that are not on the board.
    pub left_out: u64,
    /// The part of `left_out` that every layout pays, since there are more tiles than cells. It is
    /// part of a search's lower bound too.
    pub unavoidable: u64,
}

/// Splits the cost of a layout, or gives the rule that it breaks.
pub fn breakdown(problem: &Problem, layout: &[Option<Pose>]) -> Result<Breakdown> {
    let (cost, board) = (verify(problem, layout)?, problem.board());
    let at = |(cell, side)| side_cost(problem, layout, cell, side);
    let ends = (0..board.cells()).flat_map(|cell| (0..board.sides()).map(move |side| (cell, side)));
    let rim = ends.filter(|&(cell, side)| board.across(cell, side).is_none()).map(at).sum();
    let seams = board.seams().map(|[end, _]| at(end)).sum();
    Ok(Breakdown { seams, rim, left_out: cost - seams - rim, unavoidable: unavoidable(problem) })
}

/// What the lightest tiles cost to leave off, as many as have no cell. Pinned tiles have one.
pub(crate) fn unavoidable(problem: &Problem) -> u64 {
    let spare = problem.tiles().len().saturating_sub(problem.board().cells());
    if spare == 0 {
        return 0;
    }
    let mut costs: Vec<_> = (0..problem.tiles().len()).map(|t| problem.left_off_cost(t)).collect();
    problem.rules().pins.iter().for_each(|pin| costs[pin.pose.tile] = u64::MAX);
    costs.select_nth_unstable(spare).0.iter().sum()
}
