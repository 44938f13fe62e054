//! Our own answers, read back from JSON or CSV. The two have the same keys.

use std::borrow::Cow;

use tilewright_core::{Error, Result};

use super::documents::Documents;
use super::json::Json;
use super::line::Line;
use super::lines::Lines;
use super::matrix::Brackets;
use super::numbers::natural;
use super::output::{from_csv_cell, quoted};

/// What an answer says of itself. Only a replay can tell whether it is true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// The line on which the answer starts.
    pub line: usize,
    /// The place of its problem, from 1.
    pub index: Option<usize>,
    /// The fingerprint of its problem.
    pub problem: Option<String>,
    /// Its cost.
    pub cost: Option<u64>,
    /// Its lower bound.
    pub lower_bound: Option<u64>,
    /// Whether it claims to be optimal.
    pub optimal: Option<bool>,
}

impl Stated {
    /// An answer that says nothing of itself.
    pub(crate) fn on_line(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    fn set(&mut self, key: &str, field: Field) -> Result<()> {
        let number = || natural(&field.text()?).map_err(|error| field.place(error));
        match (key, field) {
            ("index", _) => self.index = Some(number()?),
            ("problem", _) => self.problem = Some(field.text()?.into()),
            ("cost", _) => self.cost = Some(number()? as u64),
            ("lower_bound", _) => self.lower_bound = Some(number()? as u64),
            ("optimal", Field::Json(value)) => self.optimal = Some(value.boolean()?),
            ("optimal", Field::Cell(_, cell)) => {
                let fault =
                    |_| field.place(Error::new(format!("{} is not true or false", quoted(cell))));
                self.optimal = Some(cell.to_lowercase().parse().map_err(fault)?);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The value of one key.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// A value in JSON.
    Json(Json<'a>),
    /// A cell of a row of CSV.
    Cell(&'a Line, &'a str),
}

impl<'a> Field<'a> {
    /// A string's content, or a number as it is spelled.
    pub fn text(self) -> Result<Cow<'a, str>> {
        match self {
            Self::Json(value) => value.text(),
            Self::Cell(_, cell) => Ok(from_csv_cell(cell).into()),
        }
    }

    /// Places a fault at this value.
    pub fn place(self, error: Error) -> Error {
        match self {
            Self::Json(value) => value.place(error),
            Self::Cell(line, cell) => line.place(cell, error),
        }
    }

    /// The numbers of a list or a table, and how many rows they are in. There are at most `limit`.
    pub fn numbers(self, limit: usize) -> Result<(Vec<usize>, usize)> {
        let (mut numbers, mut widths) = (Vec::new(), Vec::new());
        let mut push = |number: Result<usize>| {
            numbers.push(number?);
            if numbers.len() > limit {
                Err(Error::new("this list is longer than any answer"))
            } else {
                Ok(numbers.len())
            }
        };
        let read = match self {
            Self::Json(table) => table.each(|row| {
                if !row.is_list() {
                    return push(row.natural()).map(drop);
                }
                let mut end = 0;
                row.each(|item| push(item.natural()).map(|count| end = count))?;
                widths.push(end);
                if end == 0 { Err(row.error("the row is empty")) } else { Ok(()) }
            }),
            Self::Cell(_, cell) => cell.split_terminator(';').try_for_each(|row| {
                let mut items = row.split([' ', ',']).filter(|item| !item.is_empty());
                items.try_fold(0, |_, item| push(natural(item))).map(|end| widths.push(end))
            }),
        };
        read.map_err(|error| self.place(error))?;
        if widths.iter().zip(1..).any(|(&end, rows)| end != rows * widths[0]) {
            return Err(self.place(Error::new("the rows differ in length")));
        }
        Ok((numbers, widths.len().max(1)))
    }
}

/// A stream of answers with named fields.
pub enum Records {
    /// JSON objects, or bare lists.
    Json(Documents),
    /// Rows below this header.
    Csv(Line),
}

impl Records {
    /// The records ahead, if they are JSON, or CSV with a column headed `key`.
    pub fn open(lines: &mut Lines, key: &str) -> Result<Option<Self>> {
        let is_header = |line: &Line| {
            line.separator.is_some() && line.cells().any(|cell| cell.eq_ignore_ascii_case(key))
        };
        let is_json = lines.below_titles(|lines, distance| {
            let is_json = lines.brackets(distance)? == Some(Brackets::Json);
            Ok((is_json || lines.peek(distance)?.is_some_and(is_header)).then_some(is_json))
        })?;
        Ok(match is_json {
            Some(true) => Some(Self::Json(Documents::new(|_| true))),
            Some(false) => lines.take_line()?.map(Self::Csv),
            None => None,
        })
    }

    /// Reads the next record's fields for `keys`. A bare list is the field of the first key.
    pub fn take<T, const N: usize>(
        &mut self,
        lines: &mut Lines,
        keys: [&str; N],
        read: impl FnOnce([Option<Field>; N]) -> Result<T>,
    ) -> Result<Option<(Stated, T)>> {
        let (document, row);
        let (mut stated, mut fields) = (Stated::default(), [None; N]);
        let mut set = |key: &str, field| match keys.iter().position(|&wanted| wanted == key) {
            Some(place) => {
                fields[place] = Some(field);
                Ok(())
            }
            None if matches!(field, Field::Cell(_, "")) => Ok(()),
            None => stated.set(key, field),
        };
        let line = match self {
            Self::Json(documents) => {
                let Some(next) = documents.take(lines)? else { return Ok(None) };
                document = next;
                match document.parse()? {
                    list if list.is_list() => set(keys[0], Field::Json(list))?,
                    object => object.entries(|key, value| {
                        if value.is_null() { Ok(()) } else { set(key, Field::Json(value)) }
                    })?,
                }
                document.line()
            }
            Self::Csv(header) => {
                let Some(next) = lines.take_line()? else { return Ok(None) };
                row = next.split_at(header.separator);
                let cells = row.cells().chain(std::iter::repeat(""));
                for (key, cell) in header.cells().zip(cells) {
                    set(&key.to_lowercase(), Field::Cell(&row, cell))?;
                }
                row.number
            }
        };
        let body = read(fields).map_err(|error| error.at_line(line))?;
        Ok(Some((Stated { line, ..stated }, body)))
    }
}
