//! The cells in order from one start of the cycle, and what each arc from there may be charged.
//!
//! A seam is charged to whichever of its cells comes first, going the short way round the cycle.
//! Its cost is known only once the other cell is placed, so a node remembers each recent cell's
//! *room*: how much more that cell may be charged before some arc that holds it is over its limit.
//! Charging a seam later than is due only loosens the limits, and is done where rooms run out.

use super::lanes::Bytes;
use super::model::{Link, Model, SCALE};
use super::plan::Plan;
use super::sieve::{ROOMS, Rooms, Sieve, UNLIMITED, Unit};
use crate::Pose;

/// How many of a cell's seams with earlier cells go through the sieve.
pub const SIFTED: usize = 3;

/// Every cell's charges under one plan.
pub struct Charges<'a> {
    pub model: &'a Model<'a>,
    pub plan: &'a Plan,
    sieve: &'a Sieve,
    cells: Vec<CellCharges>,
}

/// Own cost plus price, by pose, less the least of these.
pub struct CellCharges {
    least: i64,
    pub exact: Vec<i64>,
    pub bytes: Vec<Bytes>,
}

impl<'a> Charges<'a> {
    pub fn new(model: &'a Model, sieve: &'a Sieve, plan: &'a Plan) -> Self {
        let prices: Vec<_> = model.slots.iter().map(|slot| plan.price(slot.kind)).collect();
        let charges = |own: &Vec<i64>| {
            let mut exact: Vec<_> =
                own.iter().zip(&prices).map(|(own, price)| own + price).collect();
            let poses = model.kinds.iter().flat_map(|kind| kind.poses.clone());
            let least = poses.map(|pose| exact[pose]).min().unwrap_or(0);
            exact.iter_mut().for_each(|charge| *charge -= least);
            CellCharges { least, bytes: sieve.bytes(&exact, |&charge| charge).collect(), exact }
        };
        Self { model, plan, sieve, cells: model.own.iter().map(charges).collect() }
    }
}

/// The cells in order from one start.
#[derive(Clone)]
pub struct Route<'a> {
    charges: &'a Charges<'a>,
    start: usize,
    pub steps: Vec<Step<'a>>,
}

/// The placing of one cell.
#[derive(Clone)]
pub struct Step<'a> {
    pub charges: &'a CellCharges,
    /// Its seams with earlier cells, in the order of the cells that pay.
    pub seams: Vec<Seam<'a>>,
    /// The most that the arc which ends here may be charged.
    pub limit: i64,
    /// Marks this cell's room.
    pub lane: Rooms,
}

/// A seam between the cell being placed and an earlier one.
#[derive(Clone, Copy)]
pub struct Seam<'a> {
    /// The depths of the earlier cell, and of the cell that pays.
    other: usize,
    payer: usize,
    /// Marks the rooms of the payer and of the cells placed since.
    pub payers: Rooms,
    /// [`UNLIMITED`] if the cell being placed pays, since it has no room yet. Otherwise 0.
    exempt: u8,
    /// By pose, the value that the earlier cell wants and its rank, and the value shown here.
    wanted: &'a [i32],
    ranks: &'a [u32],
    shown: &'a [i32],
    bytes: &'a [Bytes],
    dearest: u32,
}

impl Seam<'_> {
    #[inline(always)]
    pub fn cost(&self, path: &[u32], pose: u32) -> i64 {
        let gap = self.wanted[path[self.other] as usize].abs_diff(self.shown[pose as usize]);
        SCALE * i64::from(gap.min(self.dearest))
    }

    /// The seam's cost for every pose, as bytes.
    #[inline(always)]
    pub fn row(&self, path: &[u32], groups: usize) -> &[Bytes] {
        &self.bytes[self.ranks[path[self.other] as usize] as usize * groups..][..groups]
    }

    #[inline(always)]
    pub fn room(&self, rooms: &Rooms) -> u8 {
        rooms.as_array_ref()[self.payer % ROOMS] | self.exempt
    }
}

