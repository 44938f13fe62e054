//! Makes the beam's next layer.
//!
//! A wide layer is dealt into *hands*, like cards, and each hand keeps its own best children. Hands
//! are alike enough that this is nearly the best of all, and each is small enough to stay in the
//! cache. Threads take whole hands, so their number doesn't change the result.

use tilewright_core::{Budget, parallel};

use super::layer::Layer;
use super::menu::Step;
use super::promise::Promise;
use super::select::Selection;
use super::trail::Origin;

/// The children that a hand keeps.
const HAND: usize = 2048;
/// The fewest parents in a hand, while the beam is still widening.
const LEAST_HAND: usize = 256;
/// Neighbouring states are dealt together, this many at a time, so that memory is read in order.
const PACKET: usize = 16;

/// Fills `layer` with the best children of `parents`, up to `width` of them, and returns their origins.
/// Returns `None` if the budget expires.
pub fn fill(
    layer: &mut Layer,
    parents: &Layer,
    step: &Step,
    promise: &Promise,
    width: usize,
    budget: &Budget,
) -> Option<Vec<Origin>> {
    let hands = width.div_ceil(HAND).min(parents.len().div_ceil(LEAST_HAND));
    let (quota, stride) = (width / hands, layer.stride);
    if layer.words.len() < width * stride {
        // Fresh zeroed pages cost nothing until a thread writes to them.
        layer.words = Vec::new();
        layer.words = vec![0; width * stride];
    }
    let play = |(hand, room): (usize, &mut [u16])| {
        let packets = (hand * PACKET..parents.len()).step_by(hands * PACKET);
        let dealt: Vec<_> = packets
            .flat_map(|first| first as u32..(first + PACKET).min(parents.len()) as u32)
            .collect();
        let children =
            (!budget.expired()).then(|| Selection::of(parents, &dealt, step, promise, quota))?;
        for (child, state) in children.iter().zip(room.chunks_exact_mut(stride)) {
            state.copy_from_slice(parents.state(child.origin.parent));
            step.place(state, child.origin.item as usize);
        }
        Some(children)
    };
    let rooms = layer.words.chunks_mut(quota * stride).take(hands).enumerate();
    let played = parallel::map(budget.threads(), rooms, play);
    let mut origins = Vec::with_capacity(width);
    layer.scores.clear();
    for (hand, children) in played.into_iter().enumerate() {
        let (children, start) = (children?, hand * quota * stride);
        // A hand that found too few children leaves a gap.
        if origins.len() * stride < start {
            layer.words.copy_within(start..start + children.len() * stride, origins.len() * stride);
        }
        origins.extend(children.iter().map(|child| child.origin));
        layer.scores.extend(children.iter().map(|child| child.score));
    }
    Some(origins)
}
