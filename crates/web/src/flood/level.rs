//! A game of Flood-It as the page holds it.

use serde::{Deserialize, Serialize};
use tilewright_core::{Error, Result};
use tilewright_flood::{self as flood, Board, Colour, Problem, Rules, Start};

use crate::call;

const MAX_CELLS: usize = 10_000;
const MAX_MOVES: usize = 10_000;

/// A board before any move, with its rules.
#[derive(Serialize, Deserialize)]
pub struct Level {
    rows: usize,
    cols: usize,
    names: Vec<String>,
    cells: Vec<Option<u8>>,
    start: (usize, usize),
    wrap: bool,
    diagonal: bool,
    free: bool,
    lattice: Option<String>,
    finish: Option<usize>,
    limit: Option<u64>,
}

impl Level {
    pub fn of(problem: &Problem) -> Result<Self> {
        let board = problem.board();
        let Rules { wrap, diagonal, free, lattice, .. } = *problem.rules();
        check_size(board.rows(), board.cols())?;
        if board.is_graph() {
            return Err(Error::new("the page can't draw a graph: the command line solves it"));
        }
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            names: board.colours().map(|colour| board.name(colour).to_owned()).collect(),
            cells: cells(board),
            start: problem.start(),
            wrap,
            diagonal,
            free,
            lattice: Some(lattice.to_string()),
            finish: problem.finish().map(Colour::index),
            limit: problem.moves_left(),
        })
    }

    /// The page judges the limit itself, from the bounds, so the problem has none.
    fn into_problem(self) -> Result<Problem> {
        check_size(self.rows, self.cols)?;
        let cells = self.cells.iter().map(|cell| cell.unwrap_or(Board::HOLE)).collect();
        let mut rules = Rules::default();
        rules.start = Start::At(self.start.0, self.start.1);
        (rules.wrap, rules.diagonal, rules.free) = (self.wrap, self.diagonal, self.free);
        rules.lattice = self.lattice.map_or(Ok(rules.lattice), |name| name.parse())?;
        let board = Board::new(self.rows, self.cols, cells, self.names)?;
        let finish = self.finish.map(|finish| colour(&board, finish, "the finish")).transpose()?;
        let finish = finish.map(|finish| board.name(finish).to_owned());
        finish.as_deref().into_iter().try_fold(Problem::new(board, rules)?, Problem::with_finish)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    colour: usize,
    at: Option<(usize, usize)>,
}

impl From<&flood::Move> for Move {
    fn from(played: &flood::Move) -> Self {
        Self { colour: played.colour.index(), at: played.at }
    }
}

/// The problem that is left after the moves of a request.
pub fn replay(request: &[u8]) -> Result<Problem> {
    let (problem, moves) = game(request)?;
    problem.play(&moves)
}

/// The problem and the moves of a request.
pub fn game(request: &[u8]) -> Result<(Problem, Vec<flood::Move>)> {
    #[derive(Deserialize)]
    struct Game {
        level: Level,
        moves: Vec<Move>,
    }
    let Game { level, moves } = call::parse(request)?;
    call::check_size(moves.len(), MAX_MOVES, "moves")?;
    let problem = level.into_problem()?;
    let moves = moves.iter().map(|played| {
        let colour = colour(problem.board(), played.colour, "a move")?;
        Ok(flood::Move { colour, at: played.at })
    });
    let moves = moves.collect::<Result<_>>()?;
    Ok((problem, moves))
}

fn colour(board: &Board, index: usize, holder: &str) -> Result<Colour> {
    let unknown = || Error::new(format!("{holder} has a colour that the board doesn't know"));
    board.colours().nth(index).ok_or_else(unknown)
}

pub fn cells(board: &Board) -> Vec<Option<u8>> {
    let places = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
    places.map(|(row, col)| board.get(row, col).map(|colour| colour.index() as u8)).collect()
}

pub fn check_size(rows: usize, cols: usize) -> Result<()> {
    call::check_size(rows.saturating_mul(cols), MAX_CELLS, "cells")
}
