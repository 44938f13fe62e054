//! Breadth-first search over whole boards, which shares no code with the solver.

use std::collections::{HashMap, HashSet};

use crate::Problem;

type Grid = Vec<Option<usize>>;

/// The fewest moves at the problem's start.
pub fn optimum(problem: &Problem) -> u64 {
    shortest_solutions(problem).0
}

/// The fewest moves at the problem's start, and how many sequences of that many colours win.
pub fn shortest_solutions(problem: &Problem) -> (u64, u64) {
    let (board, (row, col)) = (problem.board(), problem.start());
    let (cols, cells) = (board.cols(), board.rows() * board.cols());
    let start = row * cols + col;
    let around = |cell| problem.neighbours(cell / cols, cell % cols).into_iter();
    let touching: Vec<Vec<usize>> =
        (0..cells).map(|cell| around(cell).map(|(row, col)| row * cols + col).collect()).collect();
    let colour = |cell| board.get(cell / cols, cell % cols).map(|colour| colour.index());
    let is_won = |grid: &Grid| {
        let last = problem.finish().map(|finish| finish.index()).or(grid[start]);
        grid.iter().flatten().all(|&colour| Some(colour) == last)
    };
    let mut grids = HashMap::from([((0..cells).map(colour).collect::<Grid>(), 1)]);
    let (mut seen, mut moves) = (HashSet::new(), 0);
    while !grids.keys().any(is_won) {
        seen.extend(grids.keys().cloned());
        let mut next = HashMap::new();
        for (grid, ways) in &grids {
            let mut region = vec![start];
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
                if !seen.contains(&child) {
                    *next.entry(child).or_insert(0) += ways;
                }
            }
        }
        (grids, moves) = (next, moves + 1);
    }
    (moves, grids.iter().filter(|(grid, _)| is_won(grid)).map(|(_, ways)| ways).sum())
}
