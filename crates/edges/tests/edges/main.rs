//! The Tile Game through its public interface.

mod boards;
mod brute_force;
mod generating;
mod matching;
mod properties;
mod rules;
mod small;
mod solving;

use std::num::NonZeroUsize;

use tilewright_core::Options;
use tilewright_core::random::Random;
use tilewright_edges::{Board, Problem, Rules};

/// Options for a search that runs to its proof, however slow the machine.
fn unhurried(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    options
}

/// A Tile Game with values up to `top`.
fn uniform(board: &str, tiles: usize, top: usize, seed: u64) -> Problem {
    let (board, mut random): (Board, _) = (board.parse().unwrap(), Random::new(seed));
    let tile = |_| (0..board.sides()).map(|_| random.below(top + 1) as i32).collect();
    let tiles = (0..tiles).map(tile).collect();
    Problem::new(board, tiles, Rules::default()).unwrap()
}
