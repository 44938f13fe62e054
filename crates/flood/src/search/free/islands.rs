//! Boards in several pieces, which must all end in one colour.
//!
//! A move changes one island, so for each last colour the islands' costs add up, and the game's
//! cost is the least of those sums. To end in a given colour takes an island the moves that unite
//! it, or one more. It is one more if the island lacks that colour: each area that was given the
//! colour has then a move to spare, and all but one of those pay for joining the areas.

use std::collections::HashMap;

use tilewright_core::Budget;

use super::strategy::Search;
use crate::search::incumbent::Incumbent;
use crate::{Board, Colour, Move, Problem};

/// The part of the time for uniting the islands. The rest is for ending them in one colour.
const UNITING_SHARE: f64 = 0.5;

/// Moves on an island's own cells, and how few could do.
#[derive(Clone)]
struct Plan {
    moves: Vec<Move>,
    bound: usize,
}

/// An island as a game of its own. Equal islands are searched once.
struct Island {
    problem: Problem,
    /// The board's cells in each copy of the island, one copy after another.
    cells: Vec<u32>,
    shown: Vec<Colour>,
    /// For ending in any colour, and in those that were searched for.
    united: Plan,
    finished: Vec<(Colour, Plan)>,
}

/// Solves the search's problem, which may be in any number of pieces.
pub fn run(search: Search) {
    let Search { problem, options, budget, best, .. } = search;
    let pieces = pieces(problem);
    let is_shown = |finish: Colour| problem.board().cells.contains(&finish.0);
    if pieces.len() == 1 && problem.finish().is_none_or(is_shown) {
        drop(pieces);
        return search.run();
    }
    let mut islands = islands(problem, pieces);
    let mut colours: Vec<Colour> = match problem.finish() {
        Some(finish) => vec![finish],
        None => problem.board().colours().filter(|&colour| is_shown(colour)).collect(),
    };
    let mut fast = options.clone();
    fast.fast = true;
    let uniting = match budget.remaining() {
        Some(time) if islands.len() > 1 => budget.within(time.mul_f64(UNITING_SHARE)),
        _ => budget.clone(),
    };
    // Every island has moves before any is searched at length.
    let rounds = [(&fast, budget), (options, &uniting)];
    for (options, budget) in rounds.into_iter().take(if options.fast { 1 } else { 2 }) {
        improve(&mut islands, None, Search { options, budget, ..search });
        report(&islands, &colours, search);
    }
    colours.sort_by_cached_key(|&colour| total(&islands, colour));
    for (done, &colour) in colours.iter().enumerate() {
        let is_open = |&&colour: &&Colour| total(&islands, colour).1 < best.cost();
        if is_open(&&colour) && !budget.expired() {
            let budget = &share(budget, colours[done..].iter().filter(is_open).count());
            improve(&mut islands, Some(colour), Search { budget, ..search });
            report(&islands, &colours, search);
        }
    }
}

/// The budget of the first of `parts` searches that run one after another.
fn share(budget: &Budget, parts: usize) -> Budget {
    budget.remaining().map_or(budget.clone(), |time| budget.within(time / parts as u32))
}

/// Searches each island that has no proof yet. The small come first, and leave their time to the
/// large.
fn improve(islands: &mut [Island], finish: Option<Colour>, search: Search) {
    let is_open = |island: &&mut Island| {
        let Plan { moves, bound } = island.plan(finish);
        finish.is_none_or(|finish| island.shown.contains(&finish)) && moves.len() > bound
    };
    let is_new = |island: &&mut Island| island.united.moves.is_empty() && island.shown.len() > 1;
    let open: Vec<_> = islands.iter_mut().filter(|i| is_new(i) || is_open(i)).collect();
    for (left, island) in (1..=open.len()).rev().zip(open) {
        let own = Incumbent::new(&|_, _| {});
        if !is_new(&island) {
            if search.budget.expired() {
                return;
            }
            let Plan { moves, bound } = island.plan(finish);
            own.offer(moves);
            own.raise(bound);
        }
        let problem = &island.problem.finished_in(finish);
        Search { problem, budget: &share(search.budget, left), best: &own, ..search }.run();
        let plan = Plan { moves: own.moves(), bound: own.bound() };
        match finish {
            Some(finish) => island.finished.push((finish, plan)),
            None => island.united = plan,
        }
    }
}

/// The moves and the bound of all islands together, if they are to end in this colour.
fn total(islands: &[Island], colour: Colour) -> (usize, usize) {
    islands.iter().fold((0, 0), |(cost, bound), island| {
        let (plan, copies) = (island.plan(Some(colour)), island.copies().len());
        (cost + copies * plan.moves.len(), bound + copies * plan.bound)
    })
}

fn report(islands: &[Island], colours: &[Colour], search: Search) {
    let totals: Vec<_> = colours.iter().map(|&colour| (total(islands, colour), colour)).collect();
    let cheapest = totals.iter().min().map(|&(_, colour)| colour);
    let mut moves = Vec::new();
    for island in islands {
        let plan = island.plan(cheapest);
        for cells in island.copies() {
            let at = |(_, cell): (usize, usize)| search.problem.board().place(cells[cell] as usize);
            moves.extend(plan.moves.iter().map(|&played| Move { at: played.at.map(at), ..played }));
        }
    }
    search.best.offer(moves);
    search.best.raise(totals.iter().map(|&((_, bound), _)| bound).min().unwrap_or(0));
}

impl Island {
    fn copies(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.cells.chunks(self.problem.board().cols())
    }

    /// The best that is known of ending in this colour, or in any.
    fn plan(&self, finish: Option<Colour>) -> Plan {
        let Some(colour) = finish else { return self.united.clone() };
        if let Some((_, plan)) = self.finished.iter().find(|(finish, _)| *finish == colour) {
            return plan.clone();
        }
        let Plan { mut moves, bound } = self.united.clone();
        if moves.last().map_or(self.shown[0], |last| last.colour) != colour {
            moves.push(Move { colour, at: Some((0, 0)) });
        }
        Plan { moves, bound: bound + usize::from(!self.shown.contains(&colour)) }
    }
}

/// The cells of each piece of the board, the smallest piece first.
fn pieces(problem: &Problem) -> Vec<Vec<u32>> {
    let mut unseen: Vec<bool> = problem.board().cells.iter().map(|&c| c != Board::HOLE).collect();
    let piece = |first| {
        let mut cells = Vec::new();
        problem.contacts().gather(first, &mut cells, |cell| std::mem::take(&mut unseen[cell]));
        (!cells.is_empty()).then_some(cells)
    };
    let mut pieces: Vec<_> = (0..problem.board().cells.len()).filter_map(piece).collect();
    pieces.sort_by_key(Vec::len);
    pieces
}

fn islands(problem: &Problem, pieces: Vec<Vec<u32>>) -> Vec<Island> {
    let (mut islands, mut known) = (Vec::new(), HashMap::new());
    for mut cells in pieces {
        cells.sort_unstable();
        let problem = problem.part(&cells);
        let place = *known
            .entry((problem.board().cells.clone(), problem.board().links.clone()))
            .or_insert_with(|| {
                let mut shown: Vec<_> = problem.board().cells.iter().copied().map(Colour).collect();
                shown.sort_unstable();
                shown.dedup();
                let united = Plan { moves: Vec::new(), bound: 0 };
                islands.push(Island {
                    problem,
                    cells: Vec::new(),
                    shown,
                    united,
                    finished: Vec::new(),
                });
                islands.len() - 1
            });
        islands[place].cells.extend(cells);
    }
    islands
}
