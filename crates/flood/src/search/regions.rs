//! The board as a graph of regions: largest sets of touching cells of one colour.
//!
//! A move treats all cells of a region alike, so no search needs the cells. The start, a torus,
//! diagonals and holes change only how this graph is built.

use crate::{Board, Colour, Problem};

const NONE: u32 = u32::MAX;

/// Regions are numbered breadth first from the start's, which is 0.
pub struct Regions {
    colours: Vec<Colour>,
    /// A cell of each region.
    cells: Vec<u32>,
    distances: Vec<u32>,
    /// Region `r` touches `neighbours[first[r]..first[r + 1]]`.
    first: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Regions {
    pub fn new(problem: &Problem) -> Self {
        let (board, contacts) = (&problem.board().cells, problem.contacts());
        let mut graph = Self {
            colours: Vec::new(),
            cells: Vec::new(),
            distances: Vec::new(),
            first: vec![0],
            neighbours: Vec::new(),
        };
        let mut region_of = vec![NONE; board.len()];
        let mut queue: Vec<u32> = Vec::with_capacity(board.len());
        let mut ends: Vec<u32> = Vec::new();
        let mut label = |graph: &mut Self,
                         region_of: &mut [u32],
                         queue: &mut Vec<u32>,
                         cell: usize,
                         distance| {
            let region = graph.len() as u32;
            graph.colours.push(Colour(board[cell]));
            graph.cells.push(cell as u32);
            graph.distances.push(distance);
            region_of[cell] = region;
            let mut next = queue.len();
            queue.push(cell as u32);
            while let Some(&member) = queue.get(next) {
                next += 1;
                contacts.around(member as usize, |other| {
                    if region_of[other] == NONE && board[other] == board[cell] {
                        region_of[other] = region;
                        queue.push(other as u32);
                    }
                });
            }
            ends.push(queue.len() as u32);
        };
        label(&mut graph, &mut region_of, &mut queue, problem.start_cell(), 0);
        let mut seen_from = vec![NONE; board.len()];
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let region = region_of[cell as usize];
            contacts.around(cell as usize, |other| {
                if board[other] == Board::HOLE {
                    return;
                }
                if region_of[other] == NONE {
                    let distance = graph.distances[region as usize] + 1;
                    label(&mut graph, &mut region_of, &mut queue, other, distance);
                }
                let neighbour = region_of[other];
                if neighbour != region && seen_from[neighbour as usize] != region {
                    seen_from[neighbour as usize] = region;
                    graph.neighbours.push(neighbour);
                }
            });
            if queue.get(next).is_none_or(|&cell| region_of[cell as usize] != region) {
                graph.first.push(graph.neighbours.len() as u32);
            }
        }
        graph
    }

    pub fn len(&self) -> usize {
        self.colours.len()
    }

    pub fn colour(&self, region: usize) -> Colour {
        self.colours[region]
    }

    /// One of the region's cells, numbered row by row.
    pub fn cell(&self, region: usize) -> usize {
        self.cells[region] as usize
    }

    /// The fewest steps from the start's region to this one.
    pub fn distance(&self, region: usize) -> usize {
        self.distances[region] as usize
    }

    pub fn neighbours(&self, region: usize) -> &[u32] {
        &self.neighbours[self.first[region] as usize..self.first[region + 1] as usize]
    }
}
