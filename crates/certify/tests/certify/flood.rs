use std::collections::HashSet;

use serde_json::{Value, json};
use tilewright_certify::flood::{certify, stated};
use tilewright_check::flood::layers::{Hope, Layer};
use tilewright_check::flood::{Game, Regions};
use tilewright_core::random::Random;
use tilewright_flood::{Answer, Problem, solve};
use tilewright_formats::flood::from_json;

use crate::{any_leaf, cases, lines, options, pick, refusal};

const COLOURS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

fn grid(random: &mut Random, rows: usize, cols: usize, colours: usize) -> Value {
    let mut row = |_| (0..cols).map(|_| *pick(random, &COLOURS[..colours])).collect::<Vec<_>>();
    json!({ "colours": COLOURS, "board": (0..rows).map(&mut row).collect::<Vec<_>>() })
}

/// A problem under any rules, with at most `side` rows and columns.
fn any_problem(random: &mut Random, side: usize, free: bool) -> Problem {
    loop {
        let [rows, cols, colours] =
            [side, side, 4].map(|most| most - random.below(most).min(random.below(most)));
        let mut json = grid(random, rows, cols, colours);
        for _ in 0..random.below(3) {
            *any_leaf(random, &mut json["board"]) = Value::Null;
        }
        if random.below(4) == 0 {
            let cells: Vec<_> = json["board"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|row| row.as_array().unwrap())
                .collect();
            let links: Vec<_> = (0..3 * cells.len() / 2)
                .map(|link| [link % cells.len(), random.below(cells.len())].map(|cell| cell + 1))
                .collect();
            json = json!({ "colours": COLOURS, "start": 1 + random.below(cells.len()), "cells": cells, "links": links });
        } else {
            json["lattice"] =
                json!(pick(random, &["square", "square", "hex", "hex-columns", "triangle"]));
            json["start"] = json!([1 + random.below(rows), 1 + random.below(cols)]);
            (json["wrap"], json["diagonal"]) =
                (json!(random.below(4) == 0), json!(random.below(4) == 0));
        }
        (json["free"], json["finish"]) = (json!(free), json!(COLOURS.get(random.below(12))));
        if let Ok(problem) = from_json(&json.to_string()) {
            return problem;
        }
    }
}

/// The fewest moves, by a breadth-first search over whole boards.
fn optimum(problem: &Problem) -> u64 {
    let cells = |problem: &Problem| {
        let board = problem.board();
        (0..board.rows() * board.cols())
            .map(|cell| board.get(cell / board.cols(), cell % board.cols()))
            .collect::<Vec<_>>()
    };
    let (mut layer, mut seen, mut moves) = (vec![problem.clone()], HashSet::new(), 0);
    while !layer.iter().any(Problem::is_won) {
        let children = layer.iter().flat_map(|now| {
            now.legal_moves().into_iter().map(|played| now.play(&[played]).unwrap())
        });
        (layer, moves) = (children.filter(|child| seen.insert(cells(child))).collect(), moves + 1);
    }
    moves
}

fn certificate(problem: &Problem) -> [Value; 2] {
    lines(&certify(1, problem, &solve(problem, &options()), &options()).unwrap().text)
}

#[test]
fn every_optimum_from_a_fixed_start_is_certified() {
    for mut random in cases(400) {
        let problem = any_problem(&mut random, 4, false);
        let certificate = certificate(&problem);
        assert_eq!(refusal(&certificate), None, "{certificate:?}");
        assert_eq!(certificate[0]["lower_bound"], optimum(&problem), "{certificate:?}");
        assert_eq!(
            from_json(&certificate[0]["problem"].to_string()).unwrap().fingerprint(),
            problem.fingerprint()
        );
    }
}

#[test]
fn a_free_game_gets_a_true_bound_and_no_more() {
    let mut optimal = 0;
    for mut random in cases(150) {
        let problem = any_problem(&mut random, 3, true);
        let (mut certificate, optimum) = (certificate(&problem), optimum(&problem));
        assert_eq!(refusal(&certificate), None, "{certificate:?}");
        assert!(certificate[0]["lower_bound"].as_u64() <= Some(optimum), "{certificate:?}");
        optimal += usize::from(certificate[0]["lower_bound"] == optimum);
        if optimum > 0 {
            claim_bound(&mut certificate[0], optimum + 1);
            assert!(refusal(&certificate).unwrap().contains("shows only"), "{certificate:?}");
        }
    }
    assert!(optimal > 75, "{optimal}");
}

