//! From a table's cells to edge values: numbers, names, or the two halves of pictures.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_core::{Error, Kind, Note, Result, Setting, Value};
use tilewright_edges::{MAX_VALUE, Match};

use super::halves::{self, Halves, Odds, Uses};
use super::row::Style;
use super::table::Table;
use crate::text::{
    Notes, could_be_thousands, doubt, folded, integer, is_missing, is_number, is_slip_for, quoted,
    too_large,
};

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
            let note = Note::new(Kind::Invalid, format!("{value} is negative, which only "));
            Err(note.setting(Setting::word("match", Match::Opposite)).then(" allows").into())
        }
        Ok(value) if value.unsigned_abs() <= MAX_VALUE.unsigned_abs() => Ok(value),
        _ => Err(too_large(&format!("{value} is over the limit of 1,000,000,000 in size"))),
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
    pub fn read(
        table: &Table,
        given: Option<Match>,
        rim: Option<&str>,
        notes: &mut Notes,
    ) -> Result<Self> {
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
            return read_names(table, given, rim, notes);
        }
        if given.is_none_or(|given| given == Match::Opposite) && are_coded(table, names * 4 > all) {
            if given.is_some() || table.cells().any(|cell| integer(cell).is_err()) {
                return read_names(table, Some(Match::Opposite), rim, notes);
            }
            let cause = "each number may be a picture and its half: if so, give ";
            notes.add(
                Note::new(Kind::Doubt, cause).setting(Setting::word("match", Match::Opposite)),
            );
        }
        check_points(table, notes)?;
        let matching = are_signed(table).then_some(Match::Opposite);
        let rule = given.or(matching).unwrap_or_default();
        Ok(Self { tiles: table.map(|cell| check_value(integer(cell)?, rule))?, symbols, matching })
    }

    /// The value of the rim's symbol, which need not be on any tile.
    pub fn rim(&mut self, symbol: &str, matching: Match) -> Result<i32> {
        if self.symbols.is_empty() {
            let value = integer(symbol).and_then(|value| check_value(value, matching));
            return value.map_err(in_rim);
        }
        let known = self.symbols.iter().find(|(_, known)| folded(known) == folded(symbol));
        known
            .map(|(&value, _)| value)
            .or((symbol == "0").then_some(0))
            .ok_or_else(|| in_rim(Error::new(format!("no tile has the symbol {}", quoted(symbol)))))
    }
}

/// Blames a fault on the setting of the rim.
pub(super) fn in_rim(error: Error) -> Error {
    let note = Note::new(Kind::Invalid, "").setting(Setting::new("rim", Value::Any));
    let remedy = error.note().settings().next().cloned();
    match remedy {
        Some(remedy) => note.then(" is negative, which only ").setting(remedy).then(" allows"),
        None => note.then(": ").then(error.cause()),
    }
    .into()
}

/// Whether numbers are pictures with a mark for the half: `3` and `3'`, or `31` and `32`.
fn are_coded(table: &Table, has_marks: bool) -> bool {
    let is_coded = |cell: &str| cell.len() > 1 && cell.ends_with(['0', '1', '2']);
    let mut uses = Uses::new();
    if has_marks || table.cells().all(is_coded) {
        table.cells().for_each(|name| *uses.entry(name).or_default() += 1);
    }
    Halves::find(&uses).odds == Odds::Usual
}

