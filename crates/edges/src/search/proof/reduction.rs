//! How the exact search avoids the turns of a layout that it has seen. A turn of the whole board
//! carries every layout to one of the same cost.

use tilewright_core::Budget;

use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;

/// The one way in which a search uses the board's turns.
pub enum Reduction {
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

impl Reduction {
    pub fn of(poses: &Poses, budget: &Budget) -> Self {
        let unpinned = poses.problem().rules().pins.is_empty();
        let symmetry = unpinned.then(|| Symmetry::new(poses, budget)).flatten();
        let turns: Vec<_> = symmetry.iter().flat_map(Symmetry::images).collect();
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

    /// The turns under which a cycle may repeat.
    pub fn orbits(&self) -> &[Vec<usize>] {
        if let Self::Orbits(turns) = self { turns } else { &[] }
    }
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
