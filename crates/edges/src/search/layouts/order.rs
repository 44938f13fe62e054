//! Orders in which to fill a set of cells, on a board of any shape.
//!
//! A side is *closed* once the value across it is known. A cell with more than half its sides
//! closed is costly, and every order has some: as many as half the perimeter. They cost least while
//! many tiles are left, so a good order keeps the empty cells as compact as it can.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tilewright_core::random::Random;

use crate::Board;
use crate::search::poses::Poses;

/// How many of the most enclosed cells are tried as the start of a line.
const STARTS: usize = 6;
/// A band is at least this many times as long as it is thick.
const SLENDERNESS: usize = 6;
/// The widths from which a beam takes one more line in each band. A second line gained 3% on 30x30
/// and 50x50 at width 1,000, where a third gained nothing yet.
const THICKER_FROM: [usize; 2] = [300, 5000];

/// A way to order cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Takes off the shortest side, again and again.
    Peel,
    /// The same, but the cells on the outside go first.
    Frame,
    /// Grows a block from a corner, so that a wrong tile soon meets a second neighbour.
    Grow,
}

impl Order {
    /// The cells in this order, for a beam of some width. A wide beam takes off long sides in bands
    /// of several lines, since it has more states than a single line has use for.
    pub fn of(
        self,
        board: &Board,
        cells: &[usize],
        width: usize,
        random: &mut Random,
    ) -> Vec<usize> {
        let thickness = 1 + THICKER_FROM.iter().filter(|&&from| width >= from).count();
        let mut region = Region::new(board, cells, self == Self::Grow, random);
        if self == Self::Frame {
            region.peel_frame();
        }
        while let Some(start) = region.most_enclosed() {
            match self {
                Self::Grow => region.fill(start),
                Self::Peel | Self::Frame => region.peel(start, thickness),
            }
        }
        region.order
    }
}

/// Grows the cells of an [`Order::Grow`] again, from the second corner that it reached.
pub fn grow_from_next_corner(
    board: &Board,
    grown: &[usize],
    random: &mut Random,
) -> Option<Vec<usize>> {
    let mut region = Region::new(board, grown, true, random);
    let (first, others) = grown.split_first()?;
    let mut next =
        Some(*others.iter().find(|&&cell| region.closed[cell] == region.closed[*first])?);
    while let Some(cell) = next {
        region.fill(cell);
        next = region.most_enclosed();
    }
    Some(region.order)
}

/// A compact block of up to `size` unpinned cells, around a first one.
pub fn block(poses: &Poses, first: usize, size: usize) -> Vec<usize> {
    let (mut block, mut touching) = (Vec::new(), vec![(first, 1)]);
    while block.len() < size {
        let most = (0..touching.len()).min_by_key(|&place| Reverse(touching[place].1));
        let Some((cell, _)) = most.map(|place| touching.remove(place)) else { break };
        block.push(cell);
        let is_free = |&cell: &usize| poses.pinned(cell).is_none() && !block.contains(&cell);
        for other in neighbours(poses.board(), cell).filter(is_free) {
            match touching.iter_mut().find(|(cell, _)| *cell == other) {
                Some((_, seams)) => *seams += 1,
                None => touching.push((other, 1)),
            }
        }
    }
    block
}

fn neighbours(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    (0..board.sides()).filter_map(move |side| Some(board.across(cell, side)?.0))
}

/// The cells that are still to be ordered.
struct Region<'a> {
    board: &'a Board,
    growing: bool,
    empty: Vec<bool>,
    /// Each cell's closed sides, and those of them that face a cell already ordered.
    closed: Vec<u8>,
    joined: Vec<u8>,
    /// Priorities, with a tie-break and the cell. An entry is stale once its cell is filled.
    queue: BinaryHeap<(u16, i32, u32)>,
    order: Vec<usize>,
}

impl<'a> Region<'a> {
    fn new(board: &'a Board, cells: &[usize], growing: bool, random: &mut Random) -> Self {
        let mut empty = vec![false; board.cells()];
        cells.iter().for_each(|&cell| empty[cell] = true);
        let (mut closed, mut queue) = (vec![0; board.cells()], Vec::new());
        for &cell in cells {
            let inner = neighbours(board, cell).filter(|&other| empty[other]).count();
            closed[cell] = (board.sides() - inner) as u8;
            queue.push((closed[cell].into(), -1 - random.below(cells.len()) as i32, cell as u32));
        }
        let joined = vec![0; board.cells()];
        Self { board, growing, empty, closed, joined, queue: queue.into(), order: Vec::new() }
    }

