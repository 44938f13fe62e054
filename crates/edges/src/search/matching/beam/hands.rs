//! Makes the beam's next layer.
//!
//! A wide layer is dealt into *hands*, like cards, and each hand keeps its own best children. Hands
//! are alike enough that this is nearly the best of all, and each is small enough to stay in the
//! cache. Threads take whole hands, so their number doesn't change the result.

use std::sync::{Mutex, PoisonError};

use tilewright_core::{Budget, parallel};

use super::layer::Layer;
use super::menu::Step;
use super::promise::Promise;
use super::select::Selection;
use super::trail::{Origin, Trail};

/// The children that a hand keeps, in a wide layer.
const HAND: usize = 2048;
/// A narrower layer has up to this many smaller hands, so that threads can still share it.
const SMALL_HANDS: usize = 8;
const SMALL_HAND: usize = 512;
/// The fewest parents in a hand, while the beam is still widening.
const LEAST_HAND: usize = 256;
/// Neighbouring states are dealt together, this many at a time, so that memory is read in order.
const PACKET: usize = 16;
/// A thread's stack and heap, and the share of the memory that all of those may take.
const THREAD_BYTES: usize = 256 << 10;
const MEMORY_SHARE: usize = 16;

/// Fills `layer` with the best children of `parents`, up to `width` of them, and adds their origins
/// to the trail. Returns `None` if the budget expires.
pub fn fill(
    layer: &mut Layer,
    parents: &Layer,
    trail: &mut Trail,
    (step, promise): (&Step, &Promise),
    width: usize,
    budget: &Budget,
) -> Option<()> {
    let hands = hands_in(width).min(parents.len().div_ceil(LEAST_HAND));
    let (quota, stride) = (width / hands, layer.stride);
    if layer.words.len() < width * stride {
        // Fresh zeroed pages cost nothing until a thread writes to them.
        layer.words = Vec::new();
        layer.words = vec![0; width * stride];
    }
    layer.scores.resize(width, 0.0);
    let mut origins = vec![Origin::default(); width];
    let play = |(hand, ((words, scores), origins)): (usize, Room)| {
        let packet = |first: usize| first as u32..(first + PACKET).min(parents.len()) as u32;
        let firsts = (hand * PACKET..parents.len()).step_by(hands * PACKET);
        let dealt: Vec<_> = firsts.flat_map(packet).collect();
        let children = Selection::of(parents, &dealt, step, promise, quota);
        for (place, (child, state)) in children.iter().zip(words.chunks_mut(stride)).enumerate() {
            state.copy_from_slice(parents.state(child.origin.parent));
            step.place(state, child.origin.item as usize);
            (scores[place], origins[place]) = (child.score, child.origin);
        }
        hand * quota..hand * quota + children.len()
    };
    let rooms = layer.words.chunks_mut(quota * stride).zip(layer.scores.chunks_mut(quota));
    let rooms = Mutex::new(rooms.zip(origins.chunks_mut(quota)).take(hands).enumerate());
    let (next_room, pruned) = (|| rooms.lock().ok()?.next(), Mutex::new(&mut *trail));
    let threads = budget.threads().min(hands).min(budget.memory() / MEMORY_SHARE / THREAD_BYTES);
    let played = parallel::on_threads(threads.max(1), |thread| {
        // Pruning cannot be divided, so the others play meanwhile.
        if thread == 0 {
            pruned.lock().unwrap_or_else(PoisonError::into_inner).prune();
        }
        let rooms = std::iter::from_fn(next_room).take_while(|_| !budget.expired());
        rooms.map(play).collect::<Vec<_>>()
    });
    let mut played = played.concat();
    if played.len() < hands {
        return None;
    }
    played.sort_unstable_by_key(|children| children.start);
    let mut len = 0;
    for children in played {
        // A hand that found too few children leaves a gap.
        if len < children.start {
            layer.words.copy_within(children.start * stride..children.end * stride, len * stride);
            layer.scores.copy_within(children.clone(), len);
            origins.copy_within(children.clone(), len);
        }
        len += children.len();
    }
    layer.scores.truncate(len);
    origins.truncate(len);
    trail.push(origins);
    Some(())
}

/// Where one hand writes its children's states, scores and origins.
type Room<'a> = ((&'a mut [u16], &'a mut [f32]), &'a mut [Origin]);

/// One, or an even number, which two threads finish together.
fn hands_in(width: usize) -> usize {
    match width.div_ceil(HAND).max((width / SMALL_HAND).min(SMALL_HANDS)) {
        1 => 1,
        hands => hands.next_multiple_of(2),
    }
}
