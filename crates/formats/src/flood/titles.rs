//! Finding the rows of a board among the lines ahead, and so the titles above them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::shape::{could_be_board, length};
use crate::text::{Gap, Line, characters, is_colour_word, is_number, names_an_id};

/// How many cells of a row are enough to judge it by.
const JUDGED: usize = 64;

/// A line, split as a row of a board would be.
pub(super) struct Row<'a> {
    pub line: &'a Line,
    pub is_spaced: bool,
    pub width: usize,
    /// Its first cells.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a Line) -> Self {
        let mut cells = line.cells();
        match (cells.next(), cells.count()) {
            (Some(text), 0) => {
                let cells = characters(text).take(JUDGED).collect();
                Self { line, is_spaced: false, width: length(text), cells }
            }
            (_, others) => {
                let cells = line.cells().take(JUDGED).collect();
                Self { line, is_spaced: true, width: others + 1, cells }
            }
        }
    }

    /// Whether most of the cells are the everyday names of colours.
    pub fn names_colours(&self) -> bool {
        let is_colour =
            |cell: &&&str| is_colour_word(cell) || cell.len() > 3 && cell.starts_with('#');
        self.cells.iter().filter(is_colour).count() * 2 > self.cells.len()
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.is_spaced, self.width) == (other.is_spaced, other.width)
    }

    /// Whether this row could be the next one of the same board.
    fn follows(&self, above: &Self) -> bool {
        self.line.gap == Gap::None && self.is_like(above)
    }

    /// Whether this row heads a column of ids or of whole boards.
    fn is_heading(&self) -> bool {
        let is_heading =
            |cell: &&str| is_board_heading(cell) || !cell.is_empty() && names_an_id(cell);
        self.is_spaced
            && self.cells.iter().any(is_heading)
            && !self.cells.iter().any(|cell| is_number(cell))
    }

    /// Whether a cell of this row is a whole board.
    fn holds_board(&self) -> bool {
        self.cells.iter().any(|cell| could_be_board(cell.len()) && !cell.contains(' '))
    }

    /// Whether this row and the next look like the top of a board: one shape, and few colours.
    fn opens_board(&self, next: &Self) -> bool {
        let colours: HashSet<&str> = self.cells.iter().chain(&next.cells).copied().collect();
        let repeats = colours.len() * 4 <= (self.cells.len() + next.cells.len()) * 3;
        next.follows(self) && (repeats || !self.is_spaced)
    }

    /// Whether this row is unlike `data`, a row of a board with the `known` colours.
    fn is_foreign(&self, data: &Self, known: &HashSet<&str>) -> bool {
        /// A row that has lost or gained this few characters is a fault to report.
        const SLIP: usize = 2;
        let is_new = |cell: &str| !known.contains(cell);
        let are_mostly_new =
            |cells: &[&str]| cells.iter().filter(|cell| is_new(cell)).count() * 2 >= cells.len();
        if data.is_spaced {
            let opens_with_word =
                self.cells.first().is_some_and(|cell| cell.len() > 1 && is_new(cell));
            return opens_with_word && self.width != data.width && !data.line.is_wordy()
                || are_mostly_new(&self.line.cells().take(JUDGED).collect::<Vec<_>>());
        }
        // A set of 35 colours knows every letter, so there only the length gives a title away.
        let text = self.line.text.trim();
        let is_word = text.chars().all(char::is_alphabetic) && self.width * 4 < data.width;
        (self.is_spaced || is_word) && length(text).abs_diff(data.width) > SLIP
            || are_mostly_new(&characters(text).take(JUDGED).collect::<Vec<_>>())
    }
}

/// Whether a column with this heading holds whole boards.
pub(super) fn is_board_heading(cell: &str) -> bool {
    ["board", "cells", "grid", "tiles", "puzzle"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The rows from `start` on that have one shape and no gap.
fn run(rows: &[Row], start: usize) -> Range<usize> {
    let end = (start + 1..rows.len()).find(|&row| !rows[row].follows(&rows[row - 1]));
    start..end.unwrap_or(rows.len())
}

/// The run from `start`, and the next one too if an empty row has cut a header off from it.
pub(super) fn table(rows: &[Row], start: usize) -> Range<usize> {
    let first = run(rows, start);
    let is_cut_off = rows[start].is_heading() && first.len() <= 2;
    match rows.get(first.end) {
        Some(next) if is_cut_off && next.is_like(&rows[start]) && !next.is_heading() => {
            start..run(rows, first.end).end
        }
        _ => first,
    }
}

/// How many of the first rows are titles: words that are foreign to the likeliest run of data.
pub(super) fn count(rows: &[Row]) -> usize {
    let likeness = |run: &Range<usize>| {
        let first = &rows[run.start];
        (
            !first.line.is_wordy() || first.names_colours(),
            run.len(),
            first.width,
            Reverse(run.start),
        )
    };
    let runs = (0..rows.len()).map(|start| run(rows, start));
    let Some(data) = runs.max_by_key(likeness) else { return 0 };
    // Rows of the same shape above it may be its header, which is judged with its columns.
    let top = (0..=data.start).find(|&start| run(rows, start).end == data.end).unwrap_or(0);
    let known = rows[data.clone()].iter().flat_map(|row| &row.cells).copied().collect();
    let is_title = |pair: &&[Row]| {
        let (row, next) = (&pair[0], &pair[1]);
        let is_data = row.names_colours() || row.holds_board() || row.opens_board(next);
        let is_header = row.is_heading() && row.is_like(&rows[data.start]);
        row.line.is_wordy() && !is_data && !is_header && row.is_foreign(&rows[data.start], &known)
    };
    rows[..=top].windows(2).take_while(is_title).count()
}
