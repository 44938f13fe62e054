//! Flood-It. A colour is its place among the board's colours, and rows and columns count from 1.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};
use tilewright_core::{Error, Options, Result};
use tilewright_flood::{self as flood, Answer, Board, Move, Problem, Recipe};
use tilewright_formats::flood::{self as formats, ReadOptions};
use tilewright_pictures::draw_flood;

use crate::budget::Budget;
use crate::cells;
use crate::messages::OrRaise;
use crate::stream::{Item, Stream};

type Cell = (usize, usize);

/// The colour of each move, and in a free game its cell.
#[derive(FromPyObject, IntoPyObject)]
pub struct Moves(Vec<u8>, Option<Vec<Cell>>);

/// The moves, the lower bound, and whether the game can be won within its limit.
pub type Solution = (Moves, u64, Option<bool>);

/// `start`, `wrap`, `diagonal`, `free` and `moves_left`. `None` leaves a rule as it is.
#[derive(FromPyObject, IntoPyObject)]
struct Rules(Option<String>, Option<bool>, Option<bool>, Option<bool>, Option<u64>);

impl Rules {
    fn over(&self, mut rules: flood::Rules) -> Result<flood::Rules> {
        let Self(start, wrap, diagonal, free, _) = self;
        rules.start = start.as_deref().map_or(Ok(rules.start), str::parse)?;
        rules.wrap = wrap.unwrap_or(rules.wrap);
        rules.diagonal = diagonal.unwrap_or(rules.diagonal);
        rules.free = free.unwrap_or(rules.free);
        Ok(rules)
    }

    fn problem(&self, board: Board, own: flood::Rules) -> Result<Problem> {
        let problem = Problem::new(board, self.over(own)?)?;
        Ok(self.4.into_iter().fold(problem, Problem::with_moves_left))
    }
}

#[pyclass(frozen, module = "tilewright._native")]
pub struct FloodProblem(pub Arc<Problem>);

impl From<Problem> for FloodProblem {
    fn from(problem: Problem) -> Self {
        Self(Arc::new(problem))
    }
}

#[pymethods]
impl FloodProblem {
    /// The other half of `__reduce__`.
    #[new]
    fn new(size: Cell, cells: &[u8], names: Vec<String>, rules: Rules) -> PyResult<Self> {
        let board = Board::new(size.0, size.1, cells.to_vec(), names).or_raise()?;
        rules.problem(board, flood::Rules::default()).map(Self::from).or_raise()
    }

