//! Orders a layer so that like states lie together, by splitting it again and again on a region
//! that about a third of its states have. Those that have it come first, so a state comes before
//! those that it contains, or shares a run with them.
//!
//! A layer that is too wide for the cache would be read from memory anew for each split. So the
//! first splits are chosen on a sample, and each state goes through them all at once.

use tilewright_core::parallel;

use crate::search::layer::Layer;

/// A part this small is split no further.
const RUN: usize = 400;
/// The rows of this many states stay in the cache.
const CACHED: usize = 4096;
/// One state in this many is in the sample.
const SAMPLED: usize = 64;

/// A word of a set, and a bit in it.
type Region = (usize, u64);

/// The layer's states, in runs of up to [`RUN`] that are alike.
pub fn order(layer: &Layer, threads: usize) -> Vec<u32> {
    let mut order: Vec<u32> = (0..layer.len() as u32).collect();
    let sizes =
        if layer.len() > 2 * CACHED { deal(layer, &mut order, threads) } else { vec![layer.len()] };
    let mut rest = &mut order[..];
    let parts = sizes.into_iter().map(|size| rest.split_off_mut(..size).unwrap_or_default());
    parallel::map(threads, parts, |part| {
        let (mut pending, mut room) = (vec![part], Vec::new());
        while let Some(part) = pending.pop() {
            let halves = (part.len() > RUN).then(|| split(layer, part, &mut room)).flatten();
            pending.extend(halves.into_iter().flat_map(|(_, halves)| halves));
        }
    });
    order
}

/// Puts the states in parts of about [`CACHED`], and gives the sizes of those.
fn deal(layer: &Layer, order: &mut [u32], threads: usize) -> Vec<usize> {
    let mut sample: Vec<u32> = order.iter().copied().step_by(SAMPLED).collect();
    let mut tree = Tree::default();
    tree.grow(layer, &mut sample);
    let mut leaves = vec![0_u32; layer.len()];
    parallel::map(threads, leaves.chunks_mut(1 << 15).enumerate(), |(chunk, leaves)| {
        // A few states at a time take one step each, so that their look-ups overlap.
        for (first, nodes) in (chunk << 15..).step_by(64).zip(leaves.chunks_mut(64)) {
            let mut moved = true;
            while std::mem::take(&mut moved) {
                for (state, node) in (first..).zip(&mut *nodes) {
                    let ((word, bit), next) = &tree.0[*node as usize];
                    let next =
                        next[usize::from(layer.rows[state * layer.stride + word] & bit == 0)];
                    moved |= std::mem::replace(node, next) != next;
                }
            }
        }
    });
    let mut sizes = vec![0; tree.0.len()];
    leaves.iter().for_each(|&leaf| sizes[leaf as usize] += 1);
    let mut places: Vec<usize> =
        sizes.iter().scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size))).collect();
    for (state, &leaf) in (0..).zip(&leaves) {
        order[places[leaf as usize]] = state;
        places[leaf as usize] += 1;
    }
    sizes
}

/// For each node, depth first: a region, and the next node for states that have it and that lack
/// it. A leaf leads to itself.
#[derive(Default)]
struct Tree(Vec<(Region, [u32; 2])>);

impl Tree {
    /// Adds the splits of a sample.
    fn grow(&mut self, layer: &Layer, sample: &mut [u32]) {
        let node = self.0.len();
        self.0.push(((0, 0), [node as u32; 2]));
        let halves =
            (sample.len() > CACHED / SAMPLED).then(|| split(layer, sample, &mut Vec::new()));
        let Some((region, [having, lacking])) = halves.flatten() else { return };
        self.grow(layer, having);
        self.0[node] = (region, [node as u32 + 1, self.0.len() as u32]);
        self.grow(layer, lacking);
    }
}

/// Puts the states that have some region before those that lack it, if they differ.
fn split<'a>(
    layer: &Layer,
    states: &'a mut [u32],
    lacking: &mut Vec<u32>,
) -> Option<(Region, [&'a mut [u32]; 2])> {
    let (word, bit) = dividing_region(layer, states)?;
    lacking.resize(states.len(), 0);
    let mut having = 0;
    // The rows are asked 64 at a time, and only then moved, so that no store waits for the cache.
    let (column, stride) = (&layer.rows[word..], layer.stride);
    for first in (0..states.len()).step_by(64) {
        let places = first..states.len().min(first + 64);
        let has = |&state: &u32| u64::from(column[state as usize * stride] & bit != 0);
        let mut answers =
            states[places.clone()].iter().rfold(0, |answers, state| answers << 1 | has(state));
        for place in places {
            let state = states[place];
            (states[having], lacking[place - having]) = (state, state);
            having += (answers & 1) as usize;
            answers >>= 1;
        }
    }
    let (first, second) = states.split_at_mut(having);
    second.copy_from_slice(&lacking[..second.len()]);
    Some(((word, bit), [first, second]))
}

/// A word and a bit on which a sample of 31 of the states is well divided.
fn dividing_region(layer: &Layer, states: &[u32]) -> Option<Region> {
    // For each word, a five-bit counter at each of its bits.
    let mut counters = vec![[0_u64; 5]; layer.words];
    for sample in 0..31 {
        let set = layer.set(states[sample * states.len() / 31] as usize);
        for (counter, &word) in counters.iter_mut().zip(set) {
            counter
                .iter_mut()
                .fold(word, |carry, digit| std::mem::replace(digit, *digit ^ carry) & carry);
        }
    }
    // In order of preference: a count of 8 to 11, of 8 to 15, of 4 to 23, and of 1 to 30.
    let wishes: [fn([u64; 5]) -> u64; 4] = [
        |[_, _, four, eight, sixteen]| !sixteen & eight & !four,
        |[_, _, _, eight, sixteen]| !sixteen & eight,
        |[_, _, four, eight, sixteen]| (sixteen | four) & !eight,
        |digits| digits.iter().fold(0, |differing, digit| differing | (digit ^ digits[0])),
    ];
    wishes.iter().find_map(|wish| {
        let mut regions = counters.iter().map(|&counter| wish(counter)).enumerate();
        let (word, bits) = regions.rfind(|&(_, bits)| bits != 0)?;
        Some((word, bits & bits.wrapping_neg()))
    })
}
