//! Which states could still win within a number of spare moves.
//!
//! **The relaxation** is Aaron Puchert's: let a spare move play all colours at once. A move is
//! monotone, in that a larger set of reached regions leads to a larger set, and all colours reach
//! what any one does. So after `n` relaxed moves a state holds whatever `n` real ones could give
//! it, and if it hasn't won by then, it cannot win in `n`.

use super::block::Block;
use crate::search::arena::Arena;
use crate::search::lanes::Lanes;

/// What some relaxed moves came to.
pub struct Relaxed<L> {
    /// The lanes that have won.
    pub won: L,
    /// No lane wins in fewer spare moves than this.
    pub at_least: usize,
}

/// Plays `moves` relaxed moves, or until all of `lanes` have won, and shows `visit` each result.
#[inline(always)]
pub fn relax<L: Lanes>(
    arena: &Arena,
    from: &Block<L>,
    lanes: L,
    moves: usize,
    [now, next]: &mut [Block<L>; 2],
    mut visit: impl FnMut(&Block<L>),
) -> Relaxed<L> {
    let (mut now, mut next) = (now, next);
    let (mut won, mut played, mut at_least) = (lanes & from.won(), 0, 0);
    while played < moves && !(lanes & !won).is_none() {
        next.play_all(arena, if played == 0 { from } else { now });
        std::mem::swap(&mut now, &mut next);
        visit(now);
        at_least += usize::from(won.is_none());
        (won, played) = (lanes & now.won(), played + 1);
    }
    Relaxed { won, at_least }
}
