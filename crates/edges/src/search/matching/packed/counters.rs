//! Counters of the edges of each colour that are spent, side by side in one word.
//!
//! A counter watches one colour in one region of the board. In a perfect layout, each edge of that
//! colour on the region's tiles meets a fixed wish, or a tile outside, or is *spent*: it lies on
//! a seam within the region, or on a free rim. So what is spent in the end is a sum over the tiles,
//! less the fixed wishes, and taking each tile's most gives a limit that no leaf passes.
//!
//! The regions are the whole board, and the cells off the rim. The second is much tighter where
//! the rim has tiles of its own, whose inner edges claim their mates from the start.
//!
//! Where no tile is spare, a free rim must take every edge that has no mate. So a last kind of counter
//! watches the other colours there, which have only the sides that are left.

use std::collections::BTreeSet;

use crate::search::matching::order::Link;
use crate::search::matching::palette::Colour;
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::{Beyond, Face};

/// The tightest counters that fit in a word. Leaving out the others only prunes less.
pub struct Counters<'a> {
    plan: &'a Plan<'a>,
    regions: [Region; 2],
    /// What laying an edge of each colour on a free rim adds to the word, besides being spent.
    rim_units: Vec<u64>,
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
        // The unit of a new counter, or 0 if the word is full.
        let mut add = |limit: i32| {
            // One move spends two edges a side at most, and must not carry past the top bit.
            let top = (limit as u64 + 1).max(2 * board.sides() as u64).next_power_of_two();
            let bits = top.ilog2() + 1;
            if low + bits > u64::BITS {
                return 0;
            }
            start |= (top - 1 - limit as u64) << low;
            overspent |= top << low;
            low += bits;
            1 << (low - bits)
        };
        let mut rim_units = vec![0; colours];
        for (limit, mated) in rim_limits(plan) {
            let unit = add(limit);
            mated.into_iter().for_each(|colour| rim_units[colour as usize] = unit);
        }
        for (limit, region, colour) in limits {
            regions[region].units[colour] = add(limit);
        }
        Self { plan, regions, rim_units, start, overspent }
    }

    /// What placing a face adds to the word. Both edges of a seam are spent when it is opened.
    pub fn change(&self, step: usize, face: Face) -> u64 {
        let (puzzle, cell) = (self.plan.puzzle, self.plan.order.cells[step]);
        let sides = puzzle.beyond(cell).iter().zip(puzzle.colours(face));
        let on_rim = sides.filter(|side| *side.0 == Beyond::Nothing);
        let mut change = on_rim.map(|(_, &colour)| self.rim_units[colour as usize]).sum();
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

/// For each part of a free rim that has colours of its own: those of them whose edges all have
/// mates, after the number of sides that the others leave them.
fn rim_limits(plan: &Plan) -> Vec<(i32, Vec<Colour>)> {
    let (puzzle, palette) = (plan.puzzle, &plan.puzzle.palette);
    let colours = 0..palette.len() as Colour;
    let parts: BTreeSet<_> = colours.clone().map(|colour| palette.meaning(colour).1).collect();
    let limit = |part: Option<usize>| {
        let sides = puzzle.cells.iter().flat_map(|&cell| puzzle.beyond(cell).iter().enumerate());
        let is_in_part = |side| part.is_none_or(|part| part == side);
        let free = sides.filter(|&(side, &beyond)| beyond == Beyond::Nothing && is_in_part(side));
        let own = colours.clone().filter(|&colour| palette.meaning(colour).1 == part);
        let unmated = |colour| plan.stock.unmated(palette, colour);
        let (free, taken) = (free.count() as i32, own.clone().map(unmated).sum::<i32>());
        let mated = own.filter(|&colour| unmated(colour) == 0).collect();
        (taken > 0).then(|| ((free - taken).max(0), mated))
    };
    parts.into_iter().filter(|_| puzzle.poses.spare() == 0).filter_map(limit).collect()
}

impl Region {
    fn lies(&self, beyond: Beyond) -> bool {
        matches!(beyond, Beyond::Cell(cell, _) if self.holds[cell as usize])
    }

    /// The most edges of each colour that a leaf can spend.
    fn limits(&self, plan: &Plan) -> Vec<i32> {
        let puzzle = plan.puzzle;
        let mut limits = vec![0; puzzle.palette.len()];
        let (mut most, mut brought) = (limits.clone(), limits.clone());
        let steps = self.unlike_steps(plan);
        for (kind, copies) in (0..).zip(puzzle.copies()) {
            // A tile that is left off brings nothing.
            let mut is_first = puzzle.poses.spare() == 0;
            most.fill(0);
            for &step in &steps {
                for face in puzzle.faces_of(kind).filter(|&face| plan.may_lie(step, face)) {
                    self.bring(plan, plan.order.cells[step], face, &mut brought);
                    if std::mem::take(&mut is_first) {
                        most.copy_from_slice(&brought);
                    }
                    most.iter_mut()
                        .zip(&brought)
                        .for_each(|(most, &edges)| *most = edges.max(*most));
                }
            }
            limits.iter_mut().zip(&most).for_each(|(limit, most)| *limit += most * copies as i32);
        }
        let cells = puzzle.cells.iter().filter(|&&cell| self.holds[cell]);
        for &beyond in cells.flat_map(|&cell| puzzle.beyond(cell)) {
            if let Beyond::Fixed(colour) = beyond {
                limits[colour as usize] -= 1;
            }
        }
        limits
    }

    /// One step for each way that a cell can lie to the region, the rim and the pins.
    fn unlike_steps(&self, plan: &Plan) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let is_new = |&step: &usize| {
            let cell = plan.order.cells[step];
            let sides = plan.order.links(step).iter().zip(plan.puzzle.beyond(cell));
            let sides = sides.map(|(&link, &beyond)| (link.unslotted(), self.lies(beyond)));
            seen.insert((self.holds[cell], sides.collect::<Vec<_>>()))
        };
        (0..plan.order.steps()).filter(is_new).collect()
    }

    /// The edges of each colour that a face brings to the region, or from outside claims of it.
    fn bring(&self, plan: &Plan, cell: usize, face: Face, brought: &mut [i32]) {
        let puzzle = plan.puzzle;
        brought.fill(0);
        for (&beyond, &colour) in puzzle.beyond(cell).iter().zip(puzzle.colours(face)) {
            if self.holds[cell] {
                brought[colour as usize] += 1;
            } else if self.lies(beyond) {
                brought[puzzle.palette.mate(colour) as usize] -= 1;
            }
        }
    }
}
