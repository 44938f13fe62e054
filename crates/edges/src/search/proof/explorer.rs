//! The depth-first search of one subtree, in batches. It can stop anywhere, and say what is left.
//!
//! Nodes are met in the order of their paths, as words in a dictionary are. So all that comes before
//! the next node is finished, and what remains is one subtree for each of its ancestors.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::model::Model;
use super::nodes::{Children, Nodes};
use super::route::Route;
use crate::Pose;

/// Nodes grown together: enough to hide the cost of a call, few enough to stay in the cache.
const BATCH: usize = 1024;
const NODES_PER_POLL: u64 = 16_384;

/// The layouts from one start that begin with some poses, and go on with one of a range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtree {
    pub start: usize,
    path: Vec<i16>,
    next: Range<i16>,
}

impl Subtree {
    /// All the layouts from a start.
    pub fn whole(model: &Model, start: usize) -> Self {
        Self { start, path: Vec::new(), next: model.all_poses() }
    }

    pub fn fits(&self, model: &Model, period: usize) -> bool {
        let all = model.all_poses();
        self.start < period
            && self.path.len() < model.cells.len()
            && all.contains(&self.next.start)
            && self.next.end <= all.end
    }

    /// The larger subtrees likely come first in this order.
    pub fn rank(&self) -> (usize, i16) {
        (self.path.len(), self.next.start - self.next.end)
    }

    /// Gives away about half, unless only one layout is left.
    pub fn split(&mut self, model: &Model) -> Option<Self> {
        if self.next.len() == 1 && self.path.len() + 1 < model.cells.len() {
            self.path.push(self.next.start);
            self.next = model.all_poses();
        }
        let middle = self.next.start.midpoint(self.next.end);
        (self.next.len() > 1).then(|| {
            let end = std::mem::replace(&mut self.next.end, middle);
            Self { next: middle..end, ..self.clone() }
        })
    }
}

/// A batch, its children, and those of them that make up the batch below.
#[derive(Default)]
struct Level {
    nodes: Nodes,
    children: Children,
    below: Range<usize>,
}

/// One thread's buffers.
pub struct Explorer {
    levels: Vec<Level>,
    batch: usize,
    /// The nodes since the last poll.
    pub nodes: u64,
}

impl Explorer {
    pub fn new(model: &Model, memory: usize) -> Self {
        let cells = model.cells.len();
        let levels = std::iter::repeat_with(Level::default).take(cells + 1).collect();
        Self { levels, batch: model.widest_batch(memory / cells).min(BATCH), nodes: 0 }
    }

    /// Shows `found` each layout within the route's limits, until `go_on` says no. That is asked
    /// now and then, with the nodes since. Returns the subtrees that are left, the next one last.
    pub fn search(
        &mut self,
        route: &Route,
        subtree: &Subtree,
        found: impl Fn(&[Pose]),
        go_on: impl Fn(u64) -> bool,
    ) -> Vec<Subtree> {
        let (mut depth, cells) = (0, route.steps.len());
        self.levels[0].nodes.root(route);
        self.expand(route, subtree, 0);
        let mut due = false;
        loop {
            let (level, next) = self.levels[depth..].split_first_mut().expect("a level is left");
            let (first, left) = (level.below.end, level.children.len() - level.below.end);
            if left == 0 {
                let Some(above) = depth.checked_sub(1) else { return Vec::new() };
                depth = above;
                continue;
            }
            if (due || self.nodes >= NODES_PER_POLL) && depth >= subtree.path.len() {
                due = false;
                if !go_on(std::mem::take(&mut self.nodes)) {
                    return self.rest(route.charges.model, subtree, depth, first);
                }
            }
            // Even batches, so that no small one is left over to head a whole chain of them.
            level.below = first..first + left.div_ceil(left.div_ceil(self.batch));
            level.nodes.descend(route, &level.children, level.below.clone(), &mut next[0].nodes);
            self.nodes += level.below.len() as u64;
            if depth + 1 < cells {
                depth += 1;
                self.expand(route, subtree, depth);
                continue;
            }
            for (leaf, &slack) in (first..).zip(self.levels[cells].nodes.slacks()) {
                if slack >= 0 {
                    found(&route.layout(&self.path(depth, leaf)));
                    due = true;
                }
            }
        }
    }

    fn expand(&mut self, route: &Route, subtree: &Subtree, depth: usize) {
        let Level { nodes, children, below } = &mut self.levels[depth];
        nodes.expand(route, children);
        *below = 0..0;
        if let Some(&given) = subtree.path.get(depth) {
            children.retain(|_, pose| pose == given);
        } else if depth == subtree.path.len() {
            children.retain(|_, pose| subtree.next.contains(&pose));
        }
    }

    /// The poses that lead to a child of the batch at some depth.
    fn path(&self, depth: usize, mut child: usize) -> Vec<i16> {
        let mut path = vec![0; depth + 1];
        for depth in (0..=depth).rev() {
            (child, path[depth]) = self.levels[depth].children.get(child);
            child += depth.checked_sub(1).map_or(0, |above| self.levels[above].below.start);
        }
        path
    }

    /// What is left of a subtree, from one child on.
    fn rest(&self, model: &Model, subtree: &Subtree, depth: usize, child: usize) -> Vec<Subtree> {
        let (path, top) = (self.path(depth, child), subtree.path.len());
        let siblings = |level: usize| {
            let end = if level == top { subtree.next.end } else { model.all_poses().end };
            let next = path[level] + i16::from(level < depth)..end;
            Subtree { start: subtree.start, path: path[..level].to_vec(), next }
        };
        (top..=depth).map(siblings).filter(|rest| !rest.next.is_empty()).collect()
    }
}
