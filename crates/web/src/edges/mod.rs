//! The routes of the Tile Game. `page/edges/types.d.ts` describes the same JSON from the other side.

mod layout;
mod scene;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tilewright_core::{Options, Result};
use tilewright_edges::{Answer, Match, Pose, Problem, verify};
use tilewright_library::settings::Scope;
use tilewright_library::{Edges, Game, Reading};

use crate::call::{self, Search};
use crate::reading::{Opened, Upload};
use layout::{Layout, Score};
use scene::Scene;

const MAX_TILES: usize = 2_500;
/// Solutions are listed until they hold this many tiles in all.
const MAX_LISTED: usize = 20_000;
/// Nobody asks for a count, so it must not keep the machine busy.
const COUNT_TIME: Duration = Duration::from_secs(5);
/// The time to see whether a puzzle fits as it was read, where it would as read otherwise.
const DOUBT_TIME: Duration = Duration::from_millis(500);

pub fn generate(request: &[u8]) -> Result<String> {
    #[derive(Deserialize)]
    struct Order {
        seed: u64,
        /// Short for the match `equal`.
        #[serde(default)]
        matching: bool,
        #[serde(flatten)]
        settings: Map<String, Value>,
    }
    let Order { seed, matching, settings } = call::parse(request)?;
    let mut settings = call::settings::<Edges>(Scope::Generate, settings)?;
    call::check_size(settings.board.as_ref().map_or(0, |board| board.cells()), MAX_TILES, "cells")?;
    settings.r#match = settings.r#match.or(matching.then_some(Match::Equal));
    // That would take a search.
    settings.unique = None;
    Ok(call::json(&Scene::of(&call::deal::<Edges>(settings, seed, &Options::default())?)))
}

pub fn read(upload: Upload) -> Result<String> {
    let options = within(upload.options, DOUBT_TIME);
    let (reading, mut notes) = upload.open::<Edges>()?.first()?;
    check_size(&reading.problem)?;
    // Later calls hold only the problem, so its other readings are tried now.
    let doubt = reading.second_thoughts(&options);
    notes.extend(doubt.filter(|_| !Edges::is_plausible(&reading.problem, &options)));
    Ok(call::json(&Opened::new(Scene::of(&reading.problem), &notes)))
}

#[derive(Deserialize)]
struct Table {
    problem: String,
    #[serde(default)]
    layout: Layout,
}

fn table(request: &[u8]) -> Result<(Problem, Layout)> {
    let Table { problem, layout } = call::parse(request)?;
    let problem = Edges::from_json(&problem)?;
    check_size(&problem)?;
    Ok((problem, layout))
}

pub fn play(request: &[u8]) -> Result<String> {
    let (problem, layout) = table(request)?;
    Ok(call::json(&Score::checked(&problem, &layout.poses(&problem)?)?))
}

/// The search starts from the request's layout, if the rules allow that.
pub fn solve(request: &[u8]) -> Result<Search> {
    let (problem, layout) = table(request)?;
    let start = layout.poses(&problem).ok().and_then(|poses| {
        let is_puzzle = problem.rules().matching != Match::Difference;
        let poses = if is_puzzle { layout::filled(&problem, &poses) } else { poses };
        let cost = verify(&problem, &poses).ok()?;
        Some(Answer::new(poses, cost, 0))
    });
    Ok(Box::new(move |options, watch| {
        let show = |answer: &Answer| watch(line(&problem, answer));
        Ok(line(&problem, &Edges::search(&problem, options, start.as_ref(), Some(&show))))
    }))
}

fn line(problem: &Problem, answer: &Answer) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        layout: Layout,
        score: Score,
        lower_bound: u64,
        reason: Option<&'a str>,
    }
    call::json(&Line {
        layout: Layout::of(problem, &answer.layout),
        score: Score::new(problem, &answer.layout, Some(answer.cost)),
        lower_bound: answer.lower_bound,
        reason: answer.reason.as_deref(),
    })
}

pub fn count(request: &[u8]) -> Result<Search> {
    let reading = Reading::<Edges>::certain(table(request)?.0);
    Ok(Box::new(move |options, _| {
        let (problem, layouts) = (&reading.problem, Mutex::new(Vec::new()));
        let list = |poses: &[Option<Pose>]| {
            let mut layouts = layouts.lock().unwrap_or_else(PoisonError::into_inner);
            if layouts.len() * problem.tiles().len() < MAX_LISTED {
                layouts.push(Layout::of(problem, poses));
            }
            ControlFlow::Continue(())
        };
        let mut options = within(options, COUNT_TIME);
        // So that a solution has the same number on every visit.
        options.threads = Some(NonZeroUsize::MIN);
        let count = reading.count(&options, None, Some(&list))?.count;
        let layouts = layouts.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (distinct, complete) = (count.distinct, count.complete);
        Ok(json!({"distinct": distinct, "complete": complete, "layouts": layouts}).to_string())
    }))
}

/// The request's layout is one that the page believes to be optimal.
pub fn certify(request: &[u8]) -> Result<Search> {
    let (problem, layout) = table(request)?;
    let poses = layout.poses(&problem)?;
    let cost = verify(&problem, &poses)?;
    Ok(call::certify::<Edges>(problem, Answer::new(poses, cost, cost)))
}

fn within(options: &Options, time: Duration) -> Options {
    let mut options = options.clone();
    options.time_limit = Some(options.time_limit.map_or(time, |limit| limit.min(time)));
    options
}

fn check_size(problem: &Problem) -> Result<()> {
    call::check_size(problem.board().cells(), MAX_TILES, "cells")?;
    call::check_size(problem.tiles().len(), MAX_TILES, "tiles")
}
