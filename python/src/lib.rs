//! `tilewright._native`: the library, as the Python package beside this crate calls it.
//!
//! Python holds what users see: keywords, answers and documentation. This side holds problems, and
//! runs searches without the GIL. Keywords cross as a dict, and records come back as their JSON.
//! Problems and budgets never change, so threads may share them.

mod batch;
mod budget;
mod cells;
mod check;
mod cluster;
mod edges;
mod flood;
mod notes;
mod problem;
mod stream;
mod values;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch, budget::Budget, check::check, cluster::work_on, edges::EdgesView,
        flood::FloodView, problem::Problem, stream::Stream,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn defaults(module: &Bound<PyModule>) -> PyResult<()> {
        let limit = tilewright_core::Options::default().time_limit;
        module.add("TIME_LIMIT", limit.map(|limit| limit.as_secs()))
    }

    /// Runs a command line, and returns its exit status.
    #[pyfunction]
    fn run(py: Python, args: Vec<OsString>) -> u8 {
        let status = py.detach(|| tilewright::command::run(args));
        // Python doesn't know of Rust's buffer. The command has reported any failed write.
        drop(std::io::stdout().flush());
        status
    }
}
