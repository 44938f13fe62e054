//! Checking certificates.

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tilewright_core::Result;
use tilewright_library::certificate::Provable;
use tilewright_library::check::Checks;
use tilewright_library::json;

use crate::budget::Budget;
use crate::notes::OrRaise;
use crate::problem::{Problem, for_game};
use crate::stream::File;

/// The JSON of the verdict on each certificate in a file. With `problems`, which are of one game,
/// the certificates must be about exactly those.
#[pyfunction]
pub fn check(
    pieces: Bound<PyIterator>,
    problems: Option<Vec<Problem>>,
    budget: &Budget,
) -> PyResult<Vec<String>> {
    let py = pieces.py();
    let (file, raised) = File::new(pieces);
    let verdicts = budget.run(py, |options| {
        let mut checks = Checks::open(file, options)?;
        if let Some(problems) = problems {
            let game = problems.first().map_or("", |problem| problem.reading.game());
            checks = for_game!(game, against(checks, problems));
        }
        checks.map(|report| json::line(&report?)).collect::<Result<_>>()
    })?;
    raised.try_recv().map_or(Ok(()), Err)?;
    verdicts.or_raise()
}

fn against<G: Provable>(checks: Checks, problems: Vec<Problem>) -> Checks {
    checks.against::<G>(problems.into_iter().map(|problem| Ok(problem.of::<G>().problem.clone())))
}
