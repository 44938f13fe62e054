//! A few hundred states side by side: a vector for each region, and in it a lane for each state.
//!
//! In this form a move is a few ORs for each region, with no branch, for all the states at once.

use std::ops::Range;

use super::transpose::to_columns;
use crate::search::arena::{Arena, Four, within};
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

/// For each colour, some lanes. Indexing it by a `u8` needs no check.
pub type ByColour<L> = [L; 256];

pub struct Block<L> {
    /// The lanes that have reached each region: all before the span, and none after it.
    pub columns: Vec<L>,
    pub span: Range<usize>,
    /// For each colour, lanes in which its final move is known to be played.
    finished: Vec<L>,
}

impl<L: Lanes> Block<L> {
    pub fn new(arena: &Arena) -> Self {
        let columns = vec![L::NONE; arena.len().next_multiple_of(64)];
        Self { columns, span: 0..0, finished: vec![L::NONE; arena.colours.len()] }
    }

    /// Puts these states in the first lanes. The other lanes have reached all of the span.
    pub fn load(&mut self, layer: &Layer, states: &[u32]) {
        vectorised!(L, {
            let words = layer.span.start / 64..layer.span.end.div_ceil(64);
            self.frame(64 * words.start..64 * words.end);
            let squares = self.columns.as_chunks_mut::<64>().0;
            for word in words {
                let column = &layer.rows[word - layer.words.start..];
                let rows = states.iter().map(|&state| column[state as usize * layer.stride]);
                to_columns(&mut squares[word], rows);
            }
            self.frame(layer.span.clone());
            self.finished.fill(L::NONE);
            self.retire(!L::first(states.len()));
        });
    }

    /// Becomes `from` after a spare move and the final moves that follow. `playing` holds the
    /// lanes that play each colour.
    pub fn play(&mut self, arena: &Arena, from: &Self, playing: &ByColour<L>) {
        vectorised!(L, {
            self.follow(arena, from);
            let (columns, colour_of) =
                (&from.columns[..arena.len()], &arena.colour_of[..arena.len()]);
            self.gather(
                arena,
                columns,
                #[inline(always)]
                |region| columns[region] & playing[usize::from(colour_of[region])],
            );
        });
        self.play_final_moves(arena);
    }

    /// The same, where all lanes play one colour.
    pub fn play_colour(&mut self, arena: &Arena, from: &Self, colour: usize) {
        vectorised!(L, {
            self.follow(arena, from);
            self.columns[self.span.clone()].copy_from_slice(&from.columns[self.span.clone()]);
            let sources = arena.behind(from.span.start)..from.span.end;
            for &source in within(&arena.colours[colour].members, &sources) {
                let source = source as usize;
                let more = arena.more(&(source..source + 1)).iter().map(|(_, more)| more);
                for four in std::iter::once(&arena.near[source]).chain(more) {
                    for region in four.map(|region| region as usize) {
                        self.columns[region] = self.columns[region] | from.columns[source];
                    }
                }
            }
        });
        self.play_final_moves(arena);
    }

    /// The same, for a move that plays all colours at once.
    pub fn play_all(&mut self, arena: &Arena, from: &Self) {
        vectorised!(L, {
            self.follow(arena, from);
            let columns = &from.columns[..];
            self.gather(
                arena,
                columns,
                #[inline(always)]
                |region| columns[region],
            );
        });
        self.play_final_moves(arena);
    }

    /// The lanes that have reached every region. This holds only after a move.
    #[inline(always)]
    pub fn won(&self) -> L {
        let mut won = L::ALL;
        for &finished in &self.finished {
            won = won & finished;
        }
        won
    }

    /// Lets lanes that no longer matter reach all of the span, so that they don't keep it wide.
    #[inline(always)]
    pub fn retire(&mut self, lanes: L) {
        if !lanes.is_none() {
            for column in &mut self.columns[self.span.clone()] {
                *column = *column | lanes;
            }
        }
        self.trim();
    }

    /// Prepares to hold what a move makes of `from`.
    #[inline(always)]
    fn follow(&mut self, arena: &Arena, from: &Self) {
        self.frame(from.span.start..arena.ahead(from.span.end));
        self.finished.copy_from_slice(&from.finished);
    }

    /// Sets each column of the span to its `own` lanes, and those that a neighbour `gives`.
    #[inline(always)]
    fn gather(&mut self, arena: &Arena, own: &[L], gives: impl Fn(usize) -> L) {
        let span = self.span.clone();
        let sources = own[span.clone()].iter().zip(&arena.near[span.clone()]);
        for (column, (&own, near)) in self.columns[span.clone()].iter_mut().zip(sources) {
            *column = own | any_of(near, &gives);
        }
        for (region, more) in arena.more(&span) {
            let column = &mut self.columns[*region as usize];
            *column = *column | any_of(more, &gives);
        }
    }

    /// Plays each colour whose regions are all reached, until none is left.
    fn play_final_moves(&mut self, arena: &Arena) {
        vectorised!(L, {
            self.trim();
            let colours = if arena.whole { arena.colours.len() } else { 0 };
            let (mut colour, mut idle) = (0, 0);
            while idle < colours {
                idle = if self.play_final_move(arena, colour) { 1 } else { idle + 1 };
                colour = if colour + 1 == colours { 0 } else { colour + 1 };
            }
            self.trim();
        });
    }

    /// Plays a colour's final move in the lanes where it is due, and says whether there are any.
    #[inline(always)]
    fn play_final_move(&mut self, arena: &Arena, colour: usize) -> bool {
        let class = &arena.colours[colour];
        let in_span = |&&region: &&u32| region as usize >= self.span.start;
        let mut due = !self.finished[colour];
        // The farthest regions are reached last, so they end this soonest.
        for &region in class.members.iter().rev().take_while(in_span) {
            due = due & self.columns[region as usize];
            if due.is_none() {
                return false;
            }
        }
        if due.is_none() {
            return false;
        }
        self.finished[colour] = self.finished[colour] | due;
        for &region in class.touched.iter().rev().take_while(in_span) {
            self.columns[region as usize] = self.columns[region as usize] | due;
        }
        self.span.end =
            self.span.end.max(class.touched.last().map_or(0, |&last| last as usize + 1));
        true
    }

    /// Moves the span. The columns that enter it are left for the caller to set.
    #[inline(always)]
    fn frame(&mut self, span: Range<usize>) {
        self.columns[self.span.start.min(span.start)..span.start].fill(L::ALL);
        self.columns[span.end..self.span.end.max(span.end)].fill(L::NONE);
        self.span = span;
    }

    #[inline(always)]
    fn trim(&mut self) {
        while !self.span.is_empty() && self.columns[self.span.start].is_all() {
            self.span.start += 1;
        }
        while !self.span.is_empty() && self.columns[self.span.end - 1].is_none() {
            self.span.end -= 1;
        }
    }
}

#[inline(always)]
fn any_of<L: Lanes>(&[a, b, c, d]: &Four, lanes: &impl Fn(usize) -> L) -> L {
    (lanes(a as usize) | lanes(b as usize)) | (lanes(c as usize) | lanes(d as usize))
}
