//! Orders a layer so that like states lie together, by splitting it again and again on a region
//! that about a third of its states have. Those that have it come first, so a state comes before
//! those that it contains, or shares a run with them.

use tilewright_core::parallel;

use crate::search::layer::Layer;

/// A part this small is split no further.
const RUN: usize = 200;
/// Parts smaller than this are finished by one thread.
const ONE_THREAD: usize = 1 << 14;

/// The layer's states, in runs of up to [`RUN`] that are alike.
pub fn order(layer: &Layer, threads: usize) -> Vec<u32> {
    let mut order: Vec<u32> = (0..layer.len() as u32).collect();
    let mut parts = vec![&mut order[..]];
    while !parts.is_empty() {
        let halves = parallel::map(threads, parts.into_iter(), |part| {
            let mut pending = vec![part];
            let mut room = Vec::new();
            while let Some(part) = pending.pop() {
                let large = part.len() >= ONE_THREAD;
                pending.extend(split(layer, part, &mut room).into_iter().flatten());
                if large {
                    break;
                }
            }
            pending
        });
        parts = halves.into_iter().flatten().collect();
    }
    order
}

/// Puts the states that have some region before those that lack it, if there are enough to split.
fn split<'a>(
    layer: &Layer,
    states: &'a mut [u32],
    lacking: &mut Vec<u32>,
) -> Option<[&'a mut [u32]; 2]> {
    if states.len() <= RUN {
        return None;
    }
    let (word, bit) = dividing_region(layer, states)?;
    lacking.resize(states.len(), 0);
    let mut having = 0;
    for place in 0..states.len() {
        let state = states[place];
        (states[having], lacking[place - having]) = (state, state);
        having += usize::from(layer.rows[state as usize * layer.stride + word] & bit != 0);
    }
    let (first, second) = states.split_at_mut(having);
    second.copy_from_slice(&lacking[..second.len()]);
    Some([first, second])
}

/// A word and a bit on which a sample of 31 of the states is well divided.
fn dividing_region(layer: &Layer, states: &[u32]) -> Option<(usize, u64)> {
    // For each word, a five-bit counter at each of its bits.
    let mut counters = vec![[0_u64; 5]; layer.words.len()];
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
