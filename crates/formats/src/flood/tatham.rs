//! Flood, from Simon Tatham's Portable Puzzle Collection: game IDs and saved games.
//!
//! An ID is `WIDTHxHEIGHT:CELLS,LIMIT`. A save is a line `KEY:LENGTH:VALUE` for each record.

use percent_encoding::percent_decode_str;
use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Move};

use super::game::Game;
use crate::text::{Line, Lines, natural, quoted};

/// Whether the text is an ID or a seed, or the address of the game's page with one.
pub(super) fn is_id(text: &str) -> bool {
    text.contains("flood.html#")
        || split_id(text).is_some_and(|(before, ..)| before.trim().is_empty())
}

/// Whether a line holds an ID, perhaps in quotes or after a label.
pub(super) fn holds_id(text: &str) -> bool {
    split_id(text).is_some()
}

/// What stands before an ID, its parameters, and the rest from its `:` or `#` on.
fn split_id(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices([':', '#']).take(4).find_map(|(mark, _)| {
        let before = text[..mark]
            .trim_end_matches(|letter: char| letter.is_ascii_digit() || "xcm".contains(letter));
        let (parameters, rest) = (&text[before.len()..mark], &text[mark..]);
        let is_alone = before.trim_matches([' ', '"']).is_empty();
        let is_time = !parameters.contains('x')
            && (!is_alone || !rest.contains(',') && rest.starts_with(':'));
        let is_id = parameters.starts_with(|first: char| first.is_ascii_digit())
            && !before.ends_with(char::is_alphanumeric)
            && rest[1..].starts_with(|next: char| next.is_alphanumeric() || next == ',');
        (is_id && !is_time).then_some((before, parameters, rest))
    })
}

/// Reads the ID that a line holds.
pub(super) fn read_id(line: &Line) -> Result<Game> {
    // A link has `%23` for the mark of a seed.
    let line = &Line::new(line.number, percent_decode_str(&line.text).decode_utf8_lossy());
    let Some((_, parameters, rest)) = split_id(&line.text) else {
        return Err(line.error("expected a game ID, such as 3x2:012210,4"));
    };
    let size = size(parameters).map_err(|error| line.place(parameters, error))?;
    match rest.strip_prefix(':') {
        Some(description) => game(size, description, line, &[]),
        None => Err(line.error(
            "this is a random seed, which holds no cells: in the game, copy the ID from Game > Specific",
        )),
    }
}

/// The rows and columns of `WIDTH[xHEIGHT][cCOLOURS][mSPARE]`.
fn size(parameters: &str) -> Result<(usize, usize)> {
    let size = parameters.split(['c', 'm']).next().unwrap_or_default();
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    let fault = |_| Error::new(format!("{} is not a size, such as 12x12", quoted(size)));
    let (rows, cols) = (natural(height).map_err(fault)?, natural(width).map_err(fault)?);
    // Named width first, as the ID has it.
    Board::check_size(cols, rows)?;
    Ok((rows, cols))
}

/// The position that `CELLS,LIMIT` describes, after moves that are digits.
fn game(
    (rows, cols): (usize, usize),
    description: &str,
    line: &Line,
    moves: &[u8],
) -> Result<Game> {
    let description = description.trim_end_matches(['"', ',', ';', '\t', ' ']);
    let (cells, limit) = match description.split_once([',', ';', '\t']) {
        Some((cells, limit)) => (cells.trim_end_matches('"'), Some(limit.trim_matches([' ', '"']))),
        None => (description, None),
    };
    let limit = limit.map(|limit| natural(limit).map_err(|error| line.place(limit, error)));
    let (board, moves) = digits(rows, cols, cells, line, moves)?;
    let moves_left = limit.transpose()?.map(|limit| limit as u64);
    Game { moves_left, ..board.into() }.after(&moves)
}

