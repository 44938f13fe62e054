//! A refusal: a [`Note`] that comes in place of a result.

use std::{fmt, io};

use crate::{Kind, Note};

/// A value, or the reason why the input gave none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The cause of a refusal, with as much of its position as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Note>);

impl Error {
    /// An error of the kind [`Kind::Invalid`], with no position yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Note::new(Kind::Invalid, cause).into()
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>) -> Self {
        self.0.in_file(file).into()
    }

    /// Gives the line, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        self.0.at_line(line).into()
    }

    /// Gives the column, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_column(self, column: usize) -> Self {
        self.0.at_column(column).into()
    }

    /// What is wrong, without the position.
    pub fn cause(&self) -> &str {
        self.0.cause()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line()
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column()
    }

    /// All that is known of it, with its kind and the settings that would settle it.
    pub fn note(&self) -> &Note {
        &self.0
    }
}

impl From<Note> for Error {
    fn from(note: Note) -> Self {
        Self(Box::new(note))
    }
}

impl From<Error> for Note {
    fn from(error: Error) -> Self {
        *error.0
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Note::new(Kind::Io, error.to_string()).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_position_stays() {
        let error = Error::new("stray 'x'").at_column(7).at_line(3).at_line(1).in_file("tiles.txt");
        assert_eq!(error.to_string(), "tiles.txt: line 3, column 7: stray 'x'");
    }
}
