//! A Flood-It board from rows of Python objects. Equal objects are one colour.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use tilewright_flood::Board;

use crate::notes::OrRaise;

/// The colours met so far.
struct Palette<'py> {
    /// Gives a colour's name, or `None` for a hole.
    spell: Bound<'py, PyAny>,
    colours: Vec<(Bound<'py, PyAny>, String)>,
    numbers: Bound<'py, PyDict>,
}

impl<'py> Palette<'py> {
    fn number(&mut self, cell: Bound<'py, PyAny>) -> PyResult<u8> {
        // Small integers and single characters are shared objects, so most cells need no hashing.
        if let Some(number) = self.colours.iter().position(|(colour, _)| colour.is(&cell)) {
            return Ok(number as u8);
        } else if let Ok(Some(number)) = self.numbers.get_item(&cell) {
            return number.extract();
        }
        let name: Option<String> = self.spell.call1((&cell,))?.extract()?;
        let number = name.as_ref().map_or(Board::HOLE, |_| self.colours.len() as u8);
        if name.is_some() && self.colours.len() == Board::MAX_COLOURS {
            return Err(PyValueError::new_err("the board is past the limit of 255 colours"));
        }
        self.numbers.set_item(&cell, number)?;
        self.colours.extend(name.map(|name| (cell, name)));
        Ok(number)
    }

    /// Sorts the colours as a file's are, so that a board has one answer however it was given.
    fn finish(self, cols: usize, cells: &[u8]) -> PyResult<(Board, Vec<Bound<'py, PyAny>>)> {
        let mut colours: Vec<_> = self.colours.into_iter().enumerate().collect();
        colours.sort_by(|(_, (_, a)), (_, (_, b))| (a.len(), a).cmp(&(b.len(), b)));
        let mut places = [Board::HOLE; 256];
        for (place, (number, _)) in colours.iter().enumerate() {
            places[*number] = place as u8;
        }
        let cells: Vec<u8> = cells.iter().map(|&cell| places[usize::from(cell)]).collect();
        let (objects, names): (_, Vec<_>) = colours.into_iter().map(|(_, colour)| colour).unzip();
        Ok((Board::new(cells.len() / cols, cols, cells, names).or_raise()?, objects))
    }
}

/// The board, and the object that stands for each of its colours.
pub fn board<'py>(
    rows: &Bound<'py, PyList>,
    spell: Bound<'py, PyAny>,
) -> PyResult<(Board, Vec<Bound<'py, PyAny>>)> {
    let cols = rows.iter().next().map_or(Ok(0), |row| width(&row, 1))?;
    let mut cells = Vec::with_capacity(Board::check_size(rows.len(), cols).or_raise()?);
    let mut palette = Palette { spell, colours: Vec::new(), numbers: PyDict::new(rows.py()) };
    for (number, row) in (1..).zip(rows) {
        let found = width(&row, number)?;
        if found != cols {
            let found = tilewright_core::plural(found, "cell");
            let cause = format!("row {number} has {found}, but the first has {cols}");
            return Err(PyValueError::new_err(cause));
        }
        for (col, cell) in (1..).zip(row.try_iter()?) {
            let colour = palette.number(cell?);
            cells.push(colour.map_err(|error| placed(rows.py(), error, number, col))?);
        }
    }
    palette.finish(cols, &cells)
}

fn width(row: &Bound<PyAny>, number: usize) -> PyResult<usize> {
    if row.is_instance_of::<PyList>()
        || row.is_instance_of::<PyString>()
        || row.is_instance_of::<PyTuple>()
    {
        return row.len();
    }
    let kind = row.get_type().name()?;
    Err(PyValueError::new_err(format!("row {number} is of type {kind}, not a list of cells")))
}

fn placed(py: Python, error: PyErr, row: usize, col: usize) -> PyErr {
    if !error.is_instance_of::<PyValueError>(py) {
        return error;
    }
    PyValueError::new_err(format!("row {row}, column {col}: {}", error.value(py)))
}