impl<'a> Route<'a> {
    /// The route for layouts that cost at most `target`.
    pub fn new(charges: &'a Charges, start: usize, target: i64) -> Self {
        let mut depths = vec![0; charges.cells.len()];
        charges.plan.cycle.from(start).enumerate().for_each(|(depth, cell)| depths[cell] = depth);
        let step = |(depth, cell): (usize, usize)| {
            let links = charges.model.links[cell].iter();
            let links = links.map(|link| Link { other: depths[link.other], ..*link });
            let seams = seams(charges, depth, links.filter(|link| link.other < depth).collect());
            Step { charges: &charges.cells[cell], seams, limit: 0, lane: lanes(depth..depth + 1) }
        };
        let steps = charges.plan.cycle.from(start).enumerate().map(step).collect();
        let mut route = Self { charges, start, steps };
        route.aim(target);
        route
    }

    /// Sets the limits for layouts that cost at most `target`. A lower target raises none.
    pub fn aim(&mut self, target: i64) {
        let plan = self.charges.plan;
        let (total, mut least) = (plan.total(self.charges.model, target), 0);
        for (depth, step) in self.steps.iter_mut().enumerate() {
            least += step.charges.least;
            step.limit = plan.allowance(total, self.start, depth + 1) - least;
        }
        // CellCharges only grow, so a later limit holds earlier too.
        for depth in (1..self.steps.len()).rev() {
            self.steps[depth - 1].limit = self.steps[depth - 1].limit.min(self.steps[depth].limit);
        }
    }

    #[inline(always)]
    pub fn model(&self) -> &'a Model<'a> {
        self.charges.model
    }

    #[inline(always)]
    pub fn unit(&self) -> Unit {
        self.charges.sieve.unit
    }

    /// How far within its limit each arc of a partial layout is, exactly.
    pub fn slacks(&self, path: &[u32], slacks: &mut Vec<i64>) {
        slacks.clear();
        for (step, &pose) in self.steps.iter().zip(path) {
            slacks.push(step.charges.exact[pose as usize]);
            for seam in &step.seams {
                slacks[seam.payer] += seam.cost(path, pose);
            }
        }
        let mut charge = 0;
        for (step, slack) in self.steps.iter().zip(slacks) {
            charge += *slack;
            *slack = step.limit - charge;
        }
    }

    /// The whole board's layout, given a pose for every step.
    pub fn layout(&self, path: &[u32]) -> Vec<Pose> {
        self.model().layout(self.charges.plan.cycle.from(self.start), path)
    }
}

/// The seams that the cell at `depth` closes. The links name cells by their depth.
fn seams<'a>(charges: &'a Charges, depth: usize, mut links: Vec<Link>) -> Vec<Seam<'a>> {
    let (model, sieve) = (charges.model, charges.sieve);
    let is_early = |link: &Link| depth - link.other <= ROOMS.min((model.cells.len() - 1) / 2);
    links.sort_by_key(|link| (!is_early(link), link.other));
    let seam = |(place, link): (usize, &Link)| {
        let payer = if place < SIFTED && is_early(link) { link.other } else { depth };
        Seam {
            other: link.other,
            payer,
            payers: lanes(payer..depth),
            exempt: if payer == depth { UNLIMITED } else { 0 },
            wanted: &model.wanted[link.facing],
            dearest: model.dearest,
            ranks: sieve.ranks(link.facing),
            shown: &model.shown[link.side],
            bytes: sieve.seams(link.side),
        }
    };
    links.iter().enumerate().map(seam).collect()
}

/// Marks the rooms of the cells at some depths.
fn lanes(depths: std::ops::Range<usize>) -> Rooms {
    let mut lanes = [0; ROOMS];
    depths.for_each(|depth| lanes[depth % ROOMS] = u8::MAX);
    Rooms::new(lanes)
}
