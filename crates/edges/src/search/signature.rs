//! Each search's node count on fixed problems, on one thread.
//!
//! A change that should only tidy or speed up the code must leave these as they are, on every
//! kernel: `TILEWRIGHT_SIMD` picks one. A change to what is searched updates them.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::incumbent::Incumbent;
use super::poses::Poses;
use super::tests::unhurried;
use super::{bound, layouts, proof};
use crate::{Board, Problem, Rules};

/// The nodes, the cost and the bound after a search of random tiles with values up to 99.
fn signature(board: &str, tiles: usize, search: fn(&Poses, &Incumbent, &Budget)) -> [u64; 3] {
    let (board, mut random): (Board, _) = (board.parse().unwrap(), Random::new(1));
    let tile = |_| (0..board.sides()).map(|_| random.below(100) as i32).collect();
    let tiles = (0..tiles).map(tile).collect();
    let problem = Problem::new(board, tiles, Rules::default()).unwrap();

    let poses = Poses::new(&problem);
    let incumbent = Incumbent::new(&poses, &|_| {});
    search(&poses, &incumbent, &Budget::start(&unhurried(1)));
    [incumbent.nodes(), incumbent.cost(), incumbent.bound()]
}

#[test]
fn the_proof_keeps_its_signature() {
    let prove = |poses: &Poses, incumbent: &Incumbent, budget: &Budget| {
        layouts::first(poses, incumbent, budget);
        proof::search(poses, incumbent, budget, 0);
    };
    let problems = [("4x5", 20), ("3x3", 14), ("hex:1", 7), ("triangle:4", 16)];
    let found = problems.map(|(board, tiles)| signature(board, tiles, prove));
    assert_eq!(
        found,
        [[944637, 413, 413], [35570, 1132, 1132], [11542, 720, 720], [305325, 278, 278]]
    );
}

#[test]
fn the_search_for_layouts_keeps_its_signature() {
    let round = |poses: &Poses, incumbent: &Incumbent, budget: &Budget| {
        layouts::round(poses, incumbent, budget, 0, 100_000.0);
    };
    let problems = [("12x12", 144), ("8x8", 90), ("hex:4", 50)];
    let found = problems.map(|(board, tiles)| signature(board, tiles, round));
    assert_eq!(found, [[109256, 831, 0], [126945, 4196, 0], [139121, 1612, 0]]);
}

#[test]
fn the_bounds_keep_their_signature() {
    let problems = [("12x12", 144), ("8x8", 90), ("hex:4", 50)];
    let found = problems.map(|(board, tiles)| signature(board, tiles, bound::raise));
    assert_eq!(found, [[7776, 10635, 259], [11520, 10598, 3838], [2562, 6420, 464]]);
}
