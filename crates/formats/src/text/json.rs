//! A JSON value that is read only as far as a reader asks.
//!
//! No tree is built, so a reader can refuse a list that is too long before it takes any memory,
//! and every value knows its line and column.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Document, Lines, integer, natural, quoted};
use tilewright_core::{Error, Result};

/// A value inside a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    text: &'a str,
    document: &'a Document,
}

impl<'a> Json<'a> {
    pub(super) fn new(raw: &'a RawValue, document: &'a Document) -> Self {
        Self { text: raw.get(), document }
    }

    /// Places a fault at this value.
    pub fn place(self, error: Error) -> Error {
        self.document.place(self.text, error)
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
                return Err(item.error(too_long));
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
        notes: &mut Lines,
    ) -> Result<[Option<Self>; N]> {
        let mut values = [None; N];
        self.entries(|key, value| {
            let Some(place) = keys.iter().position(|&known| known == key) else {
                let (line, key) = (self.document.line(), quoted(key));
                notes.note_once(&key, || format!("line {line}: the unknown key {key} was ignored"));
                return Ok(());
            };
            match values[place].replace(value) {
                Some(_) => Err(value.error(format!("the key {} comes twice", quoted(key)))),
                None => Ok(()),
            }
        })?;
        Ok(values)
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
