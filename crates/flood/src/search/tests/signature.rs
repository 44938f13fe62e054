//! The states that each search makes on fixed boards. A change that should alter no search must
//! leave these counts as they are.

use tilewright_core::Budget;

use super::{KERNELS, classic, options};
use crate::search::{Incumbent, Regions, Task};

/// The total of the costs and of the nodes, over a few boards of each side and number of colours.
fn signature(boards: &[(usize, usize)], fast: bool, kernel: impl Fn(Task)) -> (usize, u64) {
    let (mut cost, mut nodes) = (0, 0);
    for (seed, &(side, colours)) in (0..3).flat_map(|seed| boards.iter().map(move |b| (seed, b))) {
        let board = Regions::new(&classic(side, side, colours, seed));
        let best = Incumbent::new(&|_, _| {});
        kernel(Task { board: &board, fast, budget: &Budget::start(&options(1)), best: &best });
        (cost, nodes) = (cost + best.cost(), nodes + best.nodes());
    }
    (cost, nodes)
}

/// Seeded levels with a par are steered by fast answers, so this cost is a promise.
#[test]
fn the_fast_search_keeps_its_signature() {
    let boards = [(8, 4), (14, 6), (12, 12), (30, 6), (60, 8)];
    assert_eq!(KERNELS.map(|kernel| signature(&boards, true, kernel)), [(561, 66_197); 4]);
}

#[test]
fn the_proof_keeps_its_signature() {
    let boards = [(14, 6), (12, 12), (20, 6), (24, 4), (16, 9)];
    assert_eq!(KERNELS.map(|kernel| signature(&boards, false, kernel)), [(372, 232_417); 4]);
}
