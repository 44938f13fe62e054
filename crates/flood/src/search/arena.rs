//! The region graph, or a band of it, laid out for the kernel.
//!
//! An arena numbers its regions from the flood outwards. So the states of a layer agree on the low
//! numbers, which are reached, and on the high ones, which are not, and the kernel works only on
//! the span between. Neighbours come in fours, which leaves its loops nothing to mispredict.

use std::ops::Range;

use super::Regions;

/// Four neighbours of a region, which stands in itself for any that it lacks.
pub type Four = [u32; 4];

/// The place of a region that is outside the arena.
pub const OUTSIDE: u32 = u32::MAX;

pub struct Arena {
    /// The board's number for the region at each place.
    pub regions: Vec<u32>,
    /// Whether it holds every region that a state may lack. Only then can a game end in it.
    pub whole: bool,
    pub colour_of: Vec<u8>,
    /// The first four neighbours of each region.
    pub near: Vec<Four>,
    /// Further neighbours, with their region, in the regions' order.
    more: Vec<(u32, Four)>,
    /// Where the entries of each region start in `more`.
    first_more: Vec<u32>,
    /// The regions before place `p` touch none from `ahead[p]` on.
    ahead: Vec<u32>,
    /// The regions from place `p` on touch none before `behind[p]`.
    behind: Vec<u32>,
    pub colours: Vec<ColourClass>,
}

/// The regions of one colour, and those that touch them, both in order.
#[derive(Clone)]
pub struct ColourClass {
    pub members: Vec<u32>,
    pub touched: Vec<u32>,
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
        let share = size / board.colours() + 8;
        let class = || ColourClass {
            members: Vec::with_capacity(2 * share),
            touched: Vec::with_capacity(size.min(5 * share)),
        };
        let mut arena = Self {
            whole,
            colour_of: regions.iter().map(|&region| board.colour(region as usize).0).collect(),
            near: Vec::with_capacity(size),
            more: Vec::with_capacity(size),
            first_more: Vec::with_capacity(size + 1),
            ahead: Vec::with_capacity(size + 1),
            behind: Vec::with_capacity(size + 1),
            colours: std::iter::repeat_with(class).take(board.colours()).collect(),
            regions,
        };
        arena.first_more.push(0);
        arena.ahead.push(0);
        let mut neighbours = Vec::new();
        for own in 0..size {
            let all = board.neighbours(arena.regions[own] as usize).iter();
            neighbours.clear();
            neighbours.extend(all.map(|&region| place(region)).filter(|&place| place != OUTSIDE));
            arena.link(own as u32, &neighbours);
        }
        arena.behind.push(size as u32);
        for place in (0..size).rev() {
            arena.behind[place] = arena.behind[place].min(arena.behind[place + 1]);
        }
        arena
    }

    fn link(&mut self, own: u32, neighbours: &[u32]) {
        let four = |from| std::array::from_fn(|i| neighbours.get(from + i).copied().unwrap_or(own));
        self.near.push(four(0));
        self.more.extend((4..neighbours.len()).step_by(4).map(|from| (own, four(from))));
        self.first_more.push(self.more.len() as u32);

        self.colours[usize::from(self.colour_of[own as usize])].members.push(own);
        let (mut low, mut high) = (own, own);
        for &neighbour in neighbours {
            (low, high) = (low.min(neighbour), high.max(neighbour));
            let class = &mut self.colours[usize::from(self.colour_of[neighbour as usize])];
            if class.touched.last() != Some(&own) {
                class.touched.push(own);
            }
        }
        self.ahead.push(self.ahead[own as usize].max(high + 1));
        self.behind.push(low);
    }

    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// The neighbours past the first four, of the regions in this span.
    #[inline(always)]
    pub fn more(&self, span: &Range<usize>) -> &[(u32, Four)] {
        &self.more[self.first_more[span.start] as usize..self.first_more[span.end] as usize]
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
        let may_finish =
            |class: &ColourClass| class.members.last().is_some_and(|&last| (last as usize) < end);
        span.start..if self.whole && self.colours.iter().any(may_finish) { self.len() } else { end }
    }
}

/// The part of a sorted list that lies in the span.
#[inline(always)]
pub fn within<'a>(regions: &'a [u32], span: &Range<usize>) -> &'a [u32] {
    let before = |end| regions.partition_point(|&region| (region as usize) < end);
    &regions[before(span.start)..before(span.end)]
}
