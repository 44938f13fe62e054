//! Where in a table the cells are: below its titles and header, and beside its column of ids.

use tilewright_core::Result;

use super::doubts;
use super::labels::{Columns, Doubtful, Labels};
use super::palette::Palette;
use super::shape::length;
use super::titles::{self, Row};
use crate::text::{Line, Lines, check_not_total, doubt, plural};

/// How much of a table is looked at, in lines and in bytes.
const SAMPLE: (usize, usize) = (32, 1 << 20);

/// Which columns of a table hold the cells.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Layout {
    columns: Columns,
    name_column: Option<usize>,
    /// The text of the header.
    header: Option<String>,
    /// Whether a header or ids were found.
    pub is_labelled: bool,
}

impl Layout {
    /// Skips the titles and the header ahead, and finds the columns of the rows below them.
    pub fn find(lines: &mut Lines, doubtful: Doubtful) -> Result<Self> {
        // Digits alone need no second look, so a pipe of boards is answered line by line.
        if lines.peek(0)?.is_none_or(|line| line.text.bytes().all(|byte| byte.is_ascii_digit())) {
            return Ok(Self::default());
        }
        let sample = lines.sample(SAMPLE.0, SAMPLE.1)?;
        let rows: Vec<Row> = sample.into_iter().map(Row::new).collect();
        let titles = titles::count(&rows);
        let labels = Labels::find(&rows[titles::table(&rows, titles)], doubtful);
        let layout = Self {
            columns: labels.columns(),
            name_column: labels.name_column(),
            header: labels.top.checked_sub(1).map(|last| rows[titles + last].line.text.clone()),
            is_labelled: labels.are_found(),
        };
        let (headings, first) = (titles + labels.top, rows[titles].line.number);
        let ignored: Vec<String> = labels.ignored().map(String::from).collect();
        let note = match doubts::listed(labels.header()) {
            Some(what) => {
                Some(doubt(first, format!("this header names {what}, not the columns of a board")))
            }
            None => labels.note.map(|note| note.at_line(first)),
        };
        lines.skip_titles(headings);
        lines.notes.ignored(first, &ignored.iter().map(String::as_str).collect::<Vec<_>>());
        note.into_iter().for_each(|note| lines.notes.once("labels", note));
        Ok(layout)
    }

    /// Whether a line repeats the header.
    pub fn is_header(&self, line: &Line) -> bool {
        self.header.as_ref() == Some(&line.text)
    }

    /// The text of a row whose cells have no separators.
    pub fn unspaced<'a>(&self, line: &'a Line) -> Option<&'a str> {
        match self.columns {
            Columns::From(first) => {
                let mut cells = line.cells().skip(first);
                cells.next().filter(|_| cells.next().is_none())
            }
            Columns::Only(ref columns, _) if columns.len() == 1 => line.cells().nth(columns[0]),
            Columns::Only(..) => None,
        }
    }

    /// The number of cells in a row.
    pub fn width(&self, line: &Line) -> usize {
        match (self.unspaced(line), &self.columns) {
            (Some(text), _) => length(text),
            (None, Columns::From(first)) => line.cells().skip(*first).count(),
            (None, Columns::Only(columns, _)) => columns.len(),
        }
    }

    /// The name that a row gives its board.
    pub fn name(&self, line: &Line) -> Option<String> {
        line.cells().nth(self.name_column?).filter(|name| !name.is_empty()).map(String::from)
    }

    /// Adds a row's cells to a board.
    pub fn read(&self, line: &Line, palette: &mut Palette) -> Result<()> {
        if self.is_labelled {
            check_not_total(line)?;
        }
        let place = |part: &str, error| line.place(part, error);
        match (self.unspaced(line), &self.columns) {
            (Some(text), _) => palette.push_unspaced(text, &place),
            (None, Columns::From(first)) => {
                line.cells().skip(*first).try_for_each(|cell| palette.push(cell, &place))
            }
            (None, Columns::Only(columns, width)) => {
                let cells: Vec<&str> = line.cells().take(width + 1).collect();
                if cells.len() > *width || columns.iter().any(|&column| column >= cells.len()) {
                    let has = plural(line.cells().count(), "cell");
                    return Err(
                        line.error(format!("the row has {has}, but the header has {width}"))
                    );
                }
                columns.iter().try_for_each(|&column| palette.push(cells[column], &place))
            }
        }
    }
}
