//! Problems as JSON objects, which state their own rules.

use std::collections::BTreeMap;

use crate::text::{Document, Json, Lines, integer, plural};
use serde::Serialize;
use tilewright_core::{Error, Result};

use super::shapes::{check_sides, exact_board, flag};
use super::symbols::check_value;
use super::{EdgeOrder, Hint, ReadOptions, Rim};
use tilewright_edges::{
    Board, MAX_CELLS, MAX_TILES, Match, Pin, Pose, Problem, Rules, SIDES, Seam, Shape,
};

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
                shape: flag(shape),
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
    read(&Document::new(text), &ReadOptions::default(), &mut Lines::new(std::io::empty())?)
}

/// The keys of a problem. A bare list is its tiles.
#[derive(Default)]
struct Keys<'a> {
    tiles: Option<Json<'a>>,
    size: [Option<Json<'a>>; 2],
    shape: Option<Json<'a>>,
    cells: Option<Json<'a>>,
    seams: Option<Json<'a>>,
    matching: Option<Json<'a>>,
    rim: Option<Json<'a>>,
    turn: Option<Json<'a>>,
    pins: Option<Json<'a>>,
    name: Option<Json<'a>>,
    symbols: Option<Json<'a>>,
}

pub(super) fn read(
    document: &Document,
    options: &ReadOptions,
    notes: &mut Lines,
) -> Result<Problem> {
    let problem =
        document.parse().and_then(|value| Keys::of(value, notes)?.problem(options, notes));
    problem.map_err(|error| error.at_line(document.line()))
}

impl<'a> Keys<'a> {
    fn of(value: Json<'a>, notes: &mut Lines) -> Result<Self> {
        if value.is_list() {
            return Ok(Self { tiles: Some(value), ..Self::default() });
        }
        #[rustfmt::skip]
        let fields = value.fields([
            "rim", "tiles", "r", "c", "shape", "cells", "seams", "match", "turn", "pins", "name", "symbols",
        ], notes)?;
        // Only the rim means something by `null`.
        let rim = fields[0];
        let [_, tiles, r, c, shape, cells, seams, matching, turn, pins, name, symbols] =
            fields.map(|field| field.filter(|value| !value.is_null()));
        Ok(Self {
            tiles,
            size: [r, c],
            shape,
            cells,
            seams,
            matching,
            rim,
            turn,
            pins,
            name,
            symbols,
        })
    }

    fn problem(&self, options: &ReadOptions, notes: &mut Lines) -> Result<Problem> {
        let mut rules = self.rules(options, notes)?;
        let listed = self.tiles.ok_or_else(|| Error::new("the key \"tiles\" is missing"))?;
        let mut tiles = read_tiles(listed, rules.matching)?;
        let sides = tiles.first().ok_or_else(|| listed.error("there are no tiles"))?.len();
        let board = match stated("--board", self.board(sides)?, options.board.clone(), notes) {
            Some(board) => board,
            None => exact_board(tiles.len(), sides)?,
        };
        check_sides(sides, &board).map_err(|error| listed.place(error))?;
        if let Some(order) = options.edge_order.filter(|&order| order != EdgeOrder::CLOCKWISE) {
            order.check(sides)?;
            tiles.iter_mut().for_each(|tile| *tile = order.clockwise(tile));
        }
        let pins = self.pins.map(|pins| {
            pins.list(MAX_TILES, "there are more pins than tiles", |pin| read_pin(pin, &board))
        });
        rules.pins = options.all_pins(pins.transpose()?.unwrap_or_default(), &board)?;
        let mut problem = Problem::new(board, tiles, rules)?;
        if let Some(name) = self.name {
            problem = problem.with_name(name.text()?);
        }
        Ok(problem.with_symbols(self.symbols.map(read_symbols).transpose()?.unwrap_or_default()))
    }

    fn rules(&self, options: &ReadOptions, notes: &mut Lines) -> Result<Rules> {
        let matching =
            self.matching.map(|rule| rule.text()?.parse().map_err(|error| rule.place(error)));
        let matching =
            stated("--match", matching.transpose()?, options.matching, notes).unwrap_or_default();
        let own_rim = self.rim.map(|rim| match rim.text() {
            _ if rim.is_null() => Ok(None),
            Ok(text) if text == "free" => Ok(None),
            _ => read_value(rim, matching).map(Some),
        });
        let given_rim = options.rim.as_ref().map(|rim| match rim {
            Rim::Free => Ok(None),
            Rim::Shows(value) => {
                integer(value).and_then(|value| check_value(value, matching)).map(Some)
            }
        });
        let given_rim = given_rim
            .transpose()
            .map_err(|error| Error::new(format!("--rim: {}", error.cause())))?;
        let mut rules = Rules::new(matching);
        rules.rim = stated("--rim", own_rim.transpose()?, given_rim, notes).unwrap_or(rules.rim);
        let own_turn = self.turn.map(Json::boolean).transpose()?;
        rules.turn = stated("--no-turn", own_turn, options.turn, notes).unwrap_or(rules.turn);
        Ok(rules)
    }

    fn board(&self, sides: usize) -> Result<Option<Board>> {
        let shape = self
            .shape
            .map(|shape| shape.text()?.parse::<Board>().map_err(|error| shape.place(error)));
        let board = match (self.size, self.cells, self.seams) {
            ([None, None], None, None) => return shape.transpose(),
            ([Some(rows), Some(cols)], None, None) => {
                Board::rectangle(rows.natural()?, cols.natural()?)
                    .map_err(|error| rows.place(error))?
            }
            ([None, None], Some(cells), Some(seams)) => read_seams(cells, seams, sides)?,
            _ => {
                return Err(Error::new(
                    "a board has either \"r\" and \"c\", or \"cells\" and \"seams\"",
                ));
            }
        };
        match shape.transpose()? {
            Some(shape) if shape.cells() != board.cells() || !shape.seams().eq(board.seams()) => {
                Err(Error::new("\"shape\" is another board than the other keys describe"))
            }
            shape => Ok(shape.or(Some(board))),
        }
    }
}

/// A rule as the file states it, or else as a flag does.
fn stated<T: PartialEq>(
    flag: &str,
    own: Option<T>,
    given: Option<T>,
    notes: &mut Lines,
) -> Option<T> {
    if own.is_some() && given.is_some() && own != given {
        notes.note_once(flag, || format!("{flag} was ignored where the file states otherwise"));
    }
    own.or(given)
}

fn read_value(value: Json, matching: Match) -> Result<i32> {
    check_value(value.integer()?, matching).map_err(|error| value.place(error))
}

fn read_tiles(tiles: Json, matching: Match) -> Result<Vec<Vec<i32>>> {
    let (mut sides, mut number) = (None, 0);
    tiles.list(MAX_TILES, "the problem is over the limit of 250,000 tiles", |tile| {
        number += 1;
        let edges =
            tile.list(*SIDES.end(), "a tile has 3 to 16 edges", |edge| read_value(edge, matching))?;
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

fn read_pin(pin: Json, board: &Board) -> Result<Pin> {
    let [tile, row, col, turn] = pin.ordinals("a pin is [tile, row, col, orientation]")?;
    Hint { row, col, pose: Pose { tile, turn } }.on(board).map_err(|error| pin.place(error))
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