/// A board with a digit for each cell, and its moves, whose colours it may lack.
pub(super) fn digits(
    rows: usize,
    cols: usize,
    cells: &str,
    line: &Line,
    moves: &[u8],
) -> Result<(Board, Vec<Move>)> {
    if let Some(stray) = cells.matches(|cell: char| !cell.is_ascii_digit()).next() {
        return Err(line.error_at(stray, format!("stray {} among the cells", quoted(stray))));
    } else if cells.len() != rows * cols {
        let (needed, found) = (rows * cols, cells.len());
        return Err(
            line.error(format!("a {cols}x{rows} game has {needed} cells, but this has {found}"))
        );
    }
    let is_used = |digit: &u8| cells.as_bytes().contains(digit) || moves.contains(digit);
    let used: Vec<u8> = (b'0'..=b'9').filter(is_used).collect();
    let colour = |digit: u8| used.partition_point(|&other| other < digit) as u8;
    let names: Vec<String> = used.iter().map(|&digit| char::from(digit).into()).collect();
    let board = Board::new(rows, cols, cells.bytes().map(colour).collect(), names)?;
    let colours: Vec<_> = board.colours().collect();
    Ok((board, moves.iter().map(|&digit| colours[usize::from(colour(digit))].into()).collect()))
}

pub(super) fn opens_save(text: &str) -> bool {
    text.trim_start().starts_with("SAVEFILE:")
}

/// What the records of a save have said so far.
#[derive(Default)]
struct Save {
    size: Option<(usize, usize)>,
    description: Option<Line>,
    /// How many states were saved, and which of them is in force. The first is the new game.
    states: Option<usize>,
    position: Option<usize>,
    /// How many records of history there were, and the moves in force since the last restart.
    history: usize,
    moves: Vec<u8>,
}

/// Reads the records after `SAVEFILE`, to the position that was on the screen.
pub(super) fn read_save(lines: &mut Lines) -> Result<Game> {
    let (mut save, mut fault) = (Save::default(), None);
    while let Some(line) = lines.take_if(|line| !opens_save(&line.text))? {
        fault = fault.or_else(|| save.add(line).err());
    }
    fault.map_or(Ok(()), Err)?;
    let lacks = |key: &str| Error::new(format!("the save is cut short: it has no {key} record"));
    let size = save.size.ok_or_else(|| lacks("CPARAMS"))?;
    let line = save.description.ok_or_else(|| lacks("DESC"))?;
    let states = save.states.ok_or_else(|| lacks("NSTATES"))?;
    let position = save.position.ok_or_else(|| lacks("STATEPOS"))?;
    if states != save.history + 1 {
        let found = save.history + 1;
        return Err(Error::new(format!("NSTATES says {states}, but the save holds {found}")));
    } else if !(1..=states).contains(&position) {
        return Err(Error::new(format!("STATEPOS is {position}, outside 1 to {states}")));
    }
    game(size, record(&line)?.1, &line, &save.moves)
}

/// The key and the value of a record.
fn record(line: &Line) -> Result<(&str, &str)> {
    let mut fields = line.text.splitn(3, ':');
    match (fields.next(), fields.next().map(natural), fields.next()) {
        (Some(key), Some(Ok(length)), Some(value))
            if value.len() == length || key.trim() == "SEED" =>
        {
            Ok((key.trim(), value))
        }
        (_, Some(Ok(length)), Some(value)) => {
            Err(line
                .error(format!("the record should hold {length} bytes, but has {}", value.len())))
        }
        _ => Err(line.error("expected a record, KEY:LENGTH:VALUE")),
    }
}

impl Save {
    fn add(&mut self, line: Line) -> Result<()> {
        let (key, value) = record(&line)?;
        let place = |error| line.place(value, error);
        match key {
            "GAME" if value != "Flood" => {
                return Err(
                    line.error(format!("this is a save of {}, not of Flood", quoted(value)))
                );
            }
            // PARAMS is for the next game, and comes first.
            "PARAMS" | "CPARAMS" => self.size = Some(size(value).map_err(place)?),
            "NSTATES" => self.states = Some(natural(value).map_err(place)?),
            "STATEPOS" => self.position = Some(natural(value).map_err(place)?),
            "MOVE" | "RESTART" | "SOLVE" => self.add_history(key, value).map_err(place)?,
            "DESC" => self.description = Some(line),
            _ => {}
        }
        Ok(())
    }

    fn add_history(&mut self, key: &str, value: &str) -> Result<()> {
        let position = self.position.ok_or_else(|| Error::new("a move comes before STATEPOS"))?;
        self.history += 1;
        match (key, value.as_bytes()) {
            _ if self.history >= position => {}
            ("RESTART", _) => self.moves.clear(),
            // A list of hints leaves the grid alone.
            (_, [b'S', ..]) => {}
            (_, &[b'M', digit]) if digit.is_ascii_digit() => self.moves.push(digit),
            _ => return Err(Error::new(format!("{} is not a move", quoted(value)))),
        }
        Ok(())
    }
}
