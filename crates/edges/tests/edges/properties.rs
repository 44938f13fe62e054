//! Random small problems of every kind, against brute force.
//!
//! `TILEWRIGHT_CASES` sets how many problems are tried under each rule.

use std::sync::Mutex;
use std::time::Duration;

use tilewright_core::Options;
use tilewright_core::random::Random;
use tilewright_edges::{Board, Match, Pin, Pose, Problem, Rules, solve, solve_with, verify};

use crate::{brute_force, unhurried, uniform};

const BOARDS: [&str; 14] = [
    "1x1",
    "1x2",
    "1x4",
    "5x1",
    "2x2",
    "2x3",
    "3x2",
    "2x4",
    "3x3",
    "hex:0",
    "hex:1",
    "triangle:2",
    "triangle:3",
    "hex-of-triangles:1",
];
/// Brute force takes problems with up to this many layouts.
const MOST_LAYOUTS: f64 = 4e6;

fn cases() -> u64 {
    std::env::var("TILEWRIGHT_CASES").map_or(400, |cases| cases.parse().unwrap())
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// A built-in shape, a ring, or sides joined at random, even to the same cell.
fn board(random: &mut Random) -> Board {
    let (cells, sides) = (1 + random.below(6), 3 + random.below(4));
    let seams: Vec<_> = match random.below(4) {
        0 => {
            let mut ends: Vec<_> =
                (0..cells * sides).map(|end| (end / sides, end % sides)).collect();
            random.shuffle(&mut ends);
            ends.as_chunks().0.iter().copied().take(random.below(ends.len())).collect()
        }
        1 => {
            let side = 1 + random.below(sides - 1);
            (0..cells).map(|cell| [(cell, 0), ((cell + 1) % cells, side)]).collect()
        }
        _ => return pick(random, &BOARDS).parse().unwrap(),
    };
    Board::from_seams(cells, sides, seams).unwrap()
}

/// Values that are few or many, tiny or huge or both, and often share a factor.
fn palette(random: &mut Random, matching: Match) -> Vec<i32> {
    let (top, factor) = pick(random, &[(2, 1), (10, 1), (10, 6), (100, 1), (1_000_000_001, 1)]);
    let count = pick(random, if matching == Match::Difference { &[2, 5, 50] } else { &[2, 3, 6] });
    let mut values: Vec<_> = (0..count).map(|_| random.below(top) as i32 * factor).collect();
    values.extend(pick(random, &[None, None, Some(0), Some(1_000_000_000)]));
    if matching == Match::Opposite {
        values.extend(values.clone().iter().map(|value| -value));
    }
    values
}

/// Tiles of which some repeat an earlier one, and some look the same when turned.
fn tiles(random: &mut Random, count: usize, sides: usize, palette: &[i32]) -> Vec<Vec<i32>> {
    let mut tiles: Vec<Vec<i32>> = vec![];
    for made in 0..count {
        let mut tile: Vec<_> = (0..sides).map(|_| pick(random, palette)).collect();
        match random.below(8) {
            0 if made > 0 => tile.clone_from(&tiles[random.below(made)]),
            1 => tile = (0..sides).map(|side| tile[side % (sides / 2)]).collect(),
            _ => {}
        }
        tile.rotate_left(random.below(sides));
        tiles.push(tile);
    }
    tiles
}

fn problem(random: &mut Random, matching: Match) -> Problem {
    let (board, palette) = (board(random), palette(random, matching));
    let (cells, sides) = (board.cells(), board.sides());
    let fewest = if matching == Match::Difference { 1 } else { cells };
    let other_count = fewest + random.below(cells + 4 - fewest);
    let count = pick(random, &[cells, other_count]);

    let mut rules = Rules::new(matching);
    let any_rim = Some(pick(random, &palette));
    rules.rim = pick(random, &[Some(0), Some(0), None, any_rim]);
    rules.turn = random.below(5) > 0;
    let turns = if rules.turn { sides } else { 1 };
    let mut places: Vec<_> = (0..cells).collect();
    random.shuffle(&mut places);
    let pins = pick(random, &[0, 0, 0, 0, 0, 1, 2, cells - 1, cells]).min(count);
    let pin = |(tile, &cell)| Pin { cell, pose: Pose { tile, turn: random.below(turns) } };
    rules.pins = places.iter().take(pins).enumerate().map(pin).collect();

    let choices =
        (rules.pins.len()..cells.min(count)).map(|used| (count.max(cells) - used) * turns);
    if choices.map(|choices| choices as f64).product::<f64>() > MOST_LAYOUTS {
        return problem(random, matching);
    }
    Problem::new(board, tiles(random, count, sides, &palette), rules).unwrap()
}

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
