//! Recognises a puzzle whose rim has tiles of its own, as Eternity's has.

use std::collections::HashMap;

use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::{Face, Puzzle};

/// The rim's colours, if the tiles that show them suit the cells that want them, pattern for
/// pattern. The beam then keeps the rim matched, and a tile is still left for every cell.
pub fn frame(puzzle: &Puzzle) -> Vec<Colour> {
    let on_rim = |cell| {
        let is_rim = move |&side: &usize| puzzle.board().across(cell, side).is_none();
        (0..puzzle.sides).filter(is_rim).filter_map(move |side| puzzle.beyond(cell)[side].fixed())
    };
    let mut frame: Vec<_> = puzzle.cells.iter().flat_map(|&cell| on_rim(cell)).collect();
    frame.sort_unstable();
    frame.dedup();
    // Which sides show which of those colours, in the least of the allowed turns.
    let pattern = |mut colours: Vec<Option<Colour>>| {
        colours.iter_mut().for_each(|colour| *colour = colour.filter(|c| frame.contains(c)));
        let turned = |_| {
            colours.rotate_left(puzzle.poses.problem().rules().turn.into());
            colours.clone()
        };
        (0..puzzle.sides).map(turned).min()
    };
    let mut spare_tiles = HashMap::<_, i64>::new();
    for (kind, copies) in (0..).zip(puzzle.copies()) {
        let shown = puzzle.colours(Face { kind, turn: 0 }).iter().copied().map(Some);
        *spare_tiles.entry(pattern(shown.collect())).or_default() += i64::from(copies);
    }
    for &cell in &puzzle.cells {
        let wanted = puzzle.beyond(cell).iter().map(|beyond| beyond.fixed());
        *spare_tiles.entry(pattern(wanted.collect())).or_default() -= 1;
    }
    if spare_tiles.values().all(|&tiles| tiles >= 0) { frame } else { Vec::new() }
}
