//! The problems of a Python iterator on all cores, with their solutions in order.
//!
//! Workers never touch Python. The caller's thread takes the GIL only to fetch problems and to hand
//! over solutions, many at a time: each taking can cost 5 ms when another Python thread is busy.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tilewright_core::{Cancel, Options, Result, batch};

use crate::budget::{Budget, TICK};
use crate::notes::OrRaise;
use crate::problem::{Outcome, Problem};

/// One fetch ends after this many problems,
const FETCH: usize = 64;
/// or once it has taken this long, so that large problems and slow iterators come one at a time.
const FETCH_TIME: Duration = Duration::from_millis(1);

/// A Python iterator of problems. If it raises, that cancels the batch.
struct Problems {
    iterator: Option<Py<PyIterator>>,
    fetched: VecDeque<Problem>,
    raised: Sender<PyErr>,
    cancel: Cancel,
}

impl Problems {
    fn fetch(&mut self, py: Python) -> PyResult<()> {
        let Some(iterator) = self.iterator.take() else { return Ok(()) };
        let started = Instant::now();
        for object in iterator.bind(py).clone() {
            self.fetched.push_back(object?.extract()?);
            if self.fetched.len() == FETCH || started.elapsed() >= FETCH_TIME {
                self.iterator = Some(iterator);
                break;
            }
        }
        Ok(())
    }
}

impl Iterator for Problems {
    type Item = Problem;

    fn next(&mut self) -> Option<Problem> {
        if self.fetched.is_empty()
            && let Some(Err(error)) = Python::try_attach(|py| self.fetch(py))
        {
            self.cancel.cancel();
            drop(self.raised.send(error));
        }
        self.fetched.pop_front()
    }
}

struct Running {
    solutions: batch::Batch<Problems, Result<Outcome>>,
    raised: Receiver<PyErr>,
}

/// An iterator of solutions.
#[pyclass(module = "tilewright._native")]
pub struct Batch {
    /// `None` once closed. Only a lock makes it `Sync`; `&mut self` already keeps threads apart.
    running: Mutex<Option<Running>>,
    budget: Py<Budget>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(problems: Py<PyIterator>, budget: Py<Budget>) -> Self {
        let (options, (sender, raised)) = (&budget.get().options, channel());
        let problems = Problems {
            iterator: Some(problems),
            fetched: VecDeque::new(),
            raised: sender,
            cancel: options.cancel.clone(),
        };
        let solve = |problem: Problem, options: &Options| problem.reading.outcome(options);
        let solutions =
            batch::Batch::new(problems, options, |problem| problem.reading.bytes(), solve);
        Self { running: Mutex::new(Some(Running { solutions, raised })), budget }
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Outcome>> {
        let running = self.running.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(Running { solutions, raised }) = running else { return Ok(None) };
        let mut next = solutions.next_within(Duration::ZERO);
        loop {
            if let Ok(error) = raised.try_recv() {
                return Err(error);
            } else if let Poll::Ready(solution) = next {
                return solution.transpose().or_raise();
            }
            next = py.detach(|| solutions.next_within(TICK));
            self.budget.get().tick(py)?;
        }
    }

    /// Stops the searches, and waits for them without the GIL.
    fn close(&mut self, py: Python) {
        let running = self.running.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        py.detach(|| drop(running));
    }
}
