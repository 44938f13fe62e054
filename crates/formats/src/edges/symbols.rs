//! From a table's cells to edge values: numbers, names, or the two halves of pictures.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::{folded, integer, is_number, quoted};
use tilewright_core::{Error, Result};

use super::table::{Style, Table};
use tilewright_edges::{MAX_VALUE, Match};

/// What stands for a blank edge among symbols. Its value is 0.
const BLANKS: [&str; 4] = ["0", "-", ".", "_"];

/// A table's edges as values.
pub(super) struct Values {
    /// Each tile's edges, in the order in which they were listed.
    pub tiles: Vec<Vec<i32>>,
    /// The spelling of each value, unless they are numbers.
    pub symbols: BTreeMap<i32, String>,
    /// The rule that the spelling implies, if it implies one.
    pub matching: Option<Match>,
}

/// An edge's value, if it is within the limit and its sign is allowed.
pub(super) fn check_value(value: i64, matching: Match) -> Result<i32> {
    match i32::try_from(value) {
        Ok(value @ ..0) if value >= -MAX_VALUE && matching != Match::Opposite => {
            Err(Error::new(format!("{value} is negative, which only --match opposite allows")))
        }
        Ok(value) if value.unsigned_abs() <= MAX_VALUE.unsigned_abs() => Ok(value),
        _ => Err(Error::new(format!("{value} is over the limit of 1,000,000,000 in size"))),
    }
}

/// The colour of a binary word. Sixteen ones are the rim, and the colours start at 1.
pub(super) fn binary(word: &str) -> Result<i32> {
    match u16::from_str_radix(word, 2) {
        Ok(u16::MAX) => Ok(0),
        Ok(0) => Ok(u16::MAX.into()),
        Ok(colour) => Ok(colour.into()),
        Err(_) => Err(Error::new(format!("{} is not 16 binary digits", quoted(word)))),
    }
}

impl Table<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flat_map(|row| &row.edges).copied()
    }

    /// Every tile's values, with a fault placed at its cell.
    pub fn map<T>(&self, mut value: impl FnMut(&str) -> Result<T>) -> Result<Vec<Vec<T>>> {
        let rows = self.rows.iter().map(|row| {
            row.edges
                .iter()
                .map(|cell| value(cell).map_err(|error| row.line.place(cell, error)))
                .collect()
        });
        rows.collect()
    }
}

impl Values {
    /// Reads the edges under the rule that was given, if one was. `rim` is the given rim's symbol.
    pub fn read(table: &Table, given: Option<Match>, rim: Option<&str>) -> Result<Self> {
        let symbols = BTreeMap::new();
        if table.style == Style::Binary {
            return Ok(Self { tiles: table.map(binary)?, symbols, matching: Some(Match::Equal) });
        }
        let count =
            |is_wanted: fn(&str) -> bool| table.cells().filter(|cell| is_wanted(cell)).count();
        let (names, all) = (count(|cell| !is_number(cell)), table.rows.len() * table.sides());
        // A few names among numbers are slips, unless a rule for names was asked for.
        let are_names = names * 2 > all
            || names * 4 > all
                && (given == Some(Match::Equal) || names + count(|cell| cell == "0") == all);
        if are_names && given != Some(Match::Difference) {
            return read_names(table, given, rim);
        }
        let matching = are_signed(table).then_some(Match::Opposite);
        let rule = given.or(matching).unwrap_or_default();
        Ok(Self { tiles: table.map(|cell| check_value(integer(cell)?, rule))?, symbols, matching })
    }

    /// The value of the rim's symbol, which need not be on any tile.
    pub fn rim(&mut self, symbol: &str, matching: Match) -> Result<i32> {
        if self.symbols.is_empty() {
            let value = integer(symbol).and_then(|value| check_value(value, matching));
            return value.map_err(|error| Error::new(format!("--rim: {}", error.cause())));
        }
        let known = self.symbols.iter().find(|(_, known)| folded(known) == folded(symbol));
        known
            .map(|(&value, _)| value)
            .or((symbol == "0").then_some(0))
            .ok_or_else(|| Error::new(format!("--rim: no tile has the symbol {}", quoted(symbol))))
    }
}

