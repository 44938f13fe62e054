//! A board and its moves in text, in colour where that can be shown.

use tilewright_flood::{Board, Move, Problem};
use tilewright_formats::flood::write;
use tilewright_formats::text::printable;
use tilewright_pictures::palette;
use unicode_width::UnicodeWidthStr;

use crate::command::terminal::Paint;

/// A taller board would scroll its answer out of sight.
const MAX_ROWS: usize = 60;
/// Longer names give way to a letter each, and a legend.
const MAX_NAME_WIDTH: usize = 3;

/// The rows of a board, if it fits in `width` columns.
pub fn board(board: &Board, paint: Paint, width: usize) -> Option<Vec<String>> {
    let names: Vec<String> =
        board.colours().map(|colour| printable(board.name(colour)).into()).collect();
    let is_short = names.iter().all(|name| name.width() <= MAX_NAME_WIDTH);
    let keys = if is_short { names.clone() } else { initials(&names) };
    let key_width = keys.iter().map(|key| key.width()).max()?;
    let is_roomy = paint != Paint::None && board.cols() * (key_width + 2) <= width;
    if board.rows() > MAX_ROWS || board.cols() * (key_width + 1) > width {
        return None;
    }
    let margin = if is_roomy { " " } else { "" };
    let pad = |key: &str| format!("{margin}{}{key} ", " ".repeat(key_width - key.width()));
    let cells: Vec<_> =
        keys.iter().zip(palette(board)).map(|(key, rgb)| paint.on(rgb, pad(key))).collect();
    let hole = pad(".");
    let cell =
        |row, col| board.get(row, col).map_or(&hole, |colour| &cells[colour.index()]).as_str();
    let row =
        |row| (0..board.cols()).map(|col| cell(row, col)).collect::<String>().trim_end().to_owned();
    let mut lines: Vec<String> = (0..board.rows()).map(row).collect();
    if !is_short {
        let gap = if paint == Paint::None { "= " } else { " " };
        let legend: Vec<_> =
            cells.iter().zip(&names).map(|(cell, name)| format!("{cell}{gap}{name}")).collect();
        lines.push(legend.join(", "));
    }
    Some(lines)
}

/// The moves, spaced as `verify` reads them.
pub fn moves(problem: &Problem, moves: &[Move], paint: Paint) -> String {
    if paint == Paint::None {
        return write::spaced(problem, moves);
    }
    let palette = palette(problem.board());
    let spell = |&played: &Move| {
        paint.on(palette[played.colour.index()], format!(" {} ", write::spaced(problem, &[played])))
    };
    moves.iter().map(spell).collect()
}

/// A different key for each name: one of its own letters while any is free.
fn initials(names: &[String]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for name in names {
        let last_word = name.rsplit(['-', ' ', '_']).next().unwrap_or(name);
        let letters =
            last_word.chars().take(1).chain(name.chars()).filter(char::is_ascii_alphabetic);
        let letters = letters.map(|letter| letter.to_ascii_uppercase().to_string());
        let mut choices = letters.chain((1_u32..).map(|number| number.to_string()));
        keys.push(choices.find(|key| !keys.contains(key)).unwrap_or_default());
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_become_letters_with_a_legend() {
        let cells = [Some("blue"), Some("black"), None, Some("dark-red")];
        let lines = board(&Board::from_names(2, 2, cells).unwrap(), Paint::None, 80).unwrap();
        assert_eq!(lines, ["B L", ". R", "B = blue, L = black, R = dark-red"]);
    }
}
