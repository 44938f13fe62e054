//! A sharper bound, whose last few moves are real.
//!
//! By the argument in `bound`, a real win in `n` moves is still a win when its first `n - tail`
//! moves are relaxed and its last `tail` are played as they are. So a state is hopeless if no real
//! tail wins from there. The relaxation gains most at the very end, where it finishes many colours
//! at once, and there the span is short and trying every tail is cheap.

use super::ending::Ending;
use super::transpose::Rows;
use super::{Block, Kernel, bound};
use crate::Colour;
use crate::search::arena::Arena;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// The real moves so far from one of the states that are tried.
#[derive(Clone, Copy)]
struct Branch {
    root: u32,
    moves: Ending,
}

impl<L: Lanes> Kernel<L> {
    /// For each of `states`, at most `moves` spare moves that win, if any do.
    pub fn endings(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        states: &[u32],
        moves: usize,
    ) -> Vec<Option<Ending>> {
        assert!(moves <= Ending::LONGEST);
        let mut endings = vec![None; states.len()];
        let roots: Vec<_> =
            (0..states.len() as u32).map(|root| Branch { root, moves: Ending::EMPTY }).collect();
        for (states, roots) in states.chunks(L::COUNT).zip(roots.chunks(L::COUNT)) {
            self.parents.load(arena, layer, states);
            self.try_tails(arena, roots, moves, &mut endings);
        }
        endings
    }

    /// Those of `states` from which none of these sequences of spare moves wins.
    pub fn not_won_by(
        &mut self,
        arena: &Arena,
        layer: &Layer,
        states: &[u32],
        endings: &[Vec<Colour>],
    ) -> Vec<u32> {
        let mut open = Vec::new();
        for states in states.chunks(L::COUNT) {
            self.parents.load(arena, layer, states);
            vectorised!(L, {
                for ending in endings {
                    if self.parents.won().is_all() {
                        break;
                    }
                    self.children.copy(&self.parents);
                    for &colour in ending {
                        self.children.flood(arena, arena.class(colour));
                        self.children.play_final_moves(arena);
                    }
                    self.parents.excuse(self.children.won());
                }
                open.extend((!self.parents.won()).ones().map(|lane| states[lane]));
            });
        }
        open
    }

    /// What some relaxed moves make of these states.
    pub fn relaxed(&mut self, arena: &Arena, layer: &Layer, states: &[u32], moves: usize) -> Layer {
        // Regions are numbered breadth first, so each relaxed move fills one more ring.
        let start = (0..moves).fold(layer.span.start, |start, _| arena.ahead(start));
        let mut relaxed = Layer::untagged(start.min(arena.len() - 1)..arena.len());
        relaxed.rows.reserve_exact(states.len() * relaxed.stride);
        for states in states.chunks(L::COUNT) {
            self.parents.load(arena, layer, states);
            vectorised!(L, {
                let lanes = L::first(states.len());
                let (block, _) =
                    bound::relax(arena, &self.parents, lanes, moves, &mut self.pair, |_| ());
                append(&mut relaxed, block, lanes, &mut self.rows);
            });
        }
        relaxed.tighten();
        relaxed
    }

    /// Gives an ending to the root of each lane of `self.parents` that wins in `moves` real moves.
    ///
    /// Few moves leave any hope, so their children are packed into new blocks. A colour's children
    /// lie together, and so a root that wins by one colour is often spared the later ones.
    fn try_tails(
        &mut self,
        arena: &Arena,
        branches: &[Branch],
        moves: usize,
        endings: &mut [Option<Ending>],
    ) {
        let (hopeful, all) = vectorised!(L, self.try_colours(arena, branches, moves, endings));
        let (mut next, mut states, mut branches) = (0, [0; 512], Vec::new());
        while next < all.len() {
            // Each is written, and kept or not by a count: a branch here would be a coin toss.
            let mut count = 0;
            while count < L::COUNT && next < all.len() {
                states[count] = next as u32;
                count += usize::from(endings[all[next].root as usize].is_none());
                next += 1;
            }
            if count > 0 {
                branches.clear();
                branches.extend(states[..count].iter().map(|&state| all[state as usize]));
                self.parents.load(arena, &hopeful, &states[..count]);
                self.try_tails(arena, &branches, moves - 1, endings);
            }
        }
    }

    /// Notes the roots that win by one move, and gives the other children that `moves` might win.
    /// A colour may be worth playing twice running, since final moves can reach more of it.
    #[inline(always)]
    fn try_colours(
        &mut self,
        arena: &Arena,
        branches: &[Branch],
        moves: usize,
        endings: &mut [Option<Ending>],
    ) -> (Layer, Vec<Branch>) {
        let mut hopeful = Layer::untagged(arena.children_span(&self.parents.span));
        let room = if moves > 1 { 3 * branches.len() } else { 0 };
        let mut children = Vec::with_capacity(room);
        hopeful.rows.reserve(room * hopeful.stride);
        hopeful.origins.reserve(room);
        let mut open = !self.parents.won();
        for lane in (L::first(branches.len()) & !open).ones() {
            endings[branches[lane].root as usize] = Some(branches[lane].moves);
        }
        for class in &arena.classes {
            if moves == 0 || open.is_none() {
                break;
            }
            let moved = self.children.try_colour(arena, &self.parents, class, open);
            let winners = moved & self.children.won();
            for lane in winners.ones() {
                endings[branches[lane].root as usize] =
                    Some(branches[lane].moves.then(class.colour));
            }
            open = open & !winners;
            let lanes = moved & open;
            if moves > 1 && !lanes.is_none() {
                let (relaxed, _) =
                    bound::relax(arena, &self.children, lanes, moves - 1, &mut self.pair, |_| ());
                let lanes = lanes & relaxed.won();
                if !lanes.is_none() {
                    append(&mut hopeful, &self.children, lanes, &mut self.rows);
                    let child =
                        |Branch { root, moves }| Branch { root, moves: moves.then(class.colour) };
                    children.extend(self.rows.picked().map(|lane| child(branches[lane])));
                }
            }
        }
        (hopeful, children)
    }
}

/// Adds these lanes of a block to an untagged layer.
#[inline(always)]
fn append<L: Lanes>(layer: &mut Layer, block: &Block<L>, lanes: L, writer: &mut Rows<L>) {
    let first = layer.len();
    layer.resize(first + writer.pick(lanes));
    let squares = block.columns[layer.columns()].as_chunks::<64>().0;
    writer.write(squares.iter(), &mut layer.rows[first * layer.stride..], layer.stride);
}
