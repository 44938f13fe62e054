//! The search that finds no layout within the target.
//!
//! Put the open cells in a cycle, and charge each seam to the cell that comes first, going the short
//! way round. Divide what a layout within the target may be charged among the cells, as allowances.
//! Going round, the running sum of charges less allowances ends at or below 0. So from just after
//! its highest point it never rises above 0: from some start, *every* arc is within its allowance.
//! The search tries each start, and drops a partial layout as soon as one of its arcs is over.
//!
//! Without heights there is one start, and every arc is allowed the whole total.

use std::iter::repeat;
use std::ops::Range;

use super::prices::are_limited;
use super::table::Table;
use super::{Market, SCALE};
use crate::{Int, Limits, Result, ones, place};

/// The most open cells of a search, which bounds the depth of its recursion.
pub const MOST_CELLS: usize = 1024;

/// The line of evidence. Cells count from 1.
#[derive(serde::Serialize, serde::Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// By tile, blanks included, in 64ths. All are 0 if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<Int>,
    /// The cells without a pin, in the order of the search.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<usize>,
    /// If the order is a cycle: by place in one period of it, what shifts the arcs' allowances.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<Int>,
    /// A cell that some turn of the board keeps in place, and by how many sides that turns it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hub: Option<[usize; 2]>,
    /// The most partial layouts that the search meets, so that a false claim cannot hold it up.
    pub nodes: Int,
}

/// The tables of one proof. A *pose* is a kind of tile in one turn.
pub struct Search<'a> {
    market: &'a Market<'a>,
    cycle: Vec<usize>,
    heights: &'a [Int],
    /// What the open cells may be charged in all.
    total: Int,
    /// By place in the cycle, each pose's charge above the least, and by side, each pose's edge.
    charges: Vec<Table>,
    edges: Vec<Table>,
    /// By pose, its kind, and by kind, its poses.
    kinds: Vec<usize>,
    poses: Vec<Vec<usize>>,
}

impl<'a> Search<'a> {
    /// Confirms that the order holds each open cell once, and that the board has the symmetry.
    pub fn new(
        market: &'a Market,
        plan: &'a Evidence,
        target: Int,
        limits: &Limits,
    ) -> Result<Self> {
        let (game, heights) = (market.game, &plan.heights[..]);
        let cell = |&number: &usize| place(number, game.across.len(), "cell");
        let cycle = plan.order.iter().map(cell).collect::<Result<Vec<_>>>()?;
        let (mut sorted, cells, period) = (cycle.clone(), cycle.len(), heights.len());
        sorted.sort_unstable();
        require!(cells > 0, "the evidence does not rule out a cost of {}", target.0);
        let open = (0..game.pins.len()).filter(|&cell| game.pins[cell].is_none());
        require!(open.eq(sorted), "the order must hold each open cell once");
        require!(cells <= MOST_CELLS && are_limited(heights), "the search is past the limits");

        // A turn by one period moves any start into the first period, and changes no allowance.
        let is_whole = period == 0 || period == cells;
        let is_period = || cells.is_multiple_of(period) && game.repeats(&cycle, period);
        require!(is_whole || is_period(), "the board has no turn by one period of the cycle");
        // Or else turns about the hub bring its tile into one of its first `turns` turns.
        let (hub, turns) =
            (plan.hub.map(|hub| cell(&hub[0])).transpose()?, plan.hub.map_or(0, |hub| hub[1]));
        let is_hub =
            |hub| (1..game.sides).contains(&turns) && game.turned(hub, hub, turns).is_some();
        require!(hub.is_none_or(|hub| is_whole && is_hub(hub)), "the board has no such hub");

        let kinds: Vec<_> = market.poses().map(|(kind, ..)| kind).collect();
        limits.hold(cells.saturating_add(game.sides), kinds.len().max(512).saturating_mul(96))?;
        let charges = |&cell: &usize| {
            let charges = market.charges(cell).map(|charge| charge - market.least[cell]);
            Table::new(charges, market.poses().map(|pose| hub != Some(cell) || pose.1 < turns))
        };
        let edges =
            |side| Table::new(market.poses().map(|pose| SCALE * pose.2[side]), repeat(true));
        let mut poses = vec![Vec::new(); market.kinds.len()];
        kinds.iter().enumerate().for_each(|(pose, &kind)| poses[kind].push(pose));
        let (charges, total) =
            (cycle.iter().map(charges).collect(), SCALE * target + market.premium);
        let edges = (0..game.sides).map(edges).collect();
        Ok(Self { market, cycle, heights, total, charges, edges, kinds, poses })
    }

    /// The places in the cycle from which to run.
    pub fn starts(&self) -> Range<usize> {
        0..self.heights.len().max(1)
    }

    /// Confirms that no layout within the target is within its allowances from this start. Returns
    /// the nodes that this took, or `None` if it takes more than `most`.
    pub fn run(&self, start: usize, most: Int, limits: &Limits) -> Result<Option<Int>> {
        let copies = self.market.kinds.iter().map(|kind| kind.copies).collect();
        let (free, mut steps) = (vec![u64::MAX; self.kinds.len().div_ceil(64)], self.steps(start));
        let mut walk =
            Walk { search: self, limits, copies, free, path: vec![], nodes: Int(0), most };
        let slacks = [steps[0].limit];
        walk.descend(&mut steps, &slacks)?;
        Ok(Some(walk.nodes).filter(|&nodes| nodes <= most))
    }

