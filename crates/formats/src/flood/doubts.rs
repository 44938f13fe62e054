//! Any table of words makes a grid. These are the signs that one was never meant as a board.

use std::collections::HashSet;

use tilewright_core::{Kind, Note, Result};
use tilewright_flood::Board;

use super::palette::is_numeral;
use crate::colour::words::meaning;
use crate::text::{Line, Notes, input_format, named_sides, quoted};

/// Refuses or doubts a grid, which opens at the line `first`, if it is likely something else.
pub(super) fn check(board: &Board, first: &Line, notes: &mut Notes) -> Result<()> {
    if board.cols() > 4 && board.colours().all(|colour| is_numeral(board.name(colour))) {
        return Ok(());
    }
    let names: Vec<&str> = board.colours().map(|colour| board.name(colour)).collect();
    let count = |is_such: fn(&str) -> bool| names.iter().filter(|name| is_such(name)).count();
    let is_varied = names.len() * 3 > board.rows() * board.cols() * 2;
    let is_word =
        board.rows() == 1 && first.cells().count() == 1 && first.text.contains(char::is_lowercase);
    let is_text = (is_varied || is_word) && !are_colours(&names);
    // One odd name is a colour's. Facts end in `).`, and no colour does.
    let fact = names.iter().find(|name| name.ends_with(")."));
    let syntax = names.iter().find(|name| is_syntax(name) && count(is_syntax) * 2 > names.len());
    let (kind, cause) = if let Some(name) = fact.or(syntax) {
        let kind = if fact.is_some() { Kind::Ambiguous } else { Kind::Doubt };
        (kind, format!("{} is a piece of some other language", quoted(name)))
    } else if is_text && board.rows() == 1 {
        let kind = if is_word && is_varied { Kind::Ambiguous } else { Kind::Doubt };
        (kind, format!("{} looks like text", quoted(&first.text)))
    } else if count(|name| name.contains('/')) * 2 > names.len() {
        (Kind::Doubt, "this looks like the tiles of a matching puzzle".into())
    } else if is_text || count(|name| name.ends_with(':') || ["--", "->"].contains(&name)) > 0 {
        (Kind::Doubt, "this looks like text".into())
    } else if lists_pairs(board) {
        (Kind::Doubt, "this looks like a list of links or of cells".into())
    } else {
        return Ok(());
    };
    let note = Note::new(kind, cause + ", not a board: if it is one, give ");
    let note = note.setting(input_format("grid")).at_line(first.number);
    if kind == Kind::Ambiguous {
        return Err(note.into());
    }
    notes.once("no board", note);
    Ok(())
}

/// Whether a name is an assignment, an address, or part of something in brackets.
fn is_syntax(name: &str) -> bool {
    let count = |marks: [char; 3]| name.matches(marks).count();
    name.len() > 1
        && (count(['(', '[', '{']) != count([')', ']', '}'])
            || name.contains('=')
            || name.contains("://")
            || name.starts_with('<'))
}

/// Whether names are what people call colours: numbers, colours or their initials, or a run of letters.
fn are_colours(names: &[&str]) -> bool {
    let is_colour = |name: &&str| {
        !name.starts_with(char::is_alphabetic)
            || name.ends_with(char::is_numeric)
            || name.len() > 1 && name.split([' ', '-', '_']).any(|word| meaning(word).is_some())
            || name.len() == 1 && "rgbyopcmwk".contains(&name.to_lowercase())
    };
    let letters = || names.iter().map(|name| name.parse::<char>().ok().map(u32::from));
    let span = letters().max().flatten().zip(letters().min().flatten()).map(|(a, b)| a - b);
    names.iter().filter(|name| is_colour(name)).count() * 3 > names.len() * 2
        || span.is_some_and(|span| span as usize <= names.len().max(5))
}

/// Whether the rows open with pairs that all differ, and are too orderly to be chance.
fn lists_pairs(board: &Board) -> bool {
    let (rows, cols) = (board.rows(), board.cols());
    if !(2..=4).contains(&cols) || rows < 3 {
        return false;
    }
    let name = |row, col| board.get(row, col).map_or("", |colour| board.name(colour));
    // A row may open with a keyword, and the first may say how many follow.
    let left = usize::from(cols > 2 && !is_numeral(name(1, 0)) && is_numeral(name(1, 1)));
    let top = usize::from(name(0, cols - 1).parse() == Ok(rows - 1));
    let pairs: Vec<_> =
        (top..rows).map(|row| (board.get(row, left), board.get(row, left + 1))).collect();
    let (firsts, seconds): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    let is_sorted = pairs.is_sorted() || pairs.is_sorted_by_key(|&(a, b)| (b, a));
    let are_links = cols == left + 2 && pairs.iter().all(|(a, b)| a != b);
    let signs = [
        is_sorted,
        is_sorted && pairs.len() > 5,
        left > 0,
        top > 0 && are_links,
        pairs.iter().all(|(a, b)| a < b) && pairs.len() + usize::from(are_links) > 3,
        are_links && pairs.len() > 7,
        are_links && firsts.union(&seconds).count() > 8,
        pairs.len() > 3 && pairs.len() == firsts.len() * seconds.len(),
    ];
    signs.into_iter().filter(|&sign| sign).count() > 1
        && pairs.iter().collect::<HashSet<_>>().len() == pairs.len()
}

/// What a table with this header lists, if that is not the rows of a board.
pub(super) fn listed(header: &[&str]) -> Option<&'static str> {
    let has = |words: &str| {
        header.iter().any(|name| words.split(' ').any(|word| name.eq_ignore_ascii_case(word)))
    };
    if named_sides(header).len() == 4 {
        Some("the sides of tiles")
    } else if has("source from src") && has("target to dst") {
        Some("the ends of links")
    } else {
        (header.len() == 3 && has("row x") && has("col column y")).then_some("the places of cells")
    }
}
