//! A plain table, a tile a line, cut into the cells of its edges and whatever else it says.

use std::collections::HashSet;

use crate::text::{
    Line, Lines, characters, check_not_total, counts_up, is_number, natural, plural, quoted,
};
use tilewright_core::{Error, Result};

use super::heading::{Columns, Heading, cells, commonest};
use super::options::after_clockwise;
use super::shapes::exact_board;
use super::{EdgeOrder, Format, Hint, ReadOptions};
use tilewright_edges::{MAX_TILES, Pose, SIDES};

/// More columns than a tile has edges, ids and remarks.
pub(super) const MAX_COLUMNS: usize = 32;
/// The digits of a colour in the binary CSV of Eternity solvers.
const WORD: usize = 16;

/// How a table spells its tiles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// An edge a cell.
    Cells,
    /// Four digits or letters without separators.
    Unspaced,
    /// A binary word for each edge, then the column, row and turn of a pin.
    Binary,
}

pub(super) struct Table<'a> {
    /// The lines of one or two numbers above the tiles.
    pub numbers: Vec<(&'a Line, Vec<usize>)>,
    pub style: Style,
    /// The order of the edges, if a header gives it.
    pub order: Option<EdgeOrder>,
    pub rows: Vec<Row<'a>>,
}

/// One tile.
pub(super) struct Row<'a> {
    pub line: &'a Line,
    pub edges: Vec<&'a str>,
    pub mark: Mark,
}

/// What a row says besides its edges.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    None,
    /// `@`: the tile stays on the cell of its line.
    Stays,
    /// The tile lies in this turn.
    Turned(usize),
    Pinned(Hint),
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
            return Err(line.error("the table is over the limit of 128 MB"));
        }
        taken.push(line);
    }
    Ok(taken)
}

fn too_many_tiles(line: &Line) -> Error {
    line.error("the table is over the limit of 250,000 tiles")
}

/// Whether a cell is a whole TetraVex tile.
pub(super) fn is_digit_tile(cell: &str) -> bool {
    let digits = cell.trim_end_matches('@');
    digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_word(cell: &str) -> bool {
    cell.len() == WORD && cell.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

impl<'a> Table<'a> {
    pub fn new(lines: &'a [Line], options: &ReadOptions, notes: &mut Lines) -> Result<Self> {
        let heading = Heading::find(lines, notes);
        let lines = &lines[heading.height..];
        let mut rows = match options.format {
            Some(Format::TetraVex) => rows_of_many(lines)?,
            _ => lines.iter().map(Row::new).collect::<Result<_>>()?,
        };
        if rows.is_empty() {
            return Err(Error::new("the table holds no tiles"));
        }
        let order = match heading.columns()? {
            Some(columns) => keep_columns(&mut rows, columns)?,
            None => {
                drop_ids(&mut rows, options.board.as_ref().map(|board| board.sides()));
                None
            }
        };
        let style = match &rows[rows.len() / 2].edges[..] {
            [_] => Style::Unspaced,
            [first, ..] if is_word(first) => Style::Binary,
            _ => Style::Cells,
        };
        for (tile, row) in rows.iter_mut().enumerate() {
            row.finish(style, tile)?;
        }
        check_widths(&rows)?;
        if options.board.is_none() && heading.height == 0 && opens_with_column_numbers(&rows) {
            notes.note(format!("line {} was skipped as a header", rows.remove(0).line.number));
        }
        Ok(Self { numbers: heading.numbers, style, order, rows })
    }

    /// The number of edges of each tile.
    pub fn sides(&self) -> usize {
        self.rows[0].edges.len()
    }
}

impl<'a> Row<'a> {
    fn new(line: &'a Line) -> Result<Self> {
        let mut edges = cells(line);
        if edges.len() > MAX_COLUMNS {
            return Err(line.error("the line is over the limit of 16 edges: write a tile a line"));
        }
        let stays = match edges.last_mut() {
            Some(last) if last.ends_with('@') => {
                *last = last[..last.len() - 1].trim_end();
                edges.pop_if(|last| last.is_empty());
                true
            }
            _ => false,
        };
        Ok(Self { line, edges, mark: if stays { Mark::Stays } else { Mark::None } })
    }

    /// Parts the edges from what follows them.
    fn finish(&mut self, style: Style, tile: usize) -> Result<()> {
        let number = |cell| natural(cell).map_err(|error| self.line.place(cell, error));
        let turn = |cell| match number(cell)? {
            quarters @ 0..4 => Ok(after_clockwise(quarters)),
            _ => Err(self
                .line
                .error_at(cell, format!("{} is not 0 to 3 quarter turns", quoted(cell)))),
        };
        match (style, &self.edges[..]) {
            (Style::Unspaced, &[tile]) if tile.chars().all(char::is_alphanumeric) => {
                self.edges = characters(tile).take(MAX_COLUMNS).collect();
            }
            (Style::Binary, &[_, _, _, _, col, row, quarters]) => {
                let hint = Hint {
                    row: number(row)?,
                    col: number(col)?,
                    pose: Pose { tile, turn: turn(quarters)? },
                };
                // Three zeros say that there is no pin.
                if (hint.row, hint.col, hint.pose.turn) != (0, 0, 0) {
                    self.mark = Mark::Pinned(hint);
                }
                self.edges.truncate(4);
            }
            (Style::Cells, [edges @ .., last])
                if edges.len() == 4
                    && is_number(last)
                    && !edges.iter().any(|edge| is_number(edge)) =>
            {
                self.mark = Mark::Turned(turn(last)?);
                self.edges.truncate(4);
            }
            _ => {}
        }
        match self.edges.iter().find(|edge| style == Style::Binary && !is_word(edge)) {
            Some(edge) => {
                Err(self.line.error_at(edge, format!("{} is not 16 binary digits", quoted(edge))))
            }
            None => Ok(()),
        }
    }
}

/// TetraVex tiles, however many share a line.
fn rows_of_many(lines: &[Line]) -> Result<Vec<Row<'_>>> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, cell) in lines.iter().flat_map(|line| line.cells().map(move |cell| (line, cell))) {
        if rows.len() > MAX_TILES {
            return Err(too_many_tiles(line));
        } else if is_digit_tile(cell) {
            rows.push(Row { line, edges: vec![&cell[..4]], mark: Mark::None });
        } else if cell != "@" {
            return Err(
                line.error_at(cell, format!("{} is not a tile of four digits", quoted(cell)))
            );
        }
        if let Some(last) = rows.last_mut().filter(|_| cell.ends_with('@')) {
            last.mark = Mark::Stays;
        }
    }
    Ok(rows)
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
        line.cells().is_delimited() && edges[0] == "0" && counts_up(edges.iter().copied());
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
