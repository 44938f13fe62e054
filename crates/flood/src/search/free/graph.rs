//! The board as sets of regions.

use super::set::Set;
use crate::Colour;
use crate::search::regions::Regions;

/// The regions of a board that fits into a set.
pub struct Graph<const WORDS: usize> {
    pub all: Set<WORDS>,
    /// The regions of each colour.
    pub coloured: Vec<Set<WORDS>>,
    /// The same, without the colours that have none.
    pub shown: Vec<Set<WORDS>>,
    pub finish: Option<Colour>,
    /// The mark of a finished blob, or nothing in a game without a finish. It is one more member,
    /// so that a blob is never dropped for a larger one that is not finished.
    pub finished: Set<WORDS>,
    neighbours: Vec<Set<WORDS>>,
}

/// How many members a set needs room for on this board.
pub fn members(board: &Regions) -> usize {
    board.len() + usize::from(board.finish().is_some())
}

impl<const WORDS: usize> Graph<WORDS> {
    pub fn new(board: &Regions) -> Self {
        let regions = 0..board.len();
        let alike = |colour| regions.clone().filter(move |&r| board.colour(r).index() == colour);
        let around = |region| Set::of(board.neighbours(region).iter().map(|&r| r as usize));
        let coloured: Vec<_> = (0..board.colours()).map(|colour| Set::of(alike(colour))).collect();
        Self {
            all: Set::of(regions.clone()),
            shown: coloured.iter().copied().filter(|set| !set.is_empty()).collect(),
            coloured,
            finish: board.finish(),
            finished: Set::of(board.len()..members(board)),
            neighbours: regions.clone().map(around).chain([Set::EMPTY]).collect(),
        }
    }

    /// The set of a blob that wins.
    pub fn goal(&self) -> Set<WORDS> {
        self.all | self.finished
    }

    /// The regions outside a set that touch it.
    pub fn shore(&self, set: Set<WORDS>) -> Set<WORDS> {
        let mut touched = Set::EMPTY;
        set.for_each(|region| touched = touched | self.neighbours[region]);
        touched - set
    }

    /// Visits what a blob can grow into, by each colour that changes it.
    pub fn grow(&self, set: Set<WORDS>, mut visit: impl FnMut(Colour, Set<WORDS>)) {
        let shore = self.shore(set);
        for (colour, &coloured) in (0..=u8::MAX).map(Colour).zip(&self.coloured) {
            let mark = if self.finish == Some(colour) { self.finished } else { Set::EMPTY };
            let gain = (shore & coloured) | mark;
            if !set.covers(gain) {
                visit(colour, (set - self.finished) | gain);
            }
        }
    }

    /// The sum of the squares of all regions' distances from a set.
    pub fn remoteness(&self, set: Set<WORDS>) -> u32 {
        let (mut reached, mut ring, mut distance, mut sum) = (set, set, 0, 0);
        while !ring.is_empty() {
            sum += distance * distance * ring.len();
            ring = self.shore(ring) - reached;
            (reached, distance) = (reached | ring, distance + 1);
        }
        sum
    }
}
