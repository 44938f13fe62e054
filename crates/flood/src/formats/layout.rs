//! Where in a table the cells are: below its titles and header, and beside its column of ids.

use tilewright_core::Result;
use tilewright_core::text::{Line, Lines};

use super::labels::{Doubtful, Labels};
use super::palette::Palette;
use super::titles::{self, Row};

/// How much of a table is looked at, in lines and in bytes.
const SAMPLE: (usize, usize) = (32, 1 << 20);

/// Which columns of a table hold the cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Layout {
    /// The columns to their left.
    skip: usize,
    /// Whether the first of them holds them all, so that later columns are remarks.
    is_one_column: bool,
    name_column: Option<usize>,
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
        let labels = Labels::find(&rows[titles::run(&rows, titles)], doubtful);
        let layout = Self {
            skip: labels.board_column().unwrap_or(labels.left),
            is_one_column: labels.board_column().is_some(),
            name_column: labels.name_column(),
            is_labelled: labels.top > 0 || labels.left > labels.margin,
        };
        let (headings, first, note) = (titles + labels.top, rows[titles].line.number, labels.note);
        lines.skip_titles(headings);
        if let Some(note) = note {
            lines.note_once("labels", || format!("line {first}: {note}"));
        }
        Ok(layout)
    }

    /// The text of a row whose cells have no separators.
    pub fn unspaced(self, line: &Line) -> Option<&str> {
        let mut cells = line.cells().skip(self.skip);
        cells.next().filter(|_| self.is_one_column || cells.next().is_none())
    }

    /// The number of cells in a row.
    pub fn width(self, line: &Line) -> usize {
        self.unspaced(line).map_or_else(|| line.cells().skip(self.skip).count(), titles::length)
    }

    /// The name that a row gives its board.
    pub fn name(self, line: &Line) -> Option<String> {
        line.cells().nth(self.name_column?).filter(|name| !name.is_empty()).map(String::from)
    }

    /// Adds a row's cells to a board.
    pub fn read(self, line: &Line, palette: &mut Palette) -> Result<()> {
        let place = |part: &str, error| line.place(part, error);
        match self.unspaced(line) {
            Some(text) => palette.push_unspaced(text, &place),
            None => line.cells().skip(self.skip).try_for_each(|cell| palette.push(cell, &place)),
        }
    }
}
