//! The pairs of blobs that are worth joining.
//!
//! Two kinds of join are left out, because the layer gets a blob at least as large without them:
//!
//! - One blob had met the other before it last grew. Joining them first and growing then costs the
//!   same, and takes in no less.
//! - The lighter blob is itself a join. The heavier one meets one of its halves, so it can join
//!   that and then the other. The last join has a lighter partner still, so this argument ends.

use super::blobs::{Blob, Layers, Origin};
use super::set::{Graph, Set};

/// The grown blobs of one layer, by the colour that they last grew by.
pub struct Partners<const WORDS: usize> {
    cost: usize,
    by_colour: Vec<Vec<Partner<WORDS>>>,
}

struct Partner<const WORDS: usize> {
    set: Set<WORDS>,
    /// What it was before it last grew.
    parent: Set<WORDS>,
    place: u32,
}

impl<const WORDS: usize> Partners<WORDS> {
    pub fn new(layers: &Layers<WORDS>, cost: usize, graph: &Graph<WORDS>) -> Self {
        let mut by_colour: Vec<_> = graph.coloured.iter().map(|_| Vec::new()).collect();
        for (place, blob) in (0..).zip(&layers[cost]) {
            if let Origin::Grown { parent, colour } = blob.origin {
                let parent = layers[cost - 1][parent as usize].set;
                by_colour[colour.index()].push(Partner { set: blob.set, parent, place });
            }
        }
        Self { cost, by_colour }
    }

    /// Joins one blob, whose cost is no less than theirs, to each partner that it has just met.
    pub fn join(
        &self,
        layers: &Layers<WORDS>,
        cost: usize,
        place: usize,
        mut add: impl FnMut(Blob<WORDS>),
    ) {
        let heavy = layers[cost][place];
        // Two blobs that meet only where both last grew have grown by the same colour.
        let (parent, lists) = match heavy.origin {
            Origin::Grown { parent, colour } => {
                (layers[cost - 1][parent as usize].set, &self.by_colour[colour.index()..][..1])
            }
            Origin::Seed | Origin::Joined { .. } => (Set::EMPTY, &self.by_colour[..]),
        };
        for light in lists.iter().flatten() {
            let met_before = (heavy.set & light.parent) | (parent & light.set);
            if met_before.is_empty() && heavy.set.meets(light.set) {
                let (light_cost, set) = (self.cost as u16, heavy.set | light.set);
                let origin = Origin::Joined { light_cost, heavy: place as u32, light: light.place };
                add(Blob { set, origin });
            }
        }
    }
}
