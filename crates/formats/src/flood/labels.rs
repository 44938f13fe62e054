//! Telling a table's header and its column of ids from the cells of a board.
//!
//! Words are easy to tell from colours. Labels that are numbers look just like a row of the board,
//! so they are dropped only if they count past its colours, and are otherwise pointed out.

use std::collections::HashSet;

use tilewright_core::{Kind, Note};

use super::shape::{SMALLEST, length};
use super::titles::{Row, is_board_heading};
use crate::text::{are_numbered, counts_up, data_columns, input_format, is_number, names_an_id};

/// A random row counts this far once in thousands of boards.
const LONG_COUNT: usize = 5;
/// A header may have a second row, of units or of groups.
const HEADER_ROWS: usize = 2;

/// What to make of a first row or column that could be labels or cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubtful {
    Cells,
    Labels,
    Guess,
}

/// The columns that hold a board's cells.
#[derive(Clone, PartialEq)]
pub(super) enum Columns {
    /// This one, and all to its right.
    From(usize),
    /// These, of the given number that a header names.
    Only(Vec<usize>, usize),
}

impl Default for Columns {
    fn default() -> Self {
        Self::From(0)
    }
}

/// The first rows of a table, and which of its rows and columns are labels.
pub(super) struct Labels<'a> {
    rows: &'a [Row<'a>],
    doubtful: Doubtful,
    /// The rows of the header.
    pub top: usize,
    /// The empty columns on the left.
    margin: usize,
    /// Those, and the column of ids.
    left: usize,
    /// What was guessed.
    pub note: Option<Note>,
}

