//! The region graph, or a band of it, laid out for the kernel.
//!
//! An arena numbers its regions from the flood outwards. So the states of a layer agree on the low
//! numbers, which are reached, and on the high ones, which are not, and the kernel works only on
//! the span between. Lists come in fours, filled up with repeats that change nothing, which leaves
//! the kernel's loops little to mispredict.

use std::ops::Range;

use super::Regions;
use super::lanes::Places;
use crate::Colour;

/// The place of a region that is outside the arena.
pub const OUTSIDE: u32 = u32::MAX;

pub struct Arena {
    /// The board's number for the region at each place.
    pub regions: Vec<u32>,
    /// Whether it holds every region that a state may lack. Only then can a game end in it.
    pub whole: bool,
    pub colour_of: Vec<u8>,
    /// In the order of their farthest regions, which is roughly that of their final moves.
    pub classes: Vec<ColourClass>,
    /// The first four neighbours of each region, which stands in itself for any that it lacks.
    pub near: Places,
    /// Further neighbours, in the order of their regions.
    pub more: Places,
    /// The region of each four in `more`.
    pub more_of: Vec<u32>,
    /// Where the fours of each region start in `more`.
    first_more: Vec<u32>,
    /// The regions before place `p` touch none from `ahead[p]` on.
    ahead: Vec<u32>,
    /// The regions from place `p` on touch none before `behind[p]`.
    behind: Vec<u32>,
}

/// The regions of one colour, and those that touch them, both in order.
pub struct ColourClass {
    pub colour: Colour,
    pub members: Places,
    pub touched: Places,
}

impl Arena {
    /// About how much memory a region takes.
    pub const REGION_BYTES: usize = 96;

    /// The whole board.
    pub fn whole(board: &Regions) -> Self {
        Self::new(board, (0..board.len() as u32).collect(), |region| region, true)
    }

    /// The arena of these regions. `place` is their inverse, and gives [`OUTSIDE`] for all others.
    pub fn new(
        board: &Regions,
        regions: Vec<u32>,
        place: impl Fn(u32) -> u32,
        whole: bool,
    ) -> Self {
        let size = regions.len();
        let colour_of: Vec<u8> =
            regions.iter().map(|&region| board.colour(region as usize).0).collect();
        let lists = |share: usize| -> Vec<Vec<u32>> {
            (0..board.colours())
                .map(|_| Vec::with_capacity(share * size / board.colours() + 8))
                .collect()
        };
        let (mut members, mut touched) = (lists(2), lists(4));
        let (mut near, mut more) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let mut more_of = Vec::with_capacity(size);
        let (mut first_more, mut ahead) = (vec![0; size + 1], vec![0; size + 1]);
        let mut behind = vec![size as u32; size + 1];
        let mut neighbours = Vec::with_capacity(32);
        for (own, &region) in (0_u32..).zip(&regions) {
            neighbours.clear();
            let (mut low, mut high) = (own, own);
            for &other in board.neighbours(region as usize) {
                let neighbour = place(other);
                if neighbour != OUTSIDE {
                    neighbours.push(neighbour);
                    (low, high) = (low.min(neighbour), high.max(neighbour));
                    let touched = &mut touched[usize::from(colour_of[neighbour as usize])];
                    // Written either way, to spare a branch.
                    let count = touched.len() + usize::from(touched.last() != Some(&own));
                    touched.push(own);
                    touched.truncate(count);
                }
            }
            let fours = neighbours.len().div_ceil(4).max(1);
            neighbours.extend([own; 4]);
            let (first, others) = neighbours.as_chunks().0[..fours].split_at(1);
            near.push(first[0]);
            more.extend(others);
            more_of.resize(more.len(), own);

            let at = own as usize;
            members[usize::from(colour_of[at])].push(own);
            (first_more[at + 1], ahead[at + 1]) = (more.len() as u32, ahead[at].max(high + 1));
            behind[at] = low;
        }
        for at in (0..size).rev() {
            behind[at] = behind[at].min(behind[at + 1]);
        }
        // The finish is played only when all else is won, so its final move reaches nothing.
        board.finish().into_iter().for_each(|finish| touched[finish.index()].clear());
        let class = |(colour, (members, touched))| ColourClass {
            colour: Colour(colour as u8),
            members: in_fours(members),
            touched: in_fours(touched),
        };
        let mut classes: Vec<_> = members.into_iter().zip(touched).enumerate().map(class).collect();
        classes.sort_unstable_by_key(|class| class.members.end());
        let (near, more) = (Places::new(near), Places::new(more));
        Self { regions, whole, colour_of, classes, near, more, more_of, first_more, ahead, behind }
    }

    pub fn len(&self) -> usize {
        self.regions.len()
    }

    pub fn class(&self, colour: Colour) -> &ColourClass {
        self.classes.iter().find(|class| class.colour == colour).expect("each colour has a class")
    }

    /// The fours in `more` of the regions in this span.
    #[inline(always)]
    pub fn more_in(&self, span: &Range<usize>) -> Range<usize> {
        self.first_more[span.start] as usize..self.first_more[span.end] as usize
    }

    /// The end of the span that a move can reach from the regions before `end`.
    #[inline(always)]
    pub fn ahead(&self, end: usize) -> usize {
        self.ahead[end] as usize
    }

    /// The first region that touches one from `start` on.
    #[inline(always)]
    pub fn behind(&self, start: usize) -> usize {
        self.behind[start] as usize
    }

    /// The span in which the children of a layer with this span may differ.
    pub fn children_span(&self, span: &Range<usize>) -> Range<usize> {
        let end = self.ahead(span.end);
        let may_finish = |class: &ColourClass| (1..=end).contains(&class.members.end());
        span.start..if self.whole && self.classes.iter().any(may_finish) { self.len() } else { end }
    }
}

/// A list in order, with a place repeated to fill the first four.
fn in_fours(list: Vec<u32>) -> Places {
    let (odd, fours) = list.as_rchunks();
    let first =
        odd.last().map(|&last| std::array::from_fn(|i| odd.get(i).copied().unwrap_or(last)));
    Places::new(first.into_iter().chain(fours.iter().copied()).collect())
}
