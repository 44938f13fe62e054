//! Opening a file, for either game.

use std::io::Cursor;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tilewright_core::{Note, Options, Result};
use tilewright_formats::{self as formats, game_of};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Readings};

use crate::call;

/// A file, with the fields of the Open dialog.
pub struct Upload<'a> {
    pub query: &'a str,
    pub bytes: Vec<u8>,
    pub options: &'a Options,
}

impl Upload<'_> {
    pub fn open<G: Game>(self) -> Result<Readings<G>> {
        let mut fields: Map<String, Value> = form_urlencoded::parse(self.query.as_bytes())
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        // The field's name in the first release.
        if fields.get("no_turn").is_some_and(|value| value == "true") {
            fields.insert("turn".into(), false.into());
        }
        let mut settings = call::settings::<G>(Scope::Read, fields)?;
        settings.memory_limit = self.options.memory_limit;
        Readings::open(Cursor::new(self.bytes), &G::read_options(&settings)?)
    }
}

/// A game that was read, and what the player should know about the reading.
#[derive(Serialize)]
pub struct Opened<Shown> {
    game: Shown,
    remarks: Vec<Value>,
    /// The remarks as sentences.
    notes: Vec<String>,
}

impl<Shown> Opened<Shown> {
    pub fn new(game: Shown, notes: &[Note]) -> Self {
        let remarks = notes.iter().map(call::note).collect();
        Self { game, remarks, notes: notes.iter().map(Note::to_string).collect() }
    }
}

/// The game that a file belongs to, or null if it could be either's.
pub fn identify(upload: Upload) -> Result<String> {
    /// The first game of a file ends before this, if the page can show it.
    const ENOUGH: usize = 1 << 20;
    let game = game_of(&upload.bytes[..upload.bytes.len().min(ENOUGH)]).map(|game| match game {
        formats::Game::Flood => "flood",
        formats::Game::Edges => "edges",
    });
    Ok(json!({"game": game}).to_string())
}
