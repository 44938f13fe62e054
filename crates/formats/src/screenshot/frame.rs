//! Which rectangle of a lattice is the board.
//!
//! A background is as plain as a flooded area, but it runs on past the lattice's lines, whereas a
//! board's colours all end at its outline. So the board is the rectangle that scores best for
//! colours that end at the lattice's lines, inside it and above all around it.

use std::ops::Range;

use super::cell::{ALIKE, Cell, Sampler, Side};
use super::pixels::Area;

// A cell scores 1 for each side at which its colour ends, and the following on the outline.
// A row of background gains less from touching the board than it loses by running on. A row of the
// board stays in as long as half of it differs from the background.
const ENDS: i32 = 2;
const RUNS_ON: i32 = -6;
/// In place of its sides' score, for a cell that shows no one colour.
const MIXED: i32 = -8;
const OUTSIDE: i32 = -1000;

/// Fewer lines than this may be all that a flood has left of a board.
const LEAST_IN_WINDOW: usize = 6;
/// The board is looked for so many cells around the patches on its lattice.
const SURROUNDINGS: i32 = 24;

/// Columns and rows of a lattice.
pub type Frame = [Range<i32>; 2];

/// The cells in which a board is looked for.
pub struct Field {
    frame: Frame,
    cells: Vec<Option<Cell>>,
    /// What each cell adds to a rectangle.
    inner: Vec<i32>,
    /// What it adds on the outline, by axis, at the low side and at the high.
    outer: Vec<[[i32; 2]; 2]>,
}

/// Every cell of a frame, row by row.
pub fn cells(frame: &Frame) -> impl Iterator<Item = [i32; 2]> + Clone + use<> {
    let [cols, rows] = frame.clone();
    rows.flat_map(move |row| cols.clone().map(move |col| [col, row]))
}

/// One column of a frame for axis 0, or one row for axis 1.
pub fn line(frame: &Frame, axis: usize, place: i32) -> Frame {
    let mut line = frame.clone();
    line[axis] = place..place + 1;
    line
}

/// The frame in which to look for the board, given the extent of the patches on its lattice.
pub fn surroundings(sampler: &Sampler, extent: &Area, picture: &Area) -> Frame {
    [0, 1].map(|axis| {
        let cell = |place: f32| sampler.lattice.0[axis].cell_at(place);
        let first = (cell(extent.low[axis]) - SURROUNDINGS).max(cell(0.0));
        first..(cell(extent.high[axis]) + SURROUNDINGS).min(cell(picture.high[axis])) + 1
    })
}

impl Field {
    pub fn new(sampler: &Sampler, frame: Frame) -> Self {
        let side = |cell, axis, sign| match sampler.side(cell, axis, sign) {
            Side::Ends => ENDS,
            Side::RunsOn => RUNS_ON,
            Side::Cut => 0,
        };
        let sides = |cell| [0, 1].map(|axis| [-1.0, 1.0].map(|sign| side(cell, axis, sign)));
        let outer: Vec<_> = cells(&frame).map(sides).collect();
        let sampled: Vec<_> = cells(&frame).map(|cell| sampler.cell(cell)).collect();
        let worth = |(cell, sides): (&Option<Cell>, &[[i32; 2]; 2])| match cell {
            None => OUTSIDE,
            Some(Cell { plain: false, .. }) => MIXED,
            Some(_) => sides.as_flattened().iter().filter(|&&side| side == ENDS).count() as i32,
        };
        let inner = sampled.iter().zip(&outer).map(worth).collect();
        Self { frame, cells: sampled, inner, outer }
    }

    fn index(&self, [col, row]: [i32; 2]) -> Option<usize> {
        let [cols, rows] = &self.frame;
        let inside = cols.contains(&col) && rows.contains(&row);
        inside.then(|| (row - rows.start) as usize * cols.len() + (col - cols.start) as usize)
    }

    fn get(&self, cell: [i32; 2]) -> Option<Cell> {
        self.cells[self.index(cell)?]
    }

    /// The best rectangle, of exactly these columns and rows if they are given.
    pub fn best(&self, size: Option<[usize; 2]>) -> Option<Frame> {
        self.best_by(&self.inner, size)
    }

    fn best_by(&self, inner: &[i32], size: Option<[usize; 2]>) -> Option<Frame> {
        let [cols, rows] = self.frame.clone().map(|range| range.len());
        let mut best = (0, None);
        for top in 0..rows {
            // What each column adds: within the rectangle, as its first, and as its last.
            let mut columns: Vec<_> =
                (0..cols).map(|c| [self.outer[top * cols + c][1][0], 0, 0]).collect();
            for bottom in top..rows {
                let (inner, outer) = (&inner[bottom * cols..], &self.outer[bottom * cols..]);
                for ((column, inner), [[left, right], _]) in
                    columns.iter_mut().zip(inner).zip(outer)
                {
                    *column = [column[0] + inner, column[1] + left, column[2] + right];
                }
                if size.is_none_or(|[_, height]| bottom + 1 - top == height) {
                    let closed = columns
                        .iter()
                        .zip(outer)
                        .map(|(c, sides)| [c[0] + sides[1][1], c[1], c[2]]);
                    let (score, span) = best_span(closed, size.map(|[width, _]| width));
                    if score > best.0 {
                        best = (score, Some([span, top as i32..bottom as i32 + 1]));
                    }
                }
            }
        }
        let found = best.1?;
        Some(
            [0, 1]
                .map(|a| found[a].start + self.frame[a].start..found[a].end + self.frame[a].start),
        )
    }

