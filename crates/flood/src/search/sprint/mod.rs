//! The first beam on a small board, one state at a time.
//!
//! A narrow beam fills few of a block's lanes, and would pay for them all. Here a state is a vector
//! or two, and its children come from its siblings: `a` then `b` reaches what each of the two does
//! alone, and the neighbours of the regions of colour `b` that `a` has reached.
//!
//! Until its layers grow too wide, a sprint drops only dominated states. The proof goes on from the
//! last such layer.

mod outlook;

use std::hint::select_unpredictable;

use self::outlook::{MOST_COLOURS, Moves, Outlook};
use super::Regions;
use super::arena::Arena;
use super::dominance::{FEW, maximal_of_few};
use super::lanes::{Lanes, Ones, vectorised};
use super::layer::{Layer, Origin};
use super::trail::Trail;
use crate::Move;

/// Nothing is cut before a layer has more children than this. From there on, blocks are quicker.
const UNCUT: usize = 100;
const _: () = assert!(UNCUT <= FEW);

/// What a sprint has found.
pub struct Finding {
    /// A solution.
    pub moves: Vec<Move>,
    /// A layer with every state that could lead to a shortest solution, and the way there.
    pub layer: Layer,
    pub trail: Trail,
}

/// Whether a board is small enough for a sprint.
pub fn suits(board: &Regions) -> bool {
    board.len() <= Outlook::<16>::MOST_REGIONS && board.colours() <= MOST_COLOURS
}

/// Runs on a board that suits, and is not yet won.
pub fn run<L: Lanes>(board: &Regions, arena: &Arena) -> Finding {
    // This misses the optimum on one 14x14 board in twenty. Finding it there costs the proof less
    // than a wider beam would cost on all.
    let width = (6 * board.colours()).clamp(24, 36) - 12;
    if board.len() <= Outlook::<8>::MOST_REGIONS {
        vectorised!(L, Sprint::<L, 8>::new(board, arena).run(width))
    } else {
        vectorised!(L, Sprint::<L, 16>::new(board, arena).run(width))
    }
}

/// A state's score and origin. Lower is better.
#[derive(Clone, Copy, Default)]
struct Rank(u32);

impl Rank {
    #[inline(always)]
    fn new(score: u32, parent: usize, colour: usize) -> Self {
        Self(!score << 16 | (parent << 8 | colour) as u32)
    }

    #[inline(always)]
    fn score(self) -> u32 {
        !self.0 >> 16
    }

    #[inline(always)]
    fn origin(self) -> Origin {
        Origin::new(self.0 as usize >> 8 & 0xff, self.0 as usize & 0xff)
    }
}

struct Sprint<'a, L, const N: usize> {
    arena: &'a Arena,
    moves: Moves<L, N>,
    states: Vec<Rank>,
    /// The *family* of each parent: its child by each colour, and then itself. The states are some
    /// of those children.
    families: Vec<Outlook<N>>,
    /// The states' own families, and their children that are not idle.
    next_families: Vec<Outlook<N>>,
    children: Vec<Rank>,
}

impl<'a, L: Lanes, const N: usize> Sprint<'a, L, N> {
    #[inline(always)]
    fn new(board: &Regions, arena: &'a Arena) -> Self {
        let moves = Moves::<L, N>::new(board, arena);
        let mut start = moves.floods[0];
        moves.play_final_moves(&mut start, moves.lacking(&Outlook::EMPTY), |_| ());
        let room = UNCUT / 2 * (board.colours() + 1);
        let (mut families, mut states) = (Vec::with_capacity(room), Vec::with_capacity(UNCUT));
        // The start is the child, by every colour, of a parent that has reached nothing.
        families.resize(board.colours(), start);
        families.push(Outlook::EMPTY);
        states.push(Rank::new(start.score(), 0, 0));
        let (next_families, children) = (Vec::with_capacity(room), Vec::with_capacity(room));
        Self { arena, moves, states, families, next_families, children }
    }

    /// Looks at about `width` children of each layer, once any have to be cut.
    #[inline(always)]
    fn run(mut self, width: usize) -> Finding {
        let (mut trail, mut uncut) = (Trail::default(), None);
        let win = loop {
            if let Some(win) = self.expand() {
                break win;
            }
            if self.children.len() > if uncut.is_none() { UNCUT } else { width } {
                uncut.get_or_insert_with(|| (self.layer(), trail.depth()));
                keep_about(&mut self.children, width);
            }
            self.keep_maximal();
            trail.push(self.states.iter().map(|state| state.origin()));
        };
        let moves = self.moves.spell(&trail.moves_to(win));
        let (layer, depth) = uncut.unwrap_or_else(|| (self.layer(), trail.depth()));
        trail.truncate(depth);
        Finding { moves, layer, trail }
    }

