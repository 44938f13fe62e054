//! Which states could still win within a number of spare moves.
//!
//! **The relaxation** is Aaron Puchert's: let a spare move play all colours at once. A move is
//! monotone, in that a larger set of reached regions leads to a larger set, and all colours reach
//! what any one does. So after `n` relaxed moves a state holds whatever `n` real ones could give
//! it, and if it hasn't won by then, it cannot win in `n`.

use super::block::Block;
use crate::search::arena::Arena;
use crate::search::lanes::Lanes;

/// Plays `moves` relaxed moves, or until all of `lanes` have won, and shows `visit` each result.
/// Gives the last block, and the one of the pair that is left free.
#[inline(always)]
pub fn relax<'a, L: Lanes>(
    arena: &Arena,
    from: &'a Block<L>,
    lanes: L,
    moves: usize,
    [now, next]: &'a mut [Block<L>; 2],
    mut visit: impl FnMut(&Block<L>),
) -> (&'a Block<L>, &'a mut Block<L>) {
    let (mut now, mut next) = (now, next);
    let (mut open, mut played) = (lanes & !from.won(), 0);
    while played < moves && !open.is_none() {
        next.play_all(arena, if played == 0 { from } else { now });
        std::mem::swap(&mut now, &mut next);
        visit(now);
        (open, played) = (lanes & !now.won(), played + 1);
    }
    (if played == 0 { from } else { now }, next)
}

/// Those of `lanes` that have won, or win by one real move.
#[inline(always)]
pub fn win_in_one<L: Lanes>(arena: &Arena, from: &Block<L>, lanes: L, room: &mut Block<L>) -> L {
    let mut open = lanes & !from.won();
    for class in &arena.classes {
        if open.is_none() {
            break;
        }
        open = open & !(room.try_colour(arena, from, class, open) & room.won());
    }
    lanes & !open
}
