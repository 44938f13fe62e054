//! Where in a table the cells are: below its titles and header, and beside its column of ids.
//!
//! Words are easy to tell from colours. Labels that are numbers look just like a row of the board,
//! so they are dropped only if they count far past its colours, and are otherwise pointed out.

use std::collections::HashSet;

use tilewright_core::Result;
use tilewright_core::text::{Line, Lines, counts_up, is_number, names_an_id};

use super::palette::Palette;
use super::titles::{self, Row};

/// How much of a table is looked at, in lines and in bytes.
const SAMPLE: (usize, usize) = (32, 1 << 20);
/// A random row counts this far once in thousands of boards.
const LONG_COUNT: usize = 5;
/// The headings of a column that holds a whole board.
const BOARD_HEADINGS: [&str; 5] = ["board", "cells", "grid", "tiles", "puzzle"];

/// What to make of a first row or column that counts 1, 2, 3.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    Cells,
    Labels,
    Guess,
}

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
    pub fn find(lines: &mut Lines, counting: Counting) -> Result<Self> {
        // Digits alone need no second look, so a pipe of boards is answered line by line.
        if lines.peek(0)?.is_none_or(|line| line.text.bytes().all(|byte| byte.is_ascii_digit())) {
            return Ok(Self::default());
        }
        let sample = lines.sample(SAMPLE.0, SAMPLE.1)?;
        let rows: Vec<Row> = sample.into_iter().map(Row::new).collect();
        let titles = titles::count(&rows);
        let mut table = Table::new(&rows[titles::run(&rows, titles)], counting);
        let layout = table.find_layout();
        let (headings, first, note) = (titles + table.top, rows[titles].line.number, table.note);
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

/// The first rows of a table, and how many of its rows and columns have proved to be labels.
struct Table<'a> {
    rows: &'a [Row<'a>],
    counting: Counting,
    top: usize,
    left: usize,
    note: Option<String>,
}

