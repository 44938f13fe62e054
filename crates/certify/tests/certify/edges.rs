use serde_json::{Value, json};
use tilewright_certify::edges::certify;
use tilewright_core::random::Random;
use tilewright_edges::{Answer, Match, Pose, Problem, Recipe, Rules, generate, solve, verify};
use tilewright_formats::edges::{from_json, to_json};

use crate::{any_leaf, cases, lines, options, pick, refusal};

/// A problem of at most `most` cells, on any board and under any rules.
fn any_problem(random: &mut Random, most: usize) -> Problem {
    loop {
        let (mut cells, mut sides) = (most - random.below(most).min(random.below(most)), 4);
        let mut json = if random.below(2) == 0 {
            let rows = 1 + random.below(cells.isqrt());
            cells -= cells % rows;
            json!({ "r": rows, "c": cells / rows })
        } else {
            sides = 3 + random.below(2);
            let mut ends: Vec<_> =
                (1..=cells).flat_map(|cell| (1..=sides).map(move |side| [cell, side])).collect();
            random.shuffle(&mut ends);
            let ring = (1..=cells).map(|cell| vec![cell, 1, cell % cells + 1, 2]);
            let seams = ends.chunks_exact(2).map(<[_]>::concat).skip(random.below(3));
            json!({ "cells": cells, "seams": if random.below(3) == 0 { ring.collect::<Vec<_>>() } else { seams.collect() } })
        };
        let rule = *pick(random, &["difference", "difference", "equal", "opposite"]);
        let (values, least) = (*pick(random, &[2, 4, 30]), if rule == "opposite" { -1 } else { 0 });
        let (tiles, unit) = (cells + random.below(3) - 1, *pick(random, &[1, 1, 3, 30_000_000]));
        let mut tile = |_| {
            (0..sides).map(|_| unit * (least + random.below(values) as i64)).collect::<Vec<_>>()
        };
        json["tiles"] = (0..tiles).map(&mut tile).collect();
        (json["match"], json["turn"]) = (json!(rule), json!(random.below(4) > 0));
        json["rim"] = json!(pick(random, &[None, Some(0), Some(0), Some(unit)]));
        json["pins"] = (0..random.below(6).saturating_sub(3))
            .map(|pin| json!([pin + 1, 1, 1 + random.below(2), 1 + random.below(2)]))
            .collect();
        if let Ok(problem) = from_json(&json.to_string()) {
            return problem;
        }
    }
}

/// Every layout that the rules allow, with its cost. Any cell may be empty.
fn each_layout(
    problem: &Problem,
    layout: &mut Vec<Option<Pose>>,
    visit: &mut impl FnMut(&[Option<Pose>], u64),
) {
    if layout.len() == problem.board().cells() {
        return verify(problem, layout).into_iter().for_each(|cost| visit(layout, cost));
    }
    let turns = if problem.rules().turn { problem.board().sides() } else { 1 };
    let free = (0..problem.tiles().len())
        .filter(|&tile| layout.iter().flatten().all(|pose| pose.tile != tile));
    let poses: Vec<_> =
        free.flat_map(|tile| (0..turns).map(move |turn| Some(Pose { tile, turn }))).collect();
    for pose in poses.into_iter().chain([None]) {
        layout.push(pose);
        each_layout(problem, layout, visit);
        layout.pop();
    }
}

/// The least cost, and a dearest layout as an answer with the bound 0.
fn brute_force(problem: &Problem) -> (u64, Answer) {
    let (mut least, mut dearest) = (u64::MAX, Answer::new(Vec::new(), 0, 0));
    each_layout(problem, &mut Vec::new(), &mut |layout, cost| {
        least = least.min(cost);
        if cost > dearest.cost || dearest.layout.is_empty() {
            dearest = Answer::new(layout.to_vec(), cost, 0);
        }
    });
    (least, dearest)
}

fn certificate(problem: &Problem, answer: &Answer) -> [Value; 2] {
    lines(&certify(1, problem, answer, &options()).unwrap().text)
}

#[test]
fn every_small_optimum_is_certified() {
    for mut random in cases(300) {
        let problem = any_problem(&mut random, 7);
        let certificate = certificate(&problem, &solve(&problem, &options()));
        assert_eq!(refusal(&certificate), None, "{certificate:?}");
        assert_eq!(certificate[0]["lower_bound"], certificate[0]["cost"], "{certificate:?}");
    }
}

fn generated(board: &str, rules: Rules) -> Value {
    let mut recipe = Recipe::new(board.parse().unwrap());
    recipe.rules = rules;
    let problem = generate(&recipe, &options()).unwrap().next().unwrap().unwrap();
    serde_json::from_str(&to_json(&problem)).unwrap()
}