    /// The frame without what happens to line up with the board: buttons, a margin or a bar.
    pub fn trimmed(&self, mut frame: Frame) -> Frame {
        frame = self.without_window(&frame).unwrap_or(frame);
        while let Some(part) = self.without_buttons(&frame).or_else(|| self.without_margin(&frame))
        {
            frame = part;
        }
        frame
    }

    /// The board within a window, whose panel ends at the lattice's lines by chance.
    ///
    /// The panel's colour is the commonest. It is no flood if the rest is a large rectangle that
    /// lacks it, and whose colours stop dead on every side.
    fn without_window(&self, frame: &Frame) -> Option<Frame> {
        let shown: Vec<Cell> = cells(frame).filter_map(|cell| self.get(cell)).collect();
        let like = |one: &Cell, other: &Cell| one.colour.distance(other.colour) <= ALIKE;
        let count = |cell: &&Cell| shown.iter().filter(|other| like(cell, other)).count();
        let panel = *shown.iter().step_by(1 + shown.len() / 23).max_by_key(count)?;
        let mut inner = vec![OUTSIDE; self.inner.len()];
        for cell in cells(frame).filter(|&cell| !self.shows(cell, panel)) {
            inner[self.index(cell)?] = self.inner[self.index(cell)?];
        }
        let part = self.best_by(&inner, None)?;
        let own: Vec<Cell> = cells(&part).filter_map(|cell| self.get(cell)).take(200).collect();
        let stops = |axis: usize, place: i32| {
            let beyond = cells(&line(&part, axis, place)).filter_map(|cell| self.get(cell));
            let beyond: Vec<Cell> = beyond.collect();
            let goes_on = |cell: &&Cell| cell.plain && own.iter().any(|other| like(cell, other));
            beyond.iter().filter(goes_on).count() <= beyond.len() / 10
                || beyond.iter().all(|cell| like(cell, &beyond[0]))
        };
        let is_board = |axis: usize| {
            let lines = &part[axis];
            lines.len() >= LEAST_IN_WINDOW && stops(axis, lines.start - 1) && stops(axis, lines.end)
        };
        (is_board(0) && is_board(1)).then_some(part)
    }

    /// The richer side of a line of background that cuts through the frame.
    fn without_buttons(&self, frame: &Frame) -> Option<Frame> {
        let mut lines = (0..2).flat_map(|axis| frame[axis].clone().map(move |place| (axis, place)));
        lines.find_map(|(axis, place)| {
            let line = line(frame, axis, place);
            let blank = self.uniform(&line)?;
            let (mut before, mut after) = (frame.clone(), frame.clone());
            (before[axis].end, after[axis].start) = (place, place + 1);
            let worth = |part: &Frame| {
                cells(part).filter_map(|cell| Some(self.inner[self.index(cell)?])).sum::<i32>()
            };
            let part = std::cmp::max_by_key(before, after, worth);
            let ends = [self.index(cells(&line).next()?)?, self.index(cells(&line).last()?)?];
            let runs_on = (0..2).all(|end| self.outer[ends[end]][1 - axis][end] == RUNS_ON);
            let foreign = || self.lacks(&part, blank) && !is_endgame(frame, &part);
            (!part[axis].is_empty() && (runs_on || foreign())).then_some(part)
        })
    }

    /// The frame without outer lines of a colour that is found nowhere between them.
    fn without_margin(&self, frame: &Frame) -> Option<Frame> {
        let outer =
            (0..2).flat_map(|a| [frame[a].start, frame[a].end - 1].map(|p| line(frame, a, p)));
        outer.filter_map(|line| self.uniform(&line)).find_map(|margin| {
            let range = |axis: usize| {
                let places =
                    cells(frame).filter(|&cell| !self.shows(cell, margin)).map(|cell| cell[axis]);
                Some(places.clone().min()?..places.max()? + 1)
            };
            let rest = [range(0)?, range(1)?];
            (self.lacks(&rest, margin) && !is_endgame(frame, &rest)).then_some(rest)
        })
    }

    fn lacks(&self, frame: &Frame, like: Cell) -> bool {
        !cells(frame).any(|cell| self.shows(cell, like))
    }

    /// The first cell of a frame, if all the others look the same.
    fn uniform(&self, frame: &Frame) -> Option<Cell> {
        let first = self.get(cells(frame).next()?)?;
        cells(frame).all(|cell| self.shows(cell, first)).then_some(first)
    }

    fn shows(&self, cell: [i32; 2], like: Cell) -> bool {
        self.get(cell).is_some_and(|cell| cell.colour.distance(like.colour) <= ALIKE)
    }
}

/// Whether a part of a square frame is better taken for the cells that the flood has yet to reach.
fn is_endgame(frame: &Frame, part: &Frame) -> bool {
    let square = |frame: &Frame| frame[0].len() == frame[1].len();
    let at_side = |a: usize| part[a].start == frame[a].start || part[a].end == frame[a].end;
    square(frame) && at_side(0) && at_side(1) && (!square(part) || part[0].len() <= 3)
}

/// The best run of columns and its score. Each gives its worth inside, as first and as last.
fn best_span(columns: impl Iterator<Item = [i32; 3]>, width: Option<usize>) -> (i32, Range<i32>) {
    let (mut best, mut sum) = ((i32::MIN, 0..0), 0);
    let (mut openings, mut best_opening) = (Vec::new(), (i32::MIN, 0));
    for (col, [inside, first, last]) in (0..).zip(columns) {
        openings.push((first - sum, col));
        best_opening = best_opening.max((first - sum, col));
        sum += inside;
        let opening = match width {
            Some(width) => openings.len().checked_sub(width).map(|start| openings[start]),
            None => Some(best_opening),
        };
        if let Some((worth, start)) = opening.filter(|(worth, _)| worth + sum + last > best.0) {
            best = (worth + sum + last, start..col + 1);
        }
    }
    best
}
