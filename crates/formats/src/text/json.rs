//! A JSON value that is read only as far as a reader asks.
//!
//! No tree is built, so a reader can refuse a list that is too long before it takes any memory,
//! and every value knows its line and column.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use tilewright_core::{Error, Kind, Note, Result};

use super::line::{Position, before, placed};
use super::names::is_slip_for;
use super::notes::{Notes, names_a_rule, too_large};
use super::numbers::{integer, natural};
use super::output::quoted;

/// The text of one JSON value, and where in its file it starts.
#[derive(Debug)]
pub struct Document {
    text: String,
    start: Position,
    /// Whether the parser has passed it already.
    is_valid: bool,
}

impl Document {
    /// A value that is the whole of its input.
    pub fn new(text: impl Into<String>) -> Self {
        Self::at(text, (1, 0), false)
    }

    pub(super) fn at(text: impl Into<String>, start: Position, is_valid: bool) -> Self {
        Self { text: text.into(), start, is_valid }
    }

    /// The line on which the value starts.
    pub fn line(&self) -> usize {
        self.start.0
    }

    /// The value, if the text is valid JSON.
    pub fn parse(&self) -> Result<Json<'_>> {
        if self.is_valid {
            return Ok(Json { text: &self.text, document: self });
        }
        serde_json::from_str(&self.text).map(|raw| Json::new(raw, self)).map_err(|error| {
            let message = error.to_string();
            let cause = match message.split(" at line ").next() {
                _ if error.is_eof() => "it ends too soon",
                cause => cause.unwrap_or_default(),
            };
            let offset = if error.line() > 1 { 0 } else { self.start.1 };
            Error::new(format!("this is not valid JSON: {cause}"))
                .at_line(self.line() + error.line().max(1) - 1)
                .at_column(offset + error.column().max(1))
        })
    }

    /// For a value on one line that the user never saw: a note's position as a place in the value.
    /// `nouns` name the items of the list of lists, which is the value or one of its `keys`.
    pub fn in_words(&self, note: Note, keys: &[&str], nouns: [&str; 2]) -> Note {
        let column = note.column().unwrap_or(1);
        let part = self.text.char_indices().nth(column - 1).map_or("", |(at, _)| &self.text[at..]);
        let (mut path, mut nouns) = (Vec::new(), nouns.iter());
        let mut next = self.parse().ok();
        while let Some(value) = next.take().filter(|value| value.text.as_ptr() != part.as_ptr()) {
            let (mut number, noun) = (0, value.is_list().then(|| nouns.next()).flatten());
            _ = value.walk(&mut |key, item| {
                number += 1;
                if before(item.text, part).is_some() {
                    next = Some(item);
                    path.extend(noun.map(|noun| format!("{noun} {number}")));
                    if value.is_object() && !keys.contains(&key) {
                        path.push(quoted(key));
                        nouns = [].iter();
                    }
                }
                Ok(())
            });
        }
        let (note, path) = (note.without_position(), path.join(", "));
        let is_said = note.cause().starts_with(&format!("{path} "));
        if path.is_empty() || is_said { note } else { note.after(&format!("{path}: ")) }
    }
}

/// A value inside a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    text: &'a str,
    document: &'a Document,
}

impl<'a> Json<'a> {
    fn new(raw: &'a RawValue, document: &'a Document) -> Self {
        Self { text: raw.get(), document }
    }

    /// Places a fault at this value.
    pub fn place(self, error: Error) -> Error {
        let Document { text, start, .. } = self.document;
        placed(error, *start, before(text, self.text).unwrap_or_default())
    }

    /// A fault in this value.
    pub fn error(self, cause: impl Into<String>) -> Error {
        self.place(Error::new(cause))
    }

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    /// Whether this is an object.
    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    /// Whether this is `true` or `false`.
    pub fn is_boolean(self) -> bool {
        self.text.starts_with(['t', 'f'])
    }

    /// Whether this is a list of lists of bare numbers.
    pub fn is_table_of_numbers(self) -> bool {
        memchr::memchr2(b'"', b'{', self.text.as_bytes()).is_none()
            && !self.first().and_then(Self::first).is_some_and(Self::is_list)
    }

    /// The first item of a list.
    pub fn first(self) -> Option<Self> {
        let rest = self.text.strip_prefix('[')?;
        let raw = serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()?;
        Some(Self::new(raw, self.document))
    }

