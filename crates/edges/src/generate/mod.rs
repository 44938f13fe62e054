//! Makes problems: random tiles for the Tile Game, and matching puzzles cut from a hidden layout.
//!
//! A unique puzzle is found by repair. While the tiles have a second layout, one of the tiles
//! that lose a neighbour in it gets new colours, and its neighbours follow.

mod symbols;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use tilewright_core::random::Random;
use tilewright_core::{Budget, Error, Options, Result, parallel};

use crate::count::Request;
use crate::search::matching::planner::Purpose;
use crate::search::matching::player::{self, difficulty};
use crate::search::poses::Poses;
use crate::{Board, MAX_VALUE, Match, Pose, Problem, Rules};

/// The original Tile Game's values are the digits.
const DIGITS: usize = 10;
/// Repairs for each cell before the number of colours is taken to be too low.
const REPAIRS_A_CELL: usize = 2000;
/// The same where the number was left to us, and one more colour is no failure.
const REPAIRS_A_CELL_BY_DEFAULT: usize = 20;

/// What to generate. Start from [`Recipe::new`], and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The board. There is one tile for each of its cells.
    pub board: Board,
    /// The rules of every problem, without pins. Under `Equal` and `Opposite` it has a perfect layout.
    pub rules: Rules,
    /// How many values seams may show. `Difference` counts them from 0, and has 10 by default.
    /// `Equal` counts from 1, and `Opposite` gives each both signs; both skip the rim's value, and
    /// by default have enough that about one tile fits each corner.
    pub colours: Option<usize>,
    /// Whether a matching puzzle must have no identical tiles and exactly one distinct solution.
    pub unique: bool,
    /// The names of a matching puzzle's colours, if they are to have any. Under `Opposite` each
    /// names a picture, whose halves are `name/head` and `name/tail`.
    pub symbols: Vec<String>,
    /// How many problems to make.
    pub count: usize,
}

impl Recipe {
    /// One problem of the Tile Game on this board.
    pub fn new(board: Board) -> Self {
        let (rules, symbols) = (Rules::default(), Vec::new());
        Self { board, rules, colours: None, unique: false, symbols, count: 1 }
    }

    fn check(&self) -> Result<()> {
        let cause =
            if self.colours.is_some_and(|colours| !(1..MAX_VALUE as usize).contains(&colours)) {
                "the number of colours must be from 1 to 999,999,999"
            } else if self.unique && self.rules.matching == Match::Difference {
                "only a matching puzzle can be made unique: match `equal` or `opposite`"
            } else if !self.rules.pins.is_empty() {
                "generated problems have no pins"
            } else {
                return symbols::check(&self.symbols, self.rules.matching, self.colours);
            };
        Err(Error::new(cause))
    }

    fn default_colours(&self) -> usize {
        let (cells, sides) = (self.board.cells(), self.board.sides());
        let faces = (cells * if self.rules.turn { sides } else { 1 }) as u128;
        let signs = if self.rules.matching == Match::Opposite { 2 } else { 1 };
        // Half of a cell's sides are decided when a tile is sought for it.
        let enough = |&colours: &usize| {
            ((signs * colours) as u128).saturating_pow(sides as u32) >= faces * faces
        };
        match self.rules.matching {
            Match::Difference => DIGITS,
            Match::Equal | Match::Opposite => (2..).find(enough).unwrap_or(DIGITS),
        }
    }
}

/// Makes the problems of a recipe, which are the same for `options.seed` on every machine.
/// The time limit is for each problem, and only a unique one can miss it.
pub fn generate(
    recipe: &Recipe,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Problem>> + Send + use<>> {
    recipe.check()?;
    let (mut recipe, mut options) = (recipe.clone(), options.clone());
    if !recipe.symbols.is_empty() {
        recipe.colours = Some(recipe.symbols.len());
    }
    // Which second layout is found first must not depend on a race.
    (options.fast, options.threads) = (false, Some(std::num::NonZeroUsize::MIN));
    Ok((0..recipe.count as u64).map(move |index| {
        let mut cutter = Cutter::new(&recipe, Random::stream(options.seed, index));
        if recipe.unique {
            cutter.make_unique(&Budget::start(&options))?;
        }
        cutter.shuffled()
    }))
}

/// The same puzzles as [`generate`] makes, each with its [`difficulty`], from the easiest up.
pub fn generate_graded(recipe: &Recipe, options: &Options) -> Result<Vec<(Problem, f64)>> {
    player::check(&recipe.board, recipe.rules.matching)?;
    let grade = |problem: Problem| {
        if options.cancel.is_cancelled() {
            return Err(Error::new("cancelled before every puzzle was graded"));
        }
        let rating = difficulty(&problem)?.expect("a generated puzzle has a perfect layout");
        Ok((problem, rating))
    };
    let problems = generate(recipe, options)?.collect::<Result<Vec<_>>>()?;
    let graded = parallel::map(Budget::start(options).threads(), problems.into_iter(), grade);
    let mut graded = graded.into_iter().collect::<Result<Vec<_>>>()?;
    graded.sort_by(|a, b| a.1.total_cmp(&b.1));
    Ok(graded)
}

/// A hidden layout, with tile n unturned on cell n.
struct Cutter<'a> {
    recipe: &'a Recipe,
    colours: usize,
    tiles: Vec<Vec<i32>>,
    random: Random,
}

