//! What only the Tile Game and matching puzzles have.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilewright_core::Result;
use tilewright_edges::{self as edges, Part};
use tilewright_library::edges::{CountRecord, Onward, Parts};
use tilewright_library::verify::Referee;
use tilewright_library::{Checkpoint, Edges, Record, json};

use crate::budget::Budget;
use crate::cluster::Workers;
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
        Edges::cost_of(self.problem(), &values::json(&layout)?).or_raise()
    }

    /// The whole count, from the records of all its parts on a line each.
    #[staticmethod]
    fn merge(records: &str) -> PyResult<String> {
        let mut parts = Parts::default();
        parts.read(records.as_bytes()).or_raise()?;
        parts.merge().and_then(|whole| json::line(&whole[0])).or_raise()
    }

    /// Solves from the JSON of a `known` layout, and gives the long passes of a proof to `workers`.
    fn solve(
        &self,
        py: Python,
        budget: &Budget,
        known: Option<&str>,
        checkpoint: Option<PathBuf>,
        workers: Option<Py<PyAny>>,
    ) -> PyResult<Outcome> {
        let reading = self.0.of::<Edges>();
        let known = known.map(|layout| reading.answer_in(layout)).transpose().or_raise()?;
        let workers = workers.map(|object| Workers::new(object, budget));
        let (known, cluster) = (known.as_slice(), workers.as_ref().map(|workers| workers as _));
        let solved = budget.run(py, |options| {
            keeping(checkpoint, |checkpoint| {
                reading.solve_onward(options, Onward { known, checkpoint, cluster }, None)
            })
        })?;
        workers.map_or(Ok(()), Workers::finish)?;
        let solved = solved.or_raise()?;
        Ok((json::line(&Record::new(1, reading, &solved)).or_raise()?, sentences(&solved.notes)))
    }

    /// The count of the whole, or of a `part`: an index from 0, and a number of parts.
    fn count(
        &self,
        py: Python,
        budget: &Budget,
        part: Option<(usize, usize)>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Outcome> {
        let part = part.map(|(index, parts)| Part::new(index, parts)).transpose().or_raise()?;
        let reading = self.0.of::<Edges>();
        let counted = budget.run(py, |options| {
            keeping(checkpoint, |checkpoint| match checkpoint {
                Some(checkpoint) => reading.count_onward(options, part, checkpoint),
                None => reading.count(options, part, None),
            })
        });
        let counted = counted?.or_raise()?;
        let record = json::line(&CountRecord::new(1, reading, &counted)).or_raise()?;
        Ok((record, sentences(&counted.notes)))
    }
}

/// Does some work with the first place of a checkpoint, if there is a file for one.
fn keeping<T>(
    path: Option<PathBuf>,
    work: impl FnOnce(Option<(&Checkpoint, usize)>) -> Result<T>,
) -> Result<T> {
    let checkpoint = path.map(|path| Checkpoint::open(&path)).transpose()?;
    let done = work(checkpoint.as_ref().map(|checkpoint| (checkpoint, 1)));
    checkpoint.iter().try_for_each(Checkpoint::flush)?;
    done
}