/// Whether numbers are the halves of pictures: many are negative, and most have their opposite.
fn are_signed(table: &Table) -> bool {
    let negative = table.cells().filter(|cell| cell.starts_with('-')).count();
    if negative * 5 < table.cells().filter(|&cell| cell != "0").count() || negative < 2 {
        return false;
    }
    let values: BTreeSet<i64> = table.cells().filter_map(|cell| integer(cell).ok()).collect();
    values.iter().filter(|value| values.contains(&value.wrapping_neg())).count() * 2 > values.len()
}

/// A picture and its half, from `dog/head`, `+dog`, `dog-`, or a capital or small letter.
fn halves(cell: &str) -> Option<(String, String)> {
    if let Some((picture, half)) = cell.rsplit_once('/') {
        return Some((folded(picture.trim()).into(), folded(half.trim()).into()));
    }
    for sign in ["+", "-"] {
        if let Some(picture) = cell.strip_prefix(sign).or(cell.strip_suffix(sign)) {
            return Some((folded(picture).into(), sign.into()));
        }
    }
    let letter = cell
        .parse::<char>()
        .ok()
        .filter(|letter| letter.is_lowercase() || letter.is_uppercase())?;
    Some((cell.to_lowercase(), if letter.is_uppercase() { "capital" } else { "small" }.into()))
}

fn read_names(table: &Table, given: Option<Match>, rim: Option<&str>) -> Result<Values> {
    let is_blank =
        |cell: &str| BLANKS.contains(&cell) || rim == Some(cell) && halves(cell).is_none();
    let names: BTreeSet<&str> = table.cells().filter(|cell| !is_blank(cell)).collect();
    let mut pictures: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (picture, half) in names.iter().filter_map(|name| halves(name)) {
        pictures.entry(picture).or_default().insert(half);
    }
    let are_halves = pictures.values().any(|halves| halves.len() > 1);
    let matching = given.unwrap_or(if are_halves { Match::Opposite } else { Match::Equal });
    let keys: Vec<String> = match matching {
        Match::Opposite => pictures.keys().cloned().collect(),
        _ => names
            .iter()
            .map(|name| folded(name).into())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
    };
    let number = |key: &str| keys.partition_point(|other| other.as_str() < key) as i32 + 1;
    let mut symbols = BTreeMap::new();
    let tiles = table.map(|cell| {
        let value = match halves(cell) {
            _ if cell.is_empty() => return Err(Error::new("a value is missing")),
            _ if is_blank(cell) => 0,
            _ if given.is_none() && is_number(cell) => {
                return Err(Error::new(format!("stray {} among symbols", quoted(cell))));
            }
            _ if matching != Match::Opposite => number(&folded(cell)),
            Some((picture, half)) => number(&picture) * sign(&picture, &half, &pictures[&picture])?,
            None => {
                let forms = "a capital or small letter, picture/half, or a signed name";
                return Err(Error::new(format!(
                    "{} is no half of a picture: write {forms}",
                    quoted(cell)
                )));
            }
        };
        symbols.entry(value).or_insert_with(|| cell.to_owned());
        Ok(value)
    })?;
    Ok(Values { tiles, symbols, matching: Some(matching) })
}

fn sign(picture: &str, half: &str, halves: &BTreeSet<String>) -> Result<i32> {
    if halves.len() > 2 {
        let halves: Vec<String> = halves.iter().take(4).map(|half| quoted(half)).collect();
        let (picture, halves) = (quoted(picture), halves.join(", "));
        return Err(Error::new(format!(
            "the picture {picture} has more than two halves: {halves}"
        )));
    }
    Ok(if halves.first().is_some_and(|first| first == half) { 1 } else { -1 })
}
