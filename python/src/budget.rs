//! The limits of a search, and how Python waits for one.
//!
//! Python handles signals only on its main thread, and only while that holds the GIL. So a search
//! runs on another thread, while its caller sleeps without the GIL and wakes now and then to look.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewright_core::Options;

/// The time between two looks for Ctrl-C.
pub const TICK: Duration = Duration::from_millis(50);

const LEAST_MEMORY: u64 = 16 << 20;
/// More threads than this are a slip of the finger, and could exhaust the system.
const MOST_THREADS: usize = 4096;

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
    #[pyo3(signature = (time_limit, fast, threads, memory_limit, seed, heartbeat = None))]
    fn new(
        time_limit: Option<Bound<PyAny>>,
        fast: bool,
        threads: Option<Bound<PyAny>>,
        memory_limit: Option<Bound<PyAny>>,
        seed: Bound<PyAny>,
        heartbeat: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.time_limit = time_limit.as_ref().map(seconds).transpose()?.flatten();
        options.fast = fast;
        options.threads = threads.as_ref().map(thread_count).transpose()?;
        options.memory_limit = memory_limit.as_ref().map(bytes).transpose()?;
        options.seed = seed.extract().map_err(|_| refuse("seed", &seed, "0 to 2**64 - 1"))?;
        Ok(Self { options, heartbeat })
    }

    /// The bytes that a search may hold.
    #[getter]
    fn memory(&self) -> usize {
        tilewright_core::Budget::start(&self.options).memory()
    }
}

impl Budget {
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

fn seconds(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let seconds = value.extract::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| refuse("time_limit", value, "seconds, or None"))?;
    // What is too long for a `Duration`, such as infinity, is no limit.
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

fn thread_count(value: &Bound<PyAny>) -> PyResult<NonZeroUsize> {
    let threads = value.extract::<NonZeroUsize>().ok().filter(|n| n.get() <= MOST_THREADS);
    threads.ok_or_else(|| refuse("threads", value, "1 to 4096, or None"))
}

fn bytes(value: &Bound<PyAny>) -> PyResult<u64> {
    let bytes = parse_size::Config::new().with_binary().parse_size(value.to_string());
    let wanted = "bytes or a size such as '4G', and at least 16M";
    let bytes = bytes.ok().filter(|&bytes| bytes >= LEAST_MEMORY);
    bytes.ok_or_else(|| refuse("memory_limit", value, wanted))
}

fn refuse(keyword: &str, value: &Bound<PyAny>, wanted: &str) -> PyErr {
    PyValueError::new_err(format!("{keyword} is {value:?}: give {wanted}"))
}
