//! A problem of either game, and the operations that both have.

use std::any::Any;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tilewright_core::{Options, Result};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Marks, Reading, Record, json};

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

/// The JSON of a record, and the warnings that came with it.
pub type Outcome = (String, Vec<String>);

/// What can be done with a reading, whatever its game.
pub trait AnyReading: Any + Send + Sync {
    fn game(&self) -> &'static str;
    fn name(&self) -> Option<&str>;
    fn fingerprint(&self) -> String;
    fn to_json(&self) -> String;
    fn marks(&self) -> Marks;
    fn bytes(&self) -> usize;
    fn outcome(&self, options: &Options, known: Option<&str>) -> Result<Outcome>;
    fn draw(
        &self,
        format: &str,
        answer: Option<&str>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<u8>>;
}

impl<G: Game> AnyReading for Reading<G> {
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

    fn outcome(&self, options: &Options, known: Option<&str>) -> Result<Outcome> {
        let known = known.map(|answer| self.answer_in(answer)).transpose()?;
        let solved = self.solve(options, known.as_ref(), None);
        Ok((json::line(&Record::new(1, self, &solved))?, sentences(&solved.notes)))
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
pub struct Problem(pub Arc<dyn AnyReading>);

impl<G: Game> From<Reading<G>> for Problem {
    fn from(reading: Reading<G>) -> Self {
        Self(Arc::new(reading))
    }
}

impl Problem {
    /// The reading, for code that is only ever given this game's.
    pub fn of<G: Game>(&self) -> &Reading<G> {
        (&*self.0 as &dyn Any).downcast_ref().expect("each game's module keeps to its own problems")
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(game: &str, json: &str) -> PyResult<Self> {
        fn parse<G: Game>(json: &str) -> Result<Problem> {
            G::from_json(json).map(|problem| Reading::<G>::certain(problem).into())
        }
        for_game!(game, parse(json)).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, String)) {
        (py.get_type::<Self>(), (self.0.game(), self.to_json()))
    }

    #[staticmethod]
    fn is_game_id(game: &str, text: &str) -> bool {
        fn is_id<G: Game>(text: &str) -> bool {
            G::is_game_id(text)
        }
        for_game!(game, is_id(text))
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The JSON of what was assumed and doubted in reading it.
    fn marks(&self) -> PyResult<String> {
        json::line(&self.0.marks()).or_raise()
    }

    /// `known` is the JSON of an answer to start from.
    fn solve(&self, py: Python, budget: &Budget, known: Option<&str>) -> PyResult<Outcome> {
        budget.run(py, |options| self.0.outcome(options, known))?.or_raise()
    }

    fn draw(
        &self,
        format: &str,
        answer: Option<&str>,
        keywords: Bound<PyDict>,
    ) -> PyResult<Vec<u8>> {
        self.0.draw(format, answer, &keywords)
    }
}
