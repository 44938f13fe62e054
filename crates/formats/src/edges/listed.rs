//! Tiles in JSON whose rules must be assumed: a bare list, or edges that are more than numbers.
//!
//! Each tile becomes a line of a table, so that both are read by the same rules.

use tilewright_core::{Error, Note, Result};
use tilewright_edges::{MAX_TILES, SIDES};

use super::assume::{self, Reading};
use super::options::ReadOptions;
use super::order::EdgeOrder;
use super::table::Table;
use crate::text::{Json, Line, Notes, named_sides, names_an_id};

pub(super) const TOO_MANY_TILES: &str = "the problem is over the limit of 250,000 tiles";
pub(super) const TOO_MANY_EDGES: &str = "a tile has 3 to 16 edges";

pub(super) fn read(tiles: Json, options: &ReadOptions, notes: &mut Notes) -> Result<Reading> {
    let listed = tiles.list(MAX_TILES, TOO_MANY_TILES, Ok)?;
    let lines = (1..).zip(&listed).map(|(number, &tile)| line(number, tile, notes));
    let lines: Vec<Line> = lines.collect::<Result<_>>()?;
    let place = |note: Note| match note.line() {
        Some(number) => listed[number - 1].place(note.without_position().into()),
        None => note.into(),
    };
    let mut own = Notes::default();
    let reading = Table::of_tiles(&lines).and_then(|mut table| {
        table.order = named_edges(listed[0]).map(|_| EdgeOrder::CLOCKWISE);
        assume::problem(&table, options, &mut own)
    });
    for note in own.take() {
        notes.unless_told(place(note).into());
    }
    reading.map_err(|error| place(error.into()))
}

/// The number of edges of the first tile.
pub(super) fn sides(tiles: Json) -> Result<usize> {
    let first = tiles.first().ok_or_else(|| tiles.error("there are no tiles"))?;
    let lines = [line(1, first, &mut Notes::default())?];
    let table = Table::of_tiles(&lines);
    Ok(table.map_err(|error| first.place(Note::from(error).without_position().into()))?.sides())
}

fn line(number: usize, tile: Json, notes: &mut Notes) -> Result<Line> {
    match tile.is_string() {
        true => Ok(Line::new(number, tile.text()?)),
        false => Ok(Line::of_cells(number, &edges(tile, notes)?)),
    }
}

/// Whether an item of a file's outermost list is a problem, rather than one of its tiles.
pub(super) fn is_problem(item: Json) -> bool {
    let is_pair = |edge: Json| edge.list(2, "", Ok).is_ok_and(|parts| parts.len() == 2);
    let has_edges = || {
        item.entries(|key, _| if holds_edges(key) { Err(Error::new("")) } else { Ok(()) }).is_err()
    };
    match item.first() {
        Some(first) => !is_pair(first),
        None => named_edges(item).is_none() && !has_edges(),
    }
}

fn holds_edges(key: &str) -> bool {
    ["edges", "sides"].contains(&key)
}

/// The edges of an object with a key for each side of a square, clockwise from north.
fn named_edges(tile: Json<'_>) -> Option<[Json<'_>; 4]> {
    let mut edges = [None; 4];
    let found = tile.is_object().then(|| {
        tile.entries(|key, value| {
            named_sides(&[key]).iter().for_each(|&(_, side)| edges[side] = Some(value));
            Ok(())
        })
    });
    found.and(Some([edges[0]?, edges[1]?, edges[2]?, edges[3]?]))
}

/// A list of edges, or an object that holds one or names its sides.
fn edges(tile: Json, notes: &mut Notes) -> Result<Vec<String>> {
    if !tile.is_object() {
        return tile.list(*SIDES.end(), TOO_MANY_EDGES, edge);
    }
    let mut inner = None;
    tile.entries(|key, value| {
        if holds_edges(key) {
            inner = Some(value);
        } else if !names_an_id(key) && named_sides(&[key]).is_empty() {
            tile.ignore(key, &[], notes);
        }
        Ok(())
    })?;
    match (named_edges(inner.unwrap_or(tile)), inner) {
        (Some(edges), _) => edges.into_iter().map(edge).collect(),
        (None, Some(list)) => list.list(*SIDES.end(), TOO_MANY_EDGES, edge),
        (None, None) => Err(tile.error("a tile has a list of \"edges\", or a key for each side")),
    }
}

/// A number, a symbol, or a picture and its half in a list or an object.
fn edge(edge: Json) -> Result<String> {
    const FORM: &str = "an edge is a number, a symbol, or a picture and its half";
    let mut parts = Vec::new();
    if edge.is_list() {
        parts = edge.list(2, FORM, Ok)?;
    } else if edge.is_object() {
        edge.entries(|key, part| {
            let is_half = ["half", "part", "side", "end"]
                .iter()
                .any(|word| key.to_lowercase().contains(word));
            let place = if is_half || part.is_boolean() { parts.len() } else { 0 };
            parts.insert(place, part);
            if parts.len() > 2 { Err(part.error(FORM)) } else { Ok(()) }
        })?;
    } else {
        return edge.text().map(String::from);
    }
    let [picture, half] = parts[..] else { return Err(edge.error(FORM)) };
    let half = if half.is_boolean() { half.boolean()?.to_string().into() } else { half.text()? };
    Ok(format!("{}/{half}", picture.text()?))
}
