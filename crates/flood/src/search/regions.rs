//! The board as a graph of regions: largest sets of touching cells of one colour.
//!
//! A move treats all cells of a region alike, so no search needs the cells. The start, the lattice
//! or the links, a torus, diagonals and holes change only how this graph is built.

use std::hint::select_unpredictable;

use crate::contacts::Contacts;
use crate::{Board, Colour, Problem};

const UNSEEN: u32 = u32::MAX;
const QUEUED: u32 = UNSEEN - 1;
/// The list of neighbours is filled this far ahead of its use, and keeps this much room.
const SPARE: usize = 4096;

/// Regions are numbered breadth first from the start's, which is 0.
pub struct Regions {
    regions: Vec<Region>,
    neighbours: Vec<u32>,
    colours: usize,
    finish: Option<Colour>,
}

struct Region {
    colour: Colour,
    cell: u32,
    distance: u32,
    /// Its neighbours start where those of the region before it end.
    neighbours_end: u32,
}

/// Finds the regions breadth first, in one visit to each cell.
///
/// The lists are written first and lengthened by a count, since a branch would be a coin toss.
struct Builder<'a> {
    cells: &'a [u8],
    contacts: Contacts<'a>,
    /// Each cell's region, unless it is [`UNSEEN`] or [`QUEUED`].
    region_of: Vec<u32>,
    /// The cells that touch some region, in the order in which they were met.
    queue: Vec<u32>,
    queued: usize,
    /// The cells of the region at hand that are yet to be visited.
    stack: Vec<u32>,
}

impl Builder<'_> {
    /// Makes a region of `first` and all that is joined to it, and adds the cells around it to the
    /// first `count` of `touched`. Gives their new number.
    #[inline(always)]
    fn grow(
        &mut self,
        first: usize,
        region: u32,
        touched: &mut Vec<u32>,
        mut count: usize,
    ) -> usize {
        let (cells, queue, stack) = (self.cells, &mut self.queue[..], &mut self.stack[..]);
        let region_of = &mut self.region_of[..cells.len()];
        let (colour, mut queued, mut height, mut cell) = (cells[first], self.queued, 0, first);
        region_of[first] = region;
        loop {
            let room = count + self.contacts.most_around(cell);
            if touched.len() < room {
                touched.resize(room + room.min(SPARE), 0);
            }
            let touched = &mut touched[..];
            self.contacts.around_or_at(
                cell,
                #[inline(always)]
                |other| {
                    let (is_alike, known) = (cells[other] == colour, region_of[other]);
                    let is_apart = !is_alike & (cells[other] != Board::HOLE);
                    region_of[other] = select_unpredictable(is_alike, region, known.min(QUEUED));
                    (stack[height], queue[queued], touched[count]) =
                        (other as u32, other as u32, other as u32);
                    height += usize::from(is_alike & (known != region));
                    queued += usize::from(is_apart & (known == UNSEEN));
                    count += usize::from(is_apart);
                },
            );
            let Some(top) = height.checked_sub(1) else { break };
            (height, cell) = (top, stack[top] as usize);
        }
        self.queued = queued;
        count
    }
}

impl Regions {
    /// The memory for each cell while the graph is built.
    pub const CELL_BYTES: usize = 3 * size_of::<u32>();

    pub fn new(problem: &Problem) -> Self {
        let cells = &problem.board().cells;
        let mut builder = Builder {
            cells,
            contacts: problem.contacts(),
            region_of: vec![UNSEEN; cells.len()],
            queue: vec![0; cells.len() + 1],
            queued: 1,
            stack: vec![0; cells.len() + 1],
        };
        builder.queue[0] = problem.start_cell() as u32;
        let (mut regions, mut neighbours) =
            (Vec::with_capacity(cells.len()), Vec::with_capacity(4 * cells.len()));
        neighbours.resize(neighbours.capacity().min(SPARE), 0);
        let (mut ring, mut distance, mut count) = (0..1, 0, 0);
        while !ring.is_empty() {
            for place in ring.clone() {
                let cell = builder.queue[place];
                if builder.region_of[cell as usize] >= QUEUED {
                    count =
                        builder.grow(cell as usize, regions.len() as u32, &mut neighbours, count);
                    let colour = Colour(cells[cell as usize]);
                    regions.push(Region { colour, cell, distance, neighbours_end: count as u32 });
                }
            }
            (ring, distance) = (ring.end..builder.queued, distance + 1);
        }
        // The cells around each region become its neighbours, each once.
        let (mut last_seen_from, mut start, mut count) = (builder.queue, 0, 0);
        last_seen_from[..regions.len()].fill(u32::MAX);
        for (number, region) in (0..).zip(&mut regions) {
            for place in start..region.neighbours_end as usize {
                let neighbour = builder.region_of[neighbours[place] as usize];
                let last = std::mem::replace(&mut last_seen_from[neighbour as usize], number);
                neighbours[count] = neighbour;
                count += usize::from(last != number);
            }
            start = std::mem::replace(&mut region.neighbours_end, count as u32) as usize;
        }
        neighbours.truncate(count);
        neighbours.shrink_to(SPARE);
        let (colours, finish) = (problem.board().colours().len(), problem.finish());
        Self { regions, neighbours, colours, finish }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// The number of the board's colours, of which some may be on no region.
    pub fn colours(&self) -> usize {
        self.colours
    }

    /// The colour that the board must end in, if any.
    pub fn finish(&self) -> Option<Colour> {
        self.finish
    }

    #[inline]
    pub fn colour(&self, region: usize) -> Colour {
        self.regions[region].colour
    }

    /// One of the region's cells, numbered row by row.
    pub fn cell(&self, region: usize) -> usize {
        self.regions[region].cell as usize
    }

    /// The fewest steps from the start's region to this one.
    #[inline]
    pub fn distance(&self, region: usize) -> usize {
        self.regions[region].distance as usize
    }

    #[inline]
    pub fn neighbours(&self, region: usize) -> &[u32] {
        let start = region.checked_sub(1).map_or(0, |before| self.regions[before].neighbours_end);
        &self.neighbours[start as usize..self.regions[region].neighbours_end as usize]
    }

    /// The memory that the graph takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.regions[..]) + size_of_val(&self.neighbours[..])
    }
}
