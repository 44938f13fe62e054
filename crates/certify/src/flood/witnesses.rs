//! Cells that lie far apart, and so show that an island's radius is large.

use tilewright_check::Int;
use tilewright_check::flood::{Regions, free};
use tilewright_core::Budget;

/// A few rounds settle the radius of nearly any island but a torus.
const ROUNDS: usize = 16;

/// The numbers of some cells. Each is the farthest from what the earlier ones make the centre.
pub fn find(regions: &Regions, budget: &Budget) -> Vec<usize> {
    let mut cell_of = vec![0; regions.colours.len()];
    for (number, region) in (1..).zip(&regions.of_cell) {
        region.iter().for_each(|&region| cell_of[region] = number);
    }
    let (mut witnesses, mut farthest) = (Vec::new(), vec![Int(0); regions.colours.len()]);
    for island in &regions.islands {
        for _ in (0..ROUNDS).take_while(|_| !budget.expired()) {
            let centre =
                island.clone().min_by_key(|&region| farthest[region]).unwrap_or(island.start);
            let mut last = (centre, Int(0));
            free::sweep(regions, centre, |region, steps| last = (region, steps));
            if last.1 == farthest[centre] {
                break;
            }
            free::sweep(regions, last.0, |region, steps| {
                farthest[region] = farthest[region].max(steps)
            });
            witnesses.push(cell_of[last.0]);
        }
    }
    witnesses
}
