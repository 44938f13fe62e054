//! The beam's states at one depth.

use super::state::{COST, Shape};
use super::trail::Origin;

/// States with equally many tiles.
pub struct Layer {
    pub words: Vec<u16>,
    pub stride: usize,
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
}
