//! The middle of the board, which is the best place to play from, and the radius, which is a bound.
//!
//! A blob of cost k lies within k steps of some region. A seed does, and growing adds one step. Two
//! blobs that meet, within k and l steps of their regions, lie within k + l of a region on the path
//! between those. So no fewer moves can win than the radius of the graph of regions.

use tilewright_core::Budget;

use crate::search::regions::Regions;

/// All sweeps together visit about this many regions, unless that makes them too few or too many.
const VISITS: usize = 4_000_000;
const SWEEPS: (usize, usize) = (5, 33);
const CLEARLY_CLOSER: f64 = 0.97;

/// For each region, a distance that its farthest region has at least.
pub struct Eccentricities(Vec<u32>);

impl Eccentricities {
    /// Sweeps the board from the region that seems most central and the one farthest from it, in
    /// turn.
    pub fn new(board: &Regions, budget: &Budget) -> Self {
        let mut known = Self((0..board.len()).map(|r| board.distance(r) as u32).collect());
        let mut farthest = board.len() - 1;
        known.0[0] = known.0[farthest];
        for sweep in 0..(VISITS / board.len()).clamp(SWEEPS.0, SWEEPS.1) {
            if budget.expired() {
                break;
            }
            let from = if sweep % 2 == 0 { farthest } else { known.most_central(1)[0] };
            farthest = known.sweep(board, from);
        }
        known
    }

    /// The radius is at least this. It is also at least half of any distance.
    pub fn radius(&self) -> usize {
        let (least, most) = self.0.iter().fold((u32::MAX, 0), |(a, b), &r| (a.min(r), b.max(r)));
        least.max(most.div_ceil(2)) as usize
    }

    /// The most central region, if it is clearly more so than region 0.
    pub fn better_start(&self) -> Option<usize> {
        let centre = self.most_central(1)[0];
        (f64::from(self.0[centre]) < CLEARLY_CLOSER * f64::from(self.0[0])).then_some(centre)
    }

    /// Up to `count` regions, the most central first.
    pub fn most_central(&self, count: usize) -> Vec<usize> {
        let mut best: Vec<usize> = Vec::with_capacity(count + 1);
        for (region, &reach) in self.0.iter().enumerate() {
            if best.get(count - 1).is_none_or(|&last| reach < self.0[last]) {
                best.insert(best.partition_point(|&other| self.0[other] <= reach), region);
                best.truncate(count);
            }
        }
        best
    }

    /// Takes in the distances from one region, and returns the farthest.
    fn sweep(&mut self, board: &Regions, from: usize) -> usize {
        let mut seen = vec![false; board.len()];
        seen[from] = true;
        let (mut ring, mut distance) = (vec![from as u32], 0);
        loop {
            let around = ring.iter().flat_map(|&region| board.neighbours(region as usize));
            let unseen = |region: &u32| !std::mem::replace(&mut seen[*region as usize], true);
            let next: Vec<u32> = around.copied().filter(unseen).collect();
            if next.is_empty() {
                self.0[from] = distance;
                return ring[0] as usize;
            }
            (ring, distance) = (next, distance + 1);
            ring.iter().for_each(|&r| self.0[r as usize] = self.0[r as usize].max(distance));
        }
    }
}
