//! Telling JSON from a table, and streaming a file's problems.

use std::io::Read;

use crate::text::{Brackets, Documents, Lines};
use tilewright_core::{Error, Result};

use super::table::{self, Table};
use super::{Doubt, Format, ReadOptions, assume, json};
use tilewright_edges::Problem;

/// Opens a file of problems, in any [`Format`]. Those in JSON are read as they are asked for.
///
/// ```
/// use tilewright_formats::edges::{ReadOptions, read};
///
/// let mut reader = read("[1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1]".as_bytes(), &ReadOptions::default())?;
/// assert_eq!(reader.next().unwrap()?.tile(1), [3, 6, 5, 2]);
/// assert!(reader.take_notes()[0].contains("--board 2x2"));
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn read(input: impl Read + Send + 'static, options: &ReadOptions) -> Result<Reader> {
    let mut lines = Lines::new(input)?;
    if lines.peek(0)?.is_none() {
        return Err(no_tiles());
    }
    let brackets = lines.below_titles(Lines::brackets)?;
    if options.format.map_or(brackets == Some(Brackets::Json), |format| format == Format::Json) {
        let source = Source::Json {
            documents: Documents::default(),
            options: Box::new(options.clone()),
            has_given: false,
        };
        return Ok(Reader { lines, source, doubt: None });
    }
    if brackets.is_some() {
        lines.open_matrix()?;
    }
    let rows = table::take_lines(&mut lines)?;
    let read = Table::new(&rows, options, &mut lines)
        .and_then(|table| assume::problem(&table, brackets.is_some(), options, &mut lines));
    let doubt = read.as_ref().ok().and_then(|(_, doubt)| *doubt);
    let source = Source::Table(Some(read.map(|(problem, _)| Box::new(problem))));
    Ok(Reader { lines, source, doubt })
}

fn no_tiles() -> Error {
    Error::new("the input is empty: it holds no tiles")
}

/// The problems of a file, in order. After a bad one it goes on with the next.
pub struct Reader {
    lines: Lines,
    source: Source,
    doubt: Option<Doubt>,
}

enum Source {
    Json {
        documents: Documents,
        options: Box<ReadOptions>,
        has_given: bool,
    },
    /// A table is one problem, until it is taken.
    Table(Option<Result<Box<Problem>>>),
}

impl Reader {
    /// The warnings and assumed rules since the last call, which a user should see.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.lines.take_notes()
    }

    /// For a table of square tiles, the means to try other orders of their edges.
    #[doc(hidden)]
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }
}

impl Iterator for Reader {
    type Item = Result<Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.source {
            Source::Table(problem) => Some(problem.take()?.map(|problem| *problem)),
            Source::Json { documents, options, has_given } => {
                let is_first = !std::mem::replace(has_given, true);
                let document = documents.take(&mut self.lines).transpose();
                let document = document.or_else(|| is_first.then(|| Err(no_tiles())))?;
                Some(document.and_then(|document| json::read(&document, options, &mut self.lines)))
            }
        }
    }
}
