//! The links of a board that is a graph, as a list of neighbours for each cell.

use tilewright_core::{Error, Kind, Note, Result};

/// The most links that a board may be given, repeats included.
pub const MOST: usize = 16_000_000;

/// Neighbours are in order and come once, so equal graphs are equal however they were written.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Links {
    /// Where each cell's neighbours start, and where the last cell's end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Links {
    pub fn new(cells: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut pairs = Vec::new();
        for (number, (a, b)) in (1..).zip(links) {
            if number > MOST {
                let cause = "the board is past the limit of 16,000,000 links";
                return Err(Note::new(Kind::TooLarge, cause).into());
            }
            if let Some(cell) = [a, b].into_iter().find(|&cell| cell >= cells) {
                let cell = cell.saturating_add(1);
                let cause = format!("link {number} names cell {cell}, but the last is {cells}");
                return Err(Error::new(cause));
            }
            if a != b {
                pairs.push([a.min(b) as u32, a.max(b) as u32]);
            }
        }
        Ok(Self::from_pairs(cells, pairs))
    }

    /// From pairs of cells, the lower first.
    pub fn from_pairs(cells: usize, mut pairs: Vec<[u32; 2]>) -> Self {
        pairs.sort_unstable();
        pairs.dedup();

        // Each entry starts as the end of its cell's list, which is then filled backwards.
        let mut starts = vec![0; cells + 1];
        pairs.as_flattened().iter().for_each(|&cell| starts[cell as usize] += 1);
        (1..=cells).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut neighbours = vec![0; 2 * pairs.len()];
        for (cell, other) in pairs.into_iter().rev().flat_map(|[a, b]| [(a, b), (b, a)]) {
            starts[cell as usize] -= 1;
            neighbours[starts[cell as usize] as usize] = other;
        }
        Self { starts, neighbours }
    }

    #[inline]
    pub fn of(&self, cell: usize) -> &[u32] {
        &self.neighbours[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Each link once, from its lower cell, in order.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let from = |cell| self.of(cell).iter().map(move |&other| (cell, other as usize));
        (0..self.starts.len() - 1).flat_map(from).filter(|(cell, other)| cell < other)
    }
}
