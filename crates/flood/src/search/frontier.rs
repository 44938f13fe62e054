//! A search's last layer, and the room in which the next one is made.
//!
//! The two buffers take turns and are kept from layer to layer, so a search asks the allocator for
//! little, and its memory is that of its widest layer. Threads only fill them.

use super::layer::{Layer, Origin};

#[derive(Default)]
pub struct Frontier {
    pub layer: Layer,
    /// Room for another layer, whose states mean nothing between steps.
    pub spare: Layer,
    pub moves: Vec<Origin>,
}

impl Frontier {
    pub fn new(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }

    /// Keeps only these states, in this order.
    pub fn keep(&mut self, states: &[u32], threads: usize) {
        self.reorder(states, threads);
        self.layer.tighten();
    }

    /// The same, where those are all, so that the span stays.
    pub fn reorder(&mut self, states: &[u32], threads: usize) {
        self.layer.copy_to(states, &mut self.spare, threads);
        self.swap();
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.spare);
    }

    /// The most memory that a child takes: a row, which may grow by a word, in each buffer, and
    /// its move and its places in the lists that sort and thin the layer.
    pub fn child_bytes(&self) -> usize {
        2 * (self.layer.state_bytes() + size_of::<u64>()) + 4 * size_of::<u32>()
    }

    /// The memory that it holds once it has made this many children.
    pub fn bytes_with(&self, children: usize) -> usize {
        let held = |layer: &Layer| {
            size_of_val(&layer.rows[..]) + 3 * size_of::<u32>() * layer.origins.capacity()
        };
        let needed = children * self.child_bytes() / 2;
        held(&self.layer).max(needed) + held(&self.spare).max(needed)
    }
}