impl<'a> Table<'a> {
    fn new(rows: &'a [Row<'a>], counting: Counting) -> Self {
        let is_empty = |column: usize| rows.iter().all(|row| row.cells.get(column) == Some(&""));
        let left = (0..).take_while(|&column| is_empty(column)).count();
        Self { rows, counting, top: 0, left, note: None }
    }

    fn find_layout(&mut self) -> Layout {
        let margin = self.left;
        while self.top + 1 < self.rows.len() && self.top < 2 && self.is_header() {
            self.top += 1;
        }
        let header = if self.top > 0 { &self.rows[0].cells[..] } else { &[] };
        let column = |names: &[&str]| {
            header.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
        };
        let board_column = column(&BOARD_HEADINGS);
        if self.rows[0].is_spaced && board_column.is_none() {
            self.left += usize::from(
                header.get(self.left).is_some_and(|&cell| names_an_id(cell)) || self.has_ids(),
            );
            self.drop_counts(margin);
        }
        Layout {
            skip: board_column.unwrap_or(self.left),
            is_one_column: board_column.is_some(),
            name_column: column(&["name"]),
            is_labelled: self.top > 0 || self.left > margin,
        }
    }

    /// The different cells below the first `top` rows and right of the first `left` columns.
    fn body(&self, top: usize, left: usize) -> HashSet<&'a str> {
        self.rows.iter().skip(top).flat_map(|row| row.cells.iter().skip(left)).copied().collect()
    }

    fn top_row(&self) -> Vec<&'a str> {
        self.rows[self.top].cells.iter().skip(self.left).copied().collect()
    }

    fn left_column(&self) -> Vec<&'a str> {
        self.rows[self.top..].iter().filter_map(|row| row.cells.get(self.left).copied()).collect()
    }

    /// Whether the top row holds the names of columns.
    fn is_header(&self) -> bool {
        let (row, cells) = (&self.rows[self.top], self.top_row());
        // The last rows show what data looks like, even under a header of two rows.
        let data = (self.top + 2).min(self.rows.len() - 1);
        let (body, below) = (self.body(data, self.left), self.body(self.top + 1, self.left));
        let is_numeric = body.iter().filter(|cell| is_number(cell)).count() * 2 > body.len();
        let Some((&corner, rest)) = cells.split_first() else { return false };
        if !row.is_spaced {
            return is_numeric && row.line.is_wordy() && !cells.iter().any(|cell| is_number(cell));
        }
        let is_named = |cell: &&str| BOARD_HEADINGS.contains(&cell.to_lowercase().as_str());
        if names_an_id(corner) && !below.contains(corner) && (!corner.is_empty() || counts(rest))
            || cells.iter().any(is_named) && cells.iter().all(|cell| !below.contains(cell))
        {
            return true;
        }
        if cells.iter().any(|cell| is_number(cell) || below.contains(cell) || *cell == ".") {
            return false;
        }
        let is_long = |cell: &&str| titles::length(cell) > 1;
        let all_differ = cells.iter().collect::<HashSet<_>>().len() == cells.len();
        let repeats = (self.rows.len() - self.top - 1) * cells.len() >= 3 * below.len();
        is_numeric
            || cells.iter().all(is_long) != body.iter().any(is_long) && all_differ
            || counts_up(cells.iter().copied())
            || all_differ
                && repeats
                && cells.len() > 2
                && (cells.iter().all(is_long) || counts(&cells))
    }

    /// Whether the left column counts, and could not be colours of this board.
    fn has_ids(&self) -> bool {
        let (ids, body) = (self.left_column(), self.body(self.top, self.left + 1));
        let is_boards =
            self.rows[0].width == self.left + 2 && body.iter().all(|cell| cell.len() > 3);
        if is_boards && body.iter().all(|cell| cell.len() >= super::lines::SMALLEST) {
            return true;
        }
        let differs = |id: &&str| {
            !body.contains(id) && (!is_number(id) || !body.iter().any(|cell| is_number(cell)))
        };
        ids.len() > 1 && counts_up(ids.iter().copied()) && (is_boards || ids.iter().all(differs))
    }

    /// Drops a first row, and a first column, of bare numbers or letters that count up.
    fn drop_counts(&mut self, margin: usize) {
        let (height, width) = (self.rows.len() - self.top, self.rows[0].width - self.left);
        if self.top == 0 && self.are_labels("row", &self.top_row(), height == width + 1) {
            self.top += 1;
        }
        let height = self.rows.len() - self.top;
        if self.left == margin
            && self.are_labels("column", &self.left_column(), width == height + 1)
        {
            self.left += 1;
        }
    }

    fn are_labels(&mut self, what: &str, labels: &[&str], leaves_a_square: bool) -> bool {
        let body = self.body(self.top + 1, self.left + 1);
        if self.counting == Counting::Cells
            || body.is_empty()
            || labels.len() < 2
            || !counts(labels)
        {
            return false;
        }
        let past = labels.iter().rev().take_while(|&label| !body.contains(label)).count();
        let is_likely = labels.len() >= LONG_COUNT && past > usize::from(!leaves_a_square);
        let counts = format!("the first {what} counts up from {}, and was read as", labels[0]);
        match self.counting {
            Counting::Labels => return true,
            _ if is_likely => {
                self.note = Some(format!("{counts} labels; --input-format grid reads it as cells"))
            }
            _ if labels.len() >= LONG_COUNT - 1 || leaves_a_square && labels.len() > 2 => {
                self.note = Some(format!("{counts} cells; --input-format labelled drops it"));
            }
            _ => {}
        }
        is_likely
    }
}

/// Whether labels run 1, 2, 3 or A, B, C.
fn counts(labels: &[&str]) -> bool {
    let letters =
        labels.iter().zip(b'A'..=b'Z').all(|(label, letter)| label.as_bytes() == [letter]);
    letters || counts_up(labels.iter().copied())
}
