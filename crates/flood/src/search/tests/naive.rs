//! Breadth-first search over whole grids, which shares no code with the solver or the rules.

use std::collections::HashSet;

use crate::Problem;

type Grid = Vec<Option<usize>>;

/// The fewest moves at the problem's start.
pub fn optimum(problem: &Problem) -> u64 {
    let (board, (row, col)) = (problem.board(), problem.start());
    let (cols, touching) = (board.cols(), touching(problem));
    let colour = |cell| board.get(cell / cols, cell % cols).map(|colour| colour.index());
    let first: Grid = (0..board.rows() * cols).map(colour).collect();
    let (mut seen, mut grids) = (HashSet::new(), vec![first]);
    let is_won = |grid: &Grid| grid.iter().flatten().all(|&c| Some(c) == grid[row * cols + col]);
    let mut moves = 0;
    while !grids.iter().any(is_won) {
        let mut next = Vec::new();
        for grid in &grids {
            let mut region = vec![row * cols + col];
            let mut place = 0;
            while let Some(&cell) = region.get(place) {
                for &other in &touching[cell] {
                    if grid[other] == grid[cell] && !region.contains(&other) {
                        region.push(other);
                    }
                }
                place += 1;
            }
            for colour in 0..board.colours().len() {
                let mut child = grid.clone();
                region.iter().for_each(|&cell| child[cell] = Some(colour));
                if seen.insert(child.clone()) {
                    next.push(child);
                }
            }
        }
        (grids, moves) = (next, moves + 1);
    }
    moves
}

/// For each cell, the cells that it touches.
fn touching(problem: &Problem) -> Vec<Vec<usize>> {
    let (rows, cols, rules) = (problem.board().rows(), problem.board().cols(), problem.rules());
    let apart = |a: usize, b: usize, length: usize| {
        if rules.wrap { a.abs_diff(b).min(length - a.abs_diff(b)) } else { a.abs_diff(b) }
    };
    let touch = |a: usize, b: usize| {
        let (down, across) = (apart(a / cols, b / cols, rows), apart(a % cols, b % cols, cols));
        if rules.diagonal { down.max(across) == 1 } else { down + across == 1 }
    };
    (0..rows * cols).map(|a| (0..rows * cols).filter(|&b| touch(a, b)).collect()).collect()
}
