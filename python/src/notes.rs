//! Errors and notes in Python's terms, where a setting is a keyword.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewright_core::{Error, Note, Setting, Value};

/// Turns bad input into `ValueError`.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| PyValueError::new_err(error.note().spelled(keyword)))
    }
}

pub fn sentences(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.spelled(keyword)).collect()
}

/// `board=(3, 3)`, `turn=False` or `edge_order='NSWE'`.
fn keyword(Setting { name, value, .. }: &Setting) -> String {
    match value {
        Value::Any => (*name).into(),
        Value::Switch(is_on) => format!("{name}={}", if *is_on { "True" } else { "False" }),
        Value::Number(number) => format!("{name}={number}"),
        Value::Size(rows, cols) => format!("{name}=({rows}, {cols})"),
        word => format!("{name}='{}'", word.to_string().escape_debug()),
    }
}
