//! A plain table, a tile a line, cut into the cells of its edges and whatever else it says.

use std::collections::HashSet;

use tilewright_core::{Error, Result};
use tilewright_edges::{MAX_TILES, SIDES};

use super::heading::{Columns, Heading, size};
use super::many;
use super::options::{Format, ReadOptions};
use super::order::EdgeOrder;
use super::row::{Row, Style, commonest, is_word, too_many_tiles};
use super::shapes::exact_board;
use crate::text::{
    Line, Lines, Notes, check_not_total, counts_up, doubt, is_number, plural, too_large,
};

pub(super) struct Table<'a> {
    /// The lines of one or two numbers above the tiles.
    pub numbers: Vec<(&'a Line, Vec<usize>)>,
    pub style: Style,
    /// The order of the edges, if a header gives it.
    pub order: Option<EdgeOrder>,
    pub rows: Vec<Row<'a>>,
    /// Whether the tiles stood in brackets, as the Tile Game's own did.
    pub is_literal: bool,
}

/// The rest of a file, unless it is longer than any table.
pub(super) fn take_lines(lines: &mut Lines) -> Result<Vec<Line>> {
    const HEADINGS: usize = 64;
    const MAX_BYTES: usize = 128 << 20;
    let (mut taken, mut bytes) = (Vec::new(), 0);
    while let Some(line) = lines.take_line()? {
        bytes += line.text.len();
        if taken.len() == MAX_TILES + HEADINGS {
            return Err(too_many_tiles(&line));
        } else if bytes > MAX_BYTES {
            return Err(too_large("the table is over the limit of 128 MB").at_line(line.number));
        }
        taken.push(line);
    }
    Ok(taken)
}

/// The tables of a contest's file, in which each opens with its size. Their number may come first,
/// and a 0 last. Any other file is one table.
pub(super) fn split(lines: Vec<Line>) -> Vec<Vec<Line>> {
    if lines.first().and_then(size).is_none() {
        return vec![lines];
    }
    let mut tables: Vec<&[Line]> = lines.chunk_by(|_, line| size(line).is_none()).collect();
    let is_just =
        |table: &[Line], number| table.len() == 1 && size(&table[0]) == Some(vec![number]);
    let is_ended = tables.pop_if(|last| is_just(last, 0)).is_some();
    let count = tables.len().saturating_sub(1);
    let tables = &tables[usize::from(count > 0 && is_just(tables[0], count))..];
    let fits = |table: &&[Line]| {
        table.len() > 1
            && size(&table[0]).is_some_and(|size| {
                size[0].checked_mul(size[size.len() - 1]) == Some(table.len() - 1)
            })
    };
    if (is_ended || count > 0) && !tables.is_empty() && tables.iter().all(fits) {
        return tables.iter().map(|table| table.to_vec()).collect();
    }
    vec![lines]
}

impl<'a> Table<'a> {
    pub fn new(lines: &'a [Line], options: &ReadOptions, notes: &mut Notes) -> Result<Self> {
        let heading = Heading::find(lines, notes);
        let (lines, columns) = (&lines[heading.height..], heading.columns(notes)?);
        let sides = options.board.as_ref().map(|board| board.sides());
        let shared = match options.format {
            Some(Format::TetraVex) => Some(many::tetravex(lines)?),
            _ if columns.is_none() => many::rows(lines, sides, notes)?,
            _ => None,
        };
        let (has_ids, mut order) = (shared.is_none(), None);
        let mut rows = shared.map_or_else(|| lines.iter().map(Row::new).collect(), Ok)?;
        if let Some(columns) = columns {
            order = keep_columns(&mut rows, columns)?;
        } else if has_ids && !rows.is_empty() {
            drop_ids(&mut rows, sides);
        }
        let mut table = Self::of_rows(rows)?;
        if sides.is_none() && heading.height == 0 && opens_with_column_numbers(&table.rows) {
            notes.add(doubt(table.rows.remove(0).line.number, "this was skipped as a header"));
        }
        Ok(Self { numbers: heading.numbers, order, is_literal: false, ..table })
    }

    /// A table of which every line is known to be a tile.
    pub fn of_tiles(lines: &'a [Line]) -> Result<Self> {
        Self::of_rows(lines.iter().map(Row::new).collect::<Result<_>>()?)
    }

