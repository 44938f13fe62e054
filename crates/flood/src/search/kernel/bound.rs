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

/// What some relaxed moves came to.
pub struct Relaxed<'a, L> {
    pub end: &'a Block<L>,
    /// The lanes that have won.
    pub won: L,
    /// No lane wins in fewer spare moves than this.
    pub at_least: usize,
}

/// Plays `moves` relaxed moves, or until all of `lanes` have won, and shows `visit` each result.
#[inline(always)]
pub fn relax<'a, L: Lanes>(
    arena: &Arena,
    from: &'a Block<L>,
    lanes: L,
    moves: usize,
    [now, next]: &'a mut [Block<L>; 2],
    mut visit: impl FnMut(&Block<L>),
) -> Relaxed<'a, L> {
    let (mut now, mut next) = (now, next);
    let (mut won, mut played, mut at_least) = (lanes & from.won(), 0, 0);
    while played < moves && !(lanes & !won).is_none() {
        next.play_all(arena, if played == 0 { from } else { now });
        std::mem::swap(&mut now, &mut next);
        visit(now);
        at_least += usize::from(won.is_none());
        (won, played) = (lanes & now.won(), played + 1);
    }
    Relaxed { end: if played == 0 { from } else { now }, won, at_least }
}

/// Those of `lanes` that win in `moves` spare moves, of which only the last `tail` are real.
/// `spare` is room to work in: `tail + 3` blocks.
#[inline(always)]
pub fn may_win<L: Lanes>(
    arena: &Arena,
    from: &Block<L>,
    lanes: L,
    moves: usize,
    tail: usize,
    spare: &mut [Block<L>],
) -> L {
    let (pair, spare) = spare.split_first_chunk_mut().expect("the caller brings the blocks");
    let tail = tail.min(moves);
    let Relaxed { end, won, .. } = relax(arena, from, lanes, moves - tail, pair, |_| ());
    if tail == 0 || (lanes & !won).is_none() {
        return won;
    }
    won | win_exactly(arena, end, lanes & !won, tail, spare)
}

/// Those of `lanes` that `moves` real spare moves can win. A colour may be worth playing twice
/// running, since the final moves in between can reach more of it.
fn win_exactly<L: Lanes>(
    arena: &Arena,
    from: &Block<L>,
    lanes: L,
    moves: usize,
    spare: &mut [Block<L>],
) -> L {
    vectorised!(L, {
        let (next, spare) = spare.split_first_mut().expect("the caller brings the blocks");
        let mut open = lanes;
        for colour in 0..arena.colours.len() {
            next.play_colour(arena, from, colour);
            open = open & !next.won();
            if moves > 1 {
                next.retire(!open);
                let hopeful = may_win(arena, next, open, moves - 1, 0, spare);
                if !hopeful.is_none() {
                    next.retire(!hopeful);
                    open = open & !win_exactly(arena, next, hopeful, moves - 1, spare);
                }
            }
            if open.is_none() {
                break;
            }
        }
        lanes & !open
    })
}
