//! Bad input: what is wrong, and where.

use std::{fmt, io};

/// A value, or the reason why the input gave none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The cause of a refusal, with as much of its position as is known.
///
/// The code that finds a fault states the cause, and each caller adds what it knows of the
/// position. The innermost knows best, so a position is never replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// An error with no position yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), file: None, line: None, column: None }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.file.get_or_insert_with(|| file.into());
        self
    }

    /// Gives the line, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Gives the column, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_column(mut self, column: usize) -> Self {
        self.column.get_or_insert(column);
        self
    }

    /// What is wrong, without the position.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(column)) => write!(f, "column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_position_stays() {
        let error = Error::new("stray 'x'").at_column(7).at_line(3).at_line(1).in_file("tiles.txt");
        assert_eq!(error.to_string(), "tiles.txt: line 3, column 7: stray 'x'");
    }
}
