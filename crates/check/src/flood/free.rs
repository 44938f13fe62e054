//! The bound of a free game, in which a move may recolour any region.
//!
//! A move changes one island, and each island must end as one region of the last colour. A move
//! takes at most one colour off its island. It also merges a region with some neighbours, which
//! lowers the island's radius by at most 1: a centre of the new graph, moved one step towards that
//! region, is at most one step further from everything in the old graph.

use std::collections::BTreeSet;

use super::Regions;
use crate::{Int, Limits, Result, place, refusal};

/// The fewest moves, by each island's colours and by its distances from some cells.
pub fn bound(regions: &Regions, witnesses: &[usize], limits: &Limits) -> Result<Int> {
    let mut farthest = vec![Int(0); regions.colours.len()];
    for &number in witnesses {
        limits.poll()?;
        let region = regions.of_cell[place(number, regions.of_cell.len(), "cell")?];
        let region = region.ok_or_else(|| refusal("a witness is a hole"))?;
        sweep(regions, region, |region, steps| farthest[region] = farthest[region].max(steps));
    }
    // By colour, the moves that are saved if it is the last.
    let (mut moves, mut saved) = (Int(0), vec![Int(0); regions.of_colour.len()]);
    for island in &regions.islands {
        let radius = farthest[island.clone()].iter().copied().min().unwrap_or_default();
        let colours: BTreeSet<_> = regions.colours[island.clone()].iter().copied().collect();
        moves = moves + radius.max(Int::of(colours.len()));
        if radius < Int::of(colours.len()) {
            colours.into_iter().for_each(|colour| saved[colour] = saved[colour] + 1);
        }
    }
    let most = saved.iter().copied().max().unwrap_or_default();
    Ok(moves - regions.finish.map_or(most, |colour| saved[colour]))
}

/// Visits the regions of one island, nearest first, with their distances from `first`.
pub fn sweep(regions: &Regions, first: usize, mut visit: impl FnMut(usize, Int)) {
    // The neighbours of a ring lie in it, in the one before it or in the next.
    let (mut inner, mut ring, mut steps) = (Vec::new(), vec![first], Int(0));
    while !ring.is_empty() {
        ring.iter().for_each(|&region| visit(region, steps));
        let near = ring.iter().flat_map(|&region| regions.neighbours[region].iter().copied());
        let is_new = |near: &usize| inner.binary_search(near).or(ring.binary_search(near)).is_err();
        let outer: BTreeSet<_> = near.filter(is_new).collect();
        (inner, ring, steps) = (ring, outer.into_iter().collect(), steps + 1);
    }
}
