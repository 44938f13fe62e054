//! The referee: which layouts are allowed, and what they cost. It knows nothing of the searches.

use tilewright_core::{Error, Result};

use crate::{Match, Pose, Problem};

/// The cost of a layout, which gives what lies on each cell, or the rule that it breaks.
pub fn verify(problem: &Problem, layout: &[Option<Pose>]) -> Result<u64> {
    let placed = check(problem, layout).map_err(Error::new)?;
    let board = problem.board();
    let mut cost = 0;
    for cell in 0..board.cells() {
        for side in 0..board.sides() {
            if board.across(cell, side).is_none_or(|other| (cell, side) < other) {
                cost += side_cost(problem, layout, cell, side);
            }
        }
    }
    let left_off = (0..placed.len()).filter(|&tile| !placed[tile]);
    Ok(cost + left_off.map(|tile| problem.left_off_cost(tile)).sum::<u64>())
}

/// The cost of the seam or the piece of rim at one side of a cell, in a layout that `verify` accepts.
#[inline]
pub fn side_cost(problem: &Problem, layout: &[Option<Pose>], cell: usize, side: usize) -> u64 {
    let shown = |cell: usize, side| layout[cell].map_or(0, |pose| problem.edge(pose, side));
    let rules = problem.rules();
    match problem.board().across(cell, side) {
        Some((other, facing)) => rules.matching.seam_cost(shown(cell, side), shown(other, facing)),
        None => rules.rim_cost(shown(cell, side)),
    }
}

/// Which tiles an allowed layout places.
fn check(problem: &Problem, layout: &[Option<Pose>]) -> Result<Vec<bool>, String> {
    let cells = problem.board().cells();
    if layout.len() != cells {
        return Err(format!("the layout has {} cells, but the board has {cells}", layout.len()));
    }
    let mut placed = vec![false; problem.tiles().len()];
    for (cell, pose) in layout.iter().enumerate() {
        if let Some(pose) = *pose {
            problem.check_pose(pose)?;
            if std::mem::replace(&mut placed[pose.tile], true) {
                return Err(format!("tile {} is used twice", pose.tile + 1));
            }
        } else if problem.rules().matching != Match::Difference {
            return Err(format!("cell {} is empty, but a matching puzzle fills all", cell + 1));
        }
    }
    match problem.rules().pins.iter().find(|pin| layout[pin.cell] != Some(pin.pose)) {
        Some(pin) => Err(format!("tile {} has left its pin", pin.pose.tile + 1)),
        None => Ok(placed),
    }
}
