//! Telling which of the two games a file belongs to.

use std::io::Cursor;

use tilewright_core::{Kind, Note};
use tilewright_edges::Match;

use crate::picture::Encoding;
use crate::{edges, flood};

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// Flood-It.
    Flood,
    /// The Tile Game, or a matching puzzle.
    Edges,
}

/// The game of a file, unless it could be either or neither: four rows of four numbers are both.
pub fn game_of(file: &[u8]) -> Option<Game> {
    /// No board of Flood-It is this many times as tall as it is wide, and a list of tiles soon is.
    const TALL: usize = 2;
    if Encoding::of(file).is_some() {
        return Some(Game::Flood);
    }
    let input = || Cursor::new(file.to_vec());
    let board = flood::read(input(), &Default::default()).ok().and_then(|mut reader| {
        let problem = reader.next()?.ok()?;
        Some((problem, reader.standing_notes().iter().any(|note| note.kind() == Kind::Doubt)))
    });
    let tiles =
        edges::read(input(), &Default::default()).and_then(|mut reader| reader.next().transpose());
    // Spare or missing tiles lack nothing but a board.
    let lacks_board = |note: &Note| note.settings().any(|setting| setting.name == "board");
    let are_tiles = tiles.as_ref().map_or_else(|error| lacks_board(error.note()), |_| true);
    let Some((problem, is_doubted)) = board else { return are_tiles.then_some(Game::Edges) };
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    match tiles {
        _ if are_tiles && rows > TALL * cols => Some(Game::Edges),
        _ if are_tiles && is_doubted => Some(Game::Edges),
        Ok(Some(tiles)) if tiles.rules().matching == Match::Opposite => Some(Game::Edges),
        Err(_) if !are_tiles || rows == cols => Some(Game::Flood),
        _ => None,
    }
}