    /// Makes and ranks the children, unless a move wins, which it gives.
    #[inline(always)]
    fn expand(&mut self) -> Option<Origin> {
        let (colours, moves) = (self.arena.classes.len(), &self.moves);
        let room = self.states.len() * (colours + 1);
        if self.next_families.len() < room {
            self.next_families.resize(room, Outlook::EMPTY);
        }
        self.children.resize(room, Rank::default());
        let (ranks, mut count) = (&mut self.children[..], 0);
        let (floods, colour_of) = (&moves.floods[..], &self.arena.colour_of[..moves.floods.len()]);
        for (place, state) in self.states.iter().enumerate() {
            let siblings = &self.families[state.origin().parent() * (colours + 1)..][..=colours];
            let (own, parent) = (&siblings[state.origin().colour().index()], &siblings[colours]);
            let children = &mut self.next_families[place * (colours + 1)..][..=colours];
            let mut all = *own;
            for colour in 0..colours {
                children[colour] = own.with(&siblings[colour]);
                all = all.with(&siblings[colour]);
            }
            children[colours] = *own;
            for word in (0..moves.words.min(N - 1)).step_by(2) {
                // Two words at a time, since the end of each loop is a wrong guess.
                let of = |word: usize| u128::from(own.0[word] & !parent.0[word]);
                let mut gained =
                    of(word) | (of(word + 1) * u128::from(word + 1 < moves.words)) << 64;
                while gained != 0 {
                    let region = 64 * word + gained.trailing_zeros() as usize;
                    let child = &mut children[usize::from(colour_of[region])];
                    *child = child.with(&floods[region]);
                    all = all.with(&floods[region]);
                    gained &= gained - 1;
                }
            }
            // No child has a final move to play, unless all of them together would.
            let unfinished = moves.lacking(own);
            if moves.lacking(&all) != unfinished {
                for (colour, child) in children[..colours].iter_mut().enumerate() {
                    if moves.play_final_moves(child, unfinished, |_| ()) == 0 {
                        return Some(Origin::new(place, colour));
                    }
                }
            }
            for (colour, child) in children[..colours].iter().enumerate() {
                let score = child.score();
                ranks[count] = Rank::new(score, place, colour);
                count += usize::from(score > state.score());
            }
        }
        self.children.truncate(count);
        None
    }

    /// Goes on to those of the children that no other contains.
    #[inline(always)]
    fn keep_maximal(&mut self) {
        std::mem::swap(&mut self.families, &mut self.next_families);
        let kept = maximal_of_few::<L>(self.children.len(), |child| self.set(self.children[child]));
        self.states.clear();
        self.states.extend(Ones::of(&kept).map(|child| self.children[child]));
    }

    #[inline(always)]
    fn set(&self, state: Rank) -> &[u64] {
        let (origin, family) = (state.origin(), self.arena.classes.len() + 1);
        &self.families[origin.parent() * family + origin.colour().index()].0[..self.moves.words]
    }

    fn layer(&self) -> Layer {
        let sets = self.states.iter().map(|&state| self.set(state).iter().copied());
        Layer::of_sets(sets, self.arena.len(), self.arena.classes.len())
    }
}

/// Keeps the lowest ranks in their order: at most `most`, and not many fewer. Halving a range of
/// ranks takes few branches, and counting those below its middle takes none.
#[inline(always)]
fn keep_about(ranks: &mut Vec<Rank>, most: usize) {
    let widen = |(low, high): (u32, u32), rank: &Rank| (low.min(rank.0), high.max(rank.0));
    let (mut low, mut high) = ranks.iter().fold((u32::MAX, 0), widen);
    let limit = loop {
        let middle = low.midpoint(high);
        let below = ranks.iter().map(|rank| u32::from(rank.0 <= middle)).sum::<u32>() as usize;
        if most.wrapping_sub(below) <= most / 8 {
            break middle;
        }
        (low, high) = select_unpredictable(below < most, (middle, high), (low, middle));
    };
    let (all, mut count) = (&mut ranks[..], 0);
    for place in 0..all.len() {
        let rank = all[place];
        all[count] = rank;
        count += usize::from(rank.0 <= limit);
    }
    ranks.truncate(count);
}
