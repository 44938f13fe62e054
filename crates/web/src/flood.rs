//! The routes of Flood-It. `page/flood/types.d.ts` describes the same JSON from the other side.

use std::io::Cursor;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tilewright_core::{Error, Options, Result};
use tilewright_flood::{self as flood, Board, Colour, Problem, Recipe, Rules, Start};
use tilewright_formats::flood::ReadOptions;

use crate::queue::Queue;
use crate::reading::{self, Paint, Reading};
use crate::refusal::Refusal;

const MAX_CELLS: usize = 10_000;
const MAX_MOVES: usize = 10_000;
/// Answers are only numbers on the page, so they may come as fast as it can draw.
const PACE: Duration = Duration::from_millis(16);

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
    limit: Option<u64>,
}

impl Level {
    fn of(problem: &Problem) -> Result<Self> {
        let board = problem.board();
        let Rules { wrap, diagonal, free, .. } = *problem.rules();
        check_size(board.rows(), board.cols())?;
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            names: board.colours().map(|colour| board.name(colour).to_owned()).collect(),
            cells: cells(board),
            start: problem.start(),
            wrap,
            diagonal,
            free,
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
        Problem::new(Board::new(self.rows, self.cols, cells, self.names)?, rules)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Move {
    colour: usize,
    at: Option<(usize, usize)>,
}

#[derive(Deserialize)]
pub struct Game {
    level: Level,
    moves: Vec<Move>,
}

impl Game {
    /// The problem that is left after the moves.
    fn replay(self) -> Result<Problem> {
        reading::check_size(self.moves.len(), MAX_MOVES, "moves")?;
        let problem = self.level.into_problem()?;
        let colours: Vec<Colour> = problem.board().colours().collect();
        let moves = self.moves.iter().map(|&Move { colour, at }| match colours.get(colour) {
            Some(&colour) => Ok(flood::Move { colour, at }),
            None => Err(Error::new("a move has a colour that the board doesn't know")),
        });
        problem.play(&moves.collect::<Result<Vec<_>>>()?)
    }
}

#[derive(Deserialize)]
pub struct Order {
    size: usize,
    colours: usize,
    seed: u64,
}

pub async fn generate(Json(order): Json<Order>) -> Result<Json<Level>, Refusal> {
    check_size(order.size, order.size)?;
    let mut options = Options::default();
    options.seed = order.seed;
    let recipe = Recipe::new(order.size, order.size, order.colours);
    let (level, _) = reading::first(&mut flood::generate(&recipe, &options)?)?;
    Ok(Json(Level::of(&level.problem)?))
}

/// The fields of the Open dialog.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    start: Option<String>,
    size: Option<String>,
    wrap: bool,
    diagonal: bool,
    free: bool,
}

pub async fn read(
    State(queue): State<Queue>,
    Query(choices): Query<Choices>,
    upload: Body,
) -> Result<Json<Reading<Level>>, Refusal> {
    let size = choices.size.as_deref().map(parse_size).transpose()?;
    let mut options = ReadOptions::default();
    options.size = size;
    options.start = reading::parse(choices.start)?;
    (options.wrap, options.diagonal, options.free) = (choices.wrap, choices.diagonal, choices.free);
    let parse = move |bytes| {
        let mut reader = tilewright_formats::flood::read(Cursor::new(bytes), &options)?;
        let (problem, more) = reading::first(&mut reader)?;
        let notes = reader.take_notes().into_iter().chain(more).collect();
        Ok(Reading { game: Level::of(&problem)?, notes })
    };
    queue.read(upload, parse).await.map(Json)
}

#[derive(Serialize)]
pub struct Position {
    cells: Vec<Option<u8>>,
    flooded: Vec<bool>,
    won: bool,
    palette: Vec<Paint>,
}

pub async fn play(Json(game): Json<Game>) -> Result<Json<Position>, Refusal> {
    let problem = game.replay()?;
    let board = problem.board();
    Ok(Json(Position {
        cells: cells(board),
        flooded: flooded(&problem)?,
        won: board.is_flooded(),
        palette: tilewright_pictures::palette(board).into_iter().map(Paint::from).collect(),
    }))
}

#[derive(Clone, Serialize)]
struct Answer {
    moves: Vec<Move>,
    lower_bound: u64,
}

impl From<&flood::Answer> for Answer {
    fn from(answer: &flood::Answer) -> Self {
        let moves = answer.moves.iter().map(|m| Move { colour: m.colour.index(), at: m.at });
        Self { moves: moves.collect(), lower_bound: answer.lower_bound }
    }
}

pub async fn solve(
    State(queue): State<Queue>,
    Json(game): Json<Game>,
) -> Result<Response, Refusal> {
    let problem = game.replay()?;
    queue.search(PACE, move |options, watch| {
        Answer::from(&flood::solve_with(&problem, options, &|answer| watch(&answer.into())))
    })
}

fn cells(board: &Board) -> Vec<Option<u8>> {
    let places = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
    places.map(|(row, col)| board.get(row, col).map(|colour| colour.index() as u8)).collect()
}

/// The cells of the flood are those that a move would recolour. A free game has none until it ends.
fn flooded(problem: &Problem) -> Result<Vec<bool>> {
    let (board, (row, col)) = (problem.board(), problem.start());
    let before = cells(board);
    match board.colours().find(|&colour| Some(colour) != board.get(row, col)) {
        Some(other) if !problem.rules().free => {
            let after = cells(problem.play(&[other.into()])?.board());
            Ok(before.iter().zip(after).map(|(&before, after)| before != after).collect())
        }
        _ => {
            let won = board.is_flooded();
            Ok(before.iter().map(|cell| won && cell.is_some()).collect())
        }
    }
}

fn check_size(rows: usize, cols: usize) -> Result<()> {
    reading::check_size(rows.saturating_mul(cols), MAX_CELLS, "cells")
}

fn parse_size(text: &str) -> Result<(usize, usize)> {
    let number = |digits: &str| digits.trim().parse().ok();
    let size = text.split_once(['x', 'X', '×']);
    size.and_then(|(rows, cols)| number(rows).zip(number(cols)))
        .ok_or_else(|| Error::new(format!("{text:?} is not a size: give ROWSxCOLS, such as 14x14")))
}