    fn of_rows(mut rows: Vec<Row<'a>>) -> Result<Self> {
        let middle =
            rows.get(rows.len() / 2).ok_or_else(|| Error::new("the table holds no tiles"))?;
        let style = match &middle.edges[..] {
            [_] => Style::Unspaced,
            [first, ..] if is_word(first) => Style::Binary,
            _ => Style::Cells,
        };
        for (tile, row) in rows.iter_mut().enumerate() {
            row.finish(style, tile)?;
        }
        check_widths(&rows)?;
        Ok(Self { numbers: Vec::new(), style, order: None, rows, is_literal: true })
    }

    /// The number of edges of each tile.
    pub fn sides(&self) -> usize {
        self.rows[0].edges.len()
    }
}

fn keep_columns(rows: &mut [Row], columns: Columns) -> Result<Option<EdgeOrder>> {
    let Columns { edges, width, order } = columns;
    let needed = edges.iter().max().map_or(0, |last| last + 1);
    for row in rows {
        check_not_total(row.line)?;
        if !(needed..=width).contains(&row.edges.len()) {
            let has = plural(row.edges.len(), "cell");
            return Err(row.line.error(format!("the row has {has}, but the header has {width}")));
        }
        // A pin's column, row and turn follow binary words.
        let is_binary = edges.first().is_some_and(|&first| is_word(row.edges[first]));
        let pin = row.edges[needed..].iter().filter(|_| is_binary).copied();
        row.edges = edges.iter().map(|&column| row.edges[column]).chain(pin).collect();
    }
    Ok(order)
}

/// Whether the first row is a data frame's `0,1,2,3`, and only the others fill a board.
fn opens_with_column_numbers(rows: &[Row]) -> bool {
    let Row { line, edges, .. } = &rows[0];
    let fills_board = |tiles| tiles > 1 && exact_board(tiles, edges.len()).is_ok();
    let is_numbering =
        line.separator.is_some() && edges[0] == "0" && counts_up(edges.iter().copied());
    is_numbering && fills_board(rows.len() - 1) && !fills_board(rows.len())
}

/// Drops empty columns on the left, and then a column that can only be the tiles' ids.
fn drop_ids(rows: &mut [Row], sides: Option<usize>) {
    while rows.iter().all(|row| row.edges.len() > 1 && row.edges[0].is_empty()) {
        rows.iter_mut().for_each(|row| _ = row.edges.remove(0));
    }
    let width = commonest(rows.iter().map(|row| row.edges.len())).unwrap_or(0);
    let ids = || rows.iter().filter_map(|row| row.edges.first().copied());
    let last = &rows[rows.len() - 1].edges;
    let is_numeric = |cell: Option<&&str>| cell.is_some_and(|cell| is_number(cell));
    // The built-in boards have 3, 4 or 6 sides, and a tile without separators is one cell.
    let has_room = width == 2 || sides.map_or(matches!(width, 5 | 7), |sides| width == sides + 1);
    let is_other_kind = is_numeric(last.first()) != is_numeric(last.get(1));
    let all_differ = || ids().collect::<HashSet<_>>().len() == rows.len();
    let are_ids = match rows.len() {
        1 => is_other_kind && has_room,
        _ if counts_up(ids()) => {
            has_room || is_other_kind || last.get(1).is_some_and(|cell| is_word(cell))
        }
        _ => has_room && is_other_kind && all_differ(),
    };
    if are_ids {
        rows.iter_mut().filter(|row| !row.edges.is_empty()).for_each(|row| _ = row.edges.remove(0));
    }
}

fn check_widths(rows: &[Row]) -> Result<()> {
    let usual = commonest(rows.iter().map(|row| row.edges.len())).unwrap_or(0);
    if let Some(odd) = rows.iter().find(|row| row.edges.len() != usual) {
        let has = plural(odd.edges.len(), "edge");
        return Err(odd.line.error(format!("the tile has {has}, but the others have {usual}")));
    } else if !SIDES.contains(&usual) {
        return Err(rows[0].line.error(format!("a tile has 3 to 16 edges, not {usual}")));
    }
    rows.get(MAX_TILES).map_or(Ok(()), |row| Err(too_many_tiles(row.line)))
}
