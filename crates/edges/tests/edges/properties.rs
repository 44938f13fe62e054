//! Random small problems of every kind, against brute force.

use std::sync::Mutex;
use std::time::Duration;

use tilewright_core::Options;
use tilewright_core::random::Random;
use tilewright_edges::{Board, Match, Problem, Rules, solve, solve_with, verify};

use crate::small::{cases, pick, problem, tiles};
use crate::{brute_force, unhurried, uniform};

/// Options under which a search may have to stop short.
fn hurried(random: &mut Random) -> Options {
    let mut options = unhurried(1 + random.below(2));
    options.seed = random.bits();
    match random.below(3) {
        0 => options.fast = true,
        1 => options.time_limit = Some(Duration::from_micros(random.below(500) as u64)),
        _ => {
            options.memory_limit = Some(1 << random.below(20));
            options.time_limit = Some(Duration::from_millis(5));
        }
    }
    options
}

fn hold_against_brute_force(matching: Match, seed: u64) {
    for case in 0..cases() {
        let mut random = Random::stream(seed, case);
        let problem = problem(&mut random, matching);
        let optimum = brute_force::optimum(&problem) as u64;

        let last_seen = Mutex::new((0, u64::MAX));
        let answer = solve_with(&problem, &unhurried(1 + random.below(2)), &|seen| {
            let now = (seen.lower_bound, seen.cost);
            let before = std::mem::replace(&mut *last_seen.lock().unwrap(), now);
            assert!((before.0..=optimum).contains(&now.0), "case {case}: {problem:?}");
            assert!((optimum..=before.1).contains(&now.1), "case {case}: {problem:?}");
        });
        assert_eq!(
            (answer.cost, answer.lower_bound),
            (optimum, optimum),
            "case {case}: {problem:?}"
        );
        assert_eq!(verify(&problem, &answer.layout), Ok(optimum));
        let filled = answer.layout.iter().flatten().count();
        assert_eq!(filled, problem.tiles().len().min(problem.board().cells()));

        let answer = solve(&problem, &hurried(&mut random));
        assert!((answer.lower_bound..=answer.cost).contains(&optimum), "case {case}: {problem:?}");
        assert_eq!(verify(&problem, &answer.layout), Ok(answer.cost));
    }
}

#[test]
fn difference_agrees_with_brute_force() {
    hold_against_brute_force(Match::Difference, 1);
}

#[test]
fn equal_agrees_with_brute_force() {
    hold_against_brute_force(Match::Equal, 2);
}

#[test]
fn opposite_agrees_with_brute_force() {
    hold_against_brute_force(Match::Opposite, 3);
}

#[test]
fn a_gap_of_a_few_huge_edges_among_small_ones_is_closed() {
    for case in 0..40 {
        let mut random = Random::stream(5, case);
        let mut tiles = tiles(&mut random, 6, 4, &[0, 1, 2, 3, 4, 5]);
        for _ in 0..=random.below(4) {
            tiles[random.below(6)][random.below(4)] = 1_000_000_000;
        }
        let problem = Problem::new("2x3".parse().unwrap(), tiles, Rules::default()).unwrap();
        let (answer, optimum) = (solve(&problem, &unhurried(1)), brute_force::optimum(&problem));
        assert_eq!([answer.cost, answer.lower_bound], [optimum as u64; 2], "case {case}");
    }
}

/// Past the reach of brute force. Mirroring and renumbering keep the optimum, but change the
/// symmetry, the cycle and every limit in the search, so a wrongly pruned layout shows.
#[test]
fn the_optimum_survives_a_mirror_and_a_renumbering() {
    let boards =
        [("3x4", 12), ("4x4", 16), ("4x4", 13), ("2x7", 17), ("hex:1", 9), ("triangle:4", 16)];
    for case in 0..cases().div_ceil(25) {
        let mut random = Random::stream(4, case);
        let (board, tiles) = pick(&mut random, &boards);
        let problem = uniform(board, tiles, pick(&mut random, &[9, 99, 1_000_000_000]), case);

        let (cells, sides) = (problem.board().cells(), problem.board().sides());
        let mut numbers: Vec<_> = (0..cells).collect();
        random.shuffle(&mut numbers);
        let mirror = |(cell, side): (usize, usize)| (numbers[cell], sides - 1 - side);
        let seams = problem.board().seams().map(|seam| seam.map(mirror));
        let board = Board::from_seams(cells, sides, seams).unwrap();
        let tiles = problem.tiles().map(|tile| tile.iter().rev().copied().collect()).collect();
        let twin = Problem::new(board, tiles, Rules::default()).unwrap();

        let (answer, other) = (solve(&problem, &unhurried(1)), solve(&twin, &unhurried(2)));
        assert!(answer.optimal() && other.optimal());
        assert_eq!(answer.cost, other.cost, "case {case}: {problem:?}");
    }
}
