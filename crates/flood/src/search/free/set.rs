//! Sets of regions in a few words, and the board as such sets.

use std::ops::{BitAnd, BitOr, Sub};

use crate::Colour;
use crate::search::Regions;

/// A set of up to `64 * WORDS` regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(regions: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        regions.into_iter().for_each(|region| set.0[region / 64] |= 1 << (region % 64));
        set
    }

    pub fn contains(self, region: usize) -> bool {
        self.0[region / 64] >> (region % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// Whether this covers the other, and more.
    pub fn exceeds(self, other: Self) -> bool {
        self.covers(other) && self != other
    }

    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (place, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * place + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// The regions of a board that fits into a set.
pub struct Graph<const WORDS: usize> {
    pub all: Set<WORDS>,
    /// The regions of each colour.
    pub coloured: Vec<Set<WORDS>>,
    pub colours: Vec<Colour>,
    neighbours: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Graph<WORDS> {
    pub fn new(board: &Regions) -> Self {
        let regions = 0..board.len();
        let coloured = |colour| regions.clone().filter(move |&r| board.colour(r).index() == colour);
        let around = |region| Set::of(board.neighbours(region).iter().map(|&r| r as usize));
        Self {
            all: Set::of(regions.clone()),
            coloured: (0..board.colours()).map(|colour| Set::of(coloured(colour))).collect(),
            colours: regions.clone().map(|region| board.colour(region)).collect(),
            neighbours: regions.clone().map(around).collect(),
        }
    }

    /// The regions outside a set that touch it.
    pub fn shore(&self, set: Set<WORDS>) -> Set<WORDS> {
        let mut touched = Set::EMPTY;
        set.for_each(|region| touched = touched | self.neighbours[region]);
        touched - set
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
