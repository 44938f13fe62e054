//! How each kept state came about: four bytes a state, from which any solution is traced back.

use super::layer::{Layer, Origin};
use crate::Colour;

/// The origins of each layer's states, from which any state's moves can be traced.
#[derive(Default)]
pub struct Trail {
    layers: Vec<Vec<Origin>>,
    states: usize,
}

impl Trail {
    pub fn push(&mut self, layer: &Layer) {
        self.states += layer.len();
        self.layers.push(layer.origins.clone());
    }

    /// The number of spare moves so far.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    pub fn bytes(&self) -> usize {
        self.states * size_of::<Origin>() + self.depth() * 2 * size_of::<Vec<Origin>>()
    }

    /// Forgets the layers past this depth.
    pub fn truncate(&mut self, depth: usize) {
        self.states -= self.layers.drain(depth..).map(|layer| layer.len()).sum::<usize>();
    }

    /// The spare moves from the first state through the last layer to this move.
    pub fn moves_to(&self, origin: Origin) -> Vec<Colour> {
        let mut colours = self.moves_to_state(origin.parent());
        colours.push(origin.colour());
        colours
    }

    /// The spare moves to a state of the last layer.
    pub fn moves_to_state(&self, mut state: usize) -> Vec<Colour> {
        let mut colours = Vec::with_capacity(self.depth() + 1);
        for layer in self.layers.iter().rev() {
            colours.push(layer[state].colour());
            state = layer[state].parent();
        }
        colours.reverse();
        colours
    }
}
