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

use super::block::{Block, ByColour, any_of};
use crate::search::arena::{Arena, within};
use crate::search::lanes::{Lanes, vectorised};

/// Sets `choices[colour]` to the lanes of `block` that should try that colour. `came_by` is the
/// block before and what each lane played there, if moves that commute are to be skipped.
pub fn find<L: Lanes>(
    arena: &Arena,
    block: &Block<L>,
    came_by: Option<(&Block<L>, &ByColour<L>)>,
    exposed: &mut [L],
    choices: &mut [L],
) {
    vectorised!(L, {
        let span = arena.behind(block.span.start)..block.span.end;
        let columns = &block.columns[..];
        let unreached = {
            #[inline(always)]
            |region: usize| !columns[region]
        };
        for (exposed, near) in exposed[span.clone()].iter_mut().zip(&arena.near[span.clone()]) {
            *exposed = any_of(near, &unreached);
        }
        for (region, more) in arena.more(&span) {
            exposed[*region as usize] = exposed[*region as usize] | any_of(more, &unreached);
        }

        let before = came_by.map_or(columns, |(before, _)| &before.columns);
        let mut skipping = L::NONE;
        for (colour, class) in arena.colours.iter().enumerate().rev() {
            let mut lanes = L::NONE;
            for region in within(&class.members, &span).iter().map(|&region| region as usize) {
                lanes = lanes | (exposed[region] & columns[region] & !(before[region] & skipping));
            }
            choices[colour] = lanes;
            if let Some((_, playing)) = came_by {
                skipping = skipping | playing[colour];
            }
        }
    });
}