#[test]
fn symmetry_is_used_and_must_be_real() {
    for (board, period, has_hub) in [("4x4", 4, false), ("3x3", 9, true), ("hex:1", 7, true)] {
        let problem = from_json(&generated(board, Rules::default()).to_string()).unwrap();
        let mut certificate = certificate(&problem, &solve(&problem, &options()));
        assert_eq!(refusal(&certificate), None);
        assert_eq!(certificate[1]["heights"].as_array().unwrap().len(), period);
        assert_eq!(certificate[1].get("hub").is_some(), has_hub);
        if has_hub {
            certificate[1]["hub"][0] = json!(1)
        } else {
            certificate[1]["order"].as_array_mut().unwrap().swap(0, 1)
        }
        assert!(refusal(&certificate).unwrap().starts_with("the board has no"));
    }
}

#[test]
fn a_misprint_that_no_count_shows_leaves_no_perfect_layout() {
    let mut json = generated("5x5", Rules::new(Match::Equal));
    let is_inner =
        |tile: &&mut Value| !tile.as_array().unwrap().contains(&json!(0)) && tile[0] != tile[1];
    json["tiles"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(is_inner)
        .unwrap()
        .as_array_mut()
        .unwrap()
        .swap(0, 1);
    let problem = from_json(&json.to_string()).unwrap();
    let mut answer = solve(&problem, &options());
    assert!(answer.cost > 0 && answer.reason.is_none());
    answer.lower_bound = 1;
    let certificate = certificate(&problem, &answer);
    assert_eq!((refusal(&certificate), &certificate[0]["lower_bound"]), (None, &json!(1)));
    assert!(certificate[1].get("order").is_some() && certificate[1].get("heights").is_none());
}

#[test]
fn a_large_board_keeps_its_quick_bound() {
    let mut fast = options();
    fast.fast = true;
    for (rows, tiles) in [(20, 400), (15, 400), (20, 300)] {
        let mut json = generated("20x20", Rules::default());
        json["r"] = json!(rows);
        json["tiles"].as_array_mut().unwrap().truncate(tiles);
        let problem = from_json(&json.to_string()).unwrap();
        let answer = solve(&problem, &fast);
        let certificate = certificate(&problem, &answer);
        assert_eq!(
            (refusal(&certificate), &certificate[0]["lower_bound"]),
            (None, &json!(answer.lower_bound))
        );
    }
}

/// Each mutant has a right solution and nodes to spare, so only its bound can be refused.
#[test]
fn a_mutant_is_confirmed_only_if_its_claim_is_true() {
    let (mut false_claims, mut other) = (0, json!({}));
    for mut random in cases(150) {
        let problem = any_problem(&mut random, 4);
        let original = certificate(&problem, &solve(&problem, &options()));
        let mut changed = original[0]["problem"].clone();
        *any_leaf(&mut random, &mut changed["tiles"]) = json!(random.below(3));
        for problem in [problem, from_json(&changed.to_string()).unwrap()] {
            let (optimum, dearest) = brute_force(&problem);
            let [mut claim, _] = certificate(&problem, &dearest);
            for mutation in 0..16 {
                let mut evidence = if mutation == 0 { other.clone() } else { original[1].clone() };
                let (key, number) =
                    *pick(&mut random, &[("prices", 900), ("heights", 900), ("order", 5)]);
                match (mutation % 4, evidence.get_mut(key)) {
                    (1, Some(list)) => *any_leaf(&mut random, list) = json!(random.below(number)),
                    (2, Some(Value::Array(list))) => list.truncate(random.below(list.len())),
                    (3, _) => evidence["hub"] = json!([1 + random.below(4), random.below(4)]),
                    _ => {}
                }
                evidence["nodes"] = json!(1_000_000);
                let bound = *pick(
                    &mut random,
                    &[optimum + 1, original[0]["lower_bound"].as_u64().unwrap()],
                );
                claim["lower_bound"] = json!(bound);
                let mutant = [claim.clone(), evidence];
                assert!(bound <= optimum || refusal(&mutant).is_some(), "{mutant:?}");
                false_claims += usize::from(bound > optimum && bound <= dearest.cost);
            }
        }
        other = original[1].clone();
    }
    assert!(false_claims > 1500, "{false_claims}");
}

#[test]
fn an_unsound_solver_is_caught() {
    let mut caught = 0;
    for mut random in cases(60) {
        let problem = any_problem(&mut random, 4);
        let (optimum, mut wrong) = brute_force(&problem);
        wrong.lower_bound = optimum + 1;
        if wrong.cost > optimum {
            let error = certify(1, &problem, &wrong, &options()).unwrap_err();
            assert_eq!(
                error.cause(),
                "the answer is wrong: there is a layout that costs less than the bound"
            );
            caught += 1;
        }
    }
    assert!(caught > 30, "{caught}");
}
