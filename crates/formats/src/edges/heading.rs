//! What stands above a table's tiles, and which of its columns hold their edges.

use std::collections::{BTreeMap, HashSet};

use crate::text::{
    Line, Lines, are_numbered, counts_up, data_columns, is_number, names_an_id, natural, quoted,
};
use tilewright_core::Result;

use super::EdgeOrder;
use super::table::{MAX_COLUMNS, is_digit_tile};

/// How many rows show what a tile looks like.
const SAMPLE: usize = 40;
/// The headings of each side's column, clockwise from north.
const SIDES: [&[&str]; 4] = [
    &["n", "north", "t", "top", "u", "up"],
    &["e", "east", "r", "right"],
    &["s", "south", "b", "bottom", "d", "down"],
    &["w", "west", "l", "left"],
];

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

pub(super) fn cells(line: &Line) -> Vec<&str> {
    line.cells().take(MAX_COLUMNS + 1).collect()
}

impl<'a> Heading<'a> {
    pub fn find(lines: &'a [Line], notes: &mut Lines) -> Self {
        let body = Body::new(lines);
        let (mut heading, mut title) = (Self::default(), None);
        let is_header_only = matches!(lines, [only] if cells(only).first() == Some(&"id") || named_sides(&cells(only)).len() == 4 && only.is_wordy());
        if is_header_only {
            return Self { height: 1, ..heading };
        }
        for line in &lines[..lines.len().saturating_sub(1).min(SAMPLE)] {
            let cells = cells(line);
            if let Some(numbers) = size(&cells).filter(|_| !is_digit_tile(cells[0])) {
                heading.numbers.push((line, numbers));
            } else if body.has_header(&cells) && heading.wants_header() {
                heading.header = Some(line);
            } else if body.has_header(&cells) || line.is_wordy() && body.has_title(&cells) {
                title.get_or_insert(line);
            } else {
                break;
            }
            heading.height += 1;
        }
        if let Some(Line { number, text, .. }) = title {
            notes.note(format!("line {number}, {}, was skipped as a heading", quoted(text)));
        }
        heading
    }

    /// The columns of the edges, if a header names them.
    pub fn columns(&self) -> Result<Option<Columns>> {
        let Some(header) = self.header else { return Ok(None) };
        let names = cells(header);
        let (edges, sides): (Vec<usize>, Vec<usize>) = named_sides(&names).into_iter().unzip();
        let (data, width) = (data_columns(&names), names.len());
        if let Some(order) = EdgeOrder::of_sides(&sides) {
            return Ok(Some(Columns { edges, width, order: Some(order) }));
        } else if edges == data && edges.iter().any(|&column| names[column].len() > 1) {
            return Err(header.error("the header should name each of the four sides once"));
        }
        // Any other words may be a title that happens to be as wide as the table.
        let is_telling = data.len() < width || are_numbered(&names);
        Ok(is_telling.then_some(Columns { edges: data, width, order: None }))
    }

    /// Whether a later row should replace the header: only one that names sides is final.
    fn wants_header(&self) -> bool {
        self.header.is_none_or(|header| named_sides(&cells(header)).is_empty())
    }
}

/// The numbers of a line such as `3`, `4 6` or `4x6`.
fn size(cells: &[&str]) -> Option<Vec<usize>> {
    let numbers = match *cells {
        [both] => both.splitn(2, ['x', 'X', '×']).collect(),
        [rows, cols] | [rows, "x" | "×", cols] => vec![rows, cols],
        _ => return None,
    };
    numbers.into_iter().map(|number| natural(number).ok()).collect()
}

/// The column and side of each heading that names a side.
fn named_sides(names: &[&str]) -> Vec<(usize, usize)> {
    let side = |name: &str| {
        let name = name.to_lowercase();
        let word = name.split([' ', '_']).find(|&word| word != "edge" && word != "side")?;
        SIDES.iter().position(|words| words.contains(&word))
    };
    names.iter().enumerate().filter_map(|(column, name)| Some((column, side(name)?))).collect()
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

pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}
