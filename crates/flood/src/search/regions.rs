//! The board as a graph of regions: largest sets of touching cells of one colour.
//!
//! A move treats all cells of a region alike, so no search needs the cells. The start, the lattice
//! or the links, a torus, diagonals and holes change only how this graph is built.

use std::hint::select_unpredictable;

use crate::contacts::Contacts;
use crate::{Board, Colour, Problem};

const NONE: u32 = u32::MAX;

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

/// Cells are queued region by region. Each is taken once to grow its region, and once more, when
/// its region's turn comes, to find the regions around it.
///
/// The lists are written first and lengthened by a count, since a branch would be a coin toss.
struct Builder<'a> {
    cells: &'a [u8],
    contacts: Contacts<'a>,
    regions: Vec<Region>,
    region_of: Vec<u32>,
    queue: Vec<u32>,
    queued: usize,
}

impl Builder<'_> {
    /// Makes a region of `first` and all that is joined to it.
    fn add_region(&mut self, first: usize, distance: u32) {
        let (cells, region_of, queue) = (self.cells, &mut self.region_of[..], &mut self.queue[..]);
        let (region, colour) = (self.regions.len() as u32, Colour(cells[first]));
        self.regions.push(Region { colour, cell: first as u32, distance, neighbours_end: 0 });
        let (mut next, mut queued) = (self.queued, self.queued + 1);
        (region_of[first], queue[next]) = (region, first as u32);
        while next < queued {
            self.contacts.around(
                queue[next] as usize,
                #[inline(always)]
                |other| {
                    let joins = (cells[other] == colour.0) & (region_of[other] == NONE);
                    region_of[other] = select_unpredictable(joins, region, region_of[other]);
                    queue[queued] = other as u32;
                    queued += usize::from(joins);
                },
            );
            next += 1;
        }
        self.queued = queued;
    }
}

impl Regions {
    /// The memory for each cell while the graph is built.
    pub const CELL_BYTES: usize = 3 * size_of::<u32>();

    pub fn new(problem: &Problem) -> Self {
        let (cells, contacts) = (&problem.board().cells, problem.contacts());
        let mut builder = Builder {
            cells,
            contacts,
            regions: Vec::with_capacity(cells.len()),
            region_of: vec![NONE; cells.len()],
            queue: vec![0; cells.len() + 1],
            queued: 0,
        };
        builder.add_region(problem.start_cell(), 0);
        let mut neighbours = Vec::with_capacity(4 * cells.len());
        let mut last_seen_from = vec![NONE; cells.len()];
        let mut next = 0;
        while next < builder.queued {
            let cell = builder.queue[next] as usize;
            let region = builder.region_of[cell];
            last_seen_from[region as usize] = region;
            contacts.around(
                cell,
                #[inline(always)]
                |other| {
                    if cells[other] == Board::HOLE {
                        return;
                    }
                    if builder.region_of[other] == NONE {
                        builder.add_region(other, builder.regions[region as usize].distance + 1);
                    }
                    let neighbour = builder.region_of[other];
                    let is_new = std::mem::replace(&mut last_seen_from[neighbour as usize], region)
                        != region;
                    let count = neighbours.len() + usize::from(is_new);
                    neighbours.push(neighbour);
                    neighbours.truncate(count);
                },
            );
            builder.regions[region as usize].neighbours_end = neighbours.len() as u32;
            next += 1;
        }
        let (colours, finish) = (problem.board().colours().len(), problem.finish());
        Self { regions: builder.regions, neighbours, colours, finish }
    }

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

    pub fn colour(&self, region: usize) -> Colour {
        self.regions[region].colour
    }

    /// One of the region's cells, numbered row by row.
    pub fn cell(&self, region: usize) -> usize {
        self.regions[region].cell as usize
    }

    /// The fewest steps from the start's region to this one.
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
