//! What only Flood-It has. Colours go by their names, and rows and columns count from 1.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tilewright_core::Result;
use tilewright_flood::{self as flood, Board, Rules};
use tilewright_library::flood::{AnalysisRecord, Labels, Solution, on, under};
use tilewright_library::settings::Scope;
use tilewright_library::{Flood, Reading, Record, json};

use crate::budget::Budget;
use crate::notes::{OrRaise, sentences};
use crate::problem::{Outcome, Problem};
use crate::{cells, values};

type Cell = (usize, usize);

/// The colour of each move, and in a free game its cell.
#[derive(FromPyObject, IntoPyObject)]
struct Moves(Vec<String>, Option<Vec<[usize; 2]>>);

impl Moves {
    fn of(problem: &flood::Problem, moves: &[flood::Move]) -> Self {
        let Solution { moves, at, .. } = Solution::new(problem, moves);
        Self(moves, at)
    }

    fn on(self, problem: &flood::Problem) -> Result<Vec<flood::Move>> {
        Solution { moves: self.0, at: self.1, winnable: None }.moves_on(problem)
    }
}

/// A problem, seen as one of Flood-It.
#[pyclass(frozen, module = "tilewright._native")]
pub struct FloodView(Problem);

impl FloodView {
    fn problem(&self) -> &flood::Problem {
        &self.0.of::<Flood>().problem
    }

    /// A problem that comes of this one, and so is as much in doubt.
    fn derived(&self, problem: Result<flood::Problem>) -> PyResult<Problem> {
        let mut reading = Reading::<Flood>::certain(problem.or_raise()?);
        reading.notes.clone_from(&self.0.of::<Flood>().notes);
        Ok(reading.into())
    }
}

#[pymethods]
impl FloodView {
    #[new]
    fn new(problem: Problem) -> Self {
        Self(problem)
    }

    /// The problem of some rows, or of one row and its `links` from 0, with each colour's object.
    #[staticmethod]
    fn from_rows<'py>(
        rows: Bound<'py, PyList>,
        links: Option<Vec<Cell>>,
        spell: Bound<'py, PyAny>,
        rules: Bound<'py, PyDict>,
    ) -> PyResult<(Problem, Vec<Bound<'py, PyAny>>)> {
        let settings = values::settings::<Flood>(&[Scope::Rules], &rules)?;
        let (board, colours) = cells::board(&rows, spell)?;
        let board = links.into_iter().try_fold(board, Board::with_links);
        let problem = board.and_then(|board| on(board, &settings)).or_raise()?;
        Ok((Reading::<Flood>::certain(problem).into(), colours))
    }

    /// For boards of one size, whose cells are places in `names`: the optima and then the cost
    /// after each colour, as native 32-bit numbers, or else the first board that is unproven.
    #[staticmethod]
    fn label(
        cells: &[u8],
        size: Cell,
        names: Vec<String>,
        rules: Bound<PyDict>,
        budget: &Budget,
    ) -> PyResult<(Vec<u8>, Option<usize>)> {
        let settings = values::settings::<Flood>(&[Scope::Rules], &rules)?;
        let label = |options: &_| Labels::new(cells, size, names, &settings, options);
        let Labels { optima, costs, unproven } = budget.run(rules.py(), label)?.or_raise()?;
        Ok((optima.iter().chain(&costs).flat_map(|cost| cost.to_ne_bytes()).collect(), unproven))
    }

    /// The same board with some rules changed, and perhaps another name.
    fn under(&self, rules: Bound<PyDict>, name: Option<&str>) -> PyResult<Problem> {
        let changed = under(self.problem(), &values::settings::<Flood>(&[Scope::Rules], &rules)?);
        self.derived(
            changed.map(|changed| name.into_iter().fold(changed, flood::Problem::with_name)),
        )
    }

    fn size(&self) -> Cell {
        (self.problem().board().rows(), self.problem().board().cols())
    }

    fn cells(&self) -> Vec<u8> {
        let (board, (rows, cols)) = (self.problem().board(), self.size());
        let number = |row, col| board.get(row, col).map_or(Board::HOLE, |c| c.index() as u8);
        (0..rows).flat_map(|row| (0..cols).map(move |col| number(row, col))).collect()
    }

    fn links(&self) -> Option<Vec<Cell>> {
        let board = self.problem().board();
        board.is_graph().then(|| board.links().map(from_one).collect())
    }

    fn names(&self) -> Vec<&str> {
        let board = self.problem().board();
        board.colours().map(|colour| board.name(colour)).collect()
    }

    /// `start`, `wrap`, `diagonal`, `free`, `moves_left`, `lattice` and the place of `finish`.
    fn rules(&self) -> (Cell, bool, bool, bool, Option<u64>, &str, Option<usize>) {
        let problem = self.problem();
        let Rules { wrap, diagonal, free, lattice, .. } = *problem.rules();
        let (start, finish) = (from_one(problem.start()), problem.finish().map(|c| c.index()));
        (start, wrap, diagonal, free, problem.moves_left(), lattice.name(), finish)
    }

    fn is_won(&self) -> bool {
        self.problem().is_won()
    }

    fn flood(&self) -> Vec<bool> {
        self.problem().flood()
    }

    fn legal_moves(&self) -> Moves {
        Moves::of(self.problem(), &self.problem().legal_moves())
    }

    fn play(&self, moves: Moves) -> PyResult<Problem> {
        self.derived(moves.on(self.problem()).and_then(|moves| self.problem().play(&moves)))
    }

    fn verify(&self, moves: Moves) -> PyResult<u64> {
        moves.on(self.problem()).and_then(|moves| flood::verify(self.problem(), &moves)).or_raise()
    }

    /// The record of an analysis, and the moves of its `after`.
    fn analyse(&self, py: Python, budget: &Budget) -> PyResult<(Outcome, Moves)> {
        let reading = self.0.of::<Flood>();
        let analysed = budget.run(py, |options| reading.analyse(options))?;
        let record = json::line(&AnalysisRecord::new(1, reading, &analysed)).or_raise()?;
        let moves: Vec<_> = analysed.after.iter().flatten().map(|(played, _)| *played).collect();
        Ok(((record, sentences(&analysed.solved.notes)), Moves::of(self.problem(), &moves)))
    }

    /// Every possible move, with the position that each leaves and its record.
    fn move_answers(
        &self,
        py: Python,
        budget: &Budget,
    ) -> PyResult<(Moves, Vec<(Problem, String)>)> {
        let costs = budget.run(py, |options| flood::move_costs(self.problem(), options))?;
        let position = |(played, answer): &(flood::Move, flood::Answer)| {
            let after = self.derived(self.problem().play(&[*played]))?;
            let record = Record::<Flood>::plain(1, &after.of::<Flood>().problem, answer);
            Ok((after, json::line(&record).or_raise()?))
        };
        let moves: Vec<_> = costs.iter().map(|(played, _)| *played).collect();
        Ok((
            Moves::of(self.problem(), &moves),
            costs.iter().map(position).collect::<PyResult<_>>()?,
        ))
    }
}

fn from_one((row, col): Cell) -> Cell {
    (row + 1, col + 1)
}
