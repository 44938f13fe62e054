//! The open part of a problem as dense tables: the cells and tiles that no pin holds.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use tilewright_core::Budget;

use super::lanes::GROUP;
use super::reduction::Reduction;
use super::sieve::{Sieve, distinct};
use crate::search::poses::Poses;
use crate::{Match, Pose};

/// Costs are held in 64ths, so that prices can be fine and every proof still rests on integers.
pub const SCALE: i64 = 64;
/// Past these, the tables take longer to build than the search could repay.
pub const MAX_CELLS: usize = 160;
const MAX_POSES: usize = 4096;
/// Tables of up to this many bytes are lost in the process's own memory, so no limit refuses them.
const SMALL_TABLES: usize = 256 << 10;
/// A thread's stack, and what the allocator keeps for it.
const THREAD_BYTES: usize = 128 << 10;

/// A seam between two open cells, seen from one of them.
#[derive(Clone, Copy)]
pub struct Link {
    pub side: usize,
    pub other: usize,
    pub facing: usize,
}

/// A place in the numbering of poses. Those that pad the last group are never free.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub pose: Pose,
    pub kind: usize,
}

/// Tiles that are equal up to a turn. Each copy's poses follow the last one's, turn for turn.
pub struct Kind {
    pub copies: usize,
    /// The poses of the first copy.
    pub poses: Range<usize>,
}

/// A layout costs `constant`, plus `own` for each open cell, plus the seams of `links`.
pub struct Model<'a> {
    pub poses: &'a Poses<'a>,
    /// Tiles are left out if they are in no layout that costs at most this.
    pub ceiling: i64,
    /// The board's number for each open cell.
    pub cells: Vec<usize>,
    pub links: Vec<Vec<Link>>,
    pub slots: Vec<Slot>,
    pub kinds: Vec<Kind>,
    /// The poses that are free on an empty board.
    pub free: Vec<u64>,
    /// By pose, the set of poses that placing it takes or frees.
    pub flips: Vec<u64>,
    /// By side and pose, the value shown.
    pub shown: Vec<Vec<i32>>,
    /// By side and pose, the value that matches it. A seam costs the gap to it, up to `dearest`.
    pub wanted: Vec<Vec<i32>>,
    pub dearest: u32,
    /// By cell and pose, what depends on no other open cell.
    pub own: Vec<Vec<i64>>,
    pub constant: i64,
    pub reduction: Reduction,
    sieve: Mutex<Option<Arc<Sieve>>>,
}

impl<'a> Model<'a> {
    /// The tables for layouts that cost at most `ceiling`, unless the problem is too large for an
    /// exact search.
    pub fn new(poses: &'a Poses<'a>, ceiling: i64, budget: &Budget) -> Option<Self> {
        let board = poses.board();
        let cells: Vec<_> = (0..board.cells()).filter(|&c| poses.pinned(c).is_none()).collect();
        let all_poses = poses.free_tiles().len() * board.sides();
        if cells.len() > MAX_CELLS || all_poses * cells.len() > MAX_CELLS * MAX_POSES {
            return None;
        }
        let pins = poses.problem().rules().pins.iter();
        let constant =
            poses.base() + pins.map(|pin| poses.settled(pin.cell, pin.pose)).sum::<i64>();
        let (slots, kinds) =
            number_poses(poses, &usable(poses, &cells, ceiling - constant), cells.len());
        let values = |sign: i32| {
            let side =
                |side| slots.iter().map(|slot| sign * poses.edges(slot.pose)[side]).collect();
            (0..board.sides()).map(side).collect()
        };
        let shown: Vec<_> = values(1);
        let sieve_bytes = board.sides() * distinct(&shown).len();
        let bytes =
            (3 * size_of::<i64>() * cells.len() + slots.len() / 8 + sieve_bytes) * slots.len();
        if slots.len() > MAX_POSES || bytes > (budget.memory() / 3).max(SMALL_TABLES) {
            return None;
        }
        let (free, flips) = free_poses(&kinds, slots.len());
        let own = |&cell| slots.iter().map(|slot| SCALE * poses.settled(cell, slot.pose)).collect();
        let links = |&cell: &usize| {
            let link = |side| {
                let (other, facing) = board.across(cell, side).filter(|end| end.0 != cell)?;
                Some(Link { side, other: cells.binary_search(&other).ok()?, facing })
            };
            (0..board.sides()).filter_map(link).collect()
        };
        let mut model = Self {
            reduction: Reduction::of(poses, budget),
            wanted: values(if poses.matching() == Match::Opposite { -1 } else { 1 }),
            dearest: if poses.matching() == Match::Difference { u32::MAX } else { 1 },
            own: cells.iter().map(own).collect(),
            links: cells.iter().map(links).collect(),
            constant: SCALE * constant,
            sieve: Mutex::default(),
            poses,
            ceiling,
            shown,
            cells,
            slots,
            kinds,
            free,
            flips,
        };
        model.hold_hub();
        Some(model)
    }

    /// The model of a problem in which every layout costs at least `offset` more than in this one.
    pub fn raised_by(mut self, offset: i64) -> Self {
        self.constant += SCALE * offset;
        self
    }

