//! The routes of Flood-It. `page/flood/types.d.ts` describes the same JSON from the other side.

mod level;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tilewright_core::{Options, Result};
use tilewright_flood::Answer;
use tilewright_formats::colour::palette;
use tilewright_library::settings::Scope;
use tilewright_library::{Flood, Game, Settings};

use crate::call::{self, Paint, Search};
use crate::reading::{Opened, Upload};
use level::{Level, Move};

/// The settings of a square board to deal, and its seed.
fn order(request: &[u8]) -> Result<(Settings, u64)> {
    #[derive(Deserialize)]
    struct Order {
        size: usize,
        seed: u64,
        #[serde(flatten)]
        settings: Map<String, Value>,
    }
    let Order { size, seed, settings } = call::parse(request)?;
    level::check_size(size, size)?;
    let mut settings = call::settings::<Flood>(Scope::Generate, settings)?;
    // A par might take any time.
    (settings.size, settings.moves) = (Some((size, size)), None);
    Ok((settings, seed))
}

pub fn generate(request: &[u8]) -> Result<String> {
    let (mut settings, seed) = order(request)?;
    settings.difficulty = None;
    Ok(call::json(&Level::of(&call::deal::<Flood>(settings, seed, &Options::default())?)?))
}

/// Like `generate`, with a difficulty. That takes searches.
pub fn grade(request: &[u8]) -> Result<Search> {
    let (settings, seed) = order(request)?;
    Ok(Box::new(move |options, _| {
        Ok(call::json(&Level::of(&call::deal::<Flood>(settings.clone(), seed, options)?)?))
    }))
}

pub fn read(upload: Upload) -> Result<String> {
    #[derive(Serialize)]
    struct Reply {
        #[serde(flatten)]
        opened: Opened<Level>,
        screenshot: Option<Value>,
    }
    let (reading, notes) = upload.open::<Flood>()?.first()?;
    let opened = Opened::new(Level::of(&reading.problem)?, &notes);
    let screenshot =
        reading.screenshot.map(|shot| json!({"area": shot.area, "doubtful": shot.doubtful}));
    Ok(call::json(&Reply { opened, screenshot }))
}

pub fn play(request: &[u8]) -> Result<String> {
    #[derive(Serialize)]
    struct Position {
        cells: Vec<Option<u8>>,
        flooded: Vec<bool>,
        won: bool,
        palette: Vec<Paint>,
    }
    let problem = level::replay(request)?;
    let (cells, won) = (level::cells(problem.board()), problem.is_won());
    // A free game has no flood until it ends.
    let flooded = match problem.rules().free {
        true => cells.iter().map(|cell| won && cell.is_some()).collect(),
        false => problem.flood(),
    };
    let palette = palette(problem.board()).into_iter().map(Paint::from).collect();
    Ok(call::json(&Position { cells, flooded, won, palette }))
}

pub fn solve(request: &[u8]) -> Result<Search> {
    let problem = level::replay(request)?;
    Ok(Box::new(move |options, watch| {
        Ok(line(&Flood::search(&problem, options, None, Some(&|answer| watch(line(answer))))))
    }))
}

/// The request's moves are a solution, which the page believes to be the shortest.
pub fn certify(request: &[u8]) -> Result<Search> {
    let (problem, moves) = level::game(request)?;
    let par = moves.len() as u64;
    let answer = Answer::checked(&problem, moves, par, false)?;
    Ok(call::certify::<Flood>(problem, answer))
}

fn line(answer: &Answer) -> String {
    let moves: Vec<Move> = answer.moves.iter().map(Move::from).collect();
    json!({"moves": moves, "lower_bound": answer.lower_bound}).to_string()
}
