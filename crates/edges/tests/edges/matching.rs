//! Solving and counting matching puzzles, as a caller meets them.

use std::ops::ControlFlow;
use std::time::Duration;

use tilewright_edges::{Match, Part, Pose, Problem, Rules, count, count_with, solve};

use crate::generating::{first, recipe};
use crate::{unhurried, uniform};

fn puzzle(board: &str, matching: Match, rim: Option<i32>, tiles: &[[i32; 4]]) -> Problem {
    let mut rules = Rules::new(matching);
    rules.rim = rim;
    Problem::new(board.parse().unwrap(), tiles.iter().map(Vec::from).collect(), rules).unwrap()
}

fn reason(problem: &Problem) -> (u64, String) {
    let answer = solve(problem, &unhurried(1));
    assert!(answer.optimal());
    (answer.cost, answer.reason.unwrap_or_default())
}

#[test]
fn the_odd_symbols_are_named_as_the_user_spelled_them() {
    let tiles = [[0, 1, 2, 0], [0, 2, 3, 0], [0, 3, 3, 0], [0, 2, 1, 0]];
    let odd = puzzle("2x2", Match::Equal, Some(0), &tiles).with_symbols([(2, "red".into())]);
    let expected = "symbol red is on 3 edges, which leaves an odd number; \
        symbol 3 is on 3 edges, which leaves an odd number; \
        so the edges can match at most 3 of 4 seams";
    assert_eq!(reason(&odd), (1, expected.into()));

    let short = puzzle("1x1", Match::Equal, Some(0), &[[0, 0, 5, 0]]);
    assert_eq!(reason(&short), (1, "symbol 0 is on 3 edges and the rim needs 4".into()));

    let heads = puzzle("1x2", Match::Opposite, None, &[[1; 4], [1; 4]]);
    let expected = "symbol 1 is on 8 edges, but symbol -1 is on 0 edges; \
        so the edges can match at most 0 of 1 seam";
    assert_eq!(reason(&heads), (1, expected.into()));
}

#[test]
fn a_puzzle_can_be_impossible_for_no_reason_that_a_count_shows() {
    let tiles = [[0, 1, 1, 0], [0, 1, 1, 0], [0, 2, 2, 0], [0, 2, 2, 0]];
    assert_eq!(reason(&puzzle("2x2", Match::Equal, Some(0), &tiles)), (2, String::new()));
}

#[test]
fn swaps_of_identical_tiles_are_counted_past_64_bits() {
    let counted = |tiles| {
        let blank = puzzle("5x5", Match::Equal, None, &vec![[7; 4]; tiles]);
        let found = count(&blank, &unhurried(2)).unwrap();
        assert_eq!((found.distinct, found.complete, found.count.to_u64()), (1, true, None));
        found.count.to_string()
    };
    assert_eq!(counted(25), "15511210043330985984000000", "25!");
    assert_eq!(counted(27), "5444434725209176080384000000", "27! / 2!");
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let endless = first(&recipe("12x12", Match::Equal, Some(4)), 0);
    let mut options = unhurried(2);
    options.time_limit = Some(Duration::from_millis(20));
    let timed_out = count(&endless, &options).unwrap();
    assert!(!timed_out.complete && !timed_out.interrupted);

    let options = unhurried(2);
    options.cancel.cancel();
    let cancelled = count(&endless, &options).unwrap();
    assert!(!cancelled.complete && cancelled.interrupted);

    let stop = |_: &[Option<Pose>]| ControlFlow::Break(());
    let many = first(&recipe("3x3", Match::Opposite, Some(2)), 0);
    let stopped = count_with(&many, &unhurried(1), Part::WHOLE, Some(&stop)).unwrap();
    assert_eq!((stopped.distinct, stopped.complete), (1, false));
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let error = count(&uniform("2x2", 4, 9, 0), &unhurried(1)).unwrap_err();
    assert!(error.cause().starts_with("only a matching puzzle can be counted"));
    let mut options = unhurried(1);
    options.memory_limit = Some(1 << 20);
    let error = count(&first(&recipe("50x50", Match::Equal, None), 0), &options).unwrap_err();
    assert_eq!(error.cause(), "the search needs 2 MB: raise memory_limit");
    assert_eq!("2/3".parse(), Part::new(1, 3));
    for text in ["0/3", "4/3", "1/0", "3", "a/b"] {
        assert!(text.parse::<Part>().is_err(), "{text}");
    }
}

/// Each of these outlasts the first dive, so the beam and the exhaustive search take turns.
#[test]
fn a_proof_on_one_thread_is_repeatable() {
    for (board, colours) in [("6x6", 7), ("7x7", 4), ("5x6", 6)] {
        let problem = first(&recipe(board, Match::Equal, Some(colours)), 1);
        let answer = solve(&problem, &unhurried(1));
        assert_eq!(answer.cost, 0);
        assert_eq!(solve(&problem, &unhurried(1)), answer);
    }
}

#[test]
fn a_large_puzzle_with_many_colours_is_put_back_together() {
    let jigsaw = first(&recipe("60x60", Match::Equal, Some(1000)), 0);
    assert_eq!(solve(&jigsaw, &unhurried(1)).cost, 0);
}

#[test]
fn without_a_time_limit_a_hopeless_search_ends_with_its_widest_beam() {
    let mut options = unhurried(2);
    options.memory_limit = Some(18 << 20);
    let answer = solve(&first(&recipe("14x14", Match::Equal, Some(16)), 0), &options);
    assert!(!answer.interrupted && (1..40).contains(&answer.cost), "{}", answer.cost);
}