#[test]
fn wide_layers_are_certified_alike_on_any_threads() {
    let problem = from_json(&grid(&mut Random::new(3), 24, 24, 6).to_string()).unwrap();
    let (answer, mut several) = (solve(&problem, &options()), options());
    several.threads = std::num::NonZeroUsize::new(3);
    let certificate = certify(1, &problem, &answer, &options()).unwrap();
    assert_eq!(certificate, certify(1, &problem, &answer, &several).unwrap());
    assert!(certificate.text.len() > 10_000 && certificate.lower_bound == answer.cost);
    assert_eq!(refusal(&lines(&certificate.text)), None);

    // Out of time, it keeps the solution and the bound that needs no layers.
    several.time_limit = Some(std::time::Duration::ZERO);
    let hurried = certify(1, &problem, &answer, &several).unwrap();
    assert!((1..answer.cost).contains(&hurried.lower_bound));
    assert_eq!(refusal(&lines(&hurried.text)), None);
}

/// Claims a bound, and repeats the last move until the solution is that long.
fn claim_bound(claim: &mut Value, bound: u64) {
    for key in ["moves", "at"] {
        if let Some(list) = claim.get_mut(key).and_then(Value::as_array_mut) {
            list.resize(list.len().max(bound as usize), list.last().unwrap().clone());
        }
    }
    (claim["cost"], claim["lower_bound"]) =
        (json!(claim["moves"].as_array().unwrap().len()), json!(bound));
}

/// Each mutant has a right solution, so only its bound can be refused.
#[test]
fn a_mutant_is_confirmed_only_if_its_claim_is_true() {
    let (mut false_claims, mut other) = (0, json!({}));
    for mut random in cases(60) {
        let original = certificate(&from_json(&grid(&mut random, 5, 4, 4).to_string()).unwrap());
        for mutation in 0..10 {
            let [claim, mut evidence] = original.clone();
            let (mut problem, mut bound) =
                (claim["problem"].clone(), claim["lower_bound"].as_u64().unwrap());
            match (mutation % 5, any_leaf(&mut random, &mut evidence["layers"])) {
                (0, _) => bound += 1,
                (1, _) => {
                    *any_leaf(&mut random, &mut problem["board"]) =
                        json!(pick(&mut random, &COLOURS[..4]))
                }
                // These drop a state, or name another cover.
                (2, Value::String(layer)) => drop(layer.remove(random.below(layer.len()))),
                (3, Value::String(layer)) => {
                    layer.insert(random.below(layer.len()), *pick(&mut random, &['0', '1', '3']))
                }
                _ => evidence = other.clone(),
            }
            evidence.as_object_mut().unwrap().retain(|_, value| !value.is_null());
            let problem = from_json(&problem.to_string()).unwrap();
            let [mut claim, _] = certificate(&problem);
            claim_bound(&mut claim, bound + mutation / 5);
            let is_false = claim["lower_bound"].as_u64() > Some(optimum(&problem));
            let mutant = [claim, evidence];
            assert!(!is_false || refusal(&mutant).is_some(), "{mutant:?}");
            false_claims += usize::from(is_false);
        }
        other = original[1].clone();
    }
    assert!(false_claims > 300, "{false_claims}");
}

/// Evidence from a solver with a bug: it takes one hopeful child to contain all the others, or else
/// forgets them.
fn unsound_layers(problem: &Problem, bound: u64, forgets: bool) -> Vec<String> {
    let game = Game::read(&stated(problem)).unwrap();
    let regions = Regions::new(&game).unwrap();
    let (mut layer, mut texts) = (Layer::first(&regions), Vec::new());
    for moves in (0..bound as usize - regions.final_moves().place() - 1).rev() {
        let all: Vec<_> = (0..layer.children()).collect();
        let hopeful = layer.hopeful(&all, Hope { moves, tail: 0 }, &crate::UNLIMITED).unwrap();
        let mut numbers = vec![0];
        numbers.extend(hopeful.first().map(|first| 2 * first));
        numbers.extend(
            hopeful
                .windows(2)
                .filter(|_| !forgets)
                .flat_map(|pair| [2 * (pair[1] - pair[0]) - 1, 0]),
        );
        texts.push(numbers.into_iter().map(|number| char::from(b'0' + number as u8)).collect());
        layer = layer.select(&hopeful[..hopeful.len().min(1)]);
    }
    texts
}

#[test]
fn an_unsound_solver_is_caught() {
    let mut causes = HashSet::new();
    for mut random in cases(20) {
        let problem = from_json(&grid(&mut random, 8, 8, 5).to_string()).unwrap();
        let mut moves = solve(&problem, &options()).moves;
        moves.push(moves[moves.len() - 1]);
        let wrong = Answer::checked(&problem, moves.clone(), moves.len() as u64, false).unwrap();
        let error = certify(1, &problem, &wrong, &options()).unwrap_err();
        assert_eq!(error.cause(), "the answer is wrong: there is a solution below its bound");
        for forgets in [false, true] {
            let [mut claim, _] = certificate(&problem);
            claim_bound(&mut claim, wrong.cost);
            let evidence = json!({ "layers": unsound_layers(&problem, wrong.cost, forgets) });
            causes.insert(refusal(&[claim, evidence]).unwrap());
        }
    }
    assert!(causes.iter().any(|cause| cause.contains("was dropped")), "{causes:?}");
    assert!(causes.contains("a cover is wrong"), "{causes:?}");
}