impl<'a> Labels<'a> {
    /// The labels of rows that have one shape.
    pub fn find(rows: &'a [Row<'a>], doubtful: Doubtful) -> Self {
        let is_empty = |column: usize| rows.iter().all(|row| row.cells.get(column) == Some(&""));
        let margin = (0..).take_while(|&column| is_empty(column)).count();
        let mut labels = Self { rows, doubtful, top: 0, margin, left: margin, note: None };
        if let [only] = rows
            && only.is_spaced
            && only.cells.iter().any(|cell| is_board_heading(cell) || *cell == "id")
        {
            labels.top = 1;
            return labels;
        }
        // Below a header, a row that opens with a number has an id, whatever is wrong with it.
        let has_id =
            |top: usize| top > 0 && rows[top].cells.get(margin).is_some_and(|id| is_number(id));
        while labels.top < HEADER_ROWS.min(rows.len() - 1)
            && !has_id(labels.top)
            && labels.is_header()
        {
            labels.top += 1;
        }
        if rows[0].is_spaced && matches!(labels.columns(), Columns::From(_)) {
            let header = labels.header();
            let is_headed = header.get(margin).is_some_and(|&cell| names_an_id(cell))
                || header.get(margin + 1).is_some_and(|cell| is_board_heading(cell));
            labels.left += usize::from(is_headed || labels.has_ids());
            labels.drop_counts();
        }
        labels
    }

    /// Whether there is a header, or a column of ids.
    pub fn are_found(&self) -> bool {
        self.top > 0 || self.left > self.margin
    }

    /// The columns of the cells. A header may name one that holds whole boards, or mark others as
    /// ids and remarks.
    pub fn columns(&self) -> Columns {
        let header = self.header();
        let named = match header.iter().position(|cell| is_board_heading(cell)) {
            Some(column) => vec![column],
            None if header.len() == self.rows[0].width && self.rows[0].is_spaced => {
                data_columns(header)
            }
            None => Vec::new(),
        };
        let is_plain = named.iter().rev().copied().eq((0..header.len()).rev().take(named.len()));
        match named.first() {
            Some(&first) if !is_plain || first > self.margin + 1 => {
                Columns::Only(named, header.len())
            }
            _ => Columns::From(self.left),
        }
    }

    /// The column that the header says holds the boards' names.
    pub fn name_column(&self) -> Option<usize> {
        self.header().iter().position(|cell| cell.eq_ignore_ascii_case("name"))
    }

    /// The headings of the columns that hold neither cells nor ids.
    pub fn ignored(&self) -> impl Iterator<Item = &'a str> {
        let kept = if let Columns::Only(kept, _) = self.columns() { Some(kept) } else { None };
        (0..).zip(self.header()).filter_map(move |(column, &name)| {
            (!kept.as_ref()?.contains(&column) && !names_an_id(name)).then_some(name)
        })
    }

    pub fn header(&self) -> &[&'a str] {
        let mut rows = self.rows[..self.top].iter().map(|row| &row.cells[..]);
        let says_most =
            |cells: &&[&str]| cells.iter().any(|cell| is_board_heading(cell) || names_an_id(cell));
        rows.clone().find(says_most).or(rows.next()).unwrap_or_default()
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

    /// Whether the top row is words that name columns, or a title that is as wide as the board.
    fn is_header(&self) -> bool {
        let (row, names) = (&self.rows[self.top], self.top_row());
        let below = self.body(self.top + 1, self.left);
        let data = self.body((self.top + HEADER_ROWS).min(self.rows.len() - 1), self.left);
        let Some((&corner, others)) = names.split_first() else { return false };
        let words = names.iter().filter(|name| name.starts_with(char::is_alphabetic)).count();
        if data.iter().filter(|cell| is_number(cell)).count() * 2 > data.len()
            && data.iter().all(|cell| row.is_spaced || !cell.starts_with(char::is_alphabetic))
            && !below.contains(corner)
            && (words == names.len()
                || words > 1 && words * 2 >= names.len() && row.line.is_wordy())
        {
            return !row.names_colours();
        } else if !row.is_spaced {
            let is_small = |cell: &&str| cell.starts_with(char::is_lowercase);
            return others.len() > 2
                && others.iter().all(is_small)
                && !is_small(&corner)
                && !below.iter().any(is_small);
        }
        let are_new = names.iter().all(|name| !below.contains(name));
        let are_words = are_new && words == others.len() && !row.names_colours();
        let heads_ids = names_an_id(corner)
            && !below.contains(corner)
            && (!corner.is_empty() || counts(others) || are_letters(others, b'a') || are_words);
        heads_ids
            || are_new && names.iter().any(|name| is_board_heading(name))
            || are_new
                && words == names.len()
                && !row.names_colours()
                && self.is_unlike(&names, &data)
    }

    /// Whether names, none of which is a colour of the board, are of another kind than its colours.
    fn is_unlike(&self, names: &[&str], colours: &HashSet<&str>) -> bool {
        let is_long = |cell: &&str| length(cell) > 1;
        let all_differ = names.iter().collect::<HashSet<_>>().len() == names.len();
        let are_long = names.iter().all(is_long);
        // Colours that only the first row has are rare in a board that repeats its others.
        let repeats = (self.rows.len() - self.top - 1) * names.len() >= 3 * colours.len().max(3);
        let are_unrepeated = self.doubtful != Doubtful::Cells && names.len() > 2 && repeats;
        are_numbered(names)
            || all_differ && are_long != colours.iter().any(is_long)
            || all_differ && are_unrepeated && (are_long || counts(names))
    }

    /// Whether the left column stands beside whole boards, or counts in a way that no colours do.
    fn has_ids(&self) -> bool {
        let (ids, body) = (self.left_column(), self.body(self.top, self.left + 1));
        let is_beside = |cells| {
            self.rows[0].width == self.left + 2 && body.iter().all(|row| row.len() >= cells)
        };
        let has_numbers = body.iter().any(|cell| is_number(cell));
        let is_other_kind = |id: &&str| !(body.contains(id) || has_numbers && is_number(id));
        let counts = ids.len() > 1 && counts_up(ids.iter().copied());
        is_beside(SMALLEST)
            || counts && (is_beside(LONG_COUNT - 1) || ids.iter().all(is_other_kind))
    }

    /// Drops a first row, and a first column, of bare numbers or letters that count up.
    fn drop_counts(&mut self) {
        let width = self.rows[0].width - self.left;
        let height = |labels: &Self| labels.rows.len() - labels.top;
        if self.top == 0 && self.are_labels("row", &self.top_row(), height(self) == width + 1) {
            self.top += 1;
        }
        let leaves_a_square = width == height(self) + 1;
        if self.left == self.margin
            && self.are_labels("column", &self.left_column(), leaves_a_square)
        {
            self.left += 1;
        }
    }

    fn are_labels(&mut self, what: &str, labels: &[&str], leaves_a_square: bool) -> bool {
        let body = self.body(self.top + 1, self.left + 1);
        if body.is_empty() || labels.len() < 2 || !counts(labels) {
            return false;
        } else if self.doubtful != Doubtful::Guess {
            return self.doubtful == Doubtful::Labels;
        }
        let past_colours = labels.iter().rev().take_while(|&label| !body.contains(label)).count();
        let is_likely = labels.len() >= LONG_COUNT && past_colours > usize::from(!leaves_a_square);
        if labels.len() + usize::from(leaves_a_square) + 1 >= LONG_COUNT {
            let (reading, format, other) = match is_likely {
                true => ("labels", "grid", " reads it as cells"),
                false => ("cells", "labelled", " drops it"),
            };
            let cause = format!(
                "the first {what} counts up from {}, and was read as {reading}; ",
                labels[0]
            );
            self.note =
                Some(Note::new(Kind::Doubt, cause).setting(input_format(format)).then(other));
        }
        is_likely
    }
}

/// Whether labels run 1, 2, 3 or A, B, C.
fn counts(labels: &[&str]) -> bool {
    are_letters(labels, b'A') || counts_up(labels.iter().copied())
}

fn are_letters(labels: &[&str], first: u8) -> bool {
    labels.iter().zip(first..first + 26).all(|(label, letter)| label.as_bytes() == [letter])
}
