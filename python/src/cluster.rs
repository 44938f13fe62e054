//! One proof on a cluster. Tasks and reports cross as JSON, which Python only carries.

use std::sync::OnceLock;

use pyo3::prelude::*;
use tilewright_core::{Cancel, Error};
use tilewright_edges::{Cluster, Report, Task, work};
use tilewright_library::{Edges, json};

use crate::budget::Budget;
use crate::notes::OrRaise;
use crate::problem::Problem;

/// A Python object with the methods of a [`Cluster`]. An exception from one stops the search.
pub struct Workers {
    object: Py<PyAny>,
    cancel: Cancel,
    raised: OnceLock<PyErr>,
}

impl Workers {
    pub fn new(object: Py<PyAny>, budget: &Budget) -> Self {
        Self { object, cancel: budget.options.cancel.clone(), raised: OnceLock::new() }
    }

    /// Raises what stopped the search, if anything did.
    pub fn finish(self) -> PyResult<()> {
        self.raised.into_inner().map_or(Ok(()), Err)
    }

    fn call<T>(&self, method: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Option<T> {
        let result = Python::try_attach(|py| method(self.object.bind(py)));
        let result = result.and_then(|result| result.map_err(|error| self.raised.set(error)).ok());
        if result.is_none() {
            self.cancel.cancel();
        }
        result
    }
}

impl Cluster for Workers {
    fn workers(&self) -> usize {
        self.call(|object| object.call_method0("workers")?.extract()).unwrap_or(1)
    }

    fn send(&self, number: u64, task: Task) {
        self.call(|object| {
            object.call_method1("send", (number, json::line(&task).or_raise()?)).map(drop)
        });
    }

    fn receive(&self) -> Option<(u64, Option<Report>)> {
        self.call(|object| {
            let ended: Option<(u64, Option<String>)> = object.call_method0("receive")?.extract()?;
            let Some((number, report)) = ended else { return Ok(None) };
            let report = report.map(|report| serde_json::from_str(&report).map_err(unreadable));
            Ok(Some((number, report.transpose().or_raise()?)))
        })?
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    Error::new(format!("a message between the client and a worker cannot be read: {error}"))
}

/// On a worker: does one task, and returns its report.
#[pyfunction]
pub fn work_on(py: Python, problem: &Problem, budget: &Budget, task: &str) -> PyResult<String> {
    let task = serde_json::from_str(task).map_err(unreadable).or_raise()?;
    let problem = &problem.of::<Edges>().problem;
    let report = budget.run(py, |options| work(problem, task, options))?;
    report.and_then(|report| json::line(&report)).or_raise()
}
