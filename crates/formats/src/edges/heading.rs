//! What stands above a table's tiles, and which of its columns hold their edges.

use std::collections::HashSet;

use tilewright_core::Result;

use super::order::EdgeOrder;
use super::row::{cells, commonest, is_digit_tile};
use crate::text::{
    Line, Notes, are_numbered, counts_up, data_columns, doubt, is_number, named_sides, names_an_id,
    natural, quoted,
};

/// How many rows show what a tile looks like.
const SAMPLE: usize = 40;

/// The lines above the first tile.
#[derive(Default)]
pub(super) struct Heading<'a> {
    /// How many they are.
    pub height: usize,
    /// The lines that are just one or two numbers, such as the size of the board.
    pub numbers: Vec<(&'a Line, Vec<usize>)>,
    header: Option<&'a Line>,
}

/// The columns that hold the edges, and the order of the edges if their headings give it.
pub(super) struct Columns {
    pub edges: Vec<usize>,
    /// The number of all columns.
    pub width: usize,
    pub order: Option<EdgeOrder>,
}

impl<'a> Heading<'a> {
    pub fn find(lines: &'a [Line], notes: &mut Notes) -> Self {
        let body = Body::new(lines);
        let (mut heading, mut titles) = (Self::default(), Vec::new());
        let is_header_only = matches!(lines, [only] if cells(only).first() == Some(&"id") || named_sides(&cells(only)).len() == 4 && only.is_wordy());
        if is_header_only {
            return Self { height: 1, ..heading };
        }
        for line in &lines[..lines.len().saturating_sub(1).min(SAMPLE)] {
            let cells = cells(line);
            if let Some(numbers) = size(line) {
                heading.numbers.push((line, numbers));
            } else if body.has_header(&cells) && heading.wants_header() {
                titles.extend(heading.header.replace(line));
            } else if body.has_header(&cells) || line.is_wordy() && body.has_title(&cells) {
                titles.push(line);
            } else {
                break;
            }
            heading.height += 1;
        }
        notes.skipped(&titles);
        // Below the names of the sides or the size, a line that shares symbols may be a faulty tile.
        let first = heading.header.or(heading.numbers.first().map(|&(line, _)| line));
        let may_be_tile = |line: &&&Line| {
            first.is_some_and(|first| first.number < line.number)
                && line
                    .text
                    .split([' ', ',', ';', '\t'])
                    .any(|word| body.known.contains(word) && !word.is_empty())
        };
        if let Some(line) = titles.iter().find(may_be_tile) {
            notes.add(doubt(
                line.number,
                format!("{} may be a tile with a fault", quoted(&line.text)),
            ));
        }
        heading
    }

    /// The columns of the edges, if a header names them.
    pub fn columns(&self, notes: &mut Notes) -> Result<Option<Columns>> {
        let Some(header) = self.header else { return Ok(None) };
        let names = cells(header);
        let (edges, sides): (Vec<usize>, Vec<usize>) = named_sides(&names).into_iter().unzip();
        let (data, width) = (data_columns(&names), names.len());
        let order = EdgeOrder::of_sides(&sides);
        if order.is_none() && edges == data && edges.iter().any(|&column| names[column].len() > 1) {
            return Err(header.error("the header should name each of the four sides once"));
        }
        // Any other words may be a title that happens to be as wide as the table.
        if order.is_none() && data.len() == width && !are_numbered(&names) {
            notes.skipped(&[header]);
            return Ok(None);
        }
        let edges = if order.is_some() { edges } else { data };
        let is_ignored =
            |&(column, name): &(usize, &str)| !edges.contains(&column) && !names_an_id(name);
        let ignored: Vec<&str> =
            (0..).zip(names).filter(is_ignored).map(|(_, name)| name).collect();
        notes.ignored(header.number, &ignored);
        Ok(Some(Columns { edges, width, order }))
    }

    /// Whether a later row should replace the header: only one that names sides is final.
    fn wants_header(&self) -> bool {
        self.header.is_none_or(|header| named_sides(&cells(header)).is_empty())
    }
}

/// The numbers of a line such as `3`, `4 6` or `4x6`.
pub(super) fn size(line: &Line) -> Option<Vec<usize>> {
    let mut cells = line.cells();
    let numbers = match [(); 4].map(|()| cells.next()) {
        [Some(first), ..] if is_digit_tile(first) => return None,
        [Some(both), None, ..] => both.splitn(2, ['x', 'X', '×']).collect(),
        [Some(rows), Some(cols), None, _] | [Some(rows), Some("x" | "×"), Some(cols), None] => {
            vec![rows, cols]
        }
        _ => return None,
    };
    numbers.into_iter().map(|number| natural(number).ok()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Number,
    Letter,
    Half,
    Word,
}

fn kind(cell: &str) -> Kind {
    match cell.chars().count() {
        _ if is_number(cell.trim_end_matches('@')) => Kind::Number,
        1 => Kind::Letter,
        _ if cell.contains('/') => Kind::Half,
        _ => Kind::Word,
    }
}

/// What the last rows of a table have in common.
struct Body<'a> {
    width: usize,
    kind: Kind,
    known: HashSet<&'a str>,
}

impl<'a> Body<'a> {
    fn new(lines: &'a [Line]) -> Self {
        let last = &lines[lines.len() - lines.len().div_ceil(2).min(SAMPLE)..];
        let rows: Vec<Vec<&str>> = last.iter().map(cells).collect();
        let known = rows.iter().flatten().copied();
        Self {
            width: commonest(rows.iter().map(Vec::len)).unwrap_or(0),
            kind: commonest(known.clone().filter(|&cell| cell != "@").map(kind))
                .unwrap_or(Kind::Number),
            known: known.collect(),
        }
    }

    /// Whether cells are the names of this table's columns.
    fn has_header(&self, cells: &[&str]) -> bool {
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let names = &cells[margin..];
        let Some(&first) = names.first().filter(|_| cells.len() >= self.width.max(2)) else {
            return false;
        };
        let new = names.iter().filter(|&name| !self.known.contains(name)).count();

        let names_sides = named_sides(names).len() == 4 && new > 2;
        let is_data_frame =
            margin > 0 && !self.known.contains("") && counts_up(names.iter().copied());
        let heads_ids = names_an_id(first) && !self.known.contains(first);
        let is_other_kind =
            names.iter().all(|&name| ![self.kind, Kind::Number].contains(&kind(name)));
        let is_foreign = new == names.len() && (is_other_kind || are_numbered(names));
        names_sides || is_data_frame || cells.len() == self.width && (heads_ids || is_foreign)
    }

    /// Whether words are a title, rather than a tile with a fault.
    fn has_title(&self, cells: &[&str]) -> bool {
        let is_foreign = |cell: &str| {
            !self.known.contains(cell) && (kind(cell) != self.kind || self.kind == Kind::Word)
        };
        let foreign = cells.iter().filter(|cell| is_foreign(cell)).count();
        let opens_with_word =
            cells.first().is_some_and(|&cell| kind(cell) == Kind::Word && is_foreign(cell));
        match (self.kind, cells.len() == self.width) {
            (Kind::Word, true) => {
                foreign == cells.len() && cells.iter().any(|cell| is_number(cell))
            }
            (Kind::Word, false) => foreign * 2 > cells.len(),
            (_, true) => opens_with_word && (foreign > 1 || self.width == 1),
            (_, false) => opens_with_word || foreign * 2 > cells.len(),
        }
    }
}
