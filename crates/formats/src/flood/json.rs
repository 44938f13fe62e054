//! Boards as JSON: a list of rows, alone or in an object with its rules.

use crate::text::{Document, Json, Lines, plural};
use serde::Serialize;
use tilewright_core::{Error, Result};

use super::ReadOptions;
use super::lines::could_be_board;
use super::options::Game;
use super::palette::Palette;
use tilewright_flood::{Board, Problem, Rules, Start};

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    diagonal: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    free: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_left: Option<u64>,
    colours: Vec<&'a str>,
    board: Vec<Vec<Option<&'a str>>>,
}

/// A problem as one line of JSON, from which [`from_json`] makes an equal one.
pub fn to_json(problem: &Problem) -> String {
    let (board, &Rules { start, wrap, diagonal, free, .. }) = (problem.board(), problem.rules());
    let row = |row| (0..board.cols()).map(|col| Some(board.name(board.get(row, col)?))).collect();
    let start = match start {
        Start::TopRight => Some("top-right".into()),
        Start::BottomLeft => Some("bottom-left".into()),
        Start::BottomRight => Some("bottom-right".into()),
        Start::Centre => Some("centre".into()),
        Start::At(row, col) => Some(format!("{},{}", row.saturating_add(1), col.saturating_add(1))),
        _ => None,
    };
    let written = Written {
        name: problem.name(),
        start,
        wrap,
        diagonal,
        free,
        moves_left: problem.moves_left(),
        colours: board.colours().map(|colour| board.name(colour)).collect(),
        board: (0..board.rows()).map(row).collect(),
    };
    serde_json::to_string(&written).expect("text and numbers are always valid JSON")
}

/// The problem that one JSON value states.
pub fn from_json(text: &str) -> Result<Problem> {
    read(&Document::new(text), &mut Lines::new(std::io::empty())?)?.under(&ReadOptions::default())
}

pub(super) fn read(document: &Document, notes: &mut Lines) -> Result<Game> {
    let value = document.parse()?;
    if !value.is_object() {
        return read_board(value, notes).map(Game::from);
    }
    #[rustfmt::skip]
    let fields = value.fields([
        "board", "grid", "cells", "colours", "colors", "name", "start", "wrap", "diagonal", "free", "moves_left",
        // What a level's solution adds to it.
        "index", "problem", "cost", "lower_bound", "optimal", "moves", "at", "winnable", "interrupted",
    ], notes)?;
    let [board, grid, cells, colours, colors, name, start, wrap, diagonal, free, moves_left, ..] =
        fields.map(|field| field.filter(|value| !value.is_null()));
    let rows =
        board.or(grid).or(cells).ok_or_else(|| value.error("the key \"board\" is missing"))?;
    let board = match colours.or(colors).filter(|names| names.is_list()) {
        Some(names) => read_listed(rows, names)?,
        None => read_board(rows, notes)?,
    };
    let flag = |field: Option<Json>| field.map_or(Ok(false), Json::boolean);
    let start = start.map(read_start).transpose()?.unwrap_or_default();
    let mut rules = Rules::default();
    (rules.start, rules.wrap) = (start, flag(wrap)?);
    (rules.diagonal, rules.free) = (flag(diagonal)?, flag(free)?);
    Ok(Game {
        board,
        rules,
        name: name.map(Json::text).transpose()?.map(String::from),
        moves_left: moves_left.map(read_limit).transpose()?,
    })
}

fn read_limit(limit: Json) -> Result<u64> {
    limit.text()?.parse().or_else(|_| limit.natural().map(|limit| limit as u64))
}

fn read_start(start: Json) -> Result<Start> {
    if start.is_list() {
        let [row, col] = start.ordinals("a start is [row, column]")?;
        return Ok(Start::At(row, col));
    }
    start.text()?.parse().map_err(|error| start.place(error))
}

/// Visits each row, which says how many cells it had, and returns their common width.
fn each_row(rows: Json, mut read: impl FnMut(Json) -> Result<usize>) -> Result<usize> {
    let mut cols = None;
    rows.each(|row| {
        let width = read(row)?;
        match *cols.get_or_insert(width) {
            cols if cols == width => Ok(()),
            cols => Err(row
                .error(format!("the row has {}, but the first has {cols}", plural(width, "cell")))),
        }
    })?;
    cols.filter(|&cols| cols > 0).ok_or_else(|| rows.error("the board has no cells"))
}

/// A board whose cells are spelled as in any other file.
fn read_board(rows: Json, notes: &mut Lines) -> Result<Board> {
    let mut palette = Palette::new();
    if rows.is_string() {
        palette.push_unspaced(&rows.text()?, &|_, error| rows.place(error))?;
        let side = palette.len().isqrt();
        if side * side != palette.len() {
            return Err(rows.error("a board in one string must be square: give a list of rows"));
        }
        return palette.finish(side, notes);
    }
    let mut is_unspaced = false;
    let cols = each_row(rows, |row| {
        let before = palette.len();
        is_unspaced = row.is_string();
        if is_unspaced {
            palette.push_unspaced(&row.text()?, &|_, error| row.place(error))?;
        } else {
            row.each(|cell| match cell.is_null() {
                true => palette.push_hole().map_err(|error| cell.place(error)),
                false => palette.push(&cell.text()?, &|_, error| cell.place(error)),
            })?;
        }
        Ok(palette.len() - before)
    })?;
    if is_unspaced && could_be_board(cols) && palette.len() != cols * cols {
        let note = "a list of strings was read as the rows of one board; for a board in each, write {\"board\": \"...\"}";
        notes.note_once("strings", || note.into());
    }
    palette.finish(cols, notes)
}

/// A board that lists its colours. Every name then means just what it says.
fn read_listed(rows: Json, names: Json) -> Result<Board> {
    let too_many = "the board is past the limit of 255 colours";
    let names = names.list(Board::MAX_COLOURS, too_many, |name| name.text().map(String::from))?;
    let mut cells = Vec::new();
    let mut push = |name: Option<&str>| {
        let colour = match name.map(|name| names.iter().position(|known| known == name)) {
            Some(Some(colour)) => colour as u8,
            _ if name.is_none_or(|name| name == ".") => Board::HOLE,
            _ => return Err(Error::new("this colour is not in the list of colours")),
        };
        cells.push(colour);
        Board::check_size(1, cells.len())
            .map(drop)
            .map_err(|_| Error::new("the board is past the limit of 4,000,000 cells"))
    };
    let cols = each_row(rows, |row| {
        let mut width = 0;
        row.each(|cell| {
            width += 1;
            let name = (!cell.is_null()).then(|| cell.text()).transpose()?;
            push(name.as_deref()).map_err(|error| cell.place(error))
        })?;
        Ok(width)
    })?;
    Board::new(cells.len() / cols, cols, cells, names)
}
