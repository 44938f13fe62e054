//! A problem of either game, and the operations that both have.

use std::any::Any;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tilewright_core::{Options, Result};
use tilewright_library::certificate::{Certificate, Provable, export};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Level, Marks, Reading, Record, json};

use crate::budget::Budget;
use crate::notes::{OrRaise, sentences};
use crate::values;

/// Calls a function that is generic over the game, for the game of this name.
macro_rules! for_game {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        match $name == <tilewright_library::Flood as tilewright_library::Game>::NAME {
            true => $function::<tilewright_library::Flood>($($argument),*),
            false => $function::<tilewright_library::Edges>($($argument),*),
        }
    };
}
pub(crate) use for_game;

/// Some JSON, and the warnings that came with it.
pub type Outcome = (String, Vec<String>);

/// What can be done with a reading, whatever its game.
pub trait AnyReading: Any + Send + Sync {
    fn game(&self) -> &'static str;
    fn name(&self) -> Option<&str>;
    fn fingerprint(&self) -> String;
    fn to_json(&self) -> String;
    fn marks(&self) -> Marks;
    fn bytes(&self) -> usize;
    fn outcome(&self, options: &Options) -> Result<Outcome>;
    fn certificate(&self, index: usize, answer: &str, options: &Options) -> Result<Outcome>;
    fn export(&self, format: &str, at_most: Option<u64>) -> Result<String>;
    fn draw(
        &self,
        format: &str,
        answer: Option<&str>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<u8>>;
}

impl<G: Provable> AnyReading for Reading<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn name(&self) -> Option<&str> {
        G::name(&self.problem)
    }

    fn fingerprint(&self) -> String {
        G::fingerprint(&self.problem)
    }

    fn to_json(&self) -> String {
        G::to_json(&self.problem)
    }

    fn marks(&self) -> Marks {
        Marks::new(self, &[])
    }

    fn bytes(&self) -> usize {
        G::bytes(&self.problem)
    }

    fn outcome(&self, options: &Options) -> Result<Outcome> {
        let solved = self.solve(options, None, None);
        Ok((json::line(&Record::new(1, self, &solved))?, sentences(&solved.notes)))
    }

    fn certificate(&self, index: usize, answer: &str, options: &Options) -> Result<Outcome> {
        let made = Certificate::new::<G>(index, &self.problem, &self.answer_in(answer)?, options)?;
        Ok((made.text, sentences(made.note.as_slice())))
    }

    fn export(&self, format: &str, at_most: Option<u64>) -> Result<String> {
        export::<G>(&self.problem, format, at_most)
    }

    fn draw(
        &self,
        format: &str,
        answer: Option<&str>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<u8>> {
        let settings = values::settings::<G>(&[Scope::Draw], keywords)?;
        let draw = || {
            let answer = answer.map(|answer| self.answer_in(answer)).transpose()?;
            G::draw(&self.problem, answer.as_ref(), format.parse()?, &settings)
        };
        keywords.py().detach(draw).or_raise()
    }
}

#[pyclass(frozen, from_py_object, module = "tilewright._native")]
#[derive(Clone)]
pub struct Problem {
    pub reading: Arc<dyn AnyReading>,
    /// The JSON of a generated level that has an answer or a difficulty.
    level: Option<Arc<str>>,
}

impl<G: Provable> From<Reading<G>> for Problem {
    fn from(reading: Reading<G>) -> Self {
        Self { reading: Arc::new(reading), level: None }
    }
}

impl Problem {
    pub fn of_level<G: Provable>(level: Level<G>) -> Result<Self> {
        let is_rated = level.answer.is_some() || level.difficulty.is_some();
        let json = is_rated.then(|| level.to_json(1)).transpose()?;
        Ok(Self { level: json.map(Arc::from), ..Reading::<G>::certain(level.problem).into() })
    }

    /// The reading, for code that is only ever given this game's.
    pub fn of<G: Game>(&self) -> &Reading<G> {
        (&*self.reading as &dyn Any)
            .downcast_ref()
            .expect("each game's module keeps to its own problems")
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(game: &str, json: &str) -> PyResult<Self> {
        fn parse<G: Provable>(json: &str) -> Result<Problem> {
            G::from_json(json).map(|problem| Reading::<G>::certain(problem).into())
        }
        for_game!(game, parse(json)).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, String)) {
        (py.get_type::<Self>(), (self.reading.game(), self.to_json()))
    }

    #[staticmethod]
    fn is_game_id(game: &str, text: &str) -> bool {
        fn is_id<G: Game>(text: &str) -> bool {
            G::is_game_id(text)
        }
        for_game!(game, is_id(text))
    }

    fn name(&self) -> Option<&str> {
        self.reading.name()
    }

    fn fingerprint(&self) -> String {
        self.reading.fingerprint()
    }

    fn to_json(&self) -> String {
        self.reading.to_json()
    }

    /// The JSON of what was assumed and doubted in reading it.
    fn marks(&self) -> PyResult<String> {
        json::line(&self.reading.marks()).or_raise()
    }

    fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    fn certificate(
        &self,
        py: Python,
        index: usize,
        answer: &str,
        budget: &Budget,
    ) -> PyResult<Outcome> {
        budget.run(py, |options| self.reading.certificate(index, answer, options))?.or_raise()
    }

    fn export(&self, py: Python, format: &str, at_most: Option<u64>) -> PyResult<String> {
        py.detach(|| self.reading.export(format, at_most)).or_raise()
    }

    fn solve(&self, py: Python, budget: &Budget) -> PyResult<Outcome> {
        budget.run(py, |options| self.reading.outcome(options))?.or_raise()
    }

    fn draw(
        &self,
        format: &str,
        answer: Option<&str>,
        keywords: Bound<PyDict>,
    ) -> PyResult<Vec<u8>> {
        self.reading.draw(format, answer, &keywords)
    }
}
