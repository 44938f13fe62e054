//! One way to read the picture, and how it compares with others.

use std::cmp::Reverse;

use super::cell::{ALIKE, Cell, Sampler};
use super::colours::{self, Colours};
use super::doubt::Doubt;
use super::frame::{self, Frame};
use super::pixels::Area;
use crate::colour::Rgb;

/// The largest share of a board's cells that may show no one colour.
const MOST_MIXED: f32 = 0.1;
/// A grid with so many changes of colour is no accident.
pub const CONVINCING_CHANGES: usize = 40;
/// What each doubt leaves of a grid's weight.
const DOUBTED: f32 = 0.4;
/// Among readings of one area, a doubt counts as much as this many unclear cells.
const FAULTS_A_DOUBT: usize = 3;
/// Text on a plain background changes colour too, but mostly within cells.
pub const CHANGES_PER_FAULT: usize = 10;
/// A colour that is seen again within this is the very same.
const SAME: u8 = 8;

/// The least step from the noise within colours to the distance between them.
pub const CLEAR_CONTRAST: f32 = 1.6;
/// With fewer changes of colour than this, cells of another size might fit as well.
pub const TELLING_CHANGES: usize = 12;

/// A rectangle of cells and their colours.
pub struct Grid<'a> {
    pub sampler: Sampler<'a>,
    pub frame: Frame,
    pub cells: Vec<Cell>,
    pub colours: Colours,
    /// The cells that show no one colour.
    pub mixed: Vec<usize>,
    /// The cells that hold a piece of another of the board's colours.
    pub spotted: Vec<usize>,
    /// Empty until the grid is examined.
    pub doubts: Vec<Doubt>,
}

impl<'a> Grid<'a> {
    /// The cells of a frame, unless they are nothing like a board's.
    pub fn read(sampler: Sampler<'a>, frame: Frame) -> Option<Self> {
        let cells: Vec<Cell> =
            frame::cells(&frame).map(|c| sampler.cell(c)).collect::<Option<_>>()?;
        let mixed: Vec<usize> = (0..cells.len()).filter(|&cell| !cells[cell].plain).collect();
        if mixed.len() as f32 > MOST_MIXED * cells.len() as f32 {
            return None;
        }
        let colours = colours::sort(&cells.iter().map(|cell| cell.colour).collect::<Vec<_>>())?;
        let mut grid =
            Self { sampler, frame, cells, colours, mixed, spotted: Vec::new(), doubts: Vec::new() };
        let places = frame::cells(&grid.frame).enumerate();
        grid.spotted =
            places.filter(|&(cell, at)| grid.has_spot(cell, at)).map(|(cell, _)| cell).collect();
        Some(grid)
    }

    /// Looks all over a cell, gaps included, for the smaller cells that a ring could miss.
    fn has_spot(&self, cell: usize, at: [i32; 2]) -> bool {
        const OFFSETS: [f32; 5] = [-0.36, -0.18, 0.0, 0.18, 0.36];
        let Sampler { level, lattice, .. } = self.sampler;
        let ([x, y], [across, down]) = (lattice.centre(at), lattice.0.map(|axis| axis.pitch));
        let own = self.colours.means[usize::from(self.colours.of_cell[cell])];
        let spot = |[x, y]: [f32; 2]| {
            let Some(seen) = level.at([x, y]).filter(|seen| seen.distance(own) > 4 * SAME) else {
                return false;
            };
            let (same, step) = (|other: Rgb| other.distance(seen) <= SAME, level.scale);
            let around = [[x - step, y], [x + step, y], [x, y - step], [x, y + step]];
            around.into_iter().all(|place| level.at(place).is_some_and(same))
                && self.colours.means.iter().copied().any(same)
        };
        OFFSETS.iter().any(|dx| OFFSETS.iter().any(|dy| spot([x + dx * across, y + dy * down])))
    }

    pub fn rows(&self) -> usize {
        self.frame[1].len()
    }

    pub fn cols(&self) -> usize {
        self.frame[0].len()
    }

