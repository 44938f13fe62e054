//! The Tile Game and matching puzzles. Problems and layouts come from Python as JSON.

use std::io::Cursor;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyType};
use tilewright_core::{Error, Options, Result};
use tilewright_edges::{self as edges, Answer, Part, Pose, Problem, Recipe};
use tilewright_formats::edges::{self as formats, ReadOptions};
use tilewright_pictures::draw_edges;

use crate::budget::Budget;
use crate::messages::OrRaise;
use crate::stream::{Item, Stream};

/// `board`, `orientation`, the cost, the lower bound, and why no layout is perfect.
pub type Solution = (Vec<Vec<usize>>, Vec<usize>, u64, u64, Option<String>);

/// `board`, `match`, `rim`, `turn` and `edge_order`, spelled as on the command line.
#[derive(FromPyObject)]
struct Rules(Option<String>, Option<String>, Option<String>, Option<bool>, Option<String>);

impl Rules {
    fn options(&self) -> Result<ReadOptions> {
        let Self(board, matching, rim, turn, edge_order) = self;
        let mut options = ReadOptions::default();
        options.board = board.as_deref().map(str::parse).transpose()?;
        options.matching = matching.as_deref().map(str::parse).transpose()?;
        options.rim = rim.as_deref().and_then(|rim| rim.parse().ok());
        options.turn = *turn;
        options.edge_order = edge_order.as_deref().map(str::parse).transpose()?;
        Ok(options)
    }

    fn recipe(&self) -> Result<Recipe> {
        let options = self.options()?;
        let mut recipe = Recipe::new(options.board.ok_or_else(|| Error::new("give a board"))?);
        recipe.rules = edges::Rules::new(options.matching.unwrap_or_default());
        recipe.rules.turn = options.turn.unwrap_or(true);
        if let Some(rim) = options.rim {
            let refusal = |_| Error::new("generated edges are numbers, so rim is a number or None");
            recipe.rules.rim = match rim {
                formats::Rim::Shows(value) => Some(value.parse().map_err(refusal)?),
                _ => None,
            };
        }
        Ok(recipe)
    }
}

#[pyclass(frozen, module = "tilewright._native")]
pub struct EdgesProblem(pub Arc<Problem>);

impl From<Problem> for EdgesProblem {
    fn from(problem: Problem) -> Self {
        Self(Arc::new(problem))
    }
}

#[pymethods]
impl EdgesProblem {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        formats::from_json(json).map(Self::from).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_json(),))
    }

    #[staticmethod]
    fn read(
        pieces: Bound<PyIterator>,
        format: Option<&str>,
        rules: Rules,
        puzzle: bool,
        ignore_pins: bool,
    ) -> PyResult<Stream> {
        let mut options = rules.options().or_raise()?;
        options.format = format.map(str::parse).transpose().or_raise()?;
        (options.puzzle, options.ignore_pins) = (puzzle, ignore_pins);
        Stream::read(pieces, |file| {
            let mut reader = formats::read(file, &options)?;
            Ok(Box::new(move |notes| {
                let problem = reader.next();
                notes.append(&mut reader.take_notes());
                Some(problem?.map(|problem| Item::Edges(problem.into())))
            }))
        })
    }

    #[staticmethod]
    fn generate(
        rules: Rules,
        colours: Option<usize>,
        unique: bool,
        count: usize,
        budget: Py<Budget>,
    ) -> PyResult<Stream> {
        let mut recipe = rules.recipe().or_raise()?;
        (recipe.colours, recipe.unique, recipe.count) = (colours, unique, count);
        let problems = edges::generate(&recipe, &budget.get().options).or_raise()?;
        let problems = problems.map(|problem| Ok(Item::Edges(problem?.into())));
        Ok(Stream::generated(problems, unique.then_some(budget)))
    }

    fn size(&self) -> (usize, usize) {
        self.0.board().table_size()
    }

    fn tiles(&self) -> Vec<&[i32]> {
        self.0.tiles().collect()
    }

    fn rules(&self) -> (String, Option<i32>, bool) {
        let rules = self.0.rules();
        (rules.matching.to_string(), rules.rim, rules.turn)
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

    fn verify(&self, layout: String) -> PyResult<u64> {
        self.layout(layout).and_then(|layout| edges::verify(&self.0, &layout)).or_raise()
    }

    fn solve(&self, py: Python, budget: &Budget) -> PyResult<Solution> {
        budget.run(py, |options| solve(&self.0, options))
    }

    /// `count` in decimal digits, `distinct` and `complete`, for the part at `index` from 0.
    fn count(
        &self,
        py: Python,
        budget: &Budget,
        index: usize,
        parts: usize,
    ) -> PyResult<(String, u64, bool)> {
        let part = Part::new(index, parts).or_raise()?;
        let found = budget.run(py, |options| edges::count_with(&self.0, options, part, None))?;
        found.map(|found| (found.count.to_string(), found.distinct, found.complete)).or_raise()
    }

    fn draw(&self, py: Python, format: &str, answer: Option<(String, u64)>) -> PyResult<Vec<u8>> {
        let checked = |(layout, bound)| -> Result<Answer> {
            let layout = self.layout(layout)?;
            let cost = edges::verify(&self.0, &layout)?;
            Ok(Answer::new(layout, cost, bound))
        };
        let draw =
            || draw_edges(&self.0, answer.map(checked).transpose()?.as_ref(), format.parse()?);
        py.detach(draw).or_raise()
    }
}

impl EdgesProblem {
    /// The layout in a JSON answer. The caller never saw that text, so errors name no place in it.
    fn layout(&self, json: String) -> Result<Vec<Option<Pose>>> {
        let read = || {
            let claim = formats::read_answers(Cursor::new(json))?.next();
            claim.ok_or_else(|| Error::new("there is no layout"))??.layout(&self.0)
        };
        read().map_err(|error| Error::new(error.cause()))
    }
}

pub fn solve(problem: &Problem, options: &Options) -> Solution {
    let answer = edges::solve(problem, options);
    let (board, orientation) = formats::write::layout(problem, &answer.layout);
    (board, orientation, answer.cost, answer.lower_bound, answer.reason)
}
