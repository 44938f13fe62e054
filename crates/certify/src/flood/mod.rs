//! Certificates for Flood-It.

mod covers;
mod pass;
mod witnesses;

use serde_json::{Value, json};
use tilewright_check::flood::block::{Block, NONE};
use tilewright_check::flood::{Evidence, Name, Regions, free};
use tilewright_check::{self as check, Int};
use tilewright_core::{Budget, Options, Result};
use tilewright_flood::{Answer, Problem, Start};
use tilewright_formats::flood::to_json;

use crate::Certificate;
use crate::draft::{Draft, patiently, settled, within};

/// The certificate of an answer to the problem with this number.
pub fn certify(
    index: usize,
    problem: &Problem,
    answer: &Answer,
    options: &Options,
) -> Result<Certificate> {
    let mut draft =
        Draft::new("flood", index, stated(problem), [answer.cost, answer.lower_bound], options);
    let names =
        answer.moves.iter().map(|played| Name::Text(problem.board().name(played.colour).into()));
    let places = answer.moves.iter().filter_map(|played| played.at);
    draft.claim.moves = Some(names.collect());
    draft.claim.at =
        problem.rules().free.then(|| places.map(|(row, col)| [row + 1, col + 1]).collect());
    draft.finish(|draft, problem| {
        let check::Problem::Flood(game) = problem else { unreachable!("the claim names the game") };
        let regions = Regions::new(game)?;
        if game.is_free() { anywhere(draft, &regions) } else { from_start(draft, &regions) }
    })
}

/// A problem as its certificate states it, which is with the start as numbers.
pub fn stated(problem: &Problem) -> String {
    if problem.rules().start == Start::TopLeft {
        return to_json(problem);
    }
    let mut stated: Value =
        serde_json::from_str(&to_json(problem)).expect("a problem is written as JSON");
    let (row, col) = problem.start();
    stated["start"] =
        if problem.board().is_graph() { json!(col + 1) } else { json!([row + 1, col + 1]) };
    stated.to_string()
}

fn anywhere(draft: &Draft, regions: &Regions) -> check::Result<(Int, Evidence)> {
    let witnesses = witnesses::find(regions, &draft.another_budget());
    let bound = patiently(&draft.budget, |limits| free::bound(regions, &witnesses, limits))?;
    Ok((bound, Evidence { witnesses, ..Evidence::default() }))
}

/// Goes straight for an optimum. Failing that, each bound takes a few times as long as the last.
fn from_start(draft: &Draft, regions: &Regions) -> check::Result<(Int, Evidence)> {
    let (mut bound, mut layers) = (relaxed_bound(regions), Vec::new());
    let pass = |bound, budget: &Budget| {
        settled(within(budget, |limits| pass::layers(regions, bound, budget, limits)))
    };
    let is_optimal = bound < draft.goal && draft.goal == draft.claim.cost;
    if is_optimal && let Some(proof) = pass(draft.goal, &draft.budget)? {
        (bound, layers) = (draft.goal, proof);
    }
    let rest = draft.another_budget();
    while bound < draft.goal
        && let Some(proof) = pass(bound + 1, &rest)?
    {
        (bound, layers) = (bound + 1, proof);
    }
    Ok((bound, Evidence { layers, ..Evidence::default() }))
}

/// The bound that needs no layers: the moves if each spare one played every colour.
fn relaxed_bound(regions: &Regions) -> Int {
    let (mut block, mut moves) = (Block::start(regions), regions.final_moves());
    while block.won() == NONE {
        block.relax();
        moves = moves + 1;
    }
    moves
}
