//! What stands above a table's tiles, and which of its columns hold their edges.

use std::collections::{BTreeMap, HashSet};

use tilewright_core::Result;
use tilewright_core::text::{Line, Lines, counts_up, is_number, names_an_id, natural, quoted};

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
/// The headings of columns that hold neither edges nor ids.
const REMARKS: [&str; 9] =
    ["note", "notes", "comment", "comments", "remark", "remarks", "rotation", "turns", "extra"];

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
    pub order: Option<EdgeOrder>,
}

pub(super) fn cells(line: &Line) -> Vec<&str> {
    line.cells().take(MAX_COLUMNS + 1).collect()
}

impl<'a> Heading<'a> {
    pub fn find(lines: &'a [Line], notes: &mut Lines) -> Self {
        let body = Body::new(lines);
        let (mut heading, mut title) = (Self::default(), None);
        for line in &lines[..lines.len().saturating_sub(1).min(SAMPLE)] {
            let cells = cells(line);
            if let Some(numbers) = size(&cells).filter(|_| !is_digit_tile(cells[0])) {
                heading.numbers.push((line, numbers));
            } else if body.has_header(&cells)
                && heading.header.is_none_or(|header| named_sides(&self::cells(header)).is_empty())
            {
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
        let named = named_sides(&names);
        let sides: Vec<usize> = named.iter().map(|&(_, side)| side).collect();
        if let Ok(sides) = <[usize; 4]>::try_from(sides)
            && (0..4).all(|side| sides.contains(&side))
        {
            let edges = named.iter().map(|&(column, _)| column).collect();
            return Ok(Some(Columns { edges, order: Some(EdgeOrder(sides)) }));
        } else if named.iter().filter(|&&(column, _)| names[column].len() > 1).count() > 1
            && names.len() < 6
            && !names.contains(&"base")
        {
            return Err(header.error("the header should name each of the four sides once"));
        }
        let is_edge =
            |name: &str| !names_an_id(name) && !REMARKS.contains(&name.to_lowercase().as_str());
        let mut edges: Vec<usize> =
            (0..names.len()).filter(|&column| is_edge(names[column])).collect();
        if edges.len() == names.len() && !names.iter().all(|name| name.ends_with(char::is_numeric))
        {
            // Such a header, or title, says nothing of ids.
            return Ok(None);
        }
        let mut sorted = edges.clone();
        sorted.sort_by_key(|&column| (names[column].len(), names[column]));
        if counts_up(sorted.iter().map(|&column| names[column])) {
            edges = sorted;
        } else if edges.len() == names.len() {
            return Ok(None);
        }
        Ok(Some(Columns { edges, order: None }))
    }

    /// The number of columns that the header names.
    pub fn width(&self) -> Option<usize> {
        self.header.map(|header| cells(header).len())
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

    fn has_header(&self, cells: &[&str]) -> bool {
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let names = &cells[margin..];
        let Some(&first) = names.first().filter(|_| cells.len() >= self.width && cells.len() > 1)
        else {
            return false;
        };
        let is_new = |name: &&str| !self.known.contains(name);
        let is_sides =
            named_sides(names).len() == 4 && names.iter().filter(|name| is_new(name)).count() > 2;
        let is_frame = margin > 0 && !self.known.contains("") && counts_up(names.iter().copied());
        let is_other_kind =
            names.iter().all(|&name| kind(name) != self.kind && kind(name) != Kind::Number);
        is_frame
            || is_sides && self.kind != Kind::Half
            || names_an_id(first) && is_new(&first) && cells.len() == self.width
            || names.iter().all(is_new)
                && cells.len() == self.width
                && (is_other_kind || !is_number(first) && counts_up(names.iter().copied()))
    }

    /// Whether words are a title, rather than a tile with a fault.
    fn has_title(&self, cells: &[&str]) -> bool {
        let foreign = |cell: &&&str| {
            !self.known.contains(**cell) && (kind(cell) != self.kind || self.kind == Kind::Word)
        };
        let foreign = cells.iter().filter(foreign).count();
        let opens_with_word = cells
            .first()
            .is_some_and(|&cell| kind(cell) == Kind::Word && !self.known.contains(cell));
        let fits = cells.len() == self.width;
        match self.kind {
            Kind::Word if fits => {
                foreign == cells.len() && cells.iter().any(|cell| is_number(cell))
            }
            Kind::Word => foreign * 2 > cells.len(),
            _ => {
                opens_with_word && (!fits || foreign > 1 || self.width == 1)
                    || !fits && foreign * 2 > cells.len()
            }
        }
    }
}

pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}
