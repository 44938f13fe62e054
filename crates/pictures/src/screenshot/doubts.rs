//! Every reason why a reading may be wrong, in words for the player.

use super::cell::ALIKE;
use super::frame;
use super::grid::Grid;
use crate::Rgb;

/// The least step from the noise within colours to the distance between them.
pub const CLEAR_CONTRAST: f32 = 1.6;
/// Colours that are closer than this may be one, and neighbours that are not may be two.
const CLOSE: u8 = 28;
const USUAL_COLOURS: usize = 12;
/// The most that cells are stretched without a doubt.
const USUAL_STRETCH: f32 = 1.35;
/// With fewer changes of colour than this, cells of another size might fit as well.
const TELLING_CHANGES: usize = 12;
const CELLS_NAMED: usize = 5;

const SIDES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];

/// Doubts about cells and colours, which stand whoever chose the size.
pub fn of_cells(grid: &Grid, names: &[String]) -> Vec<String> {
    let mut doubts = Vec::new();
    let mut unclear = [&grid.mixed[..], &grid.spotted].concat();
    unclear.sort_unstable();
    unclear.dedup();
    if !unclear.is_empty() {
        doubts.push(format!("more than one colour shows at {}", list(grid, &unclear)));
    }
    let means = &grid.colours.means;
    let mut pairs = (0..means.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
    if let Some((a, b)) = pairs.find(|&(a, b)| means[a].distance(means[b]) < CLOSE) {
        doubts.push(format!(
            "{} and {} are so alike that they may be one colour",
            names[a], names[b]
        ));
    } else if grid.colours.contrast < CLEAR_CONTRAST || joins_unlike_neighbours(grid) {
        doubts.push("the colours run into each other, so some cells may be misread".into());
    } else if means.len() > USUAL_COLOURS {
        doubts
            .push(format!("{} colours are unusually many: some may be shades of one", means.len()));
    }
    for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if goes_on(grid, axis, side) {
            doubts.push(format!("the board seems to go on at the {}", SIDES[axis][side]));
        }
    }
    doubts
}

/// A doubt about the numbers of rows and columns, which the player can settle.
pub fn of_size(grid: &Grid, names: &[String]) -> Option<String> {
    let [across, down] = grid.sampler.lattice.0.map(|axis| axis.pitch);
    let reason = if let Some(colour) = background_colour(grid) {
        format!("{} is also the background's colour", names[colour])
    } else if may_have_margin(grid) {
        "a line of one colour may not be part of it".into()
    } else if !cell_size_shows(grid) {
        "too few cells differ to show their size".into()
    } else if (across / down).max(down / across) > USUAL_STRETCH {
        "its cells are far from square".into()
    } else {
        return None;
    };
    let (rows, cols) = (grid.rows(), grid.cols());
    Some(format!("the board was read as {rows}x{cols}, but {reason}; --size RxC settles it"))
}

fn list(grid: &Grid, cells: &[usize]) -> String {
    let place =
        |cell: &usize| format!("row {}, column {}", cell / grid.cols() + 1, cell % grid.cols() + 1);
    let mut places: Vec<String> = cells.iter().take(CELLS_NAMED).map(place).collect();
    if cells.len() > CELLS_NAMED {
        places.push(format!("and {} more", cells.len() - CELLS_NAMED));
    }
    places.join("; ")
}

fn joins_unlike_neighbours(grid: &Grid) -> bool {
    let unlike =
        |(a, b): (usize, usize)| grid.cells[a].colour.distance(grid.cells[b].colour) > CLOSE;
    grid.pairs(0).chain(grid.pairs(1)).any(|pair| !grid.differ(pair) && unlike(pair))
}

/// The board's colour, if any, that shows just outside each cell of one side.
fn outside(grid: &Grid, axis: usize, side: usize) -> Vec<Option<usize>> {
    let along = grid.sampler.lattice.0[axis];
    let (place, sign) = [(grid.frame[axis].start, -1.0), (grid.frame[axis].end - 1, 1.0)][side];
    let distance = sign * (along.pitch - 0.3 * along.face);
    let known = |seen: Rgb| grid.colours.means.iter().position(|mean| mean.distance(seen) <= ALIKE);
    let cells = frame::cells(&frame::line(&grid.frame, axis, place));
    cells.map(|cell| grid.sampler.beside(cell, axis, distance).and_then(known)).collect()
}

/// Whether several of the board's colours lie along a side, as where it is cropped or covered.
fn goes_on(grid: &Grid, axis: usize, side: usize) -> bool {
    let beyond = outside(grid, axis, side);
    let known: Vec<usize> = beyond.iter().flatten().copied().collect();
    3 * known.len() >= beyond.len() && known.iter().any(|&colour| colour != known[0])
}

/// A colour of the board that also lies along most of one side.
fn background_colour(grid: &Grid) -> Option<usize> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find_map(|(axis, side)| {
        let beyond = outside(grid, axis, side);
        let count = |colour: usize| beyond.iter().filter(|&&seen| seen == Some(colour)).count();
        (0..grid.colours.means.len()).find(|&colour| 2 * count(colour) > beyond.len())
    })
}

/// Whether lines of one colour surround the board, or may be why it isn't square.
fn may_have_margin(grid: &Grid) -> bool {
    let uniform = |axis: usize, place: i32| {
        let line =
            frame::cells(&frame::line(&grid.frame, axis, place)).map(|cell| grid.index(cell));
        !line.clone().zip(line.skip(1)).any(|pair| grid.differ(pair))
    };
    let both_ends = |a: usize| uniform(a, grid.frame[a].start) && uniform(a, grid.frame[a].end - 1);
    let longer = usize::from(grid.rows() > grid.cols());
    let oblong = grid.rows() != grid.cols();
    both_ends(0) && both_ends(1)
        || oblong && grid.frame[longer].clone().any(|place| uniform(longer, place))
}

/// Whether colours change often, and on two lines in a row in each direction.
fn cell_size_shows(grid: &Grid) -> bool {
    let changes = |axis: usize| grid.pairs(axis).filter(|&pair| grid.differ(pair));
    let fine = |axis: usize| {
        // The board's own sides count as changes.
        let mut changed = vec![false; grid.frame[axis].len()];
        changed[0] = true;
        changed.push(true);
        changes(axis)
            .for_each(|(_, cell)| changed[[cell % grid.cols(), cell / grid.cols()][axis]] = true);
        changed.windows(2).any(|pair| pair[0] && pair[1])
    };
    changes(0).count() + changes(1).count() >= TELLING_CHANGES && fine(0) && fine(1)
}
