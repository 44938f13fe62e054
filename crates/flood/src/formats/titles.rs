//! Finding the rows of a board among the lines ahead, and so the titles above them.

use std::collections::HashSet;
use std::ops::Range;

use tilewright_core::text::{Gap, Line, characters};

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

    /// Whether this row could be the next one of the same board.
    fn follows(&self, above: &Self) -> bool {
        self.line.gap == Gap::None && (self.is_spaced, self.width) == (above.is_spaced, above.width)
    }
}

/// The number of cells in a row without separators.
pub(super) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { characters(text).count() }
}

/// The rows from `start` on that have one shape and no gap.
pub(super) fn run(rows: &[Row], start: usize) -> Range<usize> {
    let end = (start + 1..rows.len()).find(|&row| !rows[row].follows(&rows[row - 1]));
    start..end.unwrap_or(rows.len())
}

/// How many of the first rows are titles. The longest run of rows shows what data looks like, and a
/// title is words that are foreign to it.
pub(super) fn count(rows: &[Row]) -> usize {
    let size = |run: &Range<usize>| (run.len(), !rows[run.start].line.is_wordy());
    let Some(body) = (0..rows.len()).rev().map(|start| run(rows, start)).max_by_key(size) else {
        return 0;
    };
    // Where every run is one row, data is most likely the widest.
    let body = match (0..rows.len()).rev().max_by_key(|&row| rows[row].width) {
        Some(widest) if body.len() == 1 && rows[body.start].line.is_wordy() => widest..widest + 1,
        _ => body,
    };
    let known: HashSet<&str> =
        rows[body.clone()].iter().flat_map(|row| &row.cells).copied().collect();
    let is_title = |place: usize| {
        let row = &rows[place];
        row.line.is_wordy()
            && !opens_board(row, &rows[place + 1])
            && is_foreign(row, &rows[body.start], &known)
    };
    (0..body.start).take_while(|&place| is_title(place)).count()
}

/// Whether two rows look like the top of a board: they have one shape, and few colours.
fn opens_board(row: &Row, next: &Row) -> bool {
    let colours: HashSet<&str> = row.cells.iter().chain(&next.cells).copied().collect();
    next.follows(row) && colours.len() * 4 <= (row.cells.len() + next.cells.len()) * 3
}

fn is_foreign(row: &Row, body: &Row, known: &HashSet<&str>) -> bool {
    // A row that has lost or gained a few cells, or a space, is a fault to report.
    const SLIP: usize = 2;
    let mostly_unknown = |cells: &mut dyn Iterator<Item = &str>| {
        let cells: Vec<&str> = cells.take(JUDGED).collect();
        cells.iter().filter(|&cell| !known.contains(cell)).count() * 2 >= cells.len()
    };
    if body.is_spaced {
        let opens_with_word =
            row.cells.first().is_some_and(|cell| cell.len() > 1 && !known.contains(cell));
        return opens_with_word && row.width != body.width && !body.line.is_wordy()
            || mostly_unknown(&mut row.line.cells());
    }
    let length = length(&row.line.text);
    (row.is_spaced || length * 4 < body.width) && length.abs_diff(body.width) > SLIP
        || mostly_unknown(&mut characters(row.line.text.trim()))
}
