//! Recognising a file's format, and streaming its problems.

use std::io::Read;

use tilewright_core::{Error, Note, Result};
use tilewright_edges::{Board, Problem};

use super::assume::{self, Reading};
use super::doubts::Alternative;
use super::options::{Format, ReadOptions, stated};
use super::table::{self, Table};
use super::{address, json, listed};
use crate::text::{Address, Brackets, Document, Documents, Line, Lines, Notes};

/// Opens a file of problems, in any [`Format`]. Those in JSON are read as they are asked for.
///
/// ```
/// use tilewright_formats::edges::{ReadOptions, read};
///
/// let mut reader = read("[1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1]".as_bytes(), &ReadOptions::default())?;
/// assert_eq!(reader.next().unwrap()?.tile(1), [3, 6, 5, 2]);
/// assert!(reader.take_note_list()[0].cause().contains("board=2x2"));
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn read(input: impl Read + Send + 'static, options: &ReadOptions) -> Result<Reader> {
    let mut lines = Lines::new(input)?;
    let source = match lines.peek(0)?.ok_or_else(no_tiles)? {
        first if is_game_id(&first.text) => Source::Addresses,
        _ => Source::open(&mut lines, options)?,
    };
    Ok(Reader::new(lines, source, options))
}

/// The reader of one problem that is a value already: a list of tiles, or an object with its rules.
pub fn from_value(value: &serde_json::Value, options: &ReadOptions) -> Result<Reader> {
    let (document, mut lines) = (Document::new(value.to_string()), Lines::none());
    let in_words = |note| document.in_words(note, &["tiles"], ["tile", "edge"]);
    let reading =
        json::read(&document, options, &mut lines.notes).map_err(|error| in_words(error.into()))?;
    lines.notes.rewrite(in_words);
    Ok(Reader::new(lines, Source::One(Some(Ok(reading).into())), options))
}

/// Whether an argument is an address of the page, rather than the name of a file.
pub fn is_game_id(text: &str) -> bool {
    Address::split(text).is_some()
}

/// The problems of a file, in order. After a bad one it goes on with the next.
pub struct Reader {
    lines: Lines,
    source: Source,
    options: ReadOptions,
    alternatives: Vec<Alternative>,
    has_given: bool,
}

impl Reader {
    fn new(mut lines: Lines, source: Source, options: &ReadOptions) -> Self {
        lines.notes.hold();
        Self { lines, source, options: options.clone(), alternatives: Vec::new(), has_given: false }
    }

    /// The warnings and assumed rules since the last call, which a user should see.
    pub fn take_note_list(&mut self) -> Vec<Note> {
        self.lines.notes.take()
    }

    /// The assumptions and doubts that hold for the problem last given.
    pub fn standing_notes(&self) -> &[Note] {
        self.lines.notes.standing()
    }

    /// What else the problem last given may mean. If it has no perfect layout and one of these
    /// does, it was likely misread.
    pub fn alternatives(&self) -> Vec<Alternative> {
        self.alternatives.clone()
    }
}

impl Iterator for Reader {
    type Item = Result<Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.notes.start_problem();
        self.alternatives.clear();
        let is_first = !std::mem::replace(&mut self.has_given, true);
        let next = self.source.next(&mut self.lines, &self.options).transpose();
        Some(next.or_else(|| is_first.then(|| Err(no_tiles())))?.map(|reading| {
            self.alternatives = reading.alternatives;
            reading.problem
        }))
    }
}

fn no_tiles() -> Error {
    Error::new("the input is empty: it holds no tiles")
}

enum Source {
    Json(Documents),
    Addresses,
    Tables(std::vec::IntoIter<Vec<Line>>),
    One(Option<Box<Result<Reading>>>),
}

impl Source {
    fn open(lines: &mut Lines, options: &ReadOptions) -> Result<Self> {
        let brackets = lines.below_titles(Lines::brackets)?;
        if options.format.map_or(brackets == Some(Brackets::Json), |format| format == Format::Json)
        {
            return Ok(Self::Json(Documents::new(listed::is_problem)));
        }
        let mut options = options.clone();
        if let Some(([rows, cols], line)) =
            brackets.map(|_| lines.open_matrix()).transpose()?.flatten()
        {
            let own = Board::rectangle(rows, cols).map_err(|error| error.at_line(line))?;
            options.board = stated("board", Some(own), options.board, &mut lines.notes);
        }
        let mut tables = table::split(table::take_lines(lines)?);
        if tables.len() > 1 {
            return Ok(Self::Tables(tables.into_iter()));
        }
        let reading = read_table(&tables.remove(0), brackets.is_some(), &options, &mut lines.notes);
        Ok(Self::One(Some(reading.into())))
    }

    fn next(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Reading>> {
        match self {
            Self::One(reading) => reading.take().map(|reading| *reading),
            Self::Tables(tables) => {
                tables.next().map(|rows| read_table(&rows, false, options, &mut lines.notes))
            }
            Self::Addresses => lines.take_line()?.map(|line| {
                address::read(&line, options, &mut lines.notes)
                    .map_err(|error| error.at_line(line.number))
            }),
            Self::Json(documents) => documents
                .take(lines)?
                .map(|document| json::read(&document, options, &mut lines.notes)),
        }
        .transpose()
    }
}

fn read_table(
    lines: &[Line],
    is_literal: bool,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Reading> {
    let table = Table { is_literal, ..Table::new(lines, options, notes)? };
    assume::problem(&table, options, notes)
}
