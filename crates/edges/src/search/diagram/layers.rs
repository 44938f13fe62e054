//! A decision diagram, and the making of a finer one from it.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use tilewright_core::Budget;

use super::stage::{Key, Stage, order};
use crate::search::poses::Poses;

const STATES_PER_POLL: usize = 1024;
/// A diagram is given up if its layers hold this many arcs for each state that they may hold.
const ARCS_PER_STATE: usize = 6;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The most that a path may cost.
    pub cost: i64,
    /// The most states in a layer.
    pub width: usize,
}

/// The paths that are within some limits.
pub struct Diagram {
    /// One for each step, and one for the full boards.
    layers: Vec<Layer>,
    /// The cost of the cheapest path, and the least of any through a state that did not fit in its
    /// layer. Either is `i64::MAX` if there is none.
    pub least: i64,
    pub lost: i64,
}

#[derive(Default)]
struct Layer {
    /// By state, the cost of the cheapest way on, and where its arcs end.
    to_go: Vec<i64>,
    ends: Vec<u32>,
    /// Each state's arcs, the cheapest way on first.
    arcs: Vec<Arc>,
}

#[derive(Clone, Copy, Default)]
struct Arc {
    face: u16,
    to: u32,
    /// The cost of the cheapest way on that takes this arc.
    to_go: i64,
}

/// A state on the way forward.
#[derive(Clone, Copy)]
struct Reached {
    key: Key,
    cost: i64,
    /// The state that it was in the coarser diagram.
    coarse: u32,
}

type Table = HashMap<Key, u32, BuildHasherDefault<Folded>>;

impl Diagram {
    /// The diagram in which all tiles look alike and cost nothing.
    pub fn chain(poses: &Poses) -> Self {
        let layer = |_| Layer { to_go: vec![0], ends: vec![1], arcs: vec![Arc::default()] };
        Self { layers: (0..=order(poses).len()).map(layer).collect(), least: 0, lost: i64::MAX }
    }

    /// The diagram for the next stage, unless the budget runs out.
    pub fn refined(&self, stage: &Stage, limits: Limits, budget: &Budget) -> Option<Self> {
        let (key, cost) = stage.root;
        let (mut reached, mut lost) = (vec![vec![Reached { key, cost, coarse: 0 }]], i64::MAX);
        for step in 0..self.layers.len() - 1 {
            reached.push(self.forward(stage, step, &reached[step], limits, &mut lost, budget)?);
        }

        // Going back, only the states and arcs on a path within the limit are kept.
        let (mut layers, mut later) = (Vec::<Layer>::new(), Table::default());
        let mut room = (ARCS_PER_STATE * limits.width * reached.len()).max(budget.memory() / 128);
        for (step, states) in reached.into_iter().enumerate().rev() {
            let (mut layer, mut kept) = (Layer::default(), Table::default());
            for (number, state) in states.into_iter().enumerate() {
                let (first, most, mut least) =
                    (layer.arcs.len(), limits.cost - state.cost, i64::MAX);
                if first > room || (number % STATES_PER_POLL == 0 && budget.expired()) {
                    return None;
                } else if let Some(next) = layers.last() {
                    let bounds = &self.layers[step + 1].to_go;
                    let arcs = self.layers[step].arcs_within(state.coarse, most);
                    stage.moves(step, state.key, arcs, |coarse, face, cost, key| {
                        if cost + bounds[coarse as usize] <= most
                            && let Some(&to) = later.get(&key)
                            && let to_go = cost + next.to_go[to as usize]
                            && to_go <= most
                        {
                            layer.arcs.push(Arc { face, to, to_go });
                        }
                    });
                    layer.arcs[first..].sort_by_key(|arc| arc.to_go);
                    least = layer.arcs.get(first).map_or(least, |arc| arc.to_go);
                } else {
                    least = stage.left_off(state.key);
                }
                if least <= most {
                    kept.insert(state.key, layer.to_go.len() as u32);
                    layer.to_go.push(least);
                    layer.ends.push(layer.arcs.len() as u32);
                }
            }
            (later, room) = (kept, room.saturating_sub(layer.arcs.len()));
            layers.push(layer);
        }
        layers.reverse();
        let least = layers[0].to_go.first().map_or(i64::MAX, |to_go| cost + to_go);
        Some(Self { layers, least, lost })
    }

    /// The states that follow some others, each at its least cost.
    fn forward(
        &self,
        stage: &Stage,
        step: usize,
        states: &[Reached],
        Limits { cost: mut most, width }: Limits,
        lost: &mut i64,
        budget: &Budget,
    ) -> Option<Vec<Reached>> {
        let to_go = &self.layers[step + 1].to_go;
        let bound = |state: &Reached| state.cost + to_go[state.coarse as usize];
        let mut narrow = |next: &mut Vec<Reached>| {
            let first_lost = bound(next.select_nth_unstable_by_key(width, bound).1);
            next.truncate(width);
            *lost = first_lost.min(*lost);
            first_lost - 1
        };
        let (mut next, mut table) = (Vec::<Reached>::new(), Table::default());
        for (number, state) in states.iter().enumerate() {
            if number % STATES_PER_POLL == 0 && budget.expired() {
                return None;
            }
            let arcs = self.layers[step].arcs_within(state.coarse, most - state.cost);
            stage.moves(step, state.key, arcs, |coarse, _, cost, key| {
                let child = Reached { key, cost: state.cost + cost, coarse };
                if bound(&child) <= most {
                    let place = *table.entry(key).or_insert(next.len() as u32) as usize;
                    match next.get_mut(place) {
                        Some(twin) => twin.cost = twin.cost.min(child.cost),
                        None => next.push(child),
                    }
                }
            });
            if next.len() > 2 * width {
                most = narrow(&mut next);
                table.clear();
                table.extend(next.iter().map(|state| state.key).zip(0..));
            }
        }
        if next.len() > width {
            narrow(&mut next);
        }
        next.shrink_to_fit();
        Some(next)
    }

    /// The faces along a cheapest path.
    pub fn cheapest_path(&self) -> Option<Vec<u16>> {
        let mut state = (self.least < i64::MAX).then_some(0)?;
        let follow = |layer: &Layer| {
            let face;
            (face, state) = layer.arcs_within(state, i64::MAX).next()?;
            Some(face)
        };
        self.layers[..self.layers.len() - 1].iter().map(follow).collect()
    }
}

impl Layer {
    /// The face and the next state of each arc by which a way on costs at most so much.
    fn arcs_within(&self, state: u32, most: i64) -> impl Iterator<Item = (u16, u32)> {
        let first = state.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        let arcs = self.arcs[first as usize..self.ends[state as usize] as usize].iter();
        arcs.take_while(move |arc| arc.to_go <= most).map(|arc| (arc.face, arc.to))
    }
}

/// Hashes a key by one folded multiplication.
#[derive(Default)]
struct Folded(u64);

impl Hasher for Folded {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            let product = u128::from(self.0 ^ u64::from_ne_bytes(*word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = (product >> 64) as u64 ^ product as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
