//! One answer as a file has it, and its moves on a board.

use std::borrow::Cow;
use std::ops::Deref;

use crate::text::{Cells, Stated, characters, natural, quoted};
use tilewright_core::{Error, Result};

use super::palette::key;
use tilewright_flood::{Board, Colour, Move, Problem};

/// The letters of KAMI's levels, by the names that its solutions use.
const KAMI: [(&str, &str); 12] = [
    ("red", "R"),
    ("green", "G"),
    ("blue", "B"),
    ("black", "K"),
    ("orange", "O"),
    ("white", "W"),
    ("brown", "N"),
    ("yellow", "Y"),
    ("arrows", "C"),
    ("circles", "D"),
    ("whitediamond", "E"),
    ("blackx", "F"),
];

/// An answer that has not been checked. It dereferences to what it says of itself.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(super) stated: Stated,
    pub(super) moves: Moves,
    /// The row and column of each free move, from 0.
    pub(super) at: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) enum Moves {
    Listed(Vec<String>),
    /// One line, which only the board's colours can split: `12` is one move or two.
    Typed(String),
}

impl Deref for Claim {
    type Target = Stated;

    fn deref(&self) -> &Stated {
        &self.stated
    }
}

impl Claim {
    /// The moves of one line of text.
    pub(super) fn typed(line: usize, text: impl Into<String>) -> Self {
        Self { stated: Stated::on_line(line), moves: Moves::Typed(text.into()), at: Vec::new() }
    }

    /// The moves in the colours of this problem. They are not yet played.
    pub fn moves(&self, problem: &Problem) -> Result<Vec<Move>> {
        let board = problem.board();
        let names: Vec<Cow<str>> = match &self.moves {
            Moves::Listed(names) => names.iter().map(Cow::from).collect(),
            Moves::Typed(text) => split(text.trim(), board),
        };
        if !self.at.is_empty() && self.at.len() != names.len() {
            let (moves, cells) = (names.len(), self.at.len());
            return Err(Error::new(format!("there are {moves} moves, but `at` has {cells} cells")));
        }
        let play = |(place, name): (usize, &Cow<str>)| {
            let played = read_move(name, board).ok_or_else(|| {
                Error::new(format!(
                    "move {} is {}, which is no colour of this board",
                    place + 1,
                    quoted(name)
                ))
            })?;
            Ok(Move { at: self.at.get(place).copied().or(played.at), ..played })
        };
        names.iter().enumerate().map(play).collect()
    }
}

/// The moves of a line: its cells, or its characters where every colour is one.
fn split<'a>(text: &'a str, board: &Board) -> Vec<Cow<'a, str>> {
    let is_free = text.contains('@') && text.contains(',');
    let cells = if is_free { Cells::new(text).spaced() } else { Cells::new(text) };
    let mut names: Vec<Cow<str>> = Vec::new();
    for cell in cells {
        // CSV spaces its moves, so a name such as `dark red` arrives in two parts.
        let unfinished = names.last_mut().filter(|last| read_move(last, board).is_none());
        match unfinished.map(|last| (format!("{last} {cell}"), last)) {
            Some((joined, last))
                if board.colours().any(|colour| board.name(colour).starts_with(&joined)) =>
            {
                *last = joined.into()
            }
            _ => names.push(cell.into()),
        }
    }
    let are_short = board.colours().all(|colour| characters(board.name(colour)).count() == 1);
    let is_run = |cell: &str| {
        cell.bytes().all(|byte| byte.is_ascii_digit()) || read_move(cell, board).is_none()
    };
    match names[..] {
        [Cow::Borrowed(only)] if are_short && !is_free && is_run(only) => {
            characters(only).map(Cow::from).collect()
        }
        _ => names,
    }
}

/// A colour, or `colour@ROW,COL`.
fn read_move(text: &str, board: &Board) -> Option<Move> {
    colour(text, board).map(Move::from).or_else(|| {
        let (name, at) = text.rsplit_once('@')?;
        let (row, col) = at.split_once(',')?;
        let place = |number| natural(number).ok()?.checked_sub(1);
        Some(Move {
            colour: colour(name.trim_matches('"'), board)?,
            at: Some((place(row)?, place(col)?)),
        })
    })
}

fn colour(name: &str, board: &Board) -> Option<Colour> {
    board.colour(name).or_else(|| {
        let wanted = key(name);
        let letter = KAMI.iter().find(|(word, _)| *word == wanted);
        let same = board.colours().find(|&colour| key(board.name(colour)) == wanted);
        same.or_else(|| board.colour(letter?.1))
    })
}
