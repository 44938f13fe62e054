//! The routes of the Tile Game. `page/edges/types.d.ts` describes the same JSON from the other side.

mod layout;
mod scene;

use std::io::Cursor;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tilewright_core::{Options, Result};
use tilewright_edges::{self as edges, Board, Match, Problem, Recipe, Rules};
use tilewright_formats::edges::{self as formats, ReadOptions};

use crate::queue::Queue;
use crate::reading::{self, Reading};
use crate::refusal::Refusal;
use layout::{Layout, Score};
use scene::Scene;

const MAX_TILES: usize = 2_500;
/// About the time in which the page's tiles glide to their new places.
const PACE: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
pub struct Order {
    board: String,
    matching: bool,
    seed: u64,
}

pub async fn generate(Json(order): Json<Order>) -> Result<Json<Scene>, Refusal> {
    let board: Board = order.board.parse()?;
    reading::check_size(board.cells(), MAX_TILES, "cells")?;
    let mut recipe = Recipe::new(board);
    recipe.rules = Rules::new(if order.matching { Match::Equal } else { Match::Difference });
    let mut options = Options::default();
    options.seed = order.seed;
    let (problem, _) = reading::first(&mut edges::generate(&recipe, &options)?)?;
    Ok(Json(Scene::of(&problem)))
}

/// The fields of the Open dialog.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    board: Option<String>,
    r#match: Option<String>,
    rim: Option<String>,
    no_turn: bool,
}

pub async fn read(
    State(queue): State<Queue>,
    Query(choices): Query<Choices>,
    upload: Body,
) -> Result<Json<Reading<Scene>>, Refusal> {
    let mut options = ReadOptions::default();
    options.board = reading::parse(choices.board)?;
    options.matching = reading::parse(choices.r#match)?;
    let Ok(rim) = choices.rim.map(|rim| rim.parse()).transpose();
    options.rim = rim;
    options.turn = choices.no_turn.then_some(false);
    let parse = move |bytes| {
        let mut reader = formats::read(Cursor::new(bytes), &options)?;
        let (problem, more) = reading::first(&mut reader)?;
        check_size(&problem)?;
        let notes = reader.take_notes().into_iter().chain(more).collect();
        Ok(Reading { game: Scene::of(&problem), notes })
    };
    queue.read(upload, parse).await.map(Json)
}

#[derive(Deserialize)]
pub struct Game {
    problem: String,
    layout: Layout,
}

impl Game {
    fn problem(&self) -> Result<Problem> {
        let problem = formats::from_json(&self.problem)?;
        check_size(&problem)?;
        Ok(problem)
    }
}

pub async fn play(Json(game): Json<Game>) -> Result<Json<Score>, Refusal> {
    let problem = game.problem()?;
    Ok(Json(Score::checked(&problem, &game.layout.poses(&problem)?)?))
}

#[derive(Clone, Serialize)]
struct Answer {
    layout: Layout,
    score: Score,
    lower_bound: u64,
    reason: Option<String>,
}

impl Answer {
    fn new(problem: &Problem, answer: &edges::Answer) -> Self {
        Self {
            layout: Layout::of(problem, &answer.layout),
            score: Score::new(problem, &answer.layout, Some(answer.cost)),
            lower_bound: answer.lower_bound,
            reason: answer.reason.clone(),
        }
    }
}

pub async fn solve(
    State(queue): State<Queue>,
    Json(game): Json<Game>,
) -> Result<Response, Refusal> {
    let problem = game.problem()?;
    queue.search(PACE, move |options, watch| {
        let show = |answer: &edges::Answer| watch(&Answer::new(&problem, answer));
        Answer::new(&problem, &edges::solve_with(&problem, options, &show))
    })
}

fn check_size(problem: &Problem) -> Result<()> {
    reading::check_size(problem.board().cells(), MAX_TILES, "cells")?;
    reading::check_size(problem.tiles().len(), MAX_TILES, "tiles")
}
