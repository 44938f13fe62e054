//! The four suites of outside data.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use tilewright_edges::{Problem, solve, verify};
use tilewright_formats::edges::{ReadOptions, read};

use crate::unhurried;

pub fn path(name: &str) -> PathBuf {
    crate::files::outside(&format!("edges/{name}"))
}

fn problems(suite: &str) -> Vec<Problem> {
    let file = File::open(path(&format!("{suite}.jsonl"))).expect("the outside data is there");
    read(file, &ReadOptions::default()).unwrap().map(Result::unwrap).collect()
}

/// Each problem with the lowest cost known for it.
fn with_best(suite: &str) -> Vec<(Problem, u64)> {
    let best = fs::read_to_string(path(&format!("{suite}.best"))).unwrap();
    let best: Vec<_> = best.lines().map(|line| line.parse().unwrap()).collect();
    let problems = problems(suite);
    assert_eq!(problems.len(), best.len());
    problems.into_iter().zip(best).collect()
}

#[test]
#[ignore = "reads outside data"]
fn every_board_of_the_ladder_is_proven_at_its_best() {
    for (problem, best) in with_best("ladder") {
        let answer = solve(&problem, &unhurried(2));
        assert_eq!((answer.cost, answer.lower_bound), (best, best), "{:?}", problem.name());
    }
}

#[test]
#[ignore = "reads outside data"]
fn shapes_of_up_to_ten_tiles_are_proven() {
    let answers: Vec<_> = problems("shapes")[..4].iter().map(|p| solve(p, &unhurried(2))).collect();
    assert!(answers.iter().all(|answer| answer.optimal()));
    // CP-SAT proves the first and the third, and reaches these costs on the others.
    assert_eq!([answers[0].cost, answers[2].cost], [233, 898]);
    assert!(answers[1].cost <= 1046 && answers[3].cost <= 663);
}

#[test]
#[ignore = "reads outside data"]
fn no_bound_on_a_large_board_is_above_a_known_layout() {
    let mut options = unhurried(2);
    options.time_limit = Some(Duration::from_millis(300));
    let shapes = problems("shapes").into_iter().map(|problem| (problem, u64::MAX));
    for (problem, best) in
        [with_best("random"), with_best("planted")].concat().into_iter().chain(shapes)
    {
        let answer = solve(&problem, &options);
        assert_eq!(verify(&problem, &answer.layout), Ok(answer.cost));
        assert!(answer.lower_bound <= best, "{:?}", problem.name());
    }
}