    /// The quick form in which a problem travels to a worker of the same version.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (start, wrap, diagonal, free, moves_left) = self.rules();
        let start = format!("{},{}", start.0, start.1);
        let rules = Rules(Some(start), Some(wrap), Some(diagonal), Some(free), moves_left);
        let state = (self.size(), self.cells(), self.names(), rules);
        Ok((py.get_type::<Self>(), state.into_pyobject(py)?))
    }

    #[staticmethod]
    fn from_rows<'py>(
        rows: Bound<'py, PyList>,
        spell: Bound<'py, PyAny>,
        rules: Rules,
    ) -> PyResult<(Self, Vec<Bound<'py, PyAny>>)> {
        let (board, colours) = cells::board(&rows, spell)?;
        Ok((rules.problem(board, flood::Rules::default()).or_raise()?.into(), colours))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        formats::from_json(text).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn is_game_id(text: &str) -> bool {
        formats::is_game_id(text)
    }

    #[staticmethod]
    fn read(
        pieces: Bound<PyIterator>,
        format: Option<&str>,
        size: Option<Cell>,
        rules: Rules,
    ) -> PyResult<Stream> {
        let given = rules.over(flood::Rules::default()).or_raise()?;
        let mut options = ReadOptions::default();
        options.format = format.map(str::parse).transpose().or_raise()?;
        options.start = rules.0.is_some().then_some(given.start);
        (options.wrap, options.diagonal, options.free) = (given.wrap, given.diagonal, given.free);
        (options.moves_left, options.size) = (rules.4, size);
        Stream::read(pieces, |file| {
            let mut reader = tilewright_formats::flood::read(file, &options)?;
            Ok(Box::new(move |notes| {
                let problem = reader.next();
                notes.append(&mut reader.take_notes());
                Some(problem?.map(|problem| Item::Flood(problem.into())))
            }))
        })
    }

    #[staticmethod]
    fn generate(
        size: Cell,
        colours: usize,
        count: usize,
        par: Option<(u64, u64)>,
        rules: Rules,
        budget: Py<Budget>,
    ) -> PyResult<Stream> {
        let mut recipe = Recipe::new(size.0, size.1, colours);
        recipe.count = count;
        recipe.moves = par.map(|(least, most)| least..=most);
        recipe.rules = rules.over(recipe.rules).or_raise()?;
        let levels = flood::generate(&recipe, &budget.get().options).or_raise()?;
        let problems = levels.map(move |level| {
            let problem = rules.4.into_iter().fold(level?.problem, Problem::with_moves_left);
            Ok(Item::Flood(problem.into()))
        });
        Ok(Stream::generated(problems, par.is_some().then_some(budget)))
    }

    /// The same board with some rules changed, and perhaps another name.
    fn under(&self, mut rules: Rules, name: Option<&str>) -> PyResult<Self> {
        rules.4 = rules.4.or(self.0.moves_left());
        let problem = rules.problem(self.0.board().clone(), *self.0.rules()).or_raise()?;
        Ok(name.or(self.0.name()).into_iter().fold(problem, Problem::with_name).into())
    }

    fn size(&self) -> Cell {
        (self.0.board().rows(), self.0.board().cols())
    }

    fn cells(&self) -> Vec<u8> {
        let (board, (rows, cols)) = (self.0.board(), self.size());
        let number = |row, col| board.get(row, col).map_or(Board::HOLE, |c| c.index() as u8);
        let mut cells = Vec::with_capacity(rows * cols);
        (0..rows).for_each(|row| cells.extend((0..cols).map(|col| number(row, col))));
        cells
    }

    fn names(&self) -> Vec<&str> {
        self.0.board().colours().map(|colour| self.0.board().name(colour)).collect()
    }

    fn rules(&self) -> (Cell, bool, bool, bool, Option<u64>) {
        let flood::Rules { wrap, diagonal, free, .. } = *self.0.rules();
        (from_one(self.0.start()), wrap, diagonal, free, self.0.moves_left())
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    fn to_json(&self) -> String {
        formats::to_json(&self.0)
    }

    fn is_flooded(&self) -> bool {
        self.0.board().is_flooded()
    }

    fn play(&self, moves: Moves) -> PyResult<Self> {
        moves.on(&self.0).and_then(|moves| self.0.play(&moves)).map(Self::from).or_raise()
    }

    fn verify(&self, moves: Moves) -> PyResult<u64> {
        moves.on(&self.0).and_then(|moves| flood::verify(&self.0, &moves)).or_raise()
    }

    fn solve(&self, py: Python, budget: &Budget) -> PyResult<Solution> {
        budget.run(py, |options| solve(&self.0, options))
    }

    /// Every possible move, and the solution of the position that each leaves.
    fn move_costs(&self, py: Python, budget: &Budget) -> PyResult<(Moves, Vec<Solution>)> {
        let costs = budget.run(py, |options| flood::move_costs(&self.0, options))?;
        let (moves, answers): (Vec<_>, Vec<_>) = costs.into_iter().unzip();
        let solutions = answers.iter().map(|answer| solution(&self.0, answer));
        Ok((Moves::of(&self.0, &moves), solutions.collect()))
    }

    fn draw(&self, py: Python, format: &str, answer: Option<(Moves, u64)>) -> PyResult<Vec<u8>> {
        let checked = |(moves, bound): (Moves, u64)| {
            Answer::checked(&self.0, moves.on(&self.0)?, bound, false)
        };
        let draw =
            || draw_flood(&self.0, answer.map(checked).transpose()?.as_ref(), format.parse()?);
        py.detach(draw).or_raise()
    }
}

impl Moves {
    fn of(problem: &Problem, moves: &[Move]) -> Self {
        let cells = || moves.iter().filter_map(|played| played.at).map(from_one).collect();
        let colours = moves.iter().map(|played| played.colour.index() as u8);
        Self(colours.collect(), problem.rules().free.then(cells))
    }

    fn on(&self, problem: &Problem) -> Result<Vec<Move>> {
        let Self(colours, cells) = self;
        if let Some(cells) = cells.as_ref().filter(|cells| cells.len() != colours.len()) {
            let (moves, cells) = (colours.len(), cells.len());
            return Err(Error::new(format!("there are {moves} moves, but `at` has {cells} cells")));
        }
        let played = |(place, &colour): (usize, &u8)| {
            let colour = problem.board().colours().nth(colour.into());
            let colour = colour.ok_or_else(|| Error::new("the board has no such colour"))?;
            let at = cells.as_ref().map(|cells| from_zero(cells[place])).transpose()?;
            Ok(Move { colour, at })
        };
        colours.iter().enumerate().map(played).collect()
    }
}

pub fn solve(problem: &Problem, options: &Options) -> Solution {
    solution(problem, &flood::solve(problem, options))
}

fn solution(problem: &Problem, answer: &Answer) -> Solution {
    (Moves::of(problem, &answer.moves), answer.lower_bound, answer.winnable)
}

fn from_one((row, col): Cell) -> Cell {
    (row + 1, col + 1)
}

fn from_zero((row, col): Cell) -> Result<Cell> {
    row.checked_sub(1).zip(col.checked_sub(1)).ok_or_else(|| Error::new("cells count from 1"))
}