    /// Prices all but the first turns of the hub out of the search. Every layout has a turn of the
    /// whole board that pays none of this.
    fn hold_hub(&mut self) {
        let Reduction::Hub { cell, turns } = self.reduction else { return };
        let largest = self.shown.iter().flatten().map(|value| value.unsigned_abs()).max();
        let dearest_seam = i64::from(largest.unwrap_or(0).clamp(1, self.dearest));
        let fine = SCALE * dearest_seam * (self.shown.len() * self.cells.len()) as i64;
        for Kind { copies, poses } in &self.kinds {
            for copy in self.own[cell][poses.start..].chunks_mut(poses.len()).take(*copies) {
                copy.iter_mut().skip(turns).for_each(|own| *own += fine);
            }
        }
    }

    /// Whether some tiles stay off the board.
    pub fn has_spare(&self) -> bool {
        self.kinds.iter().map(|kind| kind.copies).sum::<usize>() > self.cells.len()
    }

    /// The numbers of the poses.
    pub fn all_poses(&self) -> Range<i16> {
        0..self.kinds.iter().map(|kind| kind.copies * kind.poses.len()).sum::<usize>() as i16
    }

    /// The sieve for a unit. That seldom changes, so the last one is kept.
    pub fn sieve(&self, unit: u32) -> Arc<Sieve> {
        let mut last = self.sieve.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|sieve| sieve.unit != unit);
        let matching = self.poses.matching();
        let cost = |a, b| SCALE * matching.seam_cost(a, b) as i64;
        last.get_or_insert_with(|| Arc::new(Sieve::new(&self.shown, unit, cost))).clone()
    }

    /// The most nodes that may be grown together within so many bytes: every pose may be a child,
    /// and every cell on the frontier.
    pub fn widest_batch(&self, memory: usize) -> usize {
        const BYTES_PER_CHILD: usize = 9;
        (memory / (BYTES_PER_CHILD * (self.slots.len() + self.cells.len()))).max(1)
    }

    /// The most threads whose buffers fit in a quarter of the memory, at the narrowest batch.
    pub fn most_threads(&self, budget: &Budget) -> usize {
        let cells = self.cells.len();
        let bytes = THREAD_BYTES + cells * (9 * self.slots.len() + 256 * cells);
        budget.threads().min(budget.memory() / 4 / bytes).max(1)
    }

    /// The whole board's layout, given the poses of the open cells in some order.
    pub fn layout(&self, cells: impl Iterator<Item = usize>, path: &[i16]) -> Vec<Pose> {
        let pinned = |cell| self.poses.pinned(cell).unwrap_or_default();
        let mut layout: Vec<_> = (0..self.poses.board().cells()).map(pinned).collect();
        for (cell, &pose) in cells.zip(path) {
            layout[self.cells[cell]] = self.slots[pose as usize].pose;
        }
        layout
    }
}

/// The kinds of tile worth numbering. A spare tile is of no use if, wherever it lies, the cells
/// cost more than `most` even with no seams and every other cell at its cheapest.
fn usable<'a>(poses: &'a Poses, cells: &[usize], most: i64) -> Vec<&'a [Pose]> {
    let mut kinds: Vec<_> = poses.kinds().iter().map(|kind| (i64::MAX, &kind[..])).collect();
    let mut slack = most;
    for &cell in cells.iter().filter(|_| poses.spare() > 0) {
        let cheapest = |tile| poses.of(tile).map(|pose| poses.settled(cell, pose)).min();
        let costs: Vec<_> = kinds.iter().filter_map(|(_, kind)| cheapest(kind[0].tile)).collect();
        let least = costs.iter().copied().min().unwrap_or(0);
        kinds
            .iter_mut()
            .zip(costs)
            .for_each(|((extra, _), cost)| *extra = (cost - least).min(*extra));
        slack -= least;
    }
    // Enough are kept to fill the board, even where none is of use.
    kinds.sort_by_key(|&(extra, _)| extra);
    kinds.truncate(kinds.partition_point(|&(extra, _)| extra <= slack).max(cells.len()));
    kinds.into_iter().map(|(_, kind)| kind).collect()
}

fn number_poses(poses: &Poses, usable: &[&[Pose]], cells: usize) -> (Vec<Slot>, Vec<Kind>) {
    let (mut slots, mut kinds) = (Vec::new(), Vec::new());
    for (kind, tiles) in usable.iter().enumerate() {
        let (copies, turns) = (tiles.len().min(cells), poses.turns(tiles[0].tile));
        kinds.push(Kind { copies, poses: slots.len()..slots.len() + turns });
        for copy in &tiles[..copies] {
            let turned = (0..turns).map(|by| Pose { turn: (copy.turn + by) % turns, ..*copy });
            slots.extend(turned.map(|pose| Slot { pose, kind }));
        }
    }
    slots.resize(slots.len().next_multiple_of(GROUP), Slot::default());
    (slots, kinds)
}

/// The poses that are free at first, and by pose those that placing it takes or frees. Placing a
/// tile frees its next copy, so equal tiles are placed in order and never swapped.
fn free_poses(kinds: &[Kind], poses: usize) -> (Vec<u64>, Vec<u64>) {
    let groups = poses / GROUP;
    let (mut free, mut flips) = (vec![0; groups], vec![0; poses * groups]);
    let mark = |set: &mut [u64], poses: Range<usize>| {
        poses.for_each(|pose| set[pose / GROUP] |= 1 << (pose % GROUP));
    };
    for Kind { copies, poses } in kinds {
        mark(&mut free, poses.clone());
        let (turns, end) = (poses.len(), poses.start + copies * poses.len());
        for first in (poses.start..end).step_by(turns) {
            for set in flips[first * groups..].chunks_mut(groups).take(turns) {
                mark(set, first..end.min(first + 2 * turns));
            }
        }
    }
    (free, flips)
}
