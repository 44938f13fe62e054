//! A few hundred states side by side: a vector for each region, and in it a lane for each state.
//!
//! In this form a move is a few ORs for each region, with no branch, for all the states at once.

use std::ops::Range;

use super::transpose::to_columns;
use crate::search::arena::{Arena, ColourClass};
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::Layer;

pub struct Block<L> {
    /// The lanes that have reached each region: all before the span, and none after it.
    pub columns: Vec<L>,
    pub span: Range<usize>,
    /// For each class of the arena, the lanes in which its final move is played.
    finished: Vec<L>,
}

impl<L: Lanes> Block<L> {
    pub fn new(arena: &Arena) -> Self {
        // A row may start anywhere, and its last word may go past the last region.
        let columns = vec![L::NONE; arena.len() + 64];
        Self { columns, span: 0..0, finished: vec![L::NONE; arena.classes.len()] }
    }

    /// Puts these states in the first lanes. The other lanes are excused, and have reached all of
    /// the span, so that they don't keep it wide.
    pub fn load(&mut self, arena: &Arena, layer: &Layer, states: &[u32]) {
        vectorised!(L, {
            let words =
                (layer.span.start - layer.first) / 64..(layer.span.end - layer.first).div_ceil(64);
            self.frame(layer.first + 64 * words.start..layer.first + 64 * words.end);
            let squares = self.columns[self.span.clone()].as_chunks_mut().0;
            let rows = &layer.rows[words.start..];
            to_columns(squares, rows, states.len(), |lane| states[lane] as usize * layer.stride);
            self.frame(layer.span.clone());
            let unused = !L::first(states.len());
            if !unused.is_none() {
                for column in &mut self.columns[self.span.clone()] {
                    *column = *column | unused;
                }
            }
            self.trim();
            // A state has no final move left that is due.
            for (place, class) in arena.classes.iter().enumerate() {
                let may_be_complete = arena.whole && class.members.end <= self.span.end;
                self.finished[place] = if may_be_complete {
                    self.complete(arena, class, L::ALL) | unused
                } else {
                    unused
                };
            }
        });
    }

    /// Becomes `from` after a spare move and the final moves that follow. `playing` holds the
    /// lanes that play each colour, and `flooded` is room for a column for each region.
    pub fn play(&mut self, arena: &Arena, from: &Self, playing: &[L], flooded: &mut [L]) {
        vectorised!(L, {
            self.follow(arena, from);
            let around = arena.behind(self.span.start)..arena.ahead(self.span.end);
            let sources = from.columns[around.clone()].iter().zip(&arena.colour_of[around.clone()]);
            for (flooded, (&reached, &colour)) in flooded[around].iter_mut().zip(sources) {
                *flooded = reached & playing[usize::from(colour)];
            }
            self.gather(arena, &from.columns, flooded);
        });
        self.play_final_moves(arena);
    }

    #[inline(always)]
    pub fn copy(&mut self, from: &Self) {
        self.frame(from.span.clone());
        self.columns[from.span.clone()].copy_from_slice(&from.columns[from.span.clone()]);
        self.finished.copy_from_slice(&from.finished);
    }

