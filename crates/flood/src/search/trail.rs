//! How each kept state came about: four bytes a state, from which any solution is traced back.

use super::layer::Origin;
use crate::Colour;

/// Layers share a page up to this many states, which spares thin ones an allocation each.
const PAGE: usize = 1024;

/// The origins of each layer's states, from which any state's moves can be traced.
#[derive(Default)]
pub struct Trail {
    pages: Vec<Vec<Origin>>,
    /// Each layer's page, and where it starts there.
    layers: Vec<(usize, usize)>,
    /// The room in all pages.
    states: usize,
}

impl Trail {
    pub fn push(&mut self, origins: impl ExactSizeIterator<Item = Origin>) {
        if self.pages.last().is_none_or(|page| page.len() + origins.len() > page.capacity()) {
            let page =
                Vec::with_capacity(if origins.len() > PAGE / 8 { origins.len() } else { PAGE });
            self.states += page.capacity();
            self.pages.push(page);
            self.layers.reserve(32);
        }
        let page = self.pages.len() - 1;
        self.layers.push((page, self.pages[page].len()));
        self.pages[page].extend(origins);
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
        let Some((page, start)) = self.layers.drain(depth..).next() else { return };
        self.states -= self.pages.drain(page + 1..).map(|page| page.capacity()).sum::<usize>();
        self.pages[page].truncate(start);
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
        for &(page, start) in self.layers.iter().rev() {
            let origin = self.pages[page][start + state];
            colours.push(origin.colour());
            state = origin.parent();
        }
        colours.reverse();
        colours
    }
}
