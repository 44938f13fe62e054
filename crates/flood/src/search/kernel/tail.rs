//! A sharper bound, whose last few moves are real.
//!
//! By the argument in `bound`, a real win in `n` moves is still a win when its first `n - tail`
//! moves are relaxed and its last `tail` are played as they are. So a state is hopeless if no real
//! tail wins from there. The relaxation gains most at the very end, where it finishes many colours
//! at once, and there the span is short and trying every tail is cheap.

use super::{Kernel, bound};
use crate::Colour;
use crate::search::arena::Arena;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::{Layer, Origin};

impl<L: Lanes> Kernel<L> {
    /// Those of `states` that win in `moves_left` spare moves, of which the last `tail` are real.
    pub fn sift(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        states: &[u32],
        moves_left: usize,
        tail: usize,
    ) -> Vec<u32> {
        let tail = tail.min(moves_left);
        let mut won = vec![false; states.len()];
        let roots: Vec<_> = (0..states.len()).map(|root| Origin::new(root, 0)).collect();
        for (states, roots) in states.chunks(L::COUNT).zip(roots.chunks(L::COUNT)) {
            self.parents.load(layer, states);
            for _ in tail..moves_left {
                self.children.play_all(arena, &self.parents);
                std::mem::swap(&mut self.parents, &mut self.children);
            }
            self.try_tails(arena, roots, tail, &mut won);
        }
        states.iter().zip(won).filter_map(|(&state, won)| won.then_some(state)).collect()
    }

    /// Those of `states` from which these spare moves do not win.
    pub fn not_won_by(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        states: &[u32],
        moves: &[Colour],
    ) -> Vec<u32> {
        let mut open = Vec::new();
        for states in states.chunks(L::COUNT) {
            self.parents.load(layer, states);
            self.parents.play_final_moves(arena);
            for colour in moves {
                self.children.play_colour(arena, &self.parents, colour.index());
                std::mem::swap(&mut self.parents, &mut self.children);
            }
            vectorised!(L, {
                let lanes = L::first(states.len()) & !self.parents.won();
                open.extend(lanes.ones().map(|lane| states[lane]));
            });
        }
        open
    }

    /// Marks as `won` the root of each lane of `self.parents` that wins in `moves` real moves.
    ///
    /// Few moves leave any hope, so their children are packed into new blocks. A colour's children
    /// lie together, and so a root that wins by one colour is often spared the later ones.
    fn try_tails(&mut self, arena: &Arena, roots: &[Origin], moves: usize, won: &mut [bool]) {
        let hopeful = vectorised!(L, self.try_colours(arena, roots, moves, won));
        let mut untried = (0..).zip(&hopeful.origins);
        loop {
            let open = untried.by_ref().filter(|(_, root)| !won[root.parent()]);
            let (states, roots): (Vec<u32>, Vec<Origin>) = open.take(L::COUNT).unzip();
            if states.is_empty() {
                return;
            }
            self.parents.load(&hopeful, &states);
            self.parents.play_final_moves(arena);
            self.try_tails(arena, &roots, moves - 1, won);
        }
    }

    /// Marks the roots that win by one move, and gives the other children that `moves` might win.
    /// A colour may be worth playing twice running, since final moves can reach more of it.
    #[inline(always)]
    fn try_colours(
        &mut self,
        arena: &Arena,
        roots: &[Origin],
        moves: usize,
        won: &mut [bool],
    ) -> Layer {
        let mut hopeful = Layer::untagged(arena.children_span(&self.parents.span));
        let lanes = L::first(roots.len());
        let mut open = lanes & !self.parents.won();
        for colour in 0..arena.colours.len() {
            if moves == 0 || open.is_none() {
                break;
            }
            self.children.play_colour(arena, &self.parents, colour);
            open = open & !self.children.won();
            self.parents.excuse(!open);
            if moves > 1 {
                let relaxed =
                    bound::relax(arena, &self.children, open, moves - 1, &mut self.pair, |_| ());
                if !relaxed.won.is_none() {
                    self.store(relaxed.won, roots, 0, &mut hopeful);
                }
            }
        }
        for lane in (lanes & !open).ones() {
            won[roots[lane].parent()] = true;
        }
        hopeful
    }
}
