//! A screenshot as a game: its board, and what it shows of the rules.

use std::io::{Chain, Cursor, Read};

use tilewright_core::{Kind, Note, Result, Setting, Value};
use tilewright_flood::{Problem, Start};

use super::game::Game;
use super::options::ReadOptions;
use crate::picture::{self, Encoding, Screenshot};
use crate::screenshot::groups::{connect, members};
use crate::screenshot::{self, Given, Reading};

// A region stands out as a flood by its share of the board, and its ratio to the next in size.
const PLAIN_FLOOD: (f32, f32) = (0.12, 2.5);
const LIKELY_FLOOD: (f32, f32) = (0.07, 1.7);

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
    let ReadOptions { size, colours, lattice, memory_limit, .. } = *options;
    let given = Given { size, colours, lattice, memory_limit };
    let Reading { board, lattice, is_paper, screenshot, mut notes } =
        screenshot::read(input, encoding, given)?;
    let mut game = Game::from(board);
    game.rules.lattice = lattice;
    if let Some(other) = given.lattice.filter(|&other| other != lattice) {
        let seen =
            Note::new(Kind::Doubt, "the picture shows ").setting(Setting::word("lattice", lattice));
        notes.push(seen.then(", not ").setting(Setting::word("lattice", other)));
    } else if given.lattice.is_none() && lattice != Default::default() {
        let seen = Note::new(Kind::Assumed, "the picture shows ");
        notes.push(seen.setting(Setting::word("lattice", lattice)));
    }
    if !options.free && options.start.is_none() {
        notes.extend(if is_paper { Some(may_be_free()) } else { find_start(&mut game) });
    }
    Ok(Input::Picture { game, notes, screenshot })
}

fn may_be_free() -> Note {
    let cause = "the board looks like KAMI's, where a move may recolour any region: if so, give ";
    Note::new(Kind::Doubt, cause).setting(Setting::new("free", Value::Switch(true)))
}

/// Starts the game where its flood has plainly spread from, if that isn't the top left.
fn find_start(game: &mut Game) -> Option<Note> {
    let (rows, cols) = (game.board.rows(), game.board.cols());
    let under = |start, free| {
        let mut rules = game.rules;
        (rules.start, rules.free) = (start, free);
        Problem::new(game.board.clone(), rules).ok()
    };
    let anywhere = under(Start::TopLeft, true)?;
    let first = anywhere.start();
    let usual = if first == (0, 0) { Start::TopLeft } else { Start::At(first.0, first.1) };
    let regions = regions(&anywhere);
    let (flood, next) = (&regions[0], regions.get(1).map_or(0, Vec::len));
    let is_flooded = |start: &Start| {
        under(*start, false)
            .map(|game| game.start())
            .is_some_and(|(row, col)| flood.contains(&(row * cols + col)))
    };
    let starts = [usual, Start::BottomLeft, Start::TopRight, Start::BottomRight, Start::Centre];
    let spread = starts.into_iter().find(is_flooded).filter(|&start| start != usual);
    let stands_out = |(share, ratio): (f32, f32)| {
        flood.len() as f32 >= (share * (rows * cols) as f32).max(ratio * next as f32).max(8.0)
    };
    let (kind, cause, start) = match spread {
        Some(start) if start != Start::Centre && stands_out(PLAIN_FLOOD) => (
            Kind::Assumed,
            "the flood has not spread from the top left, so it was read with ",
            start,
        ),
        Some(start)
            if stands_out(if start == Start::Centre { PLAIN_FLOOD } else { LIKELY_FLOOD }) =>
        {
            (Kind::Doubt, "the flood may not have spread from the top left: if not, give ", start)
        }
        _ if usual == Start::TopLeft => return None,
        _ => (Kind::Assumed, "there is no cell at the top left, so it was read with ", usual),
    };
    game.rules.start = if kind == Kind::Assumed { start } else { usual };
    Some(Note::new(kind, cause).setting(Setting::word("start", start)))
}

/// The cells of each region, the largest first.
fn regions(problem: &Problem) -> Vec<Vec<usize>> {
    let (board, cols) = (problem.board(), problem.board().cols());
    let pairs = (0..board.rows() * cols).flat_map(|cell| {
        let own = board.get(cell / cols, cell % cols);
        let alike = move |&(row, col): &(usize, usize)| board.get(row, col) == own;
        let others = problem.neighbours(cell / cols, cell % cols).into_iter().filter(alike);
        others.map(move |(row, col)| (cell, row * cols + col))
    });
    members(&connect(board.rows() * cols, pairs))
}