/// Refuses `1.000` beside numbers that have no point, since it may be a thousand.
fn check_points(table: &Table, notes: &mut Notes) -> Result<()> {
    let mut cells =
        table.rows.iter().flat_map(|row| row.edges.iter().map(|&cell| (row.line, cell)));
    let Some((line, cell)) = cells.find(|(_, cell)| could_be_thousands(cell)) else {
        return Ok(());
    };
    let cause =
        format!("{} could have decimals or thousands: write it without the point", quoted(cell));
    if table.cells().any(|other| !other.contains('.')) {
        return Err(line.place(cell, Note::new(Kind::Ambiguous, cause).into()));
    } else if line.separator == Some(b';') && table.cells().all(could_be_thousands) {
        notes.add(doubt(line.number, cause));
    }
    Ok(())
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

fn read_names(
    table: &Table,
    given: Option<Match>,
    rim: Option<&str>,
    notes: &mut Notes,
) -> Result<Values> {
    let is_blank =
        |cell: &str| BLANKS.contains(&cell) || rim == Some(cell) && halves::written(cell).is_none();
    let mut uses = Uses::new();
    table
        .cells()
        .filter(|cell| !is_blank(cell))
        .for_each(|name| *uses.entry(name).or_default() += 1);
    let halves = Halves::find(&uses);
    let (likely, other) = match halves.odds >= Odds::Likely {
        true => (Match::Opposite, Match::Equal),
        false => (Match::Equal, Match::Opposite),
    };
    if given.is_none() && matches!(halves.odds, Odds::Perhaps | Odds::Likely) {
        let cause = match likely {
            Match::Equal => "the symbols may be the two halves of pictures: if so, give ",
            _ => "the symbols were read as the two halves of pictures: if equal ones match, give ",
        };
        notes.add(Note::new(Kind::Doubt, cause).setting(Setting::word("match", other)));
    }
    let matching = given.unwrap_or(likely);
    let key = |name: &str| match matching {
        Match::Opposite => halves.of(name),
        _ => Ok((folded(name).into_owned(), true)),
    };
    let keys: BTreeMap<&str, _> = uses.keys().map(|&name| (name, key(name))).collect();
    let mut pictures: BTreeMap<&str, usize> = BTreeMap::new();
    for (name, (picture, _)) in
        keys.iter().filter_map(|(name, key)| Some((name, key.as_ref().ok()?)))
    {
        *pictures.entry(picture).or_default() += uses[name];
    }
    let sorted: Vec<&str> = pictures.keys().copied().collect();
    let mut symbols = BTreeMap::new();
    let tiles = table.map(|cell| {
        let value = match keys.get(cell) {
            _ if cell.is_empty() => return Err(Error::new("a value is missing")),
            None => 0,
            _ if given.is_none() && is_number(cell) && halves.odds != Odds::Usual => {
                return Err(Error::new(format!("stray {} among symbols", quoted(cell))));
            }
            Some(key) => {
                let (picture, is_first) = key.as_ref().map_err(Error::clone)?;
                let number = sorted.partition_point(|other| *other < picture.as_str()) as i32 + 1;
                if *is_first { number } else { -number }
            }
        };
        symbols.entry(value).or_insert_with(|| cell.to_owned());
        Ok(value)
    })?;
    let is_gap = |cell: &&str| cell.len() > 2 && is_missing(cell);
    let line = |is_such: &dyn Fn(&&str) -> bool| {
        table.rows.iter().find(|row| row.edges.iter().any(is_such)).map(|row| row.line.number)
    };
    let lone = pictures.values().filter(|&&uses| uses == 1).count();
    if let Some(line) = line(&is_gap) {
        notes.add(doubt(line, "what looks like a missing value was read as a symbol"));
    } else if lone > 2 && lone * 2 > sorted.len() {
        notes.add(doubt(
            table.rows[0].line.number,
            "most symbols are on one edge alone: are these tiles?",
        ));
    }
    for (slip, meant) in slips(&pictures) {
        let is_slip =
            |cell: &&str| matches!(keys.get(cell), Some(Ok((picture, _))) if picture == slip);
        let cause =
            format!("{} is on one edge alone: is it a slip for {}?", quoted(slip), quoted(meant));
        notes.add(doubt(line(&is_slip).unwrap_or(1), cause));
    }
    Ok(Values { tiles, symbols, matching: Some(matching) })
}

/// Each of the first names that are used once, with a commoner one that is a keystroke away.
fn slips<'a>(uses: &BTreeMap<&'a str, usize>) -> impl Iterator<Item = (&'a str, &'a str)> {
    const JUDGED: usize = 256;
    let used = |is_once| {
        uses.iter()
            .take(JUDGED)
            .filter(move |&(_, &uses)| (uses == 1) == is_once)
            .map(|(&name, _)| name)
    };
    used(true)
        .filter_map(move |slip| Some((slip, used(false).find(|meant| is_slip_for(slip, meant))?)))
}
