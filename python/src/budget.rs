//! The limits of a search, and how Python waits for one.
//!
//! Python handles signals only on its main thread, and only while that holds the GIL. So a search
//! runs on another thread, while its caller sleeps without the GIL and wakes now and then to look.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewright_core::Options;
use tilewright_library::Flood;
use tilewright_library::settings::Scope;

use crate::values;

/// The time between two looks for Ctrl-C.
pub const TICK: Duration = Duration::from_millis(50);

/// The options of one call. Once it is cancelled it stays so.
#[pyclass(frozen, module = "tilewright._native")]
pub struct Budget {
    pub options: Options,
    /// Called at every tick. Like a signal's handler, it stops the search by raising.
    heartbeat: Option<Py<PyAny>>,
}

#[pymethods]
impl Budget {
    #[new]
    #[pyo3(signature = (limits, heartbeat = None))]
    fn new(limits: Bound<PyDict>, heartbeat: Option<Py<PyAny>>) -> PyResult<Self> {
        let options = values::settings::<Flood>(&[Scope::Budget], &limits)?.options();
        Ok(Self { options, heartbeat })
    }

    /// The bytes that a search may hold.
    #[getter]
    fn memory(&self) -> usize {
        tilewright_core::Budget::start(&self.options).memory()
    }
}

impl Budget {
    pub fn of(options: Options) -> Self {
        Self { options, heartbeat: None }
    }

    /// Does `work` without the GIL. An exception from a signal's handler cancels it, and is raised.
    pub fn run<R: Send>(&self, py: Python, work: impl FnOnce(&Options) -> R + Send) -> PyResult<R> {
        let (alive, ended) = channel::<()>();
        py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().spawn_scoped(scope, || {
                    let _alive = alive;
                    work(&self.options)
                })?;
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    // A daemon thread can outlive the interpreter.
                    Python::try_attach(|py| self.tick(py)).transpose()?;
                }
                Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        })
    }

    /// Lets signals' handlers and the heartbeat run, and cancels the search if one raises.
    pub fn tick(&self, py: Python) -> PyResult<()> {
        let beat = |()| self.heartbeat.iter().try_for_each(|beat| beat.call0(py).map(drop));
        py.check_signals().and_then(beat).inspect_err(|_| self.options.cancel.cancel())
    }
}
