//! Counts by trying every tile in every turn, cell by cell. It shares nothing with the searches.

use std::collections::BTreeSet;

use crate::{Board, Pose, Problem};

/// The values that a layout shows, by cell and side.
pub type Picture = Vec<Vec<i32>>;

/// The fewest mismatches and all the layouts with so few, unless that takes more than `nodes`.
pub fn cheapest(problem: &Problem, nodes: usize) -> Option<(u64, Vec<Vec<Pose>>)> {
    let mut search = Search { problem, layout: Vec::new(), found: Vec::new(), nodes };
    for allowance in 0.. {
        search.extend(allowance)?;
        if !search.found.is_empty() {
            return Some((allowance, search.found));
        }
    }
    None
}

/// All the layouts without a mismatch.
pub fn perfect(problem: &Problem) -> Vec<Vec<Pose>> {
    let mut search = Search { problem, layout: Vec::new(), found: Vec::new(), nodes: usize::MAX };
    search.extend(0);
    search.found
}

struct Search<'a> {
    problem: &'a Problem,
    layout: Vec<Pose>,
    found: Vec<Vec<Pose>>,
    nodes: usize,
}

impl Search<'_> {
    fn extend(&mut self, allowance: u64) -> Option<()> {
        let (problem, cell) = (self.problem, self.layout.len());
        let (board, rules) = (problem.board(), problem.rules());
        self.nodes = self.nodes.checked_sub(1)?;
        if cell == board.cells() {
            self.found.push(self.layout.clone());
            return Some(());
        }
        for pose in choices(problem, &self.layout) {
            self.layout.push(pose);
            let shown = |(cell, side): (usize, usize)| problem.edge(self.layout[cell], side);
            let cost = |side| match board.across(cell, side) {
                None => rules.rim_cost(shown((cell, side))),
                Some(end) if end > (cell, side) => 0,
                Some(end) => rules.matching.seam_cost(shown((cell, side)), shown(end)),
            };
            if let Some(left) = allowance.checked_sub((0..board.sides()).map(cost).sum()) {
                self.extend(left)?;
            }
            self.layout.pop();
        }
        Some(())
    }
}

/// What may come next. Turns of a tile that look alike count once.
fn choices(problem: &Problem, layout: &[Pose]) -> Vec<Pose> {
    let (rules, sides) = (problem.rules(), problem.board().sides());
    if let Some(pin) = rules.pins.iter().find(|pin| pin.cell == layout.len()) {
        return vec![pin.pose];
    }
    let taken = || layout.iter().copied().chain(rules.pins.iter().map(|pin| pin.pose));
    let tiles = (0..problem.tiles().len()).filter(|&tile| taken().all(|pose| pose.tile != tile));
    let turns = |tile| (0..if rules.turn { sides } else { 1 }).map(move |turn| Pose { tile, turn });
    let alike = |a, b| (0..sides).all(|side| problem.edge(a, side) == problem.edge(b, side));
    let is_new = |&pose: &Pose| turns(pose.tile).take(pose.turn).all(|other| !alike(pose, other));
    tiles.flat_map(turns).filter(is_new).collect()
}

pub fn picture(problem: &Problem, layout: &[Pose]) -> Picture {
    let sides = 0..problem.board().sides();
    layout
        .iter()
        .map(|&pose| sides.clone().map(|side| problem.edge(pose, side)).collect())
        .collect()
}

/// The pictures of these layouts, each in the least of its turns.
pub fn distinct(problem: &Problem, layouts: &[Vec<Pose>]) -> BTreeSet<Picture> {
    let board = problem.board();
    let mut turns = vec![(0..board.cells()).map(|cell| (cell, 0)).collect()];
    if problem.rules().turn && is_connected(board) {
        add_turns(board, &mut Vec::new(), &mut turns);
    }
    let pictures: BTreeSet<_> = layouts.iter().map(|layout| picture(problem, layout)).collect();
    let least = |picture: &Picture| {
        let shown = |&(cell, shift): &(usize, usize)| {
            [&picture[cell][shift..], &picture[cell][..shift]].concat()
        };
        turns.iter().map(|turn| turn.iter().map(shown).collect()).min()
    };
    pictures.iter().filter_map(least).collect()
}

/// Every way to map the cells on each other, each with a shift of its sides, that keeps the seams.
fn add_turns(
    board: &Board,
    images: &mut Vec<(usize, usize)>,
    turns: &mut Vec<Vec<(usize, usize)>>,
) {
    let sides = board.sides();
    let image =
        |(cell, side): (usize, usize)| images.get(cell).map(|&(to, by)| (to, (side + by) % sides));
    let kept = |[a, b]: crate::Seam| {
        image(a).zip(image(b)).is_none_or(|(a, b)| board.across(a.0, a.1) == Some(b))
    };
    if !board.seams().all(kept) {
        return;
    } else if images.len() == board.cells() {
        return turns.push(images.clone());
    }
    for (cell, shift) in (0..board.cells() * sides).map(|flag| (flag / sides, flag % sides)) {
        if images.iter().all(|image| image.0 != cell) {
            images.push((cell, shift));
            add_turns(board, images, turns);
            images.pop();
        }
    }
}

fn is_connected(board: &Board) -> bool {
    let mut reached = BTreeSet::from([0]);
    for _ in 0..board.cells() {
        for [(a, _), (b, _)] in board.seams() {
            if reached.contains(&a) || reached.contains(&b) {
                reached.extend([a, b]);
            }
        }
    }
    reached.len() == board.cells()
}
