//! The exact search: every layout, but for those whose first cells already cost too much.

use tilewright_core::Budget;

use super::incumbent::Incumbent;
use super::poses::Poses;
use crate::Pose;

/// The search recurses once for each cell.
const MAX_CELLS: usize = 400;

/// Searches for a cheapest layout, and raises the bound to its cost if the search completes.
pub fn search(poses: &Poses, incumbent: &Incumbent, budget: &Budget) {
    let mut search =
        Search { poses, incumbent, budget, layout: Vec::new(), used: vec![false; poses.tiles()] };
    if poses.board().cells() <= MAX_CELLS && search.extend(0) {
        incumbent.raise(incumbent.cost());
    }
}

struct Search<'a> {
    poses: &'a Poses<'a>,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    layout: Vec<Pose>,
    used: Vec<bool>,
}

impl Search<'_> {
    fn extend(&mut self, cost: i64) -> bool {
        let (poses, cell) = (self.poses, self.layout.len());
        if cost >= self.incumbent.cost() as i64 {
            return true;
        } else if cell == poses.board().cells() {
            self.incumbent.offer(&self.layout);
            return true;
        }
        let free = poses.free_tiles().iter().filter(|&&tile| !self.used[tile]);
        let choices: Vec<_> = match poses.pinned(cell) {
            Some(pose) => vec![pose],
            None => free.flat_map(|&tile| poses.of(tile)).collect(),
        };
        !self.budget.expired()
            && choices.into_iter().all(|pose| {
                self.layout.push(pose);
                self.used[pose.tile] = true;
                let complete = self.extend(cost + self.added_cost(cell, pose));
                self.used[pose.tile] = false;
                self.layout.pop();
                complete
            })
    }

    fn added_cost(&self, cell: usize, pose: Pose) -> i64 {
        let poses = self.poses;
        let seams = poses.edges(pose).iter().enumerate().filter_map(|(side, &edge)| {
            let (other, facing) = poses.board().across(cell, side).filter(|&o| o < (cell, side))?;
            Some(poses.seam_cost(edge, poses.edges(self.layout[other])[facing]))
        });
        seams.sum::<i64>() + poses.own_cost(cell, pose) + poses.reward(pose.tile)
    }
}
