//! Boards as JSON: a list of rows, alone or in an object with its rules.

use serde::Serialize;
use tilewright_core::{Kind, Note, Result};
use tilewright_flood::{Board, Lattice, Problem, Rules, Start};

use super::game::Game;
use super::options::ReadOptions;
use super::palette::Palette;
use super::shape::{could_be_board, is_square};
use crate::text::{Document, Json, Notes, plural};

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lattice: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    diagonal: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    free: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_left: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lost: bool,
    colours: Vec<&'a str>,
    #[serde(flatten)]
    board: WrittenBoard<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenBoard<'a> {
    Grid { board: Vec<Vec<Option<&'a str>>> },
    Graph { cells: Vec<Option<&'a str>>, links: Vec<[usize; 2]> },
}

/// A problem as one line of JSON, from which [`from_json`] makes an equal one.
pub fn to_json(problem: &Problem) -> String {
    let (board, &Rules { start, lattice, wrap, diagonal, free, .. }) =
        (problem.board(), problem.rules());
    let row = |row| (0..board.cols()).map(|col| Some(board.name(board.get(row, col)?))).collect();
    let written = Written {
        name: problem.name(),
        start: match start {
            Start::TopLeft => None,
            Start::Cell(cell) => Some(cell.saturating_add(1).into()),
            start => Some(start.to_string().into()),
        },
        lattice: (lattice != Lattice::Square).then(|| lattice.name()),
        wrap,
        diagonal,
        free,
        finish: problem.finish().map(|colour| board.name(colour)),
        moves_left: problem.moves_left(),
        lost: problem.is_lost(),
        colours: board.colours().map(|colour| board.name(colour)).collect(),
        board: if board.is_graph() {
            let links = board.links().map(|(cell, other)| [cell + 1, other + 1]).collect();
            WrittenBoard::Graph { cells: row(0), links }
        } else {
            WrittenBoard::Grid { board: (0..board.rows()).map(row).collect() }
        },
    };
    serde_json::to_string(&written).expect("text and numbers are always valid JSON")
}

/// The problem that one JSON value states.
pub fn from_json(text: &str) -> Result<Problem> {
    let notes = &mut Notes::default();
    read(&Document::new(text), notes)?.under(&ReadOptions::default(), notes)
}

pub(super) fn read(document: &Document, notes: &mut Notes) -> Result<Game> {
    let value = document.parse()?;
    if !value.is_object() {
        return read_board(value, None, false, notes).map(Game::from);
    }
    #[rustfmt::skip]
    let fields = value.fields([
        "board", "grid", "cells", "links", "colours", "colors", "name",
        "start", "lattice", "wrap", "diagonal", "free", "finish", "moves_left", "lost",
        // What a level's solution adds to it.
        "index", "problem", "cost", "lower_bound", "optimal", "moves", "at", "winnable", "interrupted", "difficulty",
    ], notes)?;
    let [board, grid, cells, links, colours, colors, name, rules @ ..] =
        fields.map(|field| field.filter(|value| !value.is_null()));
    let [start, lattice, wrap, diagonal, free, finish, moves_left, lost, ..] = rules;
    let mut boards = [board, grid, cells].into_iter().flatten();
    let rows = boards.next().ok_or_else(|| value.error("the key \"board\" is missing"))?;
    if let Some(second) = boards.find(|other| other.is_list()) {
        return Err(second.error("this is a second board in one problem"));
    } else if let (Some(links), None) = (links, cells) {
        return Err(links.error("a graph has \"cells\", in place of \"board\""));
    }
    let names = colours.or(colors).filter(|names| names.is_list());
    let mut game = Game::from(read_board(rows, names, links.is_some(), notes)?);
    if let Some(links) = links {
        let pairs =
            links.list(Board::MAX_LINKS, "there are more links than any graph has", |link| {
                match link.ordinals("a link is [cell, cell]")? {
                    [a, b] if a.max(b) < game.board.cols() => Ok((a, b)),
                    [a, b] => Err(link.error(format!("there is no cell {}", a.max(b) + 1))),
                }
            })?;
        game.board = game.board.with_links(pairs)?;
    }
    let flag = |field: Option<Json>| field.map_or(Ok(false), Json::boolean);
    let text = |field: Option<Json>| field.map(|field| field.text().map(String::from)).transpose();
    let rules = &mut game.rules;
    rules.start = start.map(read_start).transpose()?.unwrap_or_default();
    rules.lattice = lattice.map(Json::parse).transpose()?.unwrap_or_default();
    (rules.wrap, rules.diagonal, rules.free) = (flag(wrap)?, flag(diagonal)?, flag(free)?);
    (game.name, game.finish, game.is_lost) = (text(name)?, text(finish)?, flag(lost)?);
    game.moves_left = moves_left.map(read_limit).transpose()?;
    Ok(game)
}

fn read_limit(limit: Json) -> Result<u64> {
    limit.text()?.parse().or_else(|_| limit.natural().map(|limit| limit as u64))
}

fn read_start(start: Json) -> Result<Start> {
    if start.is_string() {
        return start.parse();
    } else if !start.is_list() {
        return start.ordinal().map(Start::Cell);
    }
    let [row, col] = start.ordinals("a start is [row, column]")?;
    Ok(Start::At(row, col))
}

/// A list of rows, or the one row of a graph. Where its colours' `names` are listed, every name
/// means just what it says. Otherwise they are spelled as in any other file.
fn read_board(rows: Json, names: Option<Json>, is_graph: bool, notes: &mut Notes) -> Result<Board> {
    let too_many = "the board is past the limit of 255 colours";
    let mut palette = match names {
        Some(names) => Palette::listed(
            names.list(Board::MAX_COLOURS, too_many, |name| name.text().map(String::from))?,
        ),
        None => Palette::new(),
    };
    let (mut cols, mut is_unspaced) = (None, false);
    let mut read_row = |row: Json| {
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
        let width = palette.len() - before;
        match *cols.get_or_insert(width) {
            cols if cols == width => Ok(()),
            cols => Err(row
                .error(format!("the row has {}, but the first has {cols}", plural(width, "cell")))),
        }
    };
    if is_graph || rows.is_string() { read_row(rows) } else { rows.each(read_row) }?;
    let mut cols =
        cols.filter(|&cols| cols > 0).ok_or_else(|| rows.error("the board has no cells"))?;
    if rows.is_string() && !is_graph {
        if !is_square(cols) {
            return Err(rows.error("a board in one string must be square: give a list of rows"));
        }
        cols = cols.isqrt();
    } else if is_unspaced && !is_graph && could_be_board(cols) && palette.len() != cols * cols {
        let cause = "a list of strings was read as the rows of one board; for a board in each, write {\"board\": \"...\"}";
        notes.once("strings", Note::new(Kind::Doubt, cause));
    }
    palette.finish(cols, notes)
}
