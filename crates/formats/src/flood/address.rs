//! The game that an address of the web page holds, at the position after its moves.

use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Move, Start};

use super::game::Game;
use crate::text::{Address, Line, Notes};

const RADIX: usize = 36;

pub(super) fn read(line: &Line, notes: &mut Notes) -> Result<Game> {
    let mut address = Address::of("flood", &line.text)?;
    let [(rows, cols)] = address.take("size", |text| pairs(text)?.try_into().ok())?;
    let unescaped = |name: &str| name.replace("%2C", ",").replace("%25", "%");
    let names: Vec<String> =
        address.take("colours", |text| Some(text.split(',').map(unescaped).collect()))?;
    let digits = if names.len() > RADIX { 2 } else { 1 };
    let cells = address.take("cells", |text| colours(text, digits))?;
    let mut game = Game::from(Board::new(rows + 1, cols + 1, cells, names)?);
    if let Some(links) = address.optional("links", pairs)? {
        game.board = game.board.with_links(links)?;
    }
    let [(row, col)] = address.take("start", |text| pairs(text)?.try_into().ok())?;
    game.rules.start = if (row, col) == (0, 0) { Start::TopLeft } else { Start::At(row, col) };
    game.rules.lattice = address.optional("lattice", |text| text.parse().ok())?.unwrap_or_default();
    address.take("rules", |text| {
        text.split_terminator(',').try_for_each(|rule| {
            *match rule {
                "wrap" => &mut game.rules.wrap,
                "diagonal" => &mut game.rules.diagonal,
                "free" => &mut game.rules.free,
                _ => return None,
            } = true;
            Some(())
        })
    })?;
    game.finish = address.optional("finish", |name| Some(name.into()))?;
    game.moves_left = address.optional("limit", |text| text.parse().ok())?;

    let colour = |index: u8| game.board.colours().nth(index.into()).map(Move::from);
    let mut moves: Vec<Move> =
        address.take("moves", |text| colours(text, digits)?.into_iter().map(colour).collect())?;
    if let Some(cells) = address.optional("at", pairs)? {
        if cells.len() != moves.len() {
            return Err(Error::new("the address is damaged: \"at\" doesn't fit \"moves\""));
        }
        moves.iter_mut().zip(cells).for_each(|(played, cell)| played.at = Some(cell));
    }
    // The board of the day is like any other.
    address.take("day", |_| Some(()))?;
    address.finish(line.number, notes);
    game.after(&moves)
}

/// Numbers that count from 1, two by two and from 0.
fn pairs(text: &str) -> Option<Vec<(usize, usize)>> {
    let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let places: Vec<usize> = text.split_terminator([',', 'x']).map(place).collect::<Option<_>>()?;
    places.chunks(2).map(|pair| Some((pair[0], *pair.get(1)?))).collect()
}

fn colours(text: &str, digits: usize) -> Option<Vec<u8>> {
    let colour = |code| match str::from_utf8(code).ok()? {
        "-" | "--" => Some(Board::HOLE),
        code => u8::from_str_radix(code, RADIX as u32).ok().filter(|&index| index != Board::HOLE),
    };
    text.as_bytes().chunks(digits).map(colour).collect()
}
