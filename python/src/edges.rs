//! What only the Tile Game and matching puzzles have.

use std::io::Cursor;

use pyo3::prelude::*;
use tilewright_core::Error;
use tilewright_edges::{self as edges, Part};
use tilewright_library::edges::CountRecord;
use tilewright_library::verify::{Referee, Ruling};
use tilewright_library::{Edges, json};

use crate::budget::Budget;
use crate::notes::{OrRaise, sentences};
use crate::problem::{Outcome, Problem};
use crate::values;

/// A problem, seen as one of tiles.
#[pyclass(frozen, module = "tilewright._native")]
pub struct EdgesView(Problem);

impl EdgesView {
    pub fn problem(&self) -> &edges::Problem {
        &self.0.of::<Edges>().problem
    }
}

#[pymethods]
impl EdgesView {
    #[new]
    fn new(problem: Problem) -> Self {
        Self(problem)
    }

    fn size(&self) -> (usize, usize) {
        self.problem().board().table_size()
    }

    fn tiles(&self) -> Vec<&[i32]> {
        self.problem().tiles().collect()
    }

    fn rules(&self) -> (String, Option<i32>, bool) {
        let rules = self.problem().rules();
        (rules.matching.to_string(), rules.rim, rules.turn)
    }

    /// The cost of a dict with the keys `board` and `orientation`.
    fn verify(&self, layout: Bound<PyAny>) -> PyResult<u64> {
        let answer = Box::new(Cursor::new(values::json(&layout)?.to_string()));
        let claim = Edges::read_claims(answer).and_then(|mut claims| claims.next().transpose());
        // The caller never saw that text, so errors name no place in it.
        let cause = match claim.map(|claim| Some(Edges::judge(self.problem(), &claim?))) {
            Ok(Some(Ruling::Right(cost))) => return Ok(cost),
            Ok(Some(Ruling::Cut(_, cause) | Ruling::Wrong(_, cause))) => cause,
            Ok(None) => "there is no layout".into(),
            Err(error) => error.cause().into(),
        };
        Err(Error::new(cause)).or_raise()
    }

    /// The count of the whole, or of a `part`: an index from 0, and a number of parts.
    fn count(
        &self,
        py: Python,
        budget: &Budget,
        part: Option<(usize, usize)>,
    ) -> PyResult<Outcome> {
        let part = part.map(|(index, parts)| Part::new(index, parts)).transpose().or_raise()?;
        let reading = self.0.of::<Edges>();
        let counted = budget.run(py, |options| reading.count(options, part, None))?.or_raise()?;
        let record = json::line(&CountRecord::new(1, reading, &counted)).or_raise()?;
        Ok((record, sentences(&counted.notes)))
    }
}
