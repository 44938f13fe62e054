//! The pairs of blobs that are worth joining.
//!
//! Two kinds of join are left out, because the layer gets a blob at least as large without them:
//!
//! - One blob had met the other before it last grew. Joining them first and growing then costs the
//!   same, and takes in no less.
//! - The lighter blob is itself a join. The heavier one meets one of its halves, so it can join
//!   that and then the other. The last join has a lighter partner still, so this argument ends.

use super::blob::{Blob, Layer, Origin};
use super::graph::Graph;
use super::set::Set;

/// Grown blobs of one layer, as the lighter halves of joins, by the colour that they last grew by.
pub struct Partners<const WORDS: usize> {
    pub cost: usize,
    by_colour: Vec<Alike<WORDS>>,
}

struct Alike<const WORDS: usize> {
    partners: Vec<Partner<WORDS>>,
    /// What a join with one of them loses: the `finished` mark, unless they have it too.
    loss: Set<WORDS>,
}

/// Its sets hold only regions, so that two blobs never meet in their mark.
struct Partner<const WORDS: usize> {
    set: Set<WORDS>,
    /// What it was before it last grew.
    parent: Set<WORDS>,
    place: u32,
}

impl<const WORDS: usize> Partners<WORDS> {
    /// The blobs at these places in the layer of this cost.
    pub fn new(
        graph: &Graph<WORDS>,
        layers: &[Layer<WORDS>],
        cost: usize,
        places: impl Iterator<Item = usize>,
    ) -> Self {
        let alike = |colour| {
            let is_finish = graph.finish.is_some_and(|finish| finish.index() == colour);
            Alike {
                partners: Vec::new(),
                loss: if is_finish { Set::EMPTY } else { graph.finished },
            }
        };
        let mut by_colour: Vec<_> = (0..graph.coloured.len()).map(alike).collect();
        for place in places {
            if let Blob { set, origin: Origin::Grown { parent, colour } } = layers[cost][place] {
                let parent = layers[cost - 1][parent as usize].set & graph.all;
                let partner = Partner { set: set & graph.all, parent, place: place as u32 };
                by_colour[colour.index()].partners.push(partner);
            }
        }
        Self { cost, by_colour }
    }

    pub fn len(&self) -> usize {
        self.by_colour.iter().map(|alike| alike.partners.len()).sum()
    }

    /// Joins one blob, whose cost is no less than theirs, to each partner that it has just met.
    pub fn join(
        &self,
        layers: &[Layer<WORDS>],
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
        for Alike { partners, loss } in lists {
            for light in partners {
                let met_before = (heavy.set & light.parent) | (parent & light.set);
                if met_before.is_empty() && heavy.set.meets(light.set) {
                    let (light_cost, light_place) = (self.cost as u16, light.place);
                    let origin =
                        Origin::Joined { light_cost, heavy: place as u32, light: light_place };
                    add(Blob { set: (heavy.set | light.set) - *loss, origin });
                }
            }
        }
    }
}