    /// What the arc of `length` cells from a start may be charged above the least. Charges are whole,
    /// so rounding its share down loses none.
    fn allowance(&self, start: usize, length: Int) -> Int {
        let (cells, total, least) = (self.cycle.len(), self.total, &self.market.least);
        if self.heights.is_empty() {
            return total - Int::sum(least.iter().copied());
        }
        let height = |place: Int| self.heights[(place % self.heights.len()).place()];
        let arc = self.cycle.iter().cycle().skip(start).take(length.place());
        let share = total / cells * length + total % cells * length / cells;
        let rise = height(length + start) - height(Int::of(start));
        share + rise - Int::sum(arc.map(|&cell| least[cell]))
    }

    fn steps(&self, start: usize) -> Vec<Step<'_>> {
        let places: Vec<_> = (start..self.cycle.len()).chain(0..start).collect();
        // Charges above the least only grow, so a longer arc's limit holds for a shorter one too.
        let (mut steps, mut limit) = (Vec::new(), Int(i64::MAX));
        for (depth, &place) in places.iter().enumerate().rev() {
            let seam = |(side, end): (usize, &Option<(usize, usize)>)| {
                let (cell, facing) = (*end)?;
                let other = places[..depth].iter().position(|&place| self.cycle[place] == cell)?;
                // A seam that spans exactly half the cycle belongs to both cells, half each.
                // Charging any of it later than is due only loosens the limits.
                let is_short = (Int::of(depth) - other) * 2 < Int::of(places.len());
                let (theirs, ours) = (&self.edges[facing], &self.edges[side]);
                let payer = if is_short { other } else { depth };
                Some(Seam { other, payer, theirs, ours, wanted: Int(0), room: Int(0) })
            };
            let across = self.market.game.across[self.cycle[place]].iter().enumerate();
            let mut seams: Vec<_> = across.filter_map(seam).collect();
            seams.sort_by_key(|seam| seam.payer);
            limit = limit.min(self.allowance(start, Int::of(depth) + 1));
            let charges = &self.charges[place];
            steps.insert(0, Step { charges, seams, limit, slacks: vec![], fits: vec![] });
        }
        steps
    }
}

/// The placing of one cell.
struct Step<'a> {
    charges: &'a Table,
    /// Its seams with earlier cells, in the order of the cells that pay.
    seams: Vec<Seam<'a>>,
    /// The most that the arc which ends here may be charged, above the least.
    limit: Int,
    /// Room for the next step's slacks, and for the set of poses to try.
    slacks: Vec<Int>,
    fits: Vec<u64>,
}

struct Seam<'a> {
    /// The depths of the earlier cell, and of the one that pays.
    other: usize,
    payer: usize,
    theirs: &'a Table,
    ours: &'a Table,
    /// In the layout at hand, the edge that would match, and the least slack of the payer's arcs.
    wanted: Int,
    room: Int,
}

/// A partial layout.
struct Walk<'a> {
    search: &'a Search<'a>,
    limits: &'a Limits<'a>,
    /// By kind, the tiles that are left, and the set of their poses.
    copies: Vec<Int>,
    free: Vec<u64>,
    path: Vec<usize>,
    nodes: Int,
    most: Int,
}

impl Walk<'_> {
    /// Tries every pose on the first of `steps`. By depth, `slacks` says how far the arc that ends
    /// there is within its limit, up to that step's.
    fn descend(&mut self, steps: &mut [Step], slacks: &[Int]) -> Result<()> {
        let (market, depth) = (self.search.market, self.path.len());
        let Some((step, later)) = steps.split_first_mut() else {
            // The total took the spare tiles to be the cheapest to leave off.
            let spare =
                market.kinds.iter().zip(&self.copies).map(|(kind, &left)| left * kind.spare);
            let excess = Int::sum(spare) - market.least_spare;
            require!(excess > slacks[depth], "there is a layout that costs less than the bound");
            return Ok(());
        };
        let game = market.game;
        let dearest = SCALE * game.dearest();
        step.fits.clone_from(&self.free);
        step.charges.sift(&mut step.fits, Int(0), slacks[depth]);
        for seam in &mut step.seams {
            seam.wanted = game.mate(seam.theirs.values[self.path[seam.other]]);
            seam.room = slacks[seam.payer..].iter().copied().fold(slacks[depth], Int::min);
            if seam.room < dearest {
                seam.ours.sift(&mut step.fits, seam.wanted - seam.room, seam.wanted + seam.room);
            }
        }
        let rise = later.first().map_or(Int(0), |next| next.limit - step.limit);
        'poses: for pose in ones(&step.fits) {
            let cost = |seam: &Seam| seam.ours.values[pose].gap(seam.wanted).min(dearest);
            let mut paid = Int(0);
            for seam in &step.seams {
                paid = paid + cost(seam);
                if paid > seam.room {
                    continue 'poses;
                }
            }
            let slack = slacks[depth] - paid - step.charges.values[pose];
            if slack < Int(0) {
                continue;
            }
            step.slacks.clear();
            step.slacks.extend(&slacks[..depth]);
            for (seam, cost) in step.seams.iter().map(|seam| (seam, cost(seam))) {
                step.slacks[seam.payer..].iter_mut().for_each(|slack| *slack = *slack - cost);
            }
            step.slacks.extend([slack, slack + rise]);

            self.nodes = self.nodes + 1;
            if self.nodes > self.most {
                break;
            } else if self.nodes % 1024 == Int(1) {
                self.limits.poll()?;
            }
            self.path.push(pose);
            self.stock(pose, -1);
            self.descend(later, &step.slacks)?;
            self.stock(pose, 1);
            self.path.pop();
        }
        Ok(())
    }

    /// Takes a pose's tile, or puts it back.
    fn stock(&mut self, pose: usize, change: i64) {
        let kind = self.search.kinds[pose];
        let (before, after) = (self.copies[kind], self.copies[kind] + change);
        self.copies[kind] = after;
        if before.min(after) == Int(0) {
            self.search.poses[kind].iter().for_each(|p| self.free[p / 64] ^= 1 << (p % 64));
        }
    }
}
