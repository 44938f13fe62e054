//! What `solve` promises at every size: a valid layout, a true bound, and the same bytes again.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use tilewright_core::random::Random;
use tilewright_edges::{
    Board, Context, Pin, Pose, Problem, Progress, Rules, breakdown, solve, solve_from, solve_in,
    solve_with, verify,
};

use crate::{unhurried, uniform};

/// The tiles of a perfect layout with a rim of 0, in the order of their cells.
fn planted(board: &Board, seed: u64) -> Vec<Vec<i32>> {
    let (mut tiles, mut random) = (vec![vec![0; board.sides()]; board.cells()], Random::new(seed));
    for [a, b] in board.seams() {
        let value = 1 + random.below(9999) as i32;
        (tiles[a.0][a.1], tiles[b.0][b.1]) = (value, value);
    }
    tiles
}

#[test]
fn a_proof_on_one_thread_is_repeatable() {
    let problem = uniform("4x4", 16, 99, 1);
    let answer = solve(&problem, &unhurried(1));
    assert!(answer.optimal());
    assert_eq!(solve(&problem, &unhurried(1)), answer);
}

/// The cost and the bound of a search that is cancelled at its nth better answer, and of all those.
fn cancelled_at(problem: &Problem, limit: Duration, nth: usize) -> ((u64, u64), Vec<(u64, u64)>) {
    let (mut options, seen) = (unhurried(1), Mutex::new(Vec::new()));
    (options.time_limit, options.seed) = (Some(limit), 7);
    let answer = solve_with(problem, &options, &|answer| {
        let mut seen = seen.lock().unwrap();
        seen.push((answer.cost, answer.lower_bound));
        if seen.len() == nth {
            options.cancel.cancel();
        }
    });
    ((answer.cost, answer.lower_bound), seen.into_inner().unwrap())
}

/// Effort is counted in better answers. No limit is ever reached, and none may shape the search.
#[test]
fn with_the_same_seed_more_effort_never_gives_a_worse_answer() {
    let mut random = Random::new(1);
    let powers = (0..12).map(|_| (0..4).map(|_| 1 << random.below(11)).collect()).collect();
    let uneven = Problem::new("3x4".parse().unwrap(), powers, Rules::default()).unwrap();
    let hour = Duration::from_secs(3600);
    for problem in [uneven, uniform("4x5", 20, 99, 3), uniform("7x7", 7, 99, 3)] {
        let (_, whole) = cancelled_at(&problem, 1_000_000 * hour, usize::MAX);
        assert!(whole.len() > 5, "{whole:?}");
        assert!(whole.is_sorted_by(|a, b| a.0 >= b.0 && a.1 <= b.1));
        for nth in [whole.len() / 3, 2 * whole.len() / 3, whole.len() - 1] {
            let ((cost, bound), seen) = cancelled_at(&problem, hour, nth);
            assert_eq!(seen[..nth], whole[..nth]);
            assert!(cost <= seen[nth - 1].0 && bound >= seen[nth - 1].1);
            assert!(cost >= whole[whole.len() - 1].0);
        }
    }
}

#[test]
fn threads_share_a_proof() {
    let problem = uniform("4x5", 20, 99, 2);
    let (alone, shared) = (solve(&problem, &unhurried(1)), solve(&problem, &unhurried(3)));
    assert!(alone.optimal() && shared.optimal());
    assert_eq!(alone.cost, shared.cost);
}

#[test]
fn a_hidden_layout_is_proven_with_light_spare_tiles() {
    let board = Board::rectangle(15, 15).unwrap();
    let mut tiles = planted(&board, 3);
    tiles.extend([vec![0, 0, 0, 1], vec![0, 1, 0, 1]]);
    Random::new(3).shuffle(&mut tiles);
    let answer = solve(&Problem::new(board, tiles, Rules::default()).unwrap(), &unhurried(1));
    assert_eq!((answer.cost, answer.lower_bound), (3, 3));
}

#[test]
fn too_few_tiles_are_bounded_by_their_least_perimeter() {
    let mut options = unhurried(1);
    options.fast = true;
    for (board, tiles, perimeter) in
        [("40x40", 100, 40), ("hex:20", 19, 30), ("triangle:30", 24, 12)]
    {
        let board: Board = board.parse().unwrap();
        let tiles = vec![vec![5; board.sides()]; tiles];
        let answer = solve(&Problem::new(board, tiles, Rules::default()).unwrap(), &options);
        assert_eq!(answer.lower_bound, 5 * perimeter);
    }
}

