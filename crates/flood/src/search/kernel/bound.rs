//! Which states could still win within a number of spare moves.
//!
//! **The relaxation** is Aaron Puchert's: let a spare move play all colours at once. A move is
//! monotone, in that a larger set of reached regions leads to a larger set, and all colours reach
//! what any one does. So after `n` relaxed moves a state holds whatever `n` real ones could give
//! it, and if it hasn't won by then, it cannot win in `n`.
//!
//! **An exact tail** sharpens it. By the same argument, a real win in `n` moves is still a win when
//! its first `n - tail` moves are relaxed and its last `tail` are played as they are. So a state is
//! hopeless if no real tail wins from there. The relaxation gains most at the very end, where it
//! finishes many colours at once, and there the span is short and trying every tail is cheap.

use super::block::Block;
use crate::search::arena::Arena;
use crate::search::lanes::{Lanes, vectorised};

pub struct Verdict<L> {
    /// The lanes that may win in time.
    pub alive: L,
    /// No lane wins in fewer spare moves than this.
    pub at_least: usize,
}

/// Judges `lanes` of a block. `spare` is room to work in: `tail + 2` blocks.
#[inline(always)]
pub fn judge<L: Lanes>(
    arena: &Arena,
    block: &Block<L>,
    lanes: L,
    moves: usize,
    tail: usize,
    spare: &mut [Block<L>],
) -> Verdict<L> {
    let [now, next, spare @ ..] = spare else { unreachable!("the caller brings the blocks") };
    let (mut now, mut next) = (now, next);
    let tail = tail.min(moves);
    let mut verdict = Verdict { alive: lanes & block.won(), at_least: 0 };
    for played in 0..moves - tail {
        next.play_all(arena, if played == 0 { block } else { now });
        std::mem::swap(&mut now, &mut next);
        verdict.at_least += usize::from(verdict.alive.is_none());
        verdict.alive = lanes & now.won();
        if (lanes & !verdict.alive).is_none() {
            return verdict;
        }
    }
    if tail > 0 {
        let open = lanes & !verdict.alive;
        let from = if moves == tail { block } else { now };
        verdict.alive = verdict.alive | win_exactly(arena, from, open, tail, spare);
    }
    verdict
}

/// Those of `lanes` that some sequence of `moves` real spare moves wins.
fn win_exactly<L: Lanes>(
    arena: &Arena,
    from: &Block<L>,
    lanes: L,
    moves: usize,
    spare: &mut [Block<L>],
) -> L {
    vectorised!(L, {
        let [next, spare @ ..] = spare else { unreachable!("the caller brings the blocks") };
        let mut open = lanes;
        for colour in 0..arena.colours.len() {
            next.play_colour(arena, from, colour);
            open = open & !next.won();
            if moves > 1 {
                next.retire(!open);
                open = open & !win_exactly(arena, next, open, moves - 1, spare);
            }
            if open.is_none() {
                break;
            }
        }
        lanes & !open
    })
}