    /// Plays one colour in all lanes, but no final move. Gives the lanes that reached anything new.
    pub fn flood(&mut self, arena: &Arena, class: &ColourClass) -> L {
        vectorised!(L, {
            let (first, mut gained) = (arena.behind(self.span.start), L::NONE);
            let end = self.span.end;
            self.span.end = arena.ahead(end);
            'members: for four in arena.runs.backwards(class.members.fours.clone()) {
                for source in four.into_iter().rev() {
                    if source < first {
                        break 'members;
                    }
                    if source < end {
                        let (lanes, own) = (self.columns[source], source..source + 1);
                        gained =
                            gained | arena.more.add(arena.more_in(&own), &mut self.columns, lanes);
                        gained = gained | arena.near.add(own, &mut self.columns, lanes);
                    }
                }
            }
            gained
        })
    }

    /// Becomes `from` after a move to one colour, for those of `lanes` in which that is not idle,
    /// and gives those. The other lanes are excused.
    #[inline(always)]
    pub fn try_colour(&mut self, arena: &Arena, from: &Self, class: &ColourClass, lanes: L) -> L {
        self.copy(from);
        let moved = lanes & self.flood(arena, class);
        if !moved.is_none() {
            self.excuse(!moved);
            self.play_final_moves(arena);
        }
        moved
    }

    /// Becomes `from` after a move that plays all colours at once, and its final moves.
    pub fn play_all(&mut self, arena: &Arena, from: &Self) {
        vectorised!(L, {
            self.follow(arena, from);
            self.gather(arena, &from.columns, &from.columns);
        });
        self.play_final_moves(arena);
    }

    /// The lanes that have reached every region, or are excused.
    #[inline(always)]
    pub fn won(&self) -> L {
        let mut won = L::ALL;
        for &finished in &self.finished {
            won = won & finished;
        }
        won
    }

    /// Counts lanes that no longer matter as won, so that no final move is played for their sake.
    #[inline(always)]
    pub fn excuse(&mut self, lanes: L) {
        for finished in &mut self.finished {
            *finished = *finished | lanes;
        }
    }

    /// Prepares to hold what a move makes of `from`.
    #[inline(always)]
    fn follow(&mut self, arena: &Arena, from: &Self) {
        self.frame(from.span.start..arena.ahead(from.span.end));
        self.finished.copy_from_slice(&from.finished);
    }

    /// Sets each column of the span to the lanes that had it, and those that flood a neighbour.
    #[inline(always)]
    fn gather(&mut self, arena: &Arena, had: &[L], flooded: &[L]) {
        let (span, columns) = (self.span.clone(), &mut self.columns[..]);
        let sources = had[span.clone()].iter().zip(arena.near.read(span.clone(), flooded));
        for (column, (&had, [a, b, c, d])) in columns[span.clone()].iter_mut().zip(sources) {
            *column = had | a | b | c | d;
        }
        let more = arena.more_in(&span);
        for (&region, [a, b, c, d]) in
            arena.more_of[more.clone()].iter().zip(arena.more.read(more, flooded))
        {
            let column = &mut columns[region as usize];
            *column = *column | (a | b | c | d);
        }
    }

    /// Plays each colour whose regions are all reached, until none is left.
    pub fn play_final_moves(&mut self, arena: &Arena) {
        vectorised!(L, {
            self.trim();
            if !arena.whole {
                return;
            }
            // A lane can have completed a colour only by a move since that colour was last asked.
            let (mut last_round, mut this_round) = (L::ALL, L::NONE);
            let (mut last_played, mut any_played) = (usize::MAX, false);
            loop {
                let mut until = std::mem::replace(&mut last_played, usize::MAX);
                for (place, class) in arena.classes.iter().enumerate() {
                    if place >= until || class.members.end > self.span.end {
                        break;
                    }
                    let due = self.complete(
                        arena,
                        class,
                        (last_round | this_round) & !self.finished[place],
                    );
                    if !due.is_none() {
                        self.finished[place] = self.finished[place] | due;
                        arena.runs.add_from(
                            class.touched.fours.clone(),
                            self.span.start,
                            &mut self.columns,
                            due,
                        );
                        self.span.end = self.span.end.max(class.touched.end);
                        (this_round, last_played, until) = (this_round | due, place, usize::MAX);
                    }
                }
                if last_played == usize::MAX {
                    break;
                }
                (last_round, this_round, any_played) = (this_round, L::NONE, true);
            }
            if any_played {
                self.trim();
            }
        });
    }

    /// Those of `lanes` that have reached all regions of a colour.
    #[inline(always)]
    fn complete(&self, arena: &Arena, class: &ColourClass, lanes: L) -> L {
        arena.runs.all_from(class.members.fours.clone(), self.span.start, &self.columns, lanes)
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
        // Four at a time: a slightly wider span costs less than finding its very ends.
        let Range { mut start, mut end } = self.span;
        while let Some(&[a, b, c, d]) = self.columns[start..end].first_chunk()
            && (a & b & c & d).is_all()
        {
            start += 4;
        }
        while let Some(&[a, b, c, d]) = self.columns[start..end].last_chunk()
            && (a | b | c | d).is_none()
        {
            end -= 4;
        }
        self.span = start..end;
    }
}
