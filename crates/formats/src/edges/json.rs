//! Problems as JSON objects, which state their own rules.

use std::collections::BTreeMap;

use serde::Serialize;
use tilewright_core::{Error, Result};
use tilewright_edges::{
    Board, MAX_CELLS, MAX_TILES, Match, Pin, Pose, Problem, Rules, SIDES, Seam, Shape,
};

use super::assume::{self, Reading};
use super::listed::{self, TOO_MANY_EDGES, TOO_MANY_TILES};
use super::options::{Hint, ReadOptions, Rim, stated};
use super::order::EdgeOrder;
use super::shapes::{self, check_sides, exact_board};
use super::symbols::{check_value, in_rim};
use crate::text::{Document, Json, Notes, integer, plural};

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    board: WrittenBoard,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    matching: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rim: Option<Option<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<bool>,
    tiles: Vec<&'a [i32]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pins: Vec<[usize; 4]>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    symbols: &'a BTreeMap<i32, String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenBoard {
    Rectangle {
        r: usize,
        c: usize,
    },
    /// A built-in shape has its seams too, so that other programs needn't know it.
    Seams {
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<String>,
        cells: usize,
        seams: Vec<[usize; 4]>,
    },
}

/// A problem as one line of JSON, from which [`from_json`] makes an equal one.
pub fn to_json(problem: &Problem) -> String {
    let (board, rules) = (problem.board(), problem.rules());
    let cols = board.table_size().1;
    let from_1 = |places: [usize; 4]| places.map(|place| place + 1);
    let pin = |&Pin { cell, pose }| from_1([pose.tile, cell / cols, cell % cols, pose.turn]);
    let written = Written {
        name: problem.name(),
        board: match board.shape() {
            Shape::Rectangle { rows, cols } => WrittenBoard::Rectangle { r: rows, c: cols },
            shape => WrittenBoard::Seams {
                shape: (shape != Shape::Custom).then(|| shape.to_string()),
                cells: board.cells(),
                seams: board.seams().map(|[a, b]| from_1([a.0, a.1, b.0, b.1])).collect(),
            },
        },
        matching: (rules.matching != Match::default()).then(|| rules.matching.to_string()),
        rim: (rules.rim != Rules::new(rules.matching).rim).then_some(rules.rim),
        turn: (!rules.turn).then_some(false),
        tiles: problem.tiles().collect(),
        pins: rules.pins.iter().map(pin).collect(),
        symbols: problem.symbols(),
    };
    serde_json::to_string(&written).expect("text and numbers are always valid JSON")
}

/// The problem that one JSON value states.
pub fn from_json(text: &str) -> Result<Problem> {
    Ok(read(&Document::new(text), &ReadOptions::default(), &mut Notes::default())?.problem)
}

