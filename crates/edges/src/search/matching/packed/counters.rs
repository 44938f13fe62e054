//! Counters of the edges of each colour that are spent, side by side in one word.
//!
//! A counter watches one colour in one region of the board. In a perfect layout, each edge of that
//! colour on the region's tiles meets a fixed wish, or a tile outside, or is *spent*: it lies on
//! a seam within the region, or on a free rim. So what is spent in the end is a sum over the tiles,
//! less the fixed wishes, and taking each tile's most gives a limit that no leaf passes.
//!
//! The regions are the whole board, and the cells off the rim. The second is much tighter where
//! the rim has tiles of its own, whose inner edges claim their mates from the start.

use crate::search::matching::order::Link;
use crate::search::matching::palette::Colour;
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::{Beyond, Face};

/// The tightest counters that fit in a word. Leaving out the others only prunes less.
pub struct Counters<'a> {
    plan: &'a Plan<'a>,
    regions: [Region; 2],
    /// The word at the root.
    pub start: u64,
    /// Each counter's top bit, which is set once it passes its limit.
    pub overspent: u64,
}

struct Region {
    holds: Vec<bool>,
    /// What spending one edge of each colour adds to the word.
    units: Vec<u64>,
}

impl<'a> Counters<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (board, colours) = (plan.puzzle.board(), plan.puzzle.palette.len());
        let off_rim = |cell| (0..board.sides()).all(|side| board.across(cell, side).is_some());
        let mut regions = [vec![true; board.cells()], (0..board.cells()).map(off_rim).collect()]
            .map(|holds| Region { holds, units: vec![0; colours] });
        let mut limits = Vec::new();
        for (number, region) in regions.iter().enumerate() {
            let of_region = region.limits(plan).into_iter().zip(0..colours);
            limits.extend(of_region.map(|(limit, colour)| (limit, number, colour)));
        }
        // Where the limit is 0, mostly no move spends the colour at all.
        limits.retain(|&(limit, ..)| limit > 0);
        limits.sort_unstable();
        let (mut start, mut overspent, mut low) = (0, 0, 0);
        for (limit, region, colour) in limits {
            // One move spends two edges a side at most, and must not carry past the top bit.
            let top = (limit as u64 + 1).max(2 * board.sides() as u64).next_power_of_two();
            let bits = top.ilog2() + 1;
            if low + bits <= u64::BITS {
                regions[region].units[colour] = 1 << low;
                start |= (top - 1 - limit as u64) << low;
                overspent |= top << low;
                low += bits;
            }
        }
        Self { plan, regions, start, overspent }
    }

    /// What placing a face adds to the word. Both edges of a seam are spent when it is opened.
    pub fn change(&self, step: usize, face: Face) -> u64 {
        let (puzzle, cell) = (self.plan.puzzle, self.plan.order.cells[step]);
        let mut change = 0;
        for region in self.regions.iter().filter(|region| region.holds[cell]) {
            let unit = |colour: Colour| region.units[colour as usize];
            for (side, &colour) in puzzle.colours(face).iter().enumerate() {
                change += match self.plan.order.links(step)[side] {
                    Link::Free | Link::Itself(_) => unit(colour),
                    Link::Opens(_) if region.lies(puzzle.beyond(cell)[side]) => {
                        unit(colour) + unit(puzzle.palette.mate(colour))
                    }
                    Link::Opens(_) | Link::Closes(_) | Link::Fixed(_) => 0,
                };
            }
        }
        change
    }
}

impl Region {
    fn lies(&self, beyond: Beyond) -> bool {
        matches!(beyond, Beyond::Cell(cell, _) if self.holds[cell as usize])
    }

    /// The most edges of each colour that a leaf can spend.
    fn limits(&self, plan: &Plan) -> Vec<i32> {
        let puzzle = plan.puzzle;
        let mut limits = vec![0; puzzle.palette.len()];
        for (kind, copies) in (0..).zip(puzzle.copies()) {
            let mut most = (puzzle.poses.spare() > 0).then(|| vec![0; limits.len()]);
            for (step, &cell) in plan.order.cells.iter().enumerate() {
                for face in puzzle.faces_of(kind).filter(|&face| plan.may_lie(step, face)) {
                    let brought = self.brought(plan, cell, face);
                    let most = most.get_or_insert_with(|| brought.clone());
                    most.iter_mut().zip(brought).for_each(|(most, edges)| *most = edges.max(*most));
                }
            }
            for (limit, most) in limits.iter_mut().zip(most.unwrap_or_default()) {
                *limit += most * copies as i32;
            }
        }
        let cells = puzzle.cells.iter().filter(|&&cell| self.holds[cell]);
        for &beyond in cells.flat_map(|&cell| puzzle.beyond(cell)) {
            if let Beyond::Fixed(colour) = beyond {
                limits[colour as usize] -= 1;
            }
        }
        limits
    }

    /// The edges of each colour that a face brings to the region, or from outside claims of it.
    fn brought(&self, plan: &Plan, cell: usize, face: Face) -> Vec<i32> {
        let puzzle = plan.puzzle;
        let mut brought = vec![0; puzzle.palette.len()];
        for (&beyond, &colour) in puzzle.beyond(cell).iter().zip(puzzle.colours(face)) {
            if self.holds[cell] {
                brought[colour as usize] += 1;
            } else if self.lies(beyond) {
                brought[puzzle.palette.mate(colour) as usize] -= 1;
            }
        }
        brought
    }
}