impl<'a> Cutter<'a> {
    fn new(recipe: &'a Recipe, random: Random) -> Self {
        let tiles = vec![vec![0; recipe.board.sides()]; recipe.board.cells()];
        let colours = recipe.colours.unwrap_or_else(|| recipe.default_colours());
        let mut cutter = Self { recipe, colours, tiles, random };
        (0..recipe.board.cells()).for_each(|cell| cutter.repaint(cell));
        cutter
    }

    /// Draws a tile's edges anew, and with them the edges that must match those.
    fn repaint(&mut self, cell: usize) {
        let Recipe { board, rules, .. } = self.recipe;
        for side in 0..board.sides() {
            let value = self.draw();
            self.tiles[cell][side] = value;
            match (rules.matching, board.across(cell, side)) {
                (Match::Difference, _) => {}
                (_, None) => self.tiles[cell][side] = rules.rim.unwrap_or(value),
                (Match::Equal, Some((other, facing))) => self.tiles[other][facing] = value,
                (Match::Opposite, Some((other, facing))) => self.tiles[other][facing] = -value,
            }
        }
    }

    fn draw(&mut self) -> i32 {
        let (rules, drawn) = (&self.recipe.rules, self.random.below(self.colours) as i32);
        let colour = self.value_of(drawn);
        match rules.matching {
            Match::Difference => drawn,
            Match::Opposite if self.random.below(2) == 0 => -colour,
            Match::Equal | Match::Opposite => colour,
        }
    }

    /// The value of a matching puzzle's nth colour, from 0.
    fn value_of(&self, nth: i32) -> i32 {
        let rim = self.recipe.rules.rim;
        nth + 1 + i32::from(rim.is_some_and(|rim| (1..=nth + 1).contains(&rim.saturating_abs())))
    }

    fn problem(&self) -> Result<Problem> {
        Problem::new(self.recipe.board.clone(), self.tiles.clone(), self.recipe.rules.clone())
    }

    fn shuffled(mut self) -> Result<Problem> {
        self.random.shuffle(&mut self.tiles);
        for tile in self.tiles.iter_mut().filter(|_| self.recipe.rules.turn) {
            tile.rotate_left(self.random.below(self.recipe.board.sides()));
        }
        let Recipe { symbols, rules, .. } = self.recipe;
        let spell =
            |(nth, name): (_, &String)| symbols::spell(self.value_of(nth), name, rules.matching);
        Ok(self.problem()?.with_symbols((0..).zip(symbols).flat_map(spell)))
    }

    fn make_unique(&mut self, budget: &Budget) -> Result<()> {
        let (cells, chosen) = (self.tiles.len(), self.recipe.colours.is_some());
        let mut out_of_time = false;
        for repairs in 1..=REPAIRS_A_CELL * cells {
            let Some(suspects) = self.suspects(budget)? else {
                out_of_time = true;
                break;
            };
            if suspects.is_empty() {
                return Ok(());
            }
            if !chosen && repairs % (REPAIRS_A_CELL_BY_DEFAULT * cells) == 0 {
                self.colours += 1;
            }
            let suspect = suspects[self.random.below(suspects.len())];
            self.repaint(suspect);
        }
        let (colours, plural) = (self.colours, if self.colours == 1 { "" } else { "s" });
        let failure = format!("found no puzzle of {colours} colour{plural} with just one solution");
        Err(Error::new(match (budget.interrupted(), out_of_time) {
            (true, _) => format!("{failure} before the search was cancelled"),
            (_, true) => format!("{failure} in the time limit: give more colours or more time"),
            _ => format!("{failure}: give more colours"),
        }))
    }

    /// The tiles that may be to blame for a second solution, or `None` if the budget expired.
    fn suspects(&self, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let problem = self.problem()?;
        let poses = Poses::new(&problem);
        let twins = poses.kinds().iter().filter(|kind| kind.len() > 1).flatten();
        let twins: Vec<_> = twins.map(|pose| pose.tile).collect();
        if !twins.is_empty() {
            return Ok((!budget.expired()).then_some(twins));
        }
        let found = Mutex::new(Vec::new());
        let keep_two = |layout: &[Option<Pose>]| {
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            found.push(layout.iter().flatten().map(|pose| pose.tile).collect::<Vec<_>>());
            if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let request =
            Request { list: Some(&keep_two), purpose: Purpose::Generating, ..Request::WHOLE };
        let count = request.count(&problem, budget)?;
        if count.distinct < 2 {
            return Ok(count.complete.then(Vec::new));
        }
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let moved: Vec<_> =
            found.iter().flat_map(|tiles| self.with_new_neighbours(tiles)).collect();
        Ok(Some(if moved.is_empty() { (0..self.tiles.len()).collect() } else { moved }))
    }

    /// The tiles that touch one in this layout that they don't touch in the hidden one.
    fn with_new_neighbours(&self, tile_on: &[usize]) -> Vec<usize> {
        let board = &self.recipe.board;
        let touch = |a, b| {
            (0..board.sides()).any(|side| board.across(a, side).is_some_and(|end| end.0 == b))
        };
        let pairs = board.seams().map(|[a, b]| [tile_on[a.0], tile_on[b.0]]);
        pairs.filter(|&[a, b]| !touch(a, b)).flatten().collect()
    }
}