    /// The place in `cells` of a cell of the frame.
    pub fn index(&self, [col, row]: [i32; 2]) -> usize {
        (row - self.frame[1].start) as usize * self.cols() + (col - self.frame[0].start) as usize
    }

    /// A cell's column and row on the board.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        [cell % self.cols(), cell / self.cols()]
    }

    pub fn area(&self) -> Area {
        let edge = |axis: usize, cell: i32| {
            let axis = self.sampler.lattice.0[axis];
            axis.centre(cell) - axis.pitch / 2.0
        };
        let low = [0, 1].map(|axis| edge(axis, self.frame[axis].start));
        Area { low, high: [0, 1].map(|axis| edge(axis, self.frame[axis].end)) }
    }

    /// Every two cells that follow each other along an axis.
    pub fn pairs(&self, axis: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (cols, step) = (self.cols(), [1, self.cols()][axis]);
        let later = (step..self.cells.len()).filter(move |cell| axis == 1 || cell % cols > 0);
        later.map(move |cell| (cell - step, cell))
    }

    pub fn differ(&self, (one, other): (usize, usize)) -> bool {
        self.colours.of_cell[one] != self.colours.of_cell[other]
    }

    /// The pairs of cells along an axis whose colours differ.
    pub fn changes(&self, axis: usize) -> impl Iterator<Item = (usize, usize)> {
        self.pairs(axis).filter(|&pair| self.differ(pair))
    }

    pub fn count_changes(&self) -> usize {
        self.changes(0).chain(self.changes(1)).count()
    }

    /// Whether this is a coarser grid with its cells cut up: along an axis, nearly all changes
    /// fall on every second, third or fifth line.
    pub fn is_subdivided(&self) -> bool {
        // A texture makes faint changes within cells.
        let clear =
            |&(a, b): &(usize, usize)| self.cells[a].colour.distance(self.cells[b].colour) > ALIKE;
        let on_coarser_lines = |axis: usize, step: usize| {
            let mut counts = vec![0; step];
            self.changes(axis)
                .filter(clear)
                .for_each(|(_, cell)| counts[self.place(cell)[axis] % step] += 1);
            counts.into_iter().max().unwrap_or(0)
        };
        let tells = |axes: &[usize], step: usize| {
            let changes: usize = axes.iter().map(|&a| self.changes(a).filter(clear).count()).sum();
            let on_lines: usize = axes.iter().map(|&axis| on_coarser_lines(axis, step)).sum();
            let has_lines = axes.len() > 1 || self.frame[axes[0]].len() > 3;
            // A mark on the start changes colour within its cell, along both axes.
            let mark = if axes.len() > 1 && changes >= 4 * TELLING_CHANGES { 8 } else { 0 };
            has_lines && changes >= TELLING_CHANGES && 100 * (on_lines + mark) >= 97 * changes
        };
        let axes: [&[usize]; 3] = [&[0, 1], &[0], &[1]];
        axes.into_iter().any(|axes| [2, 3, 5].into_iter().any(|step| tells(axes, step)))
    }

    /// How much of the picture this accounts for, and how well. The board is the grid that does
    /// most.
    pub fn weight(&self) -> f32 {
        let changes = self.count_changes();
        let evidence = (1 + changes.min(CONVINCING_CHANGES)) as f32;
        let faults = (CHANGES_PER_FAULT * self.mixed.len()) as f32 / (1 + changes) as f32;
        self.area().size() * evidence * DOUBTED.powi(self.doubts.len() as i32) / (1.0 + faults)
    }

    /// Least for the best of several readings of the same area: the cleanest, then the coarsest.
    pub fn rank(&self) -> impl Ord + use<> {
        let faults = self.mixed.len() + self.spotted.len() + FAULTS_A_DOUBT * self.doubts.len();
        let cell_size = self.sampler.lattice.pitch().log(1.1).round() as i32;
        let clear = self.colours.contrast >= CLEAR_CONTRAST;
        let colours = if clear { self.colours.means.len() } else { 0 };
        (faults, Reverse((cell_size, self.cells.len(), colours)))
    }
}
