//! Problems that come one at a time: from a file, or from a generator.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator};
use tilewright_core::{Kind, Note, Result, Setting, Value};
use tilewright_library::certificate::Provable;
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Readings};

use crate::budget::Budget;
use crate::notes::{OrRaise, sentences};
use crate::problem::{Problem, for_game};
use crate::values;

/// Gives the next problem, and adds any notes on it to a list.
type Source = Box<dyn FnMut(&mut Vec<Note>) -> Option<Result<Problem>> + Send>;

/// An iterator of problems, which can go on after a bad one has raised.
#[pyclass(module = "tilewright._native")]
pub struct Stream {
    /// Only a lock makes it `Sync`; `&mut self` already keeps threads apart.
    state: Mutex<(Source, Receiver<PyErr>)>,
    notes: Vec<Note>,
    /// Present if making a problem takes a search.
    budget: Option<Budget>,
}

impl Stream {
    /// `is_typed` is for a caller's own value, whose defaults the manual states and nobody doubts.
    fn of<G: Provable>(mut readings: Readings<G>, is_typed: bool, raised: Receiver<PyErr>) -> Self {
        let is_usual = |setting: &Setting| *setting == Setting::new("turn", Value::Switch(true));
        let is_news = move |note: &Note| {
            note.kind() != Kind::Assumed || !(is_typed || note.settings().all(is_usual))
        };
        let source: Source = Box::new(move |notes| {
            let reading = readings.next();
            notes.extend(readings.take_notes().into_iter().filter(is_news));
            Some(reading?.map(Problem::from))
        });
        Self { state: Mutex::new((source, raised)), notes: Vec::new(), budget: None }
    }
}

fn read_options<G: Game>(keywords: &Bound<PyDict>) -> PyResult<G::ReadOptions> {
    G::read_options(&values::settings::<G>(&[Scope::Rules, Scope::Read], keywords)?).or_raise()
}

fn read<G: Provable>(pieces: Bound<PyIterator>, keywords: Bound<PyDict>) -> PyResult<Stream> {
    let (options, (file, raised)) = (read_options::<G>(&keywords)?, File::new(pieces));
    // Opening a screenshot reads all of it.
    let readings = keywords.py().detach(|| Readings::<G>::open(file, &options));
    raised.try_recv().map_or(Ok(()), Err)?;
    Ok(Stream::of(readings.or_raise()?, false, raised))
}

fn of_value<G: Provable>(value: Bound<PyAny>, keywords: Bound<PyDict>) -> PyResult<Stream> {
    let readings = Readings::<G>::of_value(&values::json(&value)?, &read_options::<G>(&keywords)?);
    Ok(Stream::of(readings.or_raise()?, value.is_instance_of::<PyDict>(), channel().1))
}

fn generate<G: Provable>(keywords: Bound<PyDict>) -> PyResult<Stream> {
    let settings =
        values::settings::<G>(&[Scope::Budget, Scope::Rules, Scope::Generate], &keywords)?;
    let options = settings.generator_options();
    let budget = Budget::of(options);
    let start = |options: &_| G::generate(&settings, options);
    let mut levels = budget.run(keywords.py(), start)?.or_raise()?;
    let source: Source = Box::new(move |_| Some(levels.next()?.and_then(Problem::of_level)));
    let budget = settings.generates_by_search().then_some(budget);
    Ok(Stream { state: Mutex::new((source, channel().1)), notes: Vec::new(), budget })
}

#[pymethods]
impl Stream {
    /// The problems of a file, whose bytes Python hands over in pieces.
    #[staticmethod]
    fn read(game: &str, pieces: Bound<PyIterator>, keywords: Bound<PyDict>) -> PyResult<Self> {
        for_game!(game, read(pieces, keywords))
    }

    /// The one problem in a list, or in a dict with the keys of the JSON format.
    #[staticmethod]
    fn of_value(game: &str, value: Bound<PyAny>, keywords: Bound<PyDict>) -> PyResult<Self> {
        for_game!(game, of_value(value, keywords))
    }

    #[staticmethod]
    fn generate(game: &str, keywords: Bound<PyDict>) -> PyResult<Self> {
        for_game!(game, generate(keywords))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Problem>> {
        let (source, raised) = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let next = match &self.budget {
            Some(budget) => budget.run(py, |_| source(&mut self.notes))?,
            None => source(&mut self.notes),
        };
        raised.try_recv().map_or(Ok(()), Err)?;
        next.transpose().or_raise()
    }

    /// The warnings and assumed rules since the last call.
    fn take_notes(&mut self) -> Vec<String> {
        sentences(&std::mem::take(&mut self.notes))
    }
}

/// A Python iterator of `bytes`, read as a file. What it raises reaches the caller unchanged.
pub struct File {
    pieces: Py<PyIterator>,
    piece: Cursor<Vec<u8>>,
    raised: Sender<PyErr>,
}

impl File {
    /// The file, and where what its iterator raises arrives.
    pub fn new(pieces: Bound<PyIterator>) -> (Self, Receiver<PyErr>) {
        let (sender, raised) = channel();
        (Self { pieces: pieces.unbind(), piece: Cursor::default(), raised: sender }, raised)
    }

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
