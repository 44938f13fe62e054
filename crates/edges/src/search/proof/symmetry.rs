//! Turns of the whole board, which carry every layout to one of the same cost.

use crate::search::poses::Poses;

/// A turn of the board: for each cell, the cell it goes to and by how many sides it is shifted.
type Turn = Vec<(usize, usize)>;

/// How a search avoids the turns of a layout that it has seen. It uses one way only.
pub enum Symmetry {
    /// Some turn moves every cell in orbits of one length. Each is given as every cell's image.
    Orbits(Vec<Vec<usize>>),
    /// A cell stays in place, so the board can be turned until its tile is in one of its first
    /// `turns` turns.
    Hub {
        cell: usize,
        turns: usize,
    },
    None,
}

impl Symmetry {
    pub fn of(poses: &Poses) -> Self {
        let (board, rules) = (poses.board(), poses.problem().rules());
        if !rules.turn || !rules.pins.is_empty() {
            return Self::None;
        }
        let images =
            (0..board.cells()).flat_map(|cell| (0..board.sides()).map(move |by| (cell, by)));
        let turns: Vec<_> = images.skip(1).filter_map(|image| spread(poses, image)).collect();
        let cells = turns.iter().map(|turn| turn.iter().map(|image| image.0).collect::<Vec<_>>());
        let orbits: Vec<_> = cells.filter(|images| is_free(images)).collect();
        // The turns that keep a cell in place shift it by the multiples of the least shift.
        let places = turns.iter().flat_map(|turn| turn.iter().enumerate());
        let hubs =
            places.filter(|&(cell, image)| image.0 == cell).map(|(cell, image)| (image.1, cell));
        match hubs.min() {
            _ if !orbits.is_empty() => Self::Orbits(orbits),
            Some((turns, cell)) => Self::Hub { cell, turns },
            None => Self::None,
        }
    }
}

/// The turn that takes cell 0 to a given cell with its sides shifted, if there is one.
fn spread(poses: &Poses, first: (usize, usize)) -> Option<Turn> {
    let (board, sides) = (poses.board(), poses.board().sides());
    let (mut images, mut stack) = (vec![None; board.cells()], vec![(0, first)]);
    while let Some((cell, (image, shift))) = stack.pop() {
        match images[cell].replace((image, shift)) {
            Some(known) if known == (image, shift) => continue,
            Some(_) => return None,
            None => {}
        }
        for side in 0..sides {
            match (board.across(cell, side), board.across(image, (side + shift) % sides)) {
                (Some(a), Some(b)) => stack.push((a.0, (b.0, (sides + b.1 - a.1) % sides))),
                (None, None) => {}
                _ => return None,
            }
        }
    }
    images.into_iter().collect()
}

/// Whether every cell moves, and comes back after the same number of turns.
fn is_free(images: &[usize]) -> bool {
    let orbit = |cell: usize| {
        let orbit = std::iter::successors(Some(images[cell]), |&image| Some(images[image]));
        orbit.take(images.len()).position(|image| image == cell)
    };
    let first = orbit(0);
    first > Some(0) && (1..images.len()).all(|cell| orbit(cell) == first)
}