    /// Whether this is a string.
    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    /// A string's content, or a number as it is spelled.
    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.text.as_bytes() {
            [b'"', ..] if self.text.contains('\\') => {
                serde_json::from_str(self.text).map_err(|_| self.expected("valid text"))
            }
            [b'"', ..] => Ok(Cow::Borrowed(&self.text[1..self.text.len() - 1])),
            [b'-' | b'0'..=b'9', ..] => Ok(Cow::Borrowed(self.text)),
            _ => Err(self.expected("a number or a string")),
        }
    }

    /// A whole number, which may be in a string.
    pub fn integer(self) -> Result<i64> {
        let text = self.text().map_err(|_| self.expected("a number"))?;
        integer(&text).map_err(|error| self.place(error))
    }

    /// A whole number that is not negative.
    pub fn natural(self) -> Result<usize> {
        let text = self.text().map_err(|_| self.expected("a number"))?;
        natural(&text).map_err(|error| self.place(error))
    }

    /// A number that counts from 1, as a place that counts from 0.
    pub fn ordinal(self) -> Result<usize> {
        self.natural()?.checked_sub(1).ok_or_else(|| self.error("this counts from 1, not from 0"))
    }

    /// What a keyword stands for, in any case.
    pub fn parse<T: FromStr<Err = Error>>(self) -> Result<T> {
        self.text()?.trim().to_lowercase().parse().map_err(|error| self.place(error))
    }

    /// `true` or `false`.
    pub fn boolean(self) -> Result<bool> {
        self.text.parse().map_err(|_| self.expected("true or false"))
    }

    /// Visits the items of a list, until `visit` fails.
    pub fn each(self, mut visit: impl FnMut(Self) -> Result<()>) -> Result<()> {
        if !self.is_list() {
            return Err(self.expected("a list"));
        }
        self.walk(&mut |_, item| visit(item))
    }

    /// Reads every item of a list. One that is longer than `limit` is refused as `too_long`.
    pub fn list<T>(
        self,
        limit: usize,
        too_long: &str,
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(|item| {
            if items.len() == limit {
                return Err(item.place(too_large(too_long)));
            }
            items.push(read(item)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// A list of `N` numbers that count from 1, as places that count from 0. `form` describes it.
    pub fn ordinals<const N: usize>(self, form: &str) -> Result<[usize; N]> {
        self.list(N, form, Self::ordinal)?.try_into().map_err(|_| self.error(form))
    }

    /// Visits the keys and values of an object, until `visit` fails.
    pub fn entries(self, mut visit: impl FnMut(&str, Self) -> Result<()>) -> Result<()> {
        if !self.is_object() {
            return Err(self.expected("an object"));
        }
        self.walk(&mut visit)
    }

    /// An object's value for each of `keys`. Any other key gets a warning, once in a file.
    pub fn fields<const N: usize>(
        self,
        keys: [&str; N],
        notes: &mut Notes,
    ) -> Result<[Option<Self>; N]> {
        let mut values = [None; N];
        self.entries(|key, value| {
            let Some(place) = keys.iter().position(|&known| known == key) else {
                self.ignore(key, &keys, notes);
                return Ok(());
            };
            match values[place].replace(value) {
                Some(_) => Err(value.error(format!("the key {} comes twice", quoted(key)))),
                None => Ok(()),
            }
        })?;
        Ok(values)
    }

    /// Reports a key of this object that is none of the `known`. One that may be a rule is a doubt.
    pub fn ignore(self, key: &str, known: &[&str], notes: &mut Notes) {
        let (mut text, lower) =
            (format!("the unknown key {} was ignored", quoted(key)), key.to_lowercase());
        let meant = known.iter().find(|known| lower == **known || is_slip_for(&lower, known));
        text.extend(meant.map(|meant| format!(": is it {meant:?}?")));
        let kind = if meant.is_some() || names_a_rule(key) { Kind::Doubt } else { Kind::Warning };
        notes.once(&quoted(key), Note::new(kind, text).at_line(self.document.line()));
    }

    fn expected(self, what: &str) -> Error {
        self.error(format!("expected {what}, but found {}", quoted(self.text.trim_matches('"'))))
    }

    fn walk(self, visit: &mut dyn FnMut(&str, Self) -> Result<()>) -> Result<()> {
        let mut walk = Walk { document: self.document, visit, fault: None };
        let walked = serde_json::Deserializer::from_str(self.text).deserialize_any(&mut walk);
        walked.map_err(|_| walk.fault.unwrap_or_else(|| self.error("a key is not valid text")))
    }
}

/// Hands each value of a list or an object to a reader, and keeps the reader's fault.
struct Walk<'a, 'v> {
    document: &'a Document,
    visit: &'v mut dyn FnMut(&str, Json<'a>) -> Result<()>,
    fault: Option<Error>,
}

impl<'a> Walk<'a, '_> {
    fn hand<E: de::Error>(&mut self, key: &str, raw: &'a RawValue) -> Result<(), E> {
        self.fault = (self.visit)(key, Json::new(raw, self.document)).err();
        if self.fault.is_some() { Err(E::custom("refused")) } else { Ok(()) }
    }
}

impl<'a> Visitor<'a> for &mut Walk<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.hand("", item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, _>()? {
            self.hand(&key, value)?;
        }
        Ok(())
    }
}
