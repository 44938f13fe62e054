//! Every reason why a grid of squares may be misread.

use super::cell::ALIKE;
use super::colours::Colours;
use super::doubt::Doubt;
use super::frame;
use super::grid::{CLEAR_CONTRAST, CONVINCING_CHANGES, Grid, TELLING_CHANGES};
use crate::colour::Rgb;

/// Colours that are closer than this may be one, and neighbours that are not may be two.
const CLOSE: u8 = 26;
const USUAL_COLOURS: usize = 12;
/// The most that cells are stretched without a doubt.
const USUAL_STRETCH: f32 = 1.35;
/// A colour with so many cells is in no danger of having just one by chance.
const COMMON: usize = 5;

/// Each as its axis, its end of that axis, and its name.
const SIDES: [(usize, usize, &str); 4] =
    [(0, 0, "left"), (0, 1, "right"), (1, 0, "top"), (1, 1, "bottom")];

/// Every doubt about a grid. If the player gave its size, that is not doubted.
pub fn about(grid: &Grid, size_given: bool) -> Vec<Doubt> {
    let mut unclear = [&grid.mixed[..], &grid.spotted].concat();
    unclear.sort_unstable();
    unclear.dedup();
    let open = SIDES.into_iter().filter(|&(axis, side, _)| goes_on(grid, axis, side));
    let open: Vec<_> = open.map(|(.., name)| name).collect();
    let doubts = [
        (!unclear.is_empty()).then_some(Doubt::Cells(unclear)),
        about_colours(grid),
        (!open.is_empty()).then_some(Doubt::GoesOn(open)),
        about_size(grid).filter(|_| !size_given),
    ];
    doubts.into_iter().flatten().collect()
}

fn about_colours(grid: &Grid) -> Option<Doubt> {
    let means = &grid.colours.means;
    let mut pairs = (0..means.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
    if !grid.colours.highlighted.is_empty() {
        Some(Doubt::Highlighted(grid.colours.highlighted.clone()))
    } else if let Some(cell) = lone_cell(grid) {
        Some(Doubt::Lone(cell))
    } else if let Some((one, other)) = pairs.find(|&(a, b)| means[a].distance(means[b]) < CLOSE) {
        Some(Doubt::Alike(one, other))
    } else if grid.colours.contrast < CLEAR_CONTRAST || joins_unlike_neighbours(grid) {
        Some(Doubt::Smeared)
    } else {
        (means.len() > USUAL_COLOURS).then_some(Doubt::ManyColours)
    }
}

fn about_size(grid: &Grid) -> Option<Doubt> {
    let [across, down] = grid.sampler.lattice.0.map(|axis| axis.pitch);
    if shares_background(grid) {
        Some(Doubt::Background)
    } else if may_have_margin(grid) {
        Some(Doubt::Margin)
    } else if !cell_size_shows(grid) {
        Some(Doubt::FewChanges)
    } else {
        let is_stretched = (across / down).max(down / across) > USUAL_STRETCH;
        (is_stretched && grid.count_changes() < CONVINCING_CHANGES).then_some(Doubt::Stretched)
    }
}

fn lone_cell(grid: &Grid) -> Option<usize> {
    let Colours { of_cell, counts, .. } = &grid.colours;
    let rare = counts.iter().filter(|&&count| count < COMMON).count();
    let lone = of_cell.iter().position(|&colour| counts[usize::from(colour)] == 1);
    lone.filter(|_| rare == 1 && counts.len() > 3)
}

fn joins_unlike_neighbours(grid: &Grid) -> bool {
    let unlike =
        |(a, b): (usize, usize)| grid.cells[a].colour.distance(grid.cells[b].colour) > CLOSE;
    grid.pairs(0).chain(grid.pairs(1)).any(|pair| !grid.differ(pair) && unlike(pair))
}

/// What shows just outside each cell of one side, as far as the picture goes.
fn outside(grid: &Grid, axis: usize, side: usize) -> Vec<Rgb> {
    let along = grid.sampler.lattice.0[axis];
    let (place, sign) = [(grid.frame[axis].start, -1.0), (grid.frame[axis].end - 1, 1.0)][side];
    let distance = sign * (along.pitch - 0.36 * along.face);
    let cells = frame::cells(&frame::line(&grid.frame, axis, place));
    cells.filter_map(|cell| grid.sampler.beside(cell, axis, distance)).collect()
}

/// Whether several colours lie along a side, as where the board is cropped or covered: its own, or
/// others that change from cell to cell.
fn goes_on(grid: &Grid, axis: usize, side: usize) -> bool {
    let (beyond, means) = (outside(grid, axis, side), &grid.colours.means);
    let own = |seen: &Rgb| means.iter().position(|mean| mean.distance(*seen) <= ALIKE);
    let known: Vec<usize> = beyond.iter().filter_map(own).collect();
    let change =
        |pair: &&[Rgb]| pair[0].distance(pair[1]) > CLOSE && !pair.iter().any(|c| c.is_grey());
    3 * known.len() >= beyond.len() && known.iter().any(|&colour| colour != known[0])
        || 3 * beyond.windows(2).filter(change).count() > beyond.len()
}

/// Whether a colour of the board also lies along most of one side.
fn shares_background(grid: &Grid) -> bool {
    SIDES.into_iter().any(|(axis, side, _)| {
        let beyond = outside(grid, axis, side);
        let count = |mean: &Rgb| beyond.iter().filter(|seen| seen.distance(*mean) <= ALIKE).count();
        grid.colours.means.iter().any(|mean| 2 * count(mean) > beyond.len())
    })
}

/// Whether lines of one colour surround the board, or may be why it isn't square.
fn may_have_margin(grid: &Grid) -> bool {
    let line =
        |axis, place| frame::cells(&frame::line(&grid.frame, axis, place)).map(|c| grid.index(c));
    let uniform =
        |axis, place| !line(axis, place).zip(line(axis, place).skip(1)).any(|p| grid.differ(p));
    let both_ends = |a: usize| uniform(a, grid.frame[a].start) && uniform(a, grid.frame[a].end - 1);
    let (longer, side) =
        (usize::from(grid.rows() > grid.cols()), grid.rows().min(grid.cols()) as i32);
    let (first, last) = (grid.frame[longer].start, grid.frame[longer].end - 1);
    // A flood reaches on into the square, whereas a bar beside it stops.
    let bar = |(place, inner): (i32, i32)| {
        let changes =
            line(longer, place).zip(line(longer, inner)).filter(|&pair| grid.differ(pair));
        uniform(longer, place) && 2 * changes.count() > side as usize
    };
    let beside_square = [(first + side, first + side - 1), (last - side, last - side + 1)];
    both_ends(0) && both_ends(1) || grid.rows() != grid.cols() && beside_square.into_iter().any(bar)
}

/// Whether colours change often, and on two lines in a row in each direction.
fn cell_size_shows(grid: &Grid) -> bool {
    let fine = |axis: usize| {
        // The board's own sides count as changes.
        let mut changed = vec![false; grid.frame[axis].len()];
        changed[0] = true;
        changed.push(true);
        grid.changes(axis).for_each(|(_, cell)| changed[grid.place(cell)[axis]] = true);
        changed.windows(2).any(|pair| pair[0] && pair[1])
    };
    grid.count_changes() >= TELLING_CHANGES && fine(0) && fine(1)
}
