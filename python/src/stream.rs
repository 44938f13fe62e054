//! Problems that come one at a time: from a file, or from a generator.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};
use tilewright_core::Result;

use crate::budget::Budget;
use crate::edges::EdgesProblem;
use crate::flood::FloodProblem;
use crate::messages::{OrRaise, with_keywords};

/// A problem of either game.
#[derive(IntoPyObject)]
pub enum Item {
    Flood(FloodProblem),
    Edges(EdgesProblem),
}

/// Gives the next problem, and adds any notes on it to a list.
pub type Source = Box<dyn FnMut(&mut Vec<String>) -> Option<Result<Item>> + Send>;

/// An iterator of problems, which can go on after a bad one has raised.
#[pyclass(module = "tilewright._native")]
pub struct Stream {
    /// Only a lock makes it `Sync`; `&mut self` already keeps threads apart.
    state: Mutex<(Source, Receiver<PyErr>)>,
    notes: Vec<String>,
    /// Present if making a problem takes a search.
    budget: Option<Py<Budget>>,
}

impl Stream {
    /// The problems of a generator.
    pub fn generated(
        mut problems: impl Iterator<Item = Result<Item>> + Send + 'static,
        budget: Option<Py<Budget>>,
    ) -> Self {
        let source: Source = Box::new(move |_| problems.next());
        Self { state: Mutex::new((source, channel().1)), notes: Vec::new(), budget }
    }

    /// The problems of a file, whose bytes Python hands over in pieces.
    pub fn read(
        pieces: Bound<PyIterator>,
        open: impl FnOnce(File) -> Result<Source> + Send,
    ) -> PyResult<Self> {
        let (py, (sender, raised)) = (pieces.py(), channel());
        let file = File { pieces: pieces.unbind(), piece: Cursor::default(), raised: sender };
        // Opening a screenshot reads all of it.
        let source = py.detach(|| open(file));
        raised.try_recv().map_or(Ok(()), Err)?;
        Ok(Self {
            state: Mutex::new((source.or_raise()?, raised)),
            notes: Vec::new(),
            budget: None,
        })
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Item>> {
        let (source, raised) = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let next = match &self.budget {
            Some(budget) => budget.get().run(py, |_| source(&mut self.notes))?,
            None => source(&mut self.notes),
        };
        raised.try_recv().map_or(Ok(()), Err)?;
        next.transpose().or_raise()
    }

    /// The warnings and assumed rules since the last call.
    fn take_notes(&mut self) -> Vec<String> {
        self.notes.drain(..).map(|note| with_keywords(&note)).collect()
    }
}

/// A Python iterator of `bytes`, read as a file. What it raises reaches the caller unchanged.
pub struct File {
    pieces: Py<PyIterator>,
    piece: Cursor<Vec<u8>>,
    raised: Sender<PyErr>,
}

impl File {
    fn next_piece(&self, py: Python) -> PyResult<Vec<u8>> {
        let Some(piece) = self.pieces.bind(py).clone().next() else { return Ok(Vec::new()) };
        Ok(piece?.cast::<PyBytes>()?.as_bytes().to_vec())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            self.piece =
                Cursor::new(Python::attach(|py| self.next_piece(py)).map_err(|error| {
                    drop(self.raised.send(error));
                    io::Error::other("the file could not be read")
                })?);
        }
        self.piece.read(buffer)
    }
}
