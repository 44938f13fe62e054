//! One answer as a file has it, and its moves on a board.

use std::ops::Deref;

use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Colour, Move, Problem};

use super::palette::key;
use crate::text::{Line, Stated, characters, natural, quoted};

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
        let names = match &self.moves {
            Moves::Listed(names) => names.clone(),
            Moves::Typed(text) => split(text.trim(), board),
        };
        if !self.at.is_empty() && self.at.len() != names.len() {
            let (moves, cells) = (names.len(), self.at.len());
            return Err(Error::new(format!("there are {moves} moves, but `at` has {cells} cells")));
        }
        let play = |(place, name): (usize, &String)| {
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
fn split(text: &str, board: &Board) -> Vec<String> {
    // A colour's own name may hold quotes and separators.
    if text.split(' ').all(|word| board.colour(word).is_some()) {
        return text.split(' ').map(String::from).collect();
    }
    let is_free = text.contains('@') && text.contains(',');
    let line = Line::new(0, text);
    let line = if is_free { line.split_at(None) } else { line };
    let mut names: Vec<String> = Vec::new();
    for cell in line.cells() {
        // CSV spaces its moves, so a name such as `dark red` arrives in two parts.
        let unfinished = names.last_mut().filter(|last| read_move(last, board).is_none());
        match unfinished.map(|last| (format!("{last} {cell}"), last)) {
            Some((joined, last))
                if board.colours().any(|colour| board.name(colour).starts_with(&joined)) =>
            {
                *last = joined
            }
            _ => names.push(cell.into()),
        }
    }
    let are_short = board.colours().all(|colour| characters(board.name(colour)).count() == 1);
    let is_run = |cell: &str| {
        cell.bytes().all(|byte| byte.is_ascii_digit()) || read_move(cell, board).is_none()
    };
    match &names[..] {
        [only] if are_short && !is_free && is_run(only) => {
            characters(only).map(String::from).collect()
        }
        _ => names,
    }
}

/// A colour, or `colour@ROW,COL`.
fn read_move(text: &str, board: &Board) -> Option<Move> {
    colour(text, board).map(Move::from).or_else(|| {
        let (name, at) = text.rsplit_once('@')?;
        let (row, col) = at.split_once(',').or(board.is_graph().then_some(("1", at)))?;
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
