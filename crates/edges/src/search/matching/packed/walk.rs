//! Makes children on any processor, in two loops that hardly branch on the data.
//!
//! The first lists the parents on which some tile fits. The second walks through those tiles a bit
//! at a time. Testing eight moves at once in SSE2 or AVX2 measured no faster.

use std::hint::select_unpredictable;

use super::keyed::{ANOTHER_TURN, ByTile, TILES};
use super::lot::{Lot, Origin, Origins, PARENT, room, split};
use super::state::State;

/// The parents that are looked up together.
const TOGETHER: usize = 256;

/// A parent on which some tile fits.
#[derive(Clone, Copy, Default)]
struct Live {
    tiles: u64,
    origin: Origin,
    /// Where its key's row of [`ByTile::moves`] starts.
    row: u32,
}

/// Writes the lot's children in order, and their origins, and returns their number. `children` grows
/// as it is needed.
pub fn run(lot: Lot, origins: &mut Origins, children: &mut Vec<State>) -> usize {
    let (by_tile, forbidden) = (lot.step.by_tile(), *lot.forbidden);
    let only_counters = forbidden.frontier == State::default().frontier && forbidden.tiles == 0;
    let (mut live, mut made) = ([Live::default(); TOGETHER + 1], 0);
    for first in (lot.first..lot.parents.len()).step_by(TOGETHER) {
        let parents = &lot.parents[..lot.parents.len().min(first + TOGETHER)];
        let some = Lot { first, parents, ..lot };
        let count = if only_counters {
            find_live(some, by_tile, &mut live, |state| state.spent & forbidden.spent != 0)
        } else {
            find_live(some, by_tile, &mut live, |state| state.meets(&forbidden))
        };
        let children = room(children, made + count * lot.step.widest);
        made = walk(lot, &by_tile.moves, &live[..=count], origins, children, made);
    }
    made
}

/// An index is taken modulo the size only to spare the bounds check.
#[inline(never)]
fn find_live(
    lot: Lot,
    by_tile: &ByTile,
    live: &mut [Live; TOGETHER + 1],
    is_forbidden: impl Fn(&State) -> bool,
) -> usize {
    let (keying, mut origin, mut len) = (lot.step.keying, lot.first as u32 * PARENT, 0);
    for parent in &lot.parents[lot.first..] {
        let key = keying.key(&parent.frontier);
        let tiles =
            select_unpredictable(is_forbidden(parent), 0, parent.tiles & by_tile.tiles[key]);
        live[len % TOGETHER] = Live { tiles, origin, row: by_tile.rows[key].into() };
        len += usize::from(tiles != 0);
        origin += PARENT;
    }
    len
}

/// Adds the children of all but the last of `live` to the `made` so far, and returns the sum.
#[inline(never)]
fn walk(
    lot: Lot,
    moves: &[u16],
    live: &[Live],
    origins: &mut Origins,
    children: &mut [State],
    mut made: usize,
) -> usize {
    let (changes, origins) = (&lot.step.changes[..], &mut origins[..children.len()]);
    let (mut cursor, mut untried) = (0, live[0].tiles);
    while cursor < live.len() - 1 {
        let Live { origin, row, .. } = live[cursor];
        let parent = &lot.parents[split(origin).0];
        let tile = (untried | 1 << (TILES - 1)).trailing_zeros() as usize;
        let by = usize::from(moves[row as usize + tile]);
        // An entry with further turns is past the end too, so one test serves both.
        if let Some(change) = changes.get(by) {
            (children[made], origins[made]) = (parent.after(change), origin + by as u32);
            made += 1;
        } else {
            made += in_every_turn(
                parent,
                origin,
                by as u16,
                changes,
                &mut origins[made..],
                &mut children[made..],
            );
        }
        untried &= untried.wrapping_sub(1);
        let is_done = untried == 0;
        untried = select_unpredictable(is_done, live[cursor + 1].tiles, untried);
        cursor += usize::from(is_done);
    }
    made
}

/// Makes the children for a tile that fits in several turns, and returns their number.
#[cold]
#[inline(never)]
fn in_every_turn(
    parent: &State,
    origin: Origin,
    entry: u16,
    changes: &[State],
    origins: &mut [Origin],
    children: &mut [State],
) -> usize {
    let (first, turns) = (usize::from(entry % ANOTHER_TURN), usize::from(1 + entry / ANOTHER_TURN));
    for (nth, by) in (first..first + turns).enumerate() {
        (children[nth], origins[nth]) = (parent.after(&changes[by]), origin + by as u32);
    }
    turns
}
