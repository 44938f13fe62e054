//! How each state of the beam came about.
//!
//! Within a few steps, most states have no descendant left. Dropping them keeps the whole trail
//! within a small multiple of one layer.

/// How many layers are added between two prunings.
const PRUNED_EVERY: usize = 4;

/// A state's parent in the layer before, and the item that it placed.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub parent: u32,
    pub item: u32,
}

/// The origins of every layer's states.
#[derive(Default)]
pub struct Trail(Vec<Vec<Origin>>);

impl Trail {
    /// Adds a layer.
    pub fn push(&mut self, layer: Vec<Origin>) {
        self.0.push(layer);
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// The items that lead to a state of the newest layer.
    pub fn items(&self, mut state: usize) -> Vec<usize> {
        let back = |layer: &Vec<Origin>| {
            let Origin { parent, item } = layer[state];
            state = parent as usize;
            item as usize
        };
        let mut items: Vec<_> = self.0.iter().rev().map(back).collect();
        items.reverse();
        items
    }

    /// Drops the states without descendants, if that is due. The newest layer's keep their places.
    pub fn prune(&mut self) {
        if !self.0.len().is_multiple_of(PRUNED_EVERY) {
            return;
        }
        let mut places = Vec::new();
        for depth in (1..self.0.len()).rev() {
            let [parents, children] = &mut self.0[depth - 1..=depth] else { return };
            places.clear();
            places.resize(parents.len(), 0_u32);
            children.iter().for_each(|child| places[child.parent as usize] = 1);
            let mut kept = 0;
            for (old, place) in places.iter_mut().enumerate() {
                parents[kept as usize] = parents[old];
                kept += std::mem::replace(place, kept);
            }
            children.iter_mut().for_each(|child| child.parent = places[child.parent as usize]);
            let changed = (kept as usize) < parents.len();
            // Shrinking in place would leave gaps in the heap, each too small for a new layer.
            *parents = parents[..kept as usize].to_vec();
            if !changed && depth + PRUNED_EVERY <= self.0.len() {
                return;
            }
        }
    }
}
