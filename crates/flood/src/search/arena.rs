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
    /// The regions of the classes.
    pub runs: Places,
    /// The first four neighbours of each region.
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

/// The regions of one colour, and those that touch them.
pub struct ColourClass {
    pub colour: Colour,
    pub members: Run,
    pub touched: Run,
}

/// Regions in order.
pub struct Run {
    /// Their fours in the arena's `runs`.
    pub fours: Range<usize>,
    /// The place after the last.
    pub end: usize,
}

impl Arena {
    /// About how much memory a region takes.
    pub const REGION_BYTES: usize = 96;

    /// The whole board.
    pub fn whole(board: &Regions) -> Self {
        let neighbours = |region: usize| board.neighbours(region);
        Self::with_neighbours(board, (0..board.len() as u32).collect(), neighbours, true)
    }

    /// The arena of these regions. `place` is their inverse, and gives [`OUTSIDE`] for all others.
    pub fn new(
        board: &Regions,
        regions: Vec<u32>,
        place: impl Fn(u32) -> u32,
        whole: bool,
    ) -> Self {
        let (mut lists, mut starts) = (Vec::with_capacity(5 * regions.len()), vec![0]);
        for &region in &regions {
            let places = board.neighbours(region as usize).iter().map(|&other| place(other));
            lists.extend(places.filter(|&place| place != OUTSIDE));
            starts.push(lists.len());
        }
        Self::with_neighbours(board, regions, |own| &lists[starts[own]..starts[own + 1]], whole)
    }

    fn with_neighbours<'a>(
        board: &Regions,
        regions: Vec<u32>,
        neighbours: impl Fn(usize) -> &'a [u32],
        whole: bool,
    ) -> Self {
        let size = regions.len();
        let colour_of: Vec<u8> =
            regions.iter().map(|&region| board.colour(region as usize).0).collect();
        // Room for each colour's members, and then for the regions that touch them.
        let mut sizes = vec![0; 2 * board.colours()];
        let mut more_fours = 0;
        for (own, &colour) in colour_of.iter().enumerate() {
            sizes[2 * usize::from(colour)] += 1;
            sizes[2 * usize::from(colour) + 1] += neighbours(own).len();
            more_fours += neighbours(own).len().saturating_sub(1) / 4;
        }
        let mut runs = Runs::new(&sizes);
        let (mut near, mut more) = (vec![[0; 4]; size], Vec::with_capacity(more_fours));
        let mut more_of = Vec::with_capacity(more_fours);
        let (mut first_more, mut ahead) = (vec![0; size + 1], vec![0; size + 1]);
        let mut behind = vec![size as u32; size + 1];
        for (at, own) in (0..size).zip(0_u32..) {
            let (list, mut low, mut high) = (neighbours(at), own, own);
            for &other in list {
                (low, high) = (low.min(other), high.max(other));
                runs.add(2 * usize::from(colour_of[other as usize]) + 1, own);
            }
            runs.add(2 * usize::from(colour_of[at]), own);
            let list = if list.is_empty() { &[own][..] } else { list };
            let four =
                |first: usize| std::array::from_fn(|i| list[(first + i).min(list.len() - 1)]);
            near[at] = four(0);
            for first in (4..list.len()).step_by(4) {
                more.push(four(first));
                more_of.push(own);
            }
            (first_more[at + 1], ahead[at + 1]) = (more.len() as u32, ahead[at].max(high + 1));
            behind[at] = low;
        }
        for at in (0..size).rev() {
            behind[at] = behind[at].min(behind[at + 1]);
        }
        let mut fours = Vec::with_capacity(runs.places.len() / 4);
        let class = |colour: usize| {
            let mut class = ColourClass {
                colour: Colour(colour as u8),
                members: runs.close(2 * colour, &mut fours),
                touched: runs.close(2 * colour + 1, &mut fours),
            };
            // The finish is played only when all else is won, so its final move reaches nothing.
            if board.finish() == Some(class.colour) {
                class.touched = Run { fours: 0..0, end: 0 };
            }
            class
        };
        let mut classes: Vec<_> = (0..board.colours()).map(class).collect();
        classes.sort_unstable_by_key(|class| class.members.end);
        let (near, more, runs) = (Places::new(&near), Places::new(&more), Places::new(&fours));
        Self {
            regions,
            whole,
            colour_of,
            classes,
            runs,
            near,
            more,
            more_of,
            first_more,
            ahead,
            behind,
        }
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
        let may_finish = |class: &ColourClass| (1..=end).contains(&class.members.end);
        span.start..if self.whole && self.classes.iter().any(may_finish) { self.len() } else { end }
    }
}

/// Several runs as they are written, each in room of its own.
struct Runs {
    places: Vec<u32>,
    /// Where each run starts, and where it ends so far.
    runs: Vec<Range<usize>>,
}

impl Runs {
    /// Empty runs with room for this many places.
    fn new(sizes: &[usize]) -> Self {
        let mut end = 0;
        let run = |size: &usize| {
            let start = end + 1;
            end = start + size + 1;
            start..start
        };
        let runs = sizes.iter().map(run).collect();
        Self { places: vec![OUTSIDE; end], runs }
    }

    /// Adds a place, unless it is the last one again. It is written either way, to spare a branch.
    #[inline(always)]
    fn add(&mut self, run: usize, place: u32) {
        let end = &mut self.runs[run].end;
        self.places[*end] = place;
        *end += usize::from(self.places[*end - 1] != place);
    }

    /// Moves a run to the end of `fours`, with a place repeated to fill the first four.
    fn close(&self, run: usize, fours: &mut Vec<[u32; 4]>) -> Run {
        let (places, start) = (&self.places[self.runs[run].clone()], fours.len());
        let (odd, whole) = places.as_rchunks();
        fours.extend(
            odd.last().map(|&last| std::array::from_fn(|i| odd.get(i).copied().unwrap_or(last))),
        );
        fours.extend_from_slice(whole);
        Run { fours: start..fours.len(), end: places.last().map_or(0, |&last| last as usize + 1) }
    }
}
