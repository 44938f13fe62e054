//! A bound from where tiles can lie: in a corner, along a side, inside, or off the board.
//!
//! Ignoring the seams leaves a transport problem between tiles and a few kinds of place. Pay each
//! tile a bonus for the kind of place it takes, and let it take the cheapest. What the tiles then
//! pay, plus the bonuses for all places, is a lower bound whatever the bonuses are.

use std::collections::BTreeMap;

use tilewright_core::Budget;

use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;
use crate::side_cost;

/// The most costs of a tile in a place that are read, over all the steps of the ascent.
const WORK: usize = 30_000_000;

/// The sides that lie on the rim, as bits, or `None` off the board.
type Place = Option<u32>;

pub fn bound(poses: &Poses, incumbent: &Incumbent, budget: &Budget) -> u64 {
    pinned_cost(poses) + ascend(poses, incumbent, budget).map_or(0, |(bound, _)| bound as u64)
}

/// What each free tile pays for its cheapest place, under the best bonuses that were found.
pub fn payments(poses: &Poses, incumbent: &Incumbent, budget: &Budget) -> Vec<i64> {
    let Some((_, Transport { costs, counts, .. })) = ascend(poses, incumbent, budget) else {
        return Vec::new();
    };
    costs.chunks(counts.len()).filter_map(|row| row.iter().copied().min()).collect()
}

/// The free tiles' bound, unless the table is too large.
fn ascend(poses: &Poses, incumbent: &Incumbent, budget: &Budget) -> Option<(i64, Transport)> {
    let (places, counts): (Vec<_>, Vec<_>) = places(poses).into_iter().unzip();
    let (tiles, kinds) = (poses.free_tiles(), places.len());
    let size = tiles.len() * kinds;
    if size == 0 || size > WORK / 8 || size * size_of::<i64>() > budget.memory() / 2 {
        return None;
    }
    let row = |&tile: &usize| places.iter().map(move |&place| cost(poses, tile, place));
    let costs = tiles.iter().flat_map(row).collect();
    let mut transport = Transport { costs, counts, paid: 0 };

    // Raising two bonuses together gets past the ties at which either alone is stuck.
    let pairs = || (0..kinds).flat_map(|gap| (gap..kinds).map(move |kind| [kind - gap, kind]));
    let (mut bound, mut fruitless) = (0, 0);
    for pair in pairs().cycle().take(WORK / size) {
        if budget.expired() || fruitless > kinds * (kinds + 1) {
            break;
        }
        let raised = transport.raise(pair);
        incumbent.count(size as u64);
        fruitless = if raised > bound { 0 } else { fruitless + 1 };
        bound = bound.max(raised);
    }
    Some((bound, transport))
}

struct Transport {
    /// By tile and kind of place, the cost less the bonus.
    costs: Vec<i64>,
    /// By kind, the number of places.
    counts: Vec<usize>,
    /// The bonuses of all places.
    paid: i64,
}

impl Transport {
    /// Moves the bonus of one or two kinds until as many tiles choose them as they have places.
    /// Returns the bound.
    fn raise(&mut self, pair: [usize; 2]) -> i64 {
        let kinds = self.counts.len();
        let (inside, outside): (Vec<_>, Vec<_>) = (0..kinds).partition(|kind| pair.contains(kind));
        let least = |row: &[i64], kinds: &[usize]| kinds.iter().map(|&kind| row[kind]).min();
        let reluctance = |row: &[i64]| Some(least(row, &inside)? - least(row, &outside)?);
        let mut reluctances: Vec<_> = self.costs.chunks(kinds).filter_map(reluctance).collect();
        let room: usize = inside.iter().map(|&kind| self.counts[kind]).sum();
        if room < reluctances.len() {
            let (keenest, &mut next, _) = reluctances.select_nth_unstable(room);
            let bonus = keenest.iter().max().map_or(next, |last| last.midpoint(next));
            for row in self.costs.chunks_mut(kinds) {
                inside.iter().for_each(|&kind| row[kind] -= bonus);
            }
            self.paid += bonus * room as i64;
        }
        self.paid + self.costs.chunks(kinds).filter_map(|row| row.iter().min()).sum::<i64>()
    }
}

/// How many places of each kind no pin holds.
fn places(poses: &Poses) -> BTreeMap<Place, usize> {
    let (board, rules) = (poses.board(), poses.problem().rules());
    let sides = board.sides();
    let mut places = BTreeMap::new();
    for cell in (0..board.cells()).filter(|&cell| poses.pinned(cell).is_none()) {
        let counts = |&side: &usize| rules.rim.is_some() && board.across(cell, side).is_none();
        let rim: u32 = (0..sides).filter(counts).map(|side| 1 << side).sum();
        let turned = |turn| (rim >> turn | rim << (sides - turn)) % (1 << sides);
        let turns = if rules.turn && rim != 0 { sides } else { 1 };
        *places.entry((0..turns).map(turned).min()).or_default() += 1;
    }
    places.extend((poses.spare() > 0).then_some((None, poses.spare())));
    places
}

fn cost(poses: &Poses, tile: usize, place: Place) -> i64 {
    let rules = poses.problem().rules();
    let on_rim = |edges: &[i32], rim: u32| {
        let outer = edges.iter().enumerate().filter(|(side, _)| rim >> side & 1 == 1);
        outer.map(|(_, &edge)| rules.rim_cost(edge) as i64).sum::<i64>()
    };
    match place {
        None => poses.reward(tile),
        Some(0) => 0,
        Some(rim) => poses.of(tile).map(|pose| on_rim(poses.edges(pose), rim)).min().unwrap_or(0),
    }
}

/// What the pins cost on the rim and against each other.
fn pinned_cost(poses: &Poses) -> u64 {
    let (problem, board) = (poses.problem(), poses.board());
    let layout: Vec<_> = (0..board.cells()).map(|cell| poses.pinned(cell)).collect();
    let pins = problem.rules().pins.iter();
    let ends = pins.flat_map(|pin| (0..board.sides()).map(|side| (pin.cell, side)));
    let settled = ends.filter(|&(cell, side)| {
        board.across(cell, side).is_none_or(|end| end < (cell, side) && layout[end.0].is_some())
    });
    settled.map(|(cell, side)| side_cost(problem, &layout, cell, side)).sum()
}
