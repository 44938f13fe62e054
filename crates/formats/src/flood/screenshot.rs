//! A screenshot as a game: its board, and what it shows of the rules.

use std::io::{Chain, Cursor, Read};

use tilewright_core::{Note, Result};

use super::game::Game;
use super::options::ReadOptions;
use crate::picture::{self, Encoding, Screenshot};
use crate::screenshot::{self, Given, Reading};

/// What an input turned out to be.
pub(super) enum Input<R> {
    /// All of it, still unread.
    Text(Chain<Cursor<Vec<u8>>, R>),
    Picture {
        game: Game,
        notes: Vec<Note>,
        screenshot: Screenshot,
    },
}

pub(super) fn read<R: Read>(mut input: R, options: &ReadOptions) -> Result<Input<R>> {
    let head = picture::head(&mut input)?;
    let (encoding, input) = (Encoding::of(&head), Cursor::new(head).chain(input));
    let Some(encoding) = encoding else { return Ok(Input::Text(input)) };
    let given = Given { size: options.size, memory_limit: options.memory_limit };
    let Reading { board, screenshot, notes } = screenshot::read(input, encoding, given)?;
    Ok(Input::Picture { game: board.into(), notes, screenshot })
}
