//! `tilewright._native`: the solver, as the Python package beside this crate calls it.
//!
//! Python holds what users see: keywords, answers and documentation. This side holds problems, and
//! runs searches without the GIL. Problems and budgets never change, so threads may share them.

mod batch;
mod budget;
mod cells;
mod edges;
mod flood;
mod messages;
mod stream;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch, budget::Budget, edges::EdgesProblem, flood::FloodProblem, stream::Stream,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line, and returns its exit status.
    #[pyfunction]
    fn run(py: Python, args: Vec<OsString>) -> u8 {
        let status = py.detach(|| tilewright::command::run(args));
        // Python doesn't know of Rust's buffer. The command has reported any failed write.
        drop(std::io::stdout().flush());
        status
    }
}
