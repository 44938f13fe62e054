//! The beam's states at one depth, and how the next depth is made from them.
//!
//! A wide layer is dealt into *hands*, like cards, and each hand keeps its own best children. Hands
//! are alike enough that this is nearly the best of all, and each is small enough to stay in the
//! cache. Threads take whole hands, so their number doesn't change the result.

use tilewright_core::{Budget, parallel};

use super::menu::Step;
use super::promise::Promise;
use super::select::Selection;
use super::state::{COST, Shape};
use super::trail::Origin;

/// The children that a hand keeps.
const HAND: usize = 2048;
/// The fewest parents in a hand, while the beam is still widening.
const LEAST_HAND: usize = 256;
/// Neighbouring states are dealt together, this many at a time, so that memory is read in runs.
const RUN: usize = 16;

/// States with equally many tiles.
pub struct Layer {
    words: Vec<u16>,
    stride: usize,
    pub scores: Vec<f32>,
}

impl Layer {
    pub fn root(shape: &Shape) -> Self {
        Self { words: shape.root.clone(), stride: shape.root.len(), scores: vec![0.0] }
    }

    pub fn bytes_a_state(shape: &Shape) -> usize {
        size_of_val(&shape.root[..]) + size_of::<f32>() + size_of::<Origin>()
    }

    pub fn len(&self) -> usize {
        self.scores.len()
    }

    #[inline]
    pub fn state(&self, state: u32) -> &[u16] {
        &self.words[state as usize * self.stride..][..self.stride]
    }

    /// The state with the fewest mismatches.
    pub fn cheapest(&self) -> Option<usize> {
        (0..self.len()).min_by_key(|&state| self.state(state as u32)[COST])
    }

    /// Becomes the best children of `parents`, up to `width` of them, and returns their origins.
    /// Returns `None` if the budget expires.
    pub fn fill(
        &mut self,
        parents: &Self,
        step: &Step,
        promise: &Promise,
        width: usize,
        budget: &Budget,
    ) -> Option<Vec<Origin>> {
        let hands = width.div_ceil(HAND).min(parents.len().div_ceil(LEAST_HAND));
        let (quota, stride) = (width / hands, self.stride);
        if self.words.len() < width * stride {
            // Fresh zeroed pages cost nothing until a thread writes to them.
            self.words = Vec::new();
            self.words = vec![0; width * stride];
        }
        let play = |(hand, room): (usize, &mut [u16])| {
            let runs = (hand * RUN..parents.len()).step_by(hands * RUN);
            let dealt: Vec<_> =
                runs.flat_map(|run| run as u32..(run + RUN).min(parents.len()) as u32).collect();
            let children = (!budget.expired())
                .then(|| Selection::of(parents, &dealt, step, promise, quota))?;
            for (child, state) in children.iter().zip(room.chunks_exact_mut(stride)) {
                state.copy_from_slice(parents.state(child.origin.parent));
                step.place(state, child.origin.item as usize);
            }
            Some(children)
        };
        let rooms = self.words.chunks_mut(quota * stride).take(hands).enumerate();
        let played = parallel::map(budget.threads(), rooms, play);
        let mut origins = Vec::with_capacity(width);
        self.scores.clear();
        for (hand, children) in played.into_iter().enumerate() {
            let (children, start) = (children?, hand * quota * stride);
            // A hand that found too few children leaves a gap.
            if origins.len() * stride < start {
                self.words
                    .copy_within(start..start + children.len() * stride, origins.len() * stride);
            }
            origins.extend(children.iter().map(|child| child.origin));
            self.scores.extend(children.iter().map(|child| child.score));
        }
        Some(origins)
    }
}
