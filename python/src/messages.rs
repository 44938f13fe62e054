//! Errors and notes in Python's terms. The readers name flags, where Python has keywords.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewright_core::Error;

/// The flags that a reader may name, each of which takes a value.
const FLAGS: [&str; 6] =
    ["--board", "--edge-order", "--input-format", "--match", "--rim", "--size"];

/// Turns bad input into `ValueError`.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| PyValueError::new_err(with_keywords(&error.to_string())))
    }
}

/// Rewrites `--edge-order NSWE` as `edge_order='NSWE'`.
pub fn with_keywords(message: &str) -> String {
    let message = message.replace("--no-turn", "turn=False");
    let mut words = message.split(' ').peekable();
    let mut rewritten = Vec::new();
    while let Some(word) = words.next() {
        if !FLAGS.contains(&word.trim_end_matches(':')) {
            rewritten.push(word.to_owned());
            continue;
        }
        let keyword = word.trim_start_matches('-').replace('-', "_");
        // In "--rim: no tile has" and "--rim was ignored", no value follows.
        rewritten.push(match words.next_if(|&next| next != "was" && !word.ends_with(':')) {
            Some(next) => {
                let (value, stop) = next.split_at(next.trim_end_matches([',', ';', ')']).len());
                format!("{keyword}='{value}'{stop}")
            }
            None => keyword,
        });
    }
    rewritten.join(" ")
}
