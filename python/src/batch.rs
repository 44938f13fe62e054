//! The problems of a Python iterator on all cores, with their solutions in order.
//!
//! Workers never touch Python. The caller's thread takes the GIL only to fetch problems and to hand
//! over solutions, many at a time: each taking can cost 5 ms when another Python thread is busy.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tilewright_core::{Cancel, Options, batch};

use crate::budget::{Budget, TICK};
use crate::edges::{self, EdgesProblem};
use crate::flood::{self, FloodProblem};

/// One fetch ends after this many problems,
const FETCH: usize = 64;
/// or once it has taken this long, so that large problems and slow iterators come one at a time.
const FETCH_TIME: Duration = Duration::from_millis(1);

enum Problem {
    Flood(Arc<tilewright_flood::Problem>),
    Edges(Arc<tilewright_edges::Problem>),
}

#[derive(IntoPyObject)]
enum Solution {
    Flood(flood::Solution),
    Edges(edges::Solution),
}

impl Problem {
    fn of(object: &Bound<PyAny>) -> PyResult<Self> {
        Ok(match object.cast::<FloodProblem>() {
            Ok(flood) => Self::Flood(flood.get().0.clone()),
            Err(_) => Self::Edges(object.cast::<EdgesProblem>()?.get().0.clone()),
        })
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Flood(problem) => {
                <tilewright_library::Flood as tilewright_library::Game>::bytes(problem)
            }
            Self::Edges(problem) => {
                <tilewright_library::Edges as tilewright_library::Game>::bytes(problem)
            }
        }
    }

    fn solve(self, options: &Options) -> Solution {
        match self {
            Self::Flood(problem) => Solution::Flood(flood::solve(&problem, options)),
            Self::Edges(problem) => Solution::Edges(edges::solve(&problem, options)),
        }
    }
}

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
            self.fetched.push_back(Problem::of(&object?)?);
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
    solutions: batch::Batch<Problems, Solution>,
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
        let solutions = batch::Batch::new(problems, options, Problem::bytes, Problem::solve);
        Self { running: Mutex::new(Some(Running { solutions, raised })), budget }
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Solution>> {
        let running = self.running.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(Running { solutions, raised }) = running else { return Ok(None) };
        let mut next = solutions.next_within(Duration::ZERO);
        loop {
            if let Ok(error) = raised.try_recv() {
                return Err(error);
            } else if let Poll::Ready(solution) = next {
                return Ok(solution);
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
