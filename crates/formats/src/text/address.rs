//! The address of the web page, which holds a whole game: `http://host/#flood?size=2x2&...`.

use std::collections::BTreeMap;

use tilewright_core::{Error, Result};

use super::notes::{Notes, doubt};
use super::output::quoted;

/// The fields that have not been taken yet.
pub struct Address(BTreeMap<String, String>);

impl Address {
    /// The game that an address is of, `flood` or `edges`, and its fields as they are written.
    pub fn split(text: &str) -> Option<(&str, &str)> {
        let (page, fragment) = text.trim().split_once('#')?;
        let (game, fields) = fragment.split_once('?')?;
        let is_address = !page.contains([' ', '"']) && matches!(game, "flood" | "edges");
        is_address.then_some((game, fields))
    }

    /// An address of this game.
    pub fn of(game: &str, text: &str) -> Result<Self> {
        match Self::split(text) {
            Some((found, fields)) if found == game => {
                Ok(Self(form_urlencoded::parse(fields.as_bytes()).into_owned().collect()))
            }
            Some(("flood", _)) => Err(Error::new("this is the address of a game of Flood-It")),
            Some(_) => Err(Error::new("this is the address of a Tile Game")),
            None => Err(Error::new("expected an address of the page, like the others")),
        }
    }

    /// What `read` makes of a field. One that is left out is empty.
    pub fn take<T>(&mut self, key: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let damaged = || Error::new(format!("the address is damaged: its {key:?} can't be read"));
        read(&self.0.remove(key).unwrap_or_default()).ok_or_else(damaged)
    }

    /// What `read` makes of a field, unless it is left out.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.0.contains_key(key).then(|| self.take(key, read)).transpose()
    }

    /// Reports a field that nobody took.
    pub fn finish(self, line: usize, notes: &mut Notes) {
        if let Some(key) = self.0.keys().next() {
            let cause = format!("the unknown field {} of the address was ignored", quoted(key));
            notes.once("address", doubt(line, cause));
        }
    }
}