pub(super) fn read(
    document: &Document,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Reading> {
    let reading = document.parse().and_then(|value| match value.is_list() {
        true => listed::read(value, options, notes),
        false => read_object(value, options.clone(), notes),
    });
    reading.map_err(|error| error.at_line(document.line()))
}

/// The object's own rules replace the `options`. If its edges are numbers, the rest are the usual.
fn read_object(value: Json, mut options: ReadOptions, notes: &mut Notes) -> Result<Reading> {
    #[rustfmt::skip]
    let fields = value.fields([
        "rim", "tiles", "r", "c", "shape", "cells", "seams", "match", "turn", "pins", "name", "symbols",
        "difficulty",
    ], notes)?;
    // Only the rim means something by `null`.
    let rim = fields[0];
    let [_, tiles, r, c, shape, cells, seams, matching, turn, pins, name, symbols, _] =
        fields.map(|field| field.filter(|value| !value.is_null()));
    let tiles = tiles.ok_or_else(|| Error::new("the key \"tiles\" is missing"))?;
    options.matching =
        stated("match", matching.map(Json::parse).transpose()?, options.matching, notes);
    options.turn = stated("turn", turn.map(Json::boolean).transpose()?, options.turn, notes);
    let own_rim = rim.map(|rim| match rim.is_null() {
        true => Ok(Rim::Free),
        false => rim.text().map(|text| text.parse().unwrap_or(Rim::Free)),
    });
    options.rim = stated("rim", own_rim.transpose()?, options.rim, notes);
    let own_board = read_board([r, c, shape, cells, seams], || listed::sides(tiles))?;
    options.board = stated("board", own_board, options.board, notes);
    let own_pins = pins.filter(|_| !options.ignore_pins).map(|pins| {
        pins.list(MAX_TILES, "there are more pins than tiles", |pin| {
            read_pin(pin, options.board.as_ref())
        })
    });
    options.pins.splice(..0, own_pins.transpose()?.unwrap_or_default());

    let mut reading = match symbols.is_some() || tiles.is_table_of_numbers() {
        true => {
            Reading { problem: of_numbers(tiles, rim, &options, notes)?, alternatives: Vec::new() }
        }
        false => listed::read(tiles, &options, notes)?,
    };
    if let Some(name) = name {
        reading.problem = reading.problem.with_name(name.text()?);
    }
    if let Some(symbols) = symbols {
        reading.problem = reading.problem.with_symbols(read_symbols(symbols)?);
    }
    Ok(reading)
}

fn of_numbers(
    listed: Json,
    own_rim: Option<Json>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Problem> {
    let mut rules = Rules::new(options.matching.unwrap_or_default());
    rules.turn = options.turn.unwrap_or(rules.turn);
    rules.rim = match (&options.rim, own_rim) {
        (None, _) => rules.rim,
        (Some(Rim::Shows(_)), Some(rim)) => Some(read_value(rim, rules.matching)?),
        (Some(Rim::Shows(value)), None) => Some(
            integer(value).and_then(|value| check_value(value, rules.matching)).map_err(in_rim)?,
        ),
        _ => None,
    };
    let mut tiles = read_tiles(listed, rules.matching)?;
    let sides = tiles.first().ok_or_else(|| listed.error("there are no tiles"))?.len();
    let board = options.board.clone().map_or_else(|| exact_board(tiles.len(), sides), Ok)?;
    assume::note(options.board.is_none().then(|| shapes::setting(&board)), notes);
    check_sides(sides, &board).map_err(|error| listed.place(error))?;
    if let Some(order) = options.edge_order.filter(|&order| order != EdgeOrder::CLOCKWISE) {
        order.check(sides)?;
        tiles.iter_mut().for_each(|tile| *tile = order.clockwise(tile));
    }
    rules.pins = options.all_pins(Vec::new(), &board)?;
    Problem::new(board, tiles, rules)
}

fn read_board(
    [r, c, shape, cells, seams]: [Option<Json>; 5],
    sides: impl FnOnce() -> Result<usize>,
) -> Result<Option<Board>> {
    let shape = shape.map(Json::parse::<Board>).transpose()?;
    let board = match [r, c, cells, seams] {
        [None, None, None, None] => return Ok(shape),
        [Some(rows), Some(cols), None, None] => {
            Board::rectangle(rows.natural()?, cols.natural()?).map_err(|error| rows.place(error))?
        }
        [None, None, Some(cells), Some(seams)] => read_seams(cells, seams, sides()?)?,
        _ => {
            return Err(Error::new(
                "a board has either \"r\" and \"c\", or \"cells\" and \"seams\"",
            ));
        }
    };
    match shape {
        Some(shape) if shape.cells() != board.cells() || !shape.seams().eq(board.seams()) => {
            Err(Error::new("\"shape\" is another board than the other keys describe"))
        }
        shape => Ok(shape.or(Some(board))),
    }
}

fn read_value(value: Json, matching: Match) -> Result<i32> {
    check_value(value.integer()?, matching).map_err(|error| value.place(error))
}

fn read_tiles(tiles: Json, matching: Match) -> Result<Vec<Vec<i32>>> {
    let (mut sides, mut number) = (None, 0);
    tiles.list(MAX_TILES, TOO_MANY_TILES, |tile| {
        number += 1;
        let edges = tile.list(*SIDES.end(), TOO_MANY_EDGES, |edge| read_value(edge, matching))?;
        let (has, first) = (plural(edges.len(), "edge"), *sides.get_or_insert(edges.len()));
        if edges.len() != first {
            return Err(tile.error(format!("tile {number} has {has}, but the first has {first}")));
        } else if !SIDES.contains(&first) {
            return Err(tile.error(format!("a tile has 3 to 16 edges, not {first}")));
        }
        Ok(edges)
    })
}

fn read_seams(cells: Json, seams: Json, sides: usize) -> Result<Board> {
    let count = cells.natural()?;
    // Checks the number of cells before any seam is kept.
    Board::from_seams(count, sides, []).map_err(|error| cells.place(error))?;
    let most = MAX_CELLS * sides / 2;
    let listed: Vec<(Json, Seam)> =
        seams.list(most, "there are more seams than any board has", |seam| {
            let [a, a_side, b, b_side] = seam.ordinals("a seam is [cell, side, cell, side]")?;
            Ok((seam, [(a, a_side), (b, b_side)]))
        })?;
    // The board stops at the first seam that it refuses.
    let mut last = seams;
    let joined = Board::from_seams(
        count,
        sides,
        listed.iter().map(|&(value, seam)| {
            last = value;
            seam
        }),
    );
    joined.map_err(|error| last.place(error))
}

fn read_pin(pin: Json, board: Option<&Board>) -> Result<Hint> {
    let [tile, row, col, turn] = pin.ordinals("a pin is [tile, row, col, orientation]")?;
    let hint = Hint { row, col, pose: Pose { tile, turn } };
    board.map(|board| hint.on(board)).transpose().map_err(|error| pin.place(error))?;
    Ok(hint)
}

fn read_symbols(symbols: Json) -> Result<BTreeMap<i32, String>> {
    let mut spelled = BTreeMap::new();
    symbols.entries(|value, symbol| {
        let value = integer(value).and_then(|value| check_value(value, Match::Opposite));
        spelled.insert(value.map_err(|error| symbol.place(error))?, symbol.text()?.into());
        if spelled.len() > MAX_TILES * SIDES.end() {
            return Err(symbol.error("there are more symbols than edges"));
        }
        Ok(())
    })?;
    Ok(spelled)
}
