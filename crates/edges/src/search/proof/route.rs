//! The cells in order from one start of the cycle, and what a node must remember at each.
//!
//! A seam is charged to whichever of its cells comes first, going the short way round the cycle.
//! Its cost is known only once the other cell is placed. So a node remembers the pose of each cell
//! on its *frontier*, which has such a seam still open, and that cell's *room*: how much more it may
//! be charged before some arc that holds it is over its limit. A seam that goes the long way round
//! from this start is charged to the later cell. Charging late only loosens the limits.

use super::charges::{CellCharges, Charges};
use super::model::{Link, SCALE};
use crate::Pose;

/// The cells in order from one start.
pub struct Route<'a> {
    pub charges: &'a Charges<'a>,
    pub start: usize,
    pub steps: Vec<Step<'a>>,
}

/// The placing of one cell.
pub struct Step<'a> {
    pub own: &'a CellCharges,
    /// Its seams with earlier cells, in the order of the cells that pay.
    pub seams: Vec<Seam>,
    /// The frontier before this step and then its own cell, in the order placed.
    pub frontier: Vec<Border>,
    /// The number of cells on the frontier afterwards.
    pub kept: usize,
    /// The most that the arc which ends here may be charged.
    pub limit: i64,
    /// How far the next limit lies above this one, in the unit of words.
    pub rise: i16,
}

/// A seam between the cell being placed and an earlier one.
#[derive(Clone, Copy)]
pub struct Seam {
    /// The side here, and the earlier cell by its depth.
    pub link: Link,
    /// The earlier cell's place on the frontier.
    pub place: usize,
    /// Whether the earlier cell pays.
    pub is_early: bool,
}

/// A cell on the frontier.
#[derive(Clone, Copy)]
pub struct Border {
    /// Whether it has a seam to pay for, in this step or later.
    pub has_room: bool,
    /// Its place on the next frontier, if it stays.
    pub next: Option<usize>,
}

impl<'a> Route<'a> {
    pub fn new(charges: &'a Charges, start: usize) -> Self {
        let order: Vec<_> = charges.terms.cycle.from(start).collect();
        let mut depths = vec![0; order.len()];
        order.iter().enumerate().for_each(|(depth, &cell)| depths[cell] = depth);
        let links = |depth: usize| {
            let links = charges.model.links[order[depth]].iter();
            links.map(|link| Link { other: depths[link.other], ..*link })
        };
        let is_early = |earlier: usize, later: usize| 2 * (later - earlier) < order.len();
        let limits = charges.limits(start);
        let word = |depth: usize| (limits[depth.min(order.len() - 1)] >> charges.unit).max(0);

        let mut frontier: Vec<usize> = Vec::new();
        let step = |depth: usize| {
            let seam = |link: Link| {
                let place = frontier.binary_search(&link.other).ok()?;
                Some(Seam { link, place, is_early: is_early(link.other, depth) })
            };
            let mut seams: Vec<_> = links(depth).filter_map(seam).collect();
            seams.sort_by_key(|seam| (!seam.is_early, seam.place));
            frontier.push(depth);
            let stays = |&cell: &usize| links(cell).any(|link| link.other > depth);
            let next: Vec<_> = frontier.iter().copied().filter(stays).collect();
            let border = |cell: &usize| Border {
                has_room: links(*cell).any(|to| to.other >= depth && is_early(*cell, to.other)),
                next: next.binary_search(cell).ok(),
            };
            let borders = frontier.iter().map(border).collect();
            frontier = next;
            Step {
                own: &charges.cells[order[depth]],
                seams,
                frontier: borders,
                kept: frontier.len(),
                limit: limits[depth],
                rise: (word(depth + 1) - word(depth)) as i16,
            }
        };
        Self { charges, start, steps: (0..order.len()).map(step).collect() }
    }

    /// Given how far within its limit each arc of a partial layout was before its last pose, with
    /// one more entry at the end, says exactly how far each is now.
    pub fn settle(&self, path: &[i16], slacks: &mut [i64]) {
        let (model, depth) = (self.charges.model, path.len() - 1);
        let (step, pose) = (&self.steps[depth], path[depth] as usize);
        let spent = depth.checked_sub(1).map_or(0, |last| self.steps[last].limit - slacks[last]);
        slacks[depth] = step.limit - spent - step.own.exact[pose];
        for &Seam { link, is_early, .. } in &step.seams {
            let wanted = model.wanted[link.facing][path[link.other] as usize];
            let gap = wanted.abs_diff(model.shown[link.side][pose]).min(model.dearest);
            let payer = if is_early { link.other } else { depth };
            slacks[payer..].iter_mut().for_each(|slack| *slack -= SCALE * i64::from(gap));
        }
    }

    /// The whole board's layout, given a pose for every step.
    pub fn layout(&self, path: &[i16]) -> Vec<Pose> {
        self.charges.model.layout(self.charges.terms.cycle.from(self.start), path)
    }
}
