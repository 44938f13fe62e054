//! One message for all seams, for patches too large to treat cell by cell.
//!
//! If all cells are alike, belief propagation forgets the board: what is left is to pair up the
//! edges, with each other and with the fixed values. Its fixed point is a symmetric Sinkhorn
//! scaling, with a factor for each value such that every edge finds one partner on average.

use tilewright_core::Budget;

use super::kernel::Kernel;
use super::patch::{Facing, Patch};

const SWEEPS: usize = 24;
/// Keeps the factor of an edge with no partner finite.
const FLOOR: f64 = 1e-9;

/// The factor of each rank, given how many tiles of each kind are expected on the board.
pub fn factors(patch: &Patch, kernel: &Kernel, uses: &[f64], budget: &Budget) -> Vec<f64> {
    let ranks = patch.values.len();
    let (mut supply, mut fixed, mut free) = (vec![FLOOR; ranks], vec![0.0; ranks], 0.0);
    for (edges, uses) in patch.ranks.chunks(patch.sides).zip(uses) {
        edges.iter().for_each(|&rank| supply[rank as usize] += uses);
    }
    for facing in (0..patch.cells.len()).flat_map(|step| patch.facing(step)) {
        match *facing {
            Facing::Nothing => free += 1.0,
            Facing::Fixed(rank) => fixed[rank as usize] += 1.0,
            Facing::Seam { .. } => {}
        }
    }

    let mut factors = vec![1.0; ranks];
    let (mut offered, mut met) = (vec![0.0; ranks], vec![0.0; ranks]);
    for _ in (0..SWEEPS).take_while(|_| !budget.expired()) {
        for rank in 0..ranks {
            offered[rank] = supply[rank] * factors[rank];
        }
        // A fixed or free side takes exactly one edge, and never meets another of its sort.
        let from_free = free / offered.iter().sum::<f64>();
        kernel.spread(&offered, &mut met);
        for rank in 0..ranks {
            offered[rank] += fixed[rank] / met[rank];
        }
        kernel.spread(&offered, &mut met);
        for (rank, factor) in factors.iter_mut().enumerate() {
            let itself = *factor * supply[rank].min(1.0) * kernel.with_itself(rank);
            let others = (met[rank] - itself + from_free).max(*factor * FLOOR);
            *factor = (*factor / others).sqrt();
        }
    }
    factors
}
