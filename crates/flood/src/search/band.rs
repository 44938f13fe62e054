//! On a large board, the thin band of regions around the edge of the flood.
//!
//! Nothing behind the band can matter again: every state has reached those regions and all their
//! neighbours. Nothing ahead of it can be reached in the next [`Band::moves`] moves. So for that
//! long a search plays in the band just as it would on the board, and then it takes a new one.
//!
//! Final moves could leap ahead, but none is due while each unfinished colour has a region beyond
//! the band. When that fails, the band takes in all the rest of the board.

use super::Regions;
use super::arena::{Arena, OUTSIDE};
use super::kernel::transpose::{Rows, Square, load};
use super::lanes::{Lanes, vectorised};
use super::layer::Layer;

pub struct Band<'a> {
    board: &'a Regions,
    /// The board's regions in the present arena, and the place of each.
    regions: Vec<u32>,
    places: Vec<u32>,
    /// The regions that every state has reached, and how many of each colour are not among them.
    shared: Vec<bool>,
    unshared: Vec<usize>,
    /// How far past the moves the scores look.
    foresight: usize,
}

impl<'a> Band<'a> {
    /// The band at the start of the game, and its one state.
    pub fn new(board: &'a Regions, reached: &[bool], foresight: usize) -> (Self, Layer) {
        let regions: Vec<u32> = (0..).zip(reached).filter(|(_, r)| **r).map(|(r, _)| r).collect();
        let layer = Layer::single(&vec![true; regions.len()], board.colours());
        let mut unshared = vec![0; board.colours()];
        (0..board.len()).for_each(|region| unshared[board.colour(region).index()] += 1);
        let (places, shared) = (vec![OUTSIDE; board.len()], vec![false; board.len()]);
        (Self { board, regions, places, shared, unshared, foresight }, layer)
    }

    /// The spare moves that can be played in one arena. More would widen it; fewer would spend
    /// more time on laying arenas out than on using them.
    pub fn moves(&self) -> usize {
        6 + self.foresight / 2
    }

    /// Moves on to the band around these states. Gives it, and the same states laid out for it,
    /// unless it has more than `most` regions.
    pub fn advance<L: Lanes>(&mut self, layer: &Layer, most: usize) -> Option<(Arena, Layer)> {
        let seen = self.note_shared(layer);
        let live = |&place: &usize| {
            let region = self.regions[place] as usize;
            let unshared = |&region: &u32| !self.shared[region as usize];
            !self.shared[region] || self.board.neighbours(region).iter().any(unshared)
        };
        let kept: Vec<usize> = seen.into_iter().filter(live).collect();
        self.regions.iter().for_each(|&region| self.places[region as usize] = OUTSIDE);
        self.regions = kept.iter().map(|&place| self.regions[place]).collect();
        (0..).zip(&self.regions).for_each(|(place, &region)| self.places[region as usize] = place);

        // At least one ring more than the moves can reach, to tell which are idle after the last.
        let mut ring = 0;
        (0..self.moves() + self.foresight.max(1)).for_each(|_| ring = self.add_ring(ring));
        let whole = self.holds_a_whole_colour();
        while whole && ring < self.regions.len() {
            ring = self.add_ring(ring);
        }
        (self.regions.len() <= most).then(|| {
            let place = |region| self.places[region as usize];
            let arena = Arena::new(self.board, self.regions.clone(), place, whole);
            (arena, with_columns::<L>(layer, &kept, self.board.colours()))
        })
    }

    /// Marks the regions that all states share, and gives the places of those that any has reached.
    fn note_shared(&mut self, layer: &Layer) -> Vec<usize> {
        let words: Vec<_> = layer.shared_and_seen(0..layer.len()).collect();
        let mut places = Vec::new();
        for (place, &region) in self.regions[..layer.span.end].iter().enumerate() {
            let of =
                |bit: usize| (words[bit / 64].0 >> (bit % 64), words[bit / 64].1 >> (bit % 64));
            let (shared, seen) = place.checked_sub(layer.first).map_or((1, 1), of);
            if shared & 1 == 1 && !std::mem::replace(&mut self.shared[region as usize], true) {
                self.unshared[self.board.colour(region as usize).index()] -= 1;
            }
            places.extend((seen & 1 == 1).then_some(place));
        }
        places
    }

    /// Adds the regions around those from place `from` on, and gives the place of the first.
    fn add_ring(&mut self, from: usize) -> usize {
        let end = self.regions.len();
        for place in from..end {
            for &region in self.board.neighbours(self.regions[place] as usize) {
                if self.places[region as usize] == OUTSIDE && !self.shared[region as usize] {
                    self.places[region as usize] = self.regions.len() as u32;
                    self.regions.push(region);
                }
            }
        }
        end
    }

    /// Whether some unfinished colour has no region beyond the band.
    fn holds_a_whole_colour(&self) -> bool {
        let mut within = vec![0; self.unshared.len()];
        for &region in self.regions.iter().filter(|&&region| !self.shared[region as usize]) {
            within[self.board.colour(region as usize).index()] += 1;
        }
        within.iter().zip(&self.unshared).any(|(&within, &all)| within > 0 && within == all)
    }
}

/// The same states, with only the regions at these places.
fn with_columns<L: Lanes>(layer: &Layer, places: &[usize], colours: usize) -> Layer {
    let mut moved = Layer::empty(0..places.len(), colours);
    moved.origins.clone_from(&layer.origins);
    moved.rows.resize(layer.len() * moved.stride, 0);
    let mut writer = Rows::new();
    let mut columns = vec![L::NONE; 64 * layer.words];
    for (block, rows) in moved.rows.chunks_mut(L::COUNT * moved.stride).enumerate() {
        let states = block * L::COUNT..layer.len().min((block + 1) * L::COUNT);
        vectorised!(L, {
            load(layer, states.clone(), &mut columns);
            writer.pick(L::first(states.len()));
            for (word, places) in places.chunks(64).enumerate() {
                let mut square: Square<L> = [L::NONE; 64];
                for (column, place) in square.iter_mut().zip(places) {
                    *column = place.checked_sub(layer.first).map_or(L::ALL, |at| columns[at]);
                }
                writer.write([&square].into_iter(), &mut rows[word..], moved.stride);
            }
        });
        for (state, row) in states.zip(rows.chunks_exact_mut(moved.stride)) {
            row[moved.words..].copy_from_slice(layer.tag(state));
        }
    }
    moved.tighten();
    moved
}
