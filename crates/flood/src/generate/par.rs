//! Levels with a given par, by steering a random board towards it.
//!
//! The optima of random boards lie in a narrow range. So a board that is too hard gets patches of
//! one colour, and one that is too easy gets cells that differ from their neighbours. An edit stays
//! unless it takes the optimum farther from the par. The walk depends only on the seed and on move
//! counts that are the same everywhere, so the clock can end it but never change its course.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use tilewright_core::random::Random;
use tilewright_core::{Budget, Error, Options, Result, parallel};

use super::dealer::Dealer;
use super::recipe::{Level, Recipe};
use crate::{Answer, Problem, difficulty, solve};

/// A fast answer this far above the par is taken at its word, and no proof is spent on it.
const PLAINLY_HARD: u64 = 3;
/// After this many repeats in a row, a tiny board is taken to have no more levels.
const MOST_REPEATS: usize = 10_000;

/// The pars that a recipe asks for, less those that no board of its size has.
pub fn reachable(recipe: &Recipe) -> Result<RangeInclusive<u64>> {
    let most = (recipe.rows * recipe.cols - usize::from(recipe.finish.is_none())) as u64;
    let par = recipe.moves.clone().unwrap_or(1..=most);
    if par.is_empty() || *par.end() == 0 || *par.start() > most {
        let (rows, cols, par) = (recipe.rows, recipe.cols, describe(&par));
        let cause =
            format!("a {rows}x{cols} board takes from 1 to at most {most} moves, never {par}");
        return Err(Error::new(cause));
    }
    Ok((*par.start()).max(1)..=most.min(*par.end()))
}

/// Gives as many levels as are wanted, all different.
pub struct Designer {
    dealer: Arc<Dealer>,
    par: RangeInclusive<u64>,
    options: Options,
    wanted: usize,
    /// The number of the next walk, and the ends of those that are not handed out yet.
    walks: u64,
    ready: VecDeque<Level>,
    /// The fingerprints of the levels that were handed out.
    made: HashSet<String>,
    optima_seen: Mutex<BTreeSet<u64>>,
}

impl Iterator for Designer {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        (self.made.len() < self.wanted).then(|| self.next_level())
    }
}

impl Designer {
    pub fn new(
        dealer: Arc<Dealer>,
        par: RangeInclusive<u64>,
        wanted: usize,
        first_walk: u64,
        options: &Options,
    ) -> Self {
        Self {
            dealer,
            par,
            options: options.clone(),
            wanted,
            walks: first_walk,
            ready: VecDeque::new(),
            made: HashSet::new(),
            optima_seen: Mutex::default(),
        }
    }

    /// A level that differs from all before it. Walks run side by side, and count in their order.
    fn next_level(&mut self) -> Result<Level> {
        let mut options = self.options.clone();
        options.fast = false;
        let budget = Budget::start(&options);
        for _ in 0..MOST_REPEATS {
            if self.ready.is_empty() {
                let walks = budget.threads().min(self.wanted - self.made.len());
                let (numbers, share) = (self.walks..self.walks + walks as u64, budget.split(walks));
                let ends = parallel::map(walks, numbers, |number| self.walk(number, &share));
                // A walk that was cut short starts again with the next level's time.
                self.ready = ends.into_iter().map_while(|end| end).collect();
                self.walks += self.ready.len() as u64;
            }
            let Some(level) = self.ready.pop_front() else {
                let limit = if budget.expired() { "time" } else { "memory" };
                return Err(self.failure(&format!("{limit} ran out")));
            };
            if self.made.insert(level.problem.fingerprint()) {
                return Ok(level);
            }
        }
        Err(self.failure("only repeats came up"))
    }

    /// Edits a random board until it has the par. `None` if the budget ran out.
    fn walk(&self, number: u64, budget: &Budget) -> Option<Level> {
        let dealer = &self.dealer;
        let mut random = dealer.random(number);
        let mut problem = dealer.deal(&mut random).ok()?;
        let mut answer = self.rate(&problem, budget)?;
        while self.miss(answer.cost) > 0 {
            let edited = dealer.problem(self.edit(&problem, answer.cost, &mut random)).ok()?;
            let rating = self.rate(&edited, budget)?;
            if rating.cost > 0 && self.miss(rating.cost) <= self.miss(answer.cost) {
                (problem, answer) = (edited, rating);
            }
        }
        let is_rated = dealer.recipe.graded || dealer.recipe.grade.is_some();
        let difficulty = is_rated.then(|| difficulty(&problem, answer.cost));
        Some(Level { problem, answer: Some(answer), difficulty })
    }

    /// An optimal answer, or a fast one if the board is plainly too hard.
    fn rate(&self, problem: &Problem, budget: &Budget) -> Option<Answer> {
        let mut options = self.options.clone();
        options.time_limit = budget.remaining();
        options.threads = NonZeroUsize::new(budget.threads());
        options.memory_limit = Some(budget.memory() as u64);
        options.fast = true;
        let mut answer = solve(problem, &options);
        if !answer.optimal() && answer.cost < self.par.end().saturating_add(PLAINLY_HARD) {
            options.fast = false;
            answer = Some(solve(problem, &options)).filter(Answer::optimal)?;
        }
        if answer.optimal() && answer.cost > 0 {
            self.optima_seen.lock().unwrap_or_else(PoisonError::into_inner).insert(answer.cost);
        }
        (!budget.expired()).then_some(answer)
    }

    /// How far a number of moves is from the par.
    fn miss(&self, moves: u64) -> u64 {
        self.par.start().saturating_sub(moves).max(moves.saturating_sub(*self.par.end()))
    }

    /// The cells of a board that takes `moves`, edited towards the par: more, the farther it is.
    fn edit(&self, problem: &Problem, moves: u64, random: &mut Random) -> Vec<u8> {
        let (mut cells, contacts) = (problem.board().cells.clone(), problem.contacts());
        let Recipe { rows, cols, colours, .. } = self.dealer.recipe;
        for _ in 0..=random.below(self.miss(moves).min(moves) as usize + 1) {
            let cell = random.below(cells.len());
            if moves > *self.par.end() {
                // Patches of this size would be crossed in about as many moves as the par has.
                let mut side =
                    |length: usize| 1 + random.below(length / *self.par.end() as usize + 2);
                let (height, width, colour) = (side(rows), side(cols), cells[cell]);
                let top = (cell / cols).saturating_sub(random.below(height));
                let left = (cell % cols).saturating_sub(random.below(width));
                for row in top..rows.min(top + height) {
                    cells[row * cols..][left..cols.min(left + width)].fill(colour);
                }
            } else {
                let choices = [(); 3].map(|()| random.below(colours) as u8);
                let likeness = |&colour: &u8| {
                    let mut alike = 0;
                    contacts.around(cell, |other| alike += usize::from(cells[other] == colour));
                    alike
                };
                cells[cell] = choices.into_iter().min_by_key(likeness).unwrap_or(cells[cell]);
            }
        }
        cells
    }

    fn failure(&self, reason: &str) -> Error {
        let seen = self.optima_seen.lock().unwrap_or_else(PoisonError::into_inner);
        let seen: Vec<String> = seen.iter().map(u64::to_string).collect();
        let seen = match &seen[..] {
            [] => "no optimum was proven".to_owned(),
            _ => format!("the optima seen were {}", seen.join(", ")),
        };
        let (made, wanted, par) = (self.made.len(), self.wanted, describe(&self.par));
        Error::new(format!("{reason} after {made} of {wanted} boards with par {par}; {seen}"))
    }
}

fn describe(par: &RangeInclusive<u64>) -> String {
    match (par.start(), par.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}
