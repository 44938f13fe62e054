//! The moves worth trying from each state.
//!
//! **Idle moves.** A colour none of whose reached regions touches an unreached one changes
//! nothing, and is never part of a shortest solution.
//!
//! **Moves that commute.** Say `a` led from `P` to this state, and reached no region of colour `b`
//! that touches an unreached one. Then `b` now floods only what it could have flooded at `P`, so
//! `a` then `b` reaches no more than `b` then `a`. An exact search skips `b` here if `b < a`.
//!
//! That stays sound beside dominance. The state that `b` gives at `P` is hopeless, or lies within
//! a kept state `Q` of this layer, so the skipped child is hopeless or lies within `a` played at
//! `Q`. If that move is skipped too, the same step leads on to a yet higher colour; if it is idle,
//! any other move from `Q` gives a strictly larger set. Neither can go on for ever, so some child
//! that is made holds the skipped one. A beam may have dropped `Q`, so it doesn't use this rule.

use super::block::Block;
use crate::search::arena::Arena;
use crate::search::lanes::{Lanes, vectorised};

/// Sets `choices[colour]` to the lanes of `block` that should try that colour. `skipping[colour]`
/// holds the lanes where only regions that were unreached `before` make that colour worth trying.
pub fn find<L: Lanes>(
    arena: &Arena,
    block: &Block<L>,
    before: &Block<L>,
    skipping: &[L],
    choices: &mut [L],
) {
    vectorised!(L, {
        let span = arena.behind(block.span.start)..block.span.end;
        let choices = &mut choices[..skipping.len()];
        choices.fill(L::NONE);
        let mut note = {
            #[inline(always)]
            |reached: L, before: L, colour: u8, [a, b, c, d]: [L; 4]| {
                let colour = usize::from(colour);
                let idle = (a & b & c & d) | (before & skipping[colour]);
                choices[colour] = choices[colour] | (reached & !idle);
            }
        };
        let (now, before, colour_of) =
            (&block.columns[..], &before.columns[..], &arena.colour_of[..]);
        let regions =
            now[span.clone()].iter().zip(&before[span.clone()]).zip(&colour_of[span.clone()]);
        for (((&now, &before), &colour), near) in regions.zip(arena.near.read(span.clone(), now)) {
            note(now, before, colour, near);
        }
        let more = arena.more_in(&span);
        for (&region, more) in arena.more_of[more.clone()].iter().zip(arena.more.read(more, now)) {
            let region = region as usize;
            note(now[region], before[region], colour_of[region], more);
        }
    });
}

/// Turns the lanes that played each colour into those that may skip it: the lanes that played a
/// higher one, in an exact search.
#[inline(always)]
pub fn to_skipping<L: Lanes>(playing: &mut [L], exact: bool) {
    let mut higher = L::NONE;
    for lanes in playing.iter_mut().rev() {
        let played = std::mem::replace(lanes, higher);
        higher = if exact { higher | played } else { higher };
    }
}
