//! All shortest solutions of a solved board: the moves that they open with, and their number.
//!
//! Dominance and commuting moves keep one shortest solution and lose the others, so they have no
//! say in the count. It follows every `position` on a shortest solution, one spare move at a time,
//! and merges only equal ones. The exact search merely tells which children can still win in time.
//!
//! It tells that for many children at once. If it finds no win from any, they all lose. If it finds
//! one, those moves are replayed from all, and it starts again without the children that they win.

use std::collections::BTreeMap;

use super::lanes::{Job, Lanes};
use super::layer::Layer;
use super::position::{Player, Position};
use super::{Search, Task};
use crate::Colour;

/// Positions, each with the number of sequences of moves that lead to it.
type Ways = BTreeMap<Position, u64>;

/// A board to solve and then look into.
pub struct Study<'a> {
    pub task: Task<'a>,
    /// Whether to count the shortest solutions.
    pub count: bool,
}

/// What a study found out within its budget.
#[derive(Default)]
pub struct Findings {
    /// The colours that open a shortest solution.
    pub best_first_moves: Option<Vec<Colour>>,
    pub solutions: Option<u64>,
}

impl Job for Study<'_> {
    type Output = Findings;

    fn run<L: Lanes>(self) -> Findings {
        let Task { board, fast, budget, best } = self.task;
        let mut search = Search::<L>::new(board, budget, best);
        search.solve(fast);
        if !best.proven() || search.whole().is_none() {
            return Findings::default();
        }
        let moves: Vec<Colour> = best.moves().iter().map(|played| played.colour).collect();
        let counter =
            Counter { search: &search, player: Player::new(board), spare: spare_moves(&moves) };
        Findings {
            best_first_moves: counter.best_first_moves(moves.first().copied()),
            solutions: self.count.then(|| counter.solutions()).flatten(),
        }
    }
}

/// A solution without its final moves, each of which is the last of its colour.
fn spare_moves(moves: &[Colour]) -> Vec<Colour> {
    let mut last = [0; 256];
    moves.iter().enumerate().for_each(|(place, colour)| last[colour.index()] = place);
    let spare = moves.iter().enumerate().filter(|&(place, colour)| place < last[colour.index()]);
    spare.map(|(_, &colour)| colour).collect()
}

struct Counter<'a, L> {
    search: &'a Search<'a, L>,
    player: Player<'a>,
    /// The spare moves of one shortest solution.
    spare: Vec<Colour>,
}

impl<L: Lanes> Counter<'_, L> {
    fn best_first_moves(&self, known: Option<Colour>) -> Option<Vec<Colour>> {
        let start = self.player.start();
        let mut best: Vec<_> = self.player.final_moves(&start).map(|(colour, _)| colour).collect();
        best.extend(known);
        if let Some(moves_left) = self.spare.len().checked_sub(1) {
            let others =
                self.player.spare_moves(&start).filter(|&(colour, _)| Some(colour) != known);
            let (colours, children): (Vec<_>, Vec<_>) = others.unzip();
            let guesses = colours.iter().filter_map(|&first| without(&self.spare, first));
            let mut guesses = guesses.chain([self.spare[1..].to_vec()]).collect();
            let wins = self.winners(children.iter(), moves_left, &mut guesses)?;
            best.extend(
                colours.into_iter().zip(wins).filter_map(|(colour, wins)| wins.then_some(colour)),
            );
        }
        Some(best)
    }

    fn solutions(&self) -> Option<u64> {
        let mut ways = Ways::from([(self.player.start(), 1)]);
        let mut endings = vec![self.spare.clone()];
        for moves_left in (0..self.spare.len()).rev() {
            let mut children = Ways::new();
            self.visit(ways, |position, number| {
                self.player
                    .spare_moves(position)
                    .try_for_each(|(_, child)| self.add(&mut children, child, number))
            })?;
            endings = endings.iter().map(|ending| ending[1..].to_vec()).collect();
            let mut wins = self.winners(children.keys(), moves_left, &mut endings)?.into_iter();
            children.retain(|_, _| wins.next() == Some(true));
            ways = children;
        }
        let mut solutions = 0_u64;
        self.visit(ways, |position, number| {
            solutions = solutions.checked_add(number * u64::from(self.player.is_won(position)))?;
            Some(())
        })?;
        Some(solutions)
    }

    /// Shows `visit` these positions and all that final moves lead to, which are as near to a win.
    fn visit(
        &self,
        mut ways: Ways,
        mut visit: impl FnMut(&Position, u64) -> Option<()>,
    ) -> Option<()> {
        while let Some((position, number)) = ways.pop_first() {
            visit(&position, number)?;
            for (_, next) in self.player.final_moves(&position) {
                self.add(&mut ways, next, number)?;
            }
        }
        Some(())
    }

    /// `None` if the number is past 64 bits, or the budget has run out.
    fn add(&self, ways: &mut Ways, position: Position, number: u64) -> Option<()> {
        // Two maps with half-empty nodes, the states of one, and as much again for the search.
        let bytes = 8 * (size_of::<Position>() + 2 * size_of_val(&position.reached[..]));
        let sum = ways.entry(position).or_default();
        *sum = sum.checked_add(number)?;
        (ways.len() * bytes < self.search.memory() && !self.search.budget.expired()).then_some(())
    }

    /// Whether each position wins in `moves` spare moves. The `endings` of that length are tried
    /// first, and become those that won some position. There must be at least one.
    fn winners<'p>(
        &self,
        positions: impl Iterator<Item = &'p Position>,
        moves: usize,
        endings: &mut Vec<Vec<Colour>>,
    ) -> Option<Vec<bool>> {
        let Search { board, budget, .. } = self.search;
        let states = positions.map(|position| self.player.state(position));
        let (stage, layer) =
            (self.search.whole()?, Layer::of_sets(states, board.len(), board.colours()));
        let mut open: Vec<u32> = (0..layer.len() as u32).collect();
        let mut untried = std::mem::take(endings);
        while !open.is_empty() {
            if untried.is_empty() {
                untried.extend(self.search.find_win(layer.select(&open), moves)?);
            }
            let Some(ending) = untried.pop() else { break };
            let still_open = stage.not_won_by(&layer, &open, &ending, budget)?;
            if still_open.len() < open.len() {
                endings.push(ending);
            }
            open = still_open;
        }
        let mut wins = vec![true; layer.len()];
        open.into_iter().for_each(|state| wins[state as usize] = false);
        Some(wins)
    }
}

/// What is left of a solution once its first move to this colour is moved to the front.
fn without(moves: &[Colour], colour: Colour) -> Option<Vec<Colour>> {
    let place = moves.iter().position(|&other| other == colour)?;
    Some([&moves[..place], &moves[place + 1..]].concat())
}
