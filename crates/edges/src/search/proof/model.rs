//! The open part of a problem as dense tables: the cells and tiles that no pin holds.

use std::ops::Range;

use tilewright_core::Budget;

use crate::search::poses::Poses;
use crate::{Match, Pose};

/// Costs are held in 64ths, so that prices can be fine and every proof still rests on integers.
pub const SCALE: i64 = 64;
/// Poses come in groups, each one word of a bit set. No tile's poses straddle two groups.
pub const GROUP: usize = 32;
/// Past these, the tables take longer to build than the search could repay.
const MAX_CELLS: usize = 160;
pub const MAX_POSES: usize = 4096;
/// Tables of up to this many bytes are lost in the process's own memory, so no limit refuses them.
pub const SMALL_TABLES: usize = 256 << 10;

/// A seam between two open cells, seen from one of them.
#[derive(Clone, Copy)]
pub struct Link {
    pub side: usize,
    pub other: usize,
    pub facing: usize,
}

/// Some poses of one group.
#[derive(Clone, Copy, Default)]
pub struct Mask {
    pub group: usize,
    pub bits: u32,
}

/// A place in the numbering of poses. Those that pad a group are never free.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub pose: Pose,
    pub kind: usize,
    /// The poses of the same tile, which placing it uses up.
    pub takes: Mask,
    /// The poses of the next equal tile. Equal tiles are placed in order, so that none are swapped.
    pub frees: Mask,
}

/// Tiles that are equal up to a turn.
pub struct Kind {
    pub copies: usize,
    /// The poses of the first copy.
    pub poses: Range<usize>,
}

/// A layout costs `constant`, plus `own` for each open cell, plus the seams of `links`.
pub struct Model<'a> {
    pub poses: &'a Poses<'a>,
    /// The board's number for each open cell.
    pub cells: Vec<usize>,
    pub links: Vec<Vec<Link>>,
    pub slots: Vec<Slot>,
    pub kinds: Vec<Kind>,
    /// The poses that are free on an empty board.
    pub free: Vec<u32>,
    /// By side and pose, the value shown.
    pub shown: Vec<Vec<i32>>,
    /// By side and pose, the value that matches it. A seam costs the gap to it, up to `dearest`.
    pub wanted: Vec<Vec<i32>>,
    pub dearest: u32,
    /// By cell and pose, what depends on no other open cell.
    pub own: Vec<Vec<i64>>,
    pub constant: i64,
}

impl<'a> Model<'a> {
    /// The tables, unless the problem is too large for an exact search.
    pub fn new(poses: &'a Poses<'a>, budget: &Budget) -> Option<Self> {
        let board = poses.board();
        let cells: Vec<_> = (0..board.cells()).filter(|&c| poses.pinned(c).is_none()).collect();
        if cells.len() > MAX_CELLS || poses.free_tiles().len() > MAX_POSES {
            return None;
        }
        let (slots, kinds) = number_poses(poses, cells.len());
        let bytes = 3 * size_of::<i64>() * cells.len() * slots.len();
        if slots.len() > MAX_POSES || bytes > (budget.memory() / 4).max(SMALL_TABLES) {
            return None;
        }
        let mut free = vec![0; slots.len() / GROUP];
        for first in kinds.iter().map(|kind| slots[kind.poses.start].takes) {
            free[first.group] |= first.bits;
        }
        let values = |sign: i32| {
            let side =
                |side| slots.iter().map(|slot| sign * poses.edges(slot.pose)[side]).collect();
            (0..board.sides()).map(side).collect()
        };
        let own =
            |&cell| slots.iter().map(|slot| SCALE * settled(poses, cell, slot.pose)).collect();
        let links = |&cell: &usize| {
            let link = |side| {
                let (other, facing) = board.across(cell, side).filter(|end| end.0 != cell)?;
                Some(Link { side, other: cells.binary_search(&other).ok()?, facing })
            };
            (0..board.sides()).filter_map(link).collect()
        };
        let pins = poses.problem().rules().pins.iter();
        let pinned: i64 = pins.map(|pin| settled(poses, pin.cell, pin.pose)).sum();
        Some(Self {
            shown: values(1),
            wanted: values(if poses.matching() == Match::Opposite { -1 } else { 1 }),
            dearest: if poses.matching() == Match::Difference { u32::MAX } else { 1 },
            own: cells.iter().map(own).collect(),
            links: cells.iter().map(links).collect(),
            constant: SCALE * (poses.base() + pinned),
            poses,
            cells,
            slots,
            kinds,
            free,
        })
    }

    pub fn matching(&self) -> Match {
        self.poses.matching()
    }

    /// Whether some tiles stay off the board.
    pub fn has_spare(&self) -> bool {
        self.kinds.iter().map(|kind| kind.copies).sum::<usize>() > self.cells.len()
    }

    /// The most nodes that may be grown together within so many bytes: every pose may be a child.
    pub fn widest_batch(&self, memory: usize) -> usize {
        const BYTES_PER_POSE: usize = 64;
        (memory / (BYTES_PER_POSE * self.slots.len())).max(1)
    }

    /// The whole board's layout, given the poses of the open cells in some order.
    pub fn layout(&self, cells: impl Iterator<Item = usize>, path: &[u32]) -> Vec<Pose> {
        let pinned = |cell| self.poses.pinned(cell).unwrap_or_default();
        let mut layout: Vec<_> = (0..self.poses.board().cells()).map(pinned).collect();
        for (cell, &pose) in cells.zip(path) {
            layout[self.cells[cell]] = self.slots[pose as usize].pose;
        }
        layout
    }
}

/// A pose's own cost, and its seams with itself and with pins. Of two pins, the later pays.
fn settled(poses: &Poses, cell: usize, pose: Pose) -> i64 {
    let seams = poses.edges(pose).iter().enumerate().filter_map(|(side, &edge)| {
        let (other, facing) = poses.board().across(cell, side)?;
        let pays =
            (other, facing) < (cell, side) || (other != cell && poses.pinned(cell).is_none());
        let there = if other == cell { pose } else { poses.pinned(other)? };
        pays.then(|| poses.seam_cost(edge, poses.edges(there)[facing]))
    });
    poses.own_cost(cell, pose) + seams.sum::<i64>()
}

fn number_poses(poses: &Poses, cells: usize) -> (Vec<Slot>, Vec<Kind>) {
    let (mut slots, mut kinds) = (Vec::<Slot>::new(), Vec::new());
    for (kind, tiles) in poses.kinds().iter().enumerate() {
        let (copies, turns) = (tiles.len().min(cells), poses.turns(tiles[0].tile));
        let mut previous = 0..0;
        for copy in &tiles[..copies] {
            if slots.len() % GROUP + turns > GROUP {
                slots.resize(slots.len().next_multiple_of(GROUP), Slot::default());
            }
            let range = slots.len()..slots.len() + turns;
            let bits = ((1 << turns) - 1) << (range.start % GROUP);
            let takes = Mask { group: range.start / GROUP, bits };
            let frees = Mask::default();
            slots.extend(poses.of(copy.tile).map(|pose| Slot { pose, kind, takes, frees }));
            if previous.is_empty() {
                kinds.push(Kind { copies, poses: range.clone() });
            }
            slots[previous].iter_mut().for_each(|slot| slot.frees = takes);
            previous = range;
        }
    }
    slots.resize(slots.len().next_multiple_of(GROUP), Slot::default());
    (slots, kinds)
}
