//! Where to draw the cells of a graph: about as far apart as the paths between them are long.
//!
//! This is stress minimisation by stochastic gradient descent, after Zheng, Pawar and Goodman. In a
//! large graph only the paths from some cells count, besides the links.

use std::collections::VecDeque;

use tilewright_core::random::Random;
use tilewright_core::{Kind, Note, Result};
use tilewright_flood::Board;

use crate::render::Point;

const MAX_CELLS: usize = 10_000;
const MAX_LINKS: usize = 200_000;
/// About so many paths count.
const PATHS: usize = 1_000_000;
const ROUNDS: i32 = 24;
/// In widths of a cell.
const LINK_LENGTH: f32 = 1.7;
const LEAST_DISTANCE: f32 = 1.15;

/// The centre of each cell, where cells are 1 wide and together touch both axes.
pub fn lay_out(board: &Board) -> Result<Vec<Point>> {
    if board.cols() > MAX_CELLS || board.links().count() > MAX_LINKS {
        let cause = "a picture of a graph is limited to 10,000 cells and 200,000 links";
        return Err(Note::new(Kind::TooLarge, cause).into());
    }
    let (mut random, mut paths) = (Random::new(0), paths(board));
    let mut spots: Vec<Point> =
        (0..board.cols()).map(|_| (random.unit() as f32, random.unit() as f32)).collect();
    let longest = paths.iter().map(|path| path.2).fold(1.0, f32::max);
    for round in 0..ROUNDS {
        // At first every path is set right outright. In the end even a link is only nudged.
        let done = round as f32 / (ROUNDS - 1) as f32;
        let rate = longest.powi(2).powf(1.0 - done) * 0.02_f32.powf(done);
        random.shuffle(&mut paths);
        for &(one, other, length) in &paths {
            pull(
                &mut spots,
                [one, other].map(usize::from),
                length,
                (rate / length / length).min(1.0),
            );
        }
    }
    straighten(&mut spots);
    spread(&mut spots);
    let (left, top) = spots.iter().fold((f32::MAX, f32::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
    Ok(spots.into_iter().map(|(x, y)| (x - left + 0.5, y - top + 0.5)).collect())
}

/// Pairs of cells, and the links between them. Islands count as a little way apart.
fn paths(board: &Board) -> Vec<(u16, u16, f32)> {
    let cells = board.cols();
    let mut neighbours = vec![Vec::new(); cells];
    for (one, other) in board.links() {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    let mut paths: Vec<_> = board.links().map(|(a, b)| (a as u16, b as u16, 1.0)).collect();
    for from in (0..cells).step_by(1 + cells * cells / PATHS) {
        let (mut lengths, mut queue) = (vec![None; cells], VecDeque::from([(from, 0.0_f32)]));
        lengths[from] = Some(0.0);
        while let Some((cell, length)) = queue.pop_front() {
            for &next in &neighbours[cell] {
                if lengths[next].is_none() {
                    lengths[next] = Some(length + 1.0);
                    queue.push_back((next, length + 1.0));
                }
            }
        }
        let apart = (cells as f32).sqrt() + 1.0;
        let others = (0..cells).filter(|&to| to != from);
        paths.extend(others.map(|to| (from as u16, to as u16, lengths[to].unwrap_or(apart))));
    }
    paths
}

/// Moves two cells this share of the way to being `length` apart.
fn pull(spots: &mut [Point], [one, other]: [usize; 2], length: f32, share: f32) {
    let (dx, dy) = (spots[one].0 - spots[other].0, spots[one].1 - spots[other].1);
    let distance = (dx * dx + dy * dy).sqrt().max(1e-6);
    let by = share * (distance - length) / distance / 2.0;
    spots[one] = (spots[one].0 - by * dx, spots[one].1 - by * dy);
    spots[other] = (spots[other].0 + by * dx, spots[other].1 + by * dy);
}

/// Turns the drawing so that it is widest from left to right.
fn straighten(spots: &mut [Point]) {
    let count = spots.len() as f32;
    let mean = spots.iter().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count));
    let centred = spots.iter().map(|(x, y)| (x - mean.0, y - mean.1));
    let (skew, width) =
        centred.fold((0.0, 0.0), |sum, (x, y)| (sum.0 + 2.0 * x * y, sum.1 + x * x - y * y));
    let (sin, cos) = (f32::atan2(skew, width) / 2.0).sin_cos();
    spots.iter_mut().for_each(|(x, y)| (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin));
}

/// Enlarges the drawing until its cells have room, and parts those that still overlap.
fn spread(spots: &mut [Point]) {
    let reach = |part: fn(&Point) -> f32| {
        let parts = spots.iter().map(part);
        parts.clone().fold(f32::MIN, f32::max) - parts.fold(f32::MAX, f32::min) + 1.0
    };
    let crowding = (spots.len() as f32 / reach(|spot| spot.0) / reach(|spot| spot.1)).sqrt();
    let scale = LINK_LENGTH * (1.4 * crowding).max(1.0);
    spots.iter_mut().for_each(|(x, y)| (*x, *y) = (*x * scale, *y * scale));
    let mut order: Vec<usize> = (0..spots.len()).collect();
    for _ in 0..ROUNDS {
        order.sort_by(|&a, &b| spots[a].0.total_cmp(&spots[b].0));
        for (place, &one) in order.iter().enumerate() {
            for &other in &order[place + 1..] {
                let (dx, dy) = (spots[other].0 - spots[one].0, spots[other].1 - spots[one].1);
                if dx > 2.0 * LEAST_DISTANCE {
                    break;
                } else if dx * dx + dy * dy < LEAST_DISTANCE * LEAST_DISTANCE {
                    pull(spots, [one, other], 1.05 * LEAST_DISTANCE, 1.0);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_never_overlap_and_links_are_short() {
        let grid = (0..64).flat_map(|c| [(c, c + 8), (c, c + usize::from(c % 8 < 7))]);
        let grid: Vec<_> = grid.filter(|link| link.1 < 64).collect();
        let star: Vec<_> = (1..64).map(|cell| (0, cell)).collect();
        let complete = (0..64).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
        for (links, longest) in [(grid, 3.5), (star, 20.0), (complete, 30.0), (Vec::new(), 0.0)] {
            let board =
                Board::from_names(1, 64, [Some("a"); 64]).unwrap().with_links(links).unwrap();
            let spots = lay_out(&board).unwrap();
            let gap =
                |(a, b): (usize, usize)| (spots[a].0 - spots[b].0).hypot(spots[a].1 - spots[b].1);
            assert!((0..64).all(|one| (0..one).all(|other| gap((one, other)) >= 1.0)));
            assert!(board.links().all(|link| gap(link) < longest));
        }
    }
}