    fn fill(&mut self, cell: usize) {
        self.empty[cell] = false;
        self.order.push(cell);
        let time = self.order.len() as i32;
        for other in neighbours(self.board, cell).filter(|&other| self.empty[other]) {
            self.closed[other] += 1;
            self.joined[other] += 1;
            let (closed, joined) = (self.closed[other], self.joined[other]);
            self.queue.push(match self.growing {
                true => (u16::from_be_bytes([joined, closed]), -time, other as u32),
                false => (closed.into(), time, other as u32),
            });
        }
    }

    fn most_enclosed(&mut self) -> Option<usize> {
        while !self.empty[self.queue.peek()?.2 as usize] {
            self.queue.pop();
        }
        self.queue.peek().map(|entry| entry.2 as usize)
    }

    /// Walks along the outside cells.
    fn peel_frame(&mut self) {
        let outside: Vec<_> = self.closed.iter().map(|&closed| closed > 0).collect();
        let mut next = self.most_enclosed();
        while let Some(cell) = next {
            self.fill(cell);
            let onward = neighbours(self.board, cell).filter(|&c| self.empty[c] && outside[c]);
            next = onward.max_by_key(|&cell| self.closed[cell]);
        }
    }

    /// Takes off the shortest side that starts at `first`, or at a cell that is as enclosed.
    fn peel(&mut self, first: usize, thickness: usize) {
        let mut starts = Vec::new();
        while starts.len() < STARTS
            && self.most_enclosed().is_some_and(|cell| self.closed[cell] == self.closed[first])
        {
            starts.extend(self.queue.pop());
        }
        let cells: Vec<_> = starts.iter().map(|entry| entry.2 as usize).collect();
        self.queue.extend(starts);
        let line = self.shortest_line(&cells).unwrap_or_else(|| vec![first]);
        self.fill_band(&line, thickness.min(line.len() / SLENDERNESS));
    }

    /// All lines are walked to a growing length, so that a short one never costs a long walk.
    fn shortest_line(&mut self, starts: &[usize]) -> Option<Vec<usize>> {
        let pairs = starts
            .iter()
            .flat_map(|&start| neighbours(self.board, start).map(move |second| (start, second)));
        let pairs: Vec<_> =
            pairs.filter(|&(start, c)| c != start && self.empty[c] && self.closed[c] > 0).collect();
        pairs.first()?;
        std::iter::successors(Some(4), |longest| Some(4 * longest)).find_map(|longest| {
            let lines =
                pairs.iter().filter_map(|&(start, second)| self.line(start, second, longest));
            lines.min_by_key(Vec::len)
        })
    }

    /// The cells along the outside up to the next corner, if they are fewer than `longest`.
    fn line(&mut self, start: usize, second: usize, longest: usize) -> Option<Vec<usize>> {
        let (mut line, mut next) = (vec![start], Some(second));
        self.empty[start] = false;
        while let Some(cell) = next.filter(|_| line.len() < longest) {
            line.push(cell);
            self.empty[cell] = false;
            let is_corner = self.closed[cell] >= self.closed[start];
            let onward = neighbours(self.board, cell).filter(|&c| self.empty[c] && !is_corner);
            next = onward.filter(|&c| self.closed[c] > 0).max_by_key(|&c| self.closed[c]);
        }
        line.iter().for_each(|&cell| self.empty[cell] = true);
        (line.len() < longest).then_some(line)
    }

    /// Fills a line, and each cell of the lines beside it as soon as half its sides are closed.
    fn fill_band(&mut self, line: &[usize], thickness: usize) {
        let ahead: HashSet<_> = line.iter().filter(|_| thickness > 1).collect();
        for &(mut cell) in line {
            self.fill(cell);
            for _ in 1..thickness {
                let is_ready = |&c: &usize| 2 * usize::from(self.closed[c]) >= self.board.sides();
                let beside =
                    neighbours(self.board, cell).filter(|c| self.empty[*c] && !ahead.contains(c));
                let Some(inner) = beside.filter(is_ready).max_by_key(|&c| self.closed[c]) else {
                    break;
                };
                self.fill(inner);
                cell = inner;
            }
        }
    }
}