#[test]
fn a_large_board_with_few_open_cells_is_proven() {
    let problem = uniform("30x30", 900, 99, 4);
    let mut rules = Rules::default();
    let pinned = (0..900).filter(|cell| cell % 30 > 2 || cell / 30 > 2);
    rules.pins = pinned.map(|cell| Pin { cell, pose: Pose { tile: cell, turn: 0 } }).collect();
    let tiles = problem.tiles().map(Vec::from).collect();
    let problem = Problem::new(problem.board().clone(), tiles, rules).unwrap();
    assert!(solve(&problem, &unhurried(1)).optimal());
}

#[test]
fn the_largest_sums_do_not_overflow() {
    let board = Board::from_seams(250_000, 16, []).unwrap();
    let problem = Problem::new(board, vec![vec![1_000_000_000; 16]; 250_000], Rules::default());
    let answer = solve(&problem.unwrap(), &unhurried(1));
    assert_eq!((answer.cost, answer.optimal()), (4_000_000_000_000_000, true));
}

#[test]
fn no_time_at_all_still_gives_a_layout() {
    let (problem, mut options) = (uniform("100x100", 10_000, 1_000_000_000, 5), unhurried(2));
    options.time_limit = Some(Duration::ZERO);
    let answer = solve(&problem, &options);
    assert_eq!(verify(&problem, &answer.layout), Ok(answer.cost));
    assert!(answer.lower_bound < answer.cost && !answer.interrupted);
}

#[test]
fn a_cancel_ends_a_proof_with_a_true_answer() {
    let (problem, options) = (uniform("7x7", 49, 99, 6), unhurried(2));
    let first_bound = OnceLock::new();
    let answer = solve_with(&problem, &options, &|seen| {
        if seen.lower_bound > 0 && seen.lower_bound > *first_bound.get_or_init(|| seen.lower_bound)
        {
            options.cancel.cancel();
        }
    });
    assert!(answer.interrupted && answer.lower_bound > 0);
    assert_eq!(verify(&problem, &answer.layout), Ok(answer.cost));
}

#[test]
fn a_known_layout_is_never_given_up_for_a_worse_one() {
    let mut hurried = unhurried(1);
    hurried.time_limit = Some(Duration::ZERO);
    for tiles in [12, 16, 20] {
        let problem = uniform("4x4", tiles, 99, 7);
        let mut fast = unhurried(1);
        fast.fast = true;
        let mut known = solve(&problem, &fast).layout;
        for _ in 0..3 {
            let answer = solve_from(&problem, &known, &hurried, &|_| {}).unwrap();
            assert_eq!(verify(&problem, &answer.layout), Ok(answer.cost));
            assert!(answer.cost <= verify(&problem, &known).unwrap());
            known.iter_mut().find(|pose| pose.is_some()).unwrap().take();
        }
        assert!(solve_from(&problem, &known[1..], &hurried, &|_| {}).is_err());
    }
}

#[test]
fn a_cost_splits_into_seams_rim_and_tiles_left_out() {
    let tiles = vec![vec![1, 2, 3, 4], vec![5, 6, 7, 8], vec![1, 1, 1, 1], vec![0, 0, 9, 0]];
    let mut rules = Rules::default();
    let pin = Pin { cell: 0, pose: Pose { tile: 2, turn: 0 } };
    rules.pins = vec![pin];
    let problem = Problem::new("1x2".parse().unwrap(), tiles, rules).unwrap();
    let parts = breakdown(&problem, &[Some(pin.pose), Some(Pose { tile: 0, turn: 0 })]).unwrap();
    assert_eq!([parts.seams, parts.rim, parts.left_out, parts.unavoidable], [3, 9, 35, 19]);

    let mut hurried = unhurried(1);
    hurried.time_limit = Some(Duration::ZERO);
    assert!(solve(&problem, &hurried).lower_bound >= 19);
}

#[test]
fn a_proof_that_is_cut_short_again_and_again_ends_at_the_optimum() {
    let problem = uniform("4x5", 20, 99, 2);
    let (optimum, saved) = (solve(&problem, &unhurried(1)).cost, Mutex::new(None));
    let save = |progress: &Progress| *saved.lock().unwrap() = Some(progress.clone());
    let mut last = (0, u64::MAX);
    for attempt in 1.. {
        let mut options = unhurried(1 + attempt % 3);
        options.time_limit = Some(Duration::from_millis(1).mul_f64(1.3_f64.powi(attempt as i32)));
        let resume = saved.lock().unwrap().clone();
        let context = Context { resume: resume.as_ref(), save: Some(&save), ..Context::default() };
        let answer = solve_in(&problem, &options, context).unwrap();
        assert!((last.0..=optimum).contains(&answer.lower_bound));
        assert!((optimum..=last.1).contains(&answer.cost));
        last = (answer.lower_bound, answer.cost);
        if answer.optimal() {
            break;
        }
    }
}
