//! One tile of a table: the cells of its edges, and whatever else its line says.

use std::collections::BTreeMap;

use tilewright_core::{Error, Result};
use tilewright_edges::Pose;

use super::options::{Hint, after_clockwise};
use crate::text::{Line, characters, is_number, natural, quoted, too_large};

/// More columns than a tile has edges, ids and remarks.
const MAX_COLUMNS: usize = 32;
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

impl<'a> Row<'a> {
    pub fn of(line: &'a Line, edges: Vec<&'a str>) -> Self {
        Self { line, edges, mark: Mark::None }
    }

    pub fn new(line: &'a Line) -> Result<Self> {
        let mut edges = cells(line);
        if edges.len() > MAX_COLUMNS {
            return Err(line.error("the line is over the limit of 16 edges: write a tile a line"));
        }
        // A label such as `Tile 3:` is no edge.
        if let Some(label) = edges.iter().take(2).position(|cell| cell.ends_with(':')) {
            edges.drain(..=label);
        } else if let [first, second, ..] = &mut edges[..]
            && !second.contains(':')
        {
            *first = first.split_once(": ").map_or(first, |(_, edge)| edge.trim_start());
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
    pub fn finish(&mut self, style: Style, tile: usize) -> Result<()> {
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

/// The cells of a line, or enough of them to know that they are too many for a tile.
pub(super) fn cells(line: &Line) -> Vec<&str> {
    line.cells().take(MAX_COLUMNS + 1).collect()
}

pub(super) fn too_many_tiles(line: &Line) -> Error {
    too_large("the table is over the limit of 250,000 tiles").at_line(line.number)
}

/// Whether a cell is a whole TetraVex tile.
pub(super) fn is_digit_tile(cell: &str) -> bool {
    let digits = cell.trim_end_matches('@');
    digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_word(cell: &str) -> bool {
    cell.len() == WORD && cell.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}
