//! Which of all the grids in a picture is the board.

use super::cell::{ALIKE, Sampler};
use super::doubts;
use super::frame::{self, Field, Frame};
use super::grid::{CHANGES_PER_FAULT, Grid};
use super::lattice::{self, Fit, Lattice};
use super::patches;
use super::pixels::{Area, Picture};

/// How closely a picture is looked at.
#[derive(Clone, Copy)]
struct Focus {
    /// The most that a channel changes at a pixel within a patch.
    ripple: u8,
    /// A cell is read at no fewer pixels across than this, if it has them.
    face_pixels: f32,
}

/// Keeps close colours and small symbols apart.
const SHARP: Focus = Focus { ripple: 10, face_pixels: 20.0 };
/// Sees through noise and texture. It is tried unless the sharp one finds a square board, beyond
/// doubt.
const SOFT: Focus = Focus { ripple: 30, face_pixels: 8.0 };

const LATTICES_TRIED: usize = 24;
/// So many of the soft focus's lattices are also read sharply, for cells that symbols nearly fill.
const LATTICES_TRIED_TWICE: usize = 3;
/// After the first lattice, no more cells than this are sampled in all.
const CELLS_TRIED: usize = 60_000;
const OUTLINES_TRIED: usize = 8;
/// Two grids that cover this share of each other are readings of the same thing.
const SAME_AREA: f32 = 0.75;

/// The least share of the picture for a board. A logo is smaller.
const LEAST_SHARE: f32 = 0.004;
/// The least share for a board that has as few cells as a logo.
const LEAST_SHARE_OF_FEW: f32 = 0.05;
const FEW_CELLS: usize = 25;
/// A grid that spans less of the picture's shorter side may be an icon, so it must leave no doubt.
const ICON_SIZE: f32 = 0.2;
/// In pixels. Cells this small hide their faults, so they must leave at most one doubt.
const TINY_PITCH: f32 = 8.0;

/// What a picture holds.
pub struct Survey<'a> {
    picture: &'a Picture,
    /// The largest patches.
    outlines: Vec<Area>,
    fields: Vec<(Sampler<'a>, Field)>,
}

impl<'a> Survey<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let mut survey = Self { picture, outlines: Vec::new(), fields: Vec::new() };
        let fits = survey.find_lattices(SHARP.ripple);
        survey.add_fields(&fits, SHARP);
        let settled =
            |(grid, _): (Grid, bool)| grid.doubts.is_empty() && grid.rows() == grid.cols();
        if !survey.board().is_some_and(settled) {
            let fits = survey.find_lattices(SOFT.ripple);
            survey.add_fields(&fits, SOFT);
            survey.add_fields(&fits[..fits.len().min(LATTICES_TRIED_TWICE)], SHARP);
        }
        survey
    }

    /// The lattices of every level, the most promising first.
    fn find_lattices(&mut self, ripple: u8) -> Vec<Fit> {
        let mut fits = Vec::new();
        for level in &self.picture.0 {
            let mut patches = patches::find(level, ripple);
            lattice::find(&patches, level.scale, &mut fits);
            if self.outlines.is_empty() {
                patches.sort_by(|a, b| b.size().total_cmp(&a.size()));
                patches.truncate(OUTLINES_TRIED);
                self.outlines = patches;
            }
        }
        let promise = |fit: &Fit| fit.support as f32 * fit.lattice.pitch();
        fits.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        fits
    }

    fn add_fields(&mut self, fits: &[Fit], focus: Focus) {
        let mut cells_left = CELLS_TRIED;
        for fit in fits.iter().take(LATTICES_TRIED) {
            for lattice in [fit.lattice].into_iter().chain(fit.lattice.around_symbols()) {
                let sampler = Sampler::new(self.picture, lattice, focus.face_pixels);
                let frame = frame::surroundings(&sampler, &fit.extent, &self.picture.area());
                let cells = frame[0].len() * frame[1].len();
                if cells <= cells_left || cells_left == CELLS_TRIED {
                    cells_left = cells_left.saturating_sub(cells);
                    self.fields.push((sampler, Field::new(&sampler, frame)));
                }
            }
        }
    }

    /// The board, and whether another grid might be it.
    pub fn board(&self) -> Option<(Grid<'a>, bool)> {
        let read = |(sampler, field): &(Sampler<'a>, Field)| {
            examined(*sampler, field.trimmed(field.best(None)?))
        };
        best(self.fields.iter().filter_map(read).filter(|grid| self.is_board(grid)).collect())
    }

    /// A board of these columns and rows, which must account for the one that was `found`, if any.
    pub fn board_of(&self, size: [usize; 2], found: Option<&Grid>) -> Option<Grid<'a>> {
        let windows =
            self.fields.iter().filter_map(|(s, field)| examined(*s, field.best(Some(size))?));
        let outlines = found.map(Grid::area).into_iter().chain(self.content());
        let divided = outlines.chain(self.outlines.iter().copied()).filter_map(|outline| {
            let sampler =
                Sampler::new(self.picture, Lattice::dividing(&outline, size), SOFT.face_pixels);
            let [across, down] = sampler.lattice.0.map(|axis| axis.pitch);
            let shapely = across.min(down) >= (across.max(down) / 2.0).max(1.0);
            let grid = examined(sampler, shapely.then(|| size.map(|cells| 0..cells as i32))?)?;
            // Any flat area can be divided. Only a square one passes for a board that is won.
            (grid.colours.means.len() > 1 || (across / down - 1.0).abs() < 0.02).then_some(grid)
        });
        let accounts =
            |grid: &Grid| found.is_none_or(|f| f.area().covered_by(&grid.area()) > SAME_AREA);
        best(windows.chain(divided).filter(accounts).collect()).map(|(grid, _)| grid)
    }

    /// Tells a board from a logo, a set of buttons, a table or a keyboard.
    fn is_board(&self, grid: &Grid) -> bool {
        let (cells, colours) = (grid.cells.len(), &grid.colours.means);
        let share = grid.area().size() / self.picture.area().size();
        let grey = colours.iter().all(|colour| colour.is_grey());
        let (area, whole) = (grid.area(), self.picture.area());
        let across = area.length(0).max(area.length(1)) / whole.length(0).min(whole.length(1));
        let most_doubts = match (across < ICON_SIZE, grid.sampler.lattice.pitch() < TINY_PITCH) {
            (true, _) => 0,
            (false, true) => 1,
            (false, false) => 3,
        };
        grid.rows().min(grid.cols()) >= 2
            && !grid.is_subdivided()
            && grid.doubts.len() <= most_doubts
            && grid.mixed.len() * CHANGES_PER_FAULT <= grid.count_changes()
            && share >= if cells <= FEW_CELLS { LEAST_SHARE_OF_FEW } else { LEAST_SHARE }
            && colours.len() >= if grey { 4 } else { 2 }
            && (cells >= 9 && 4 * colours.len() <= 3 * cells || share > 0.5)
    }

    /// The whole picture, and what is left of it without a plain border.
    fn content(&self) -> impl Iterator<Item = Area> {
        let level = &self.picture.0[0];
        let marked = (0..level.height).filter_map(|y| {
            let differs = |pixel: &crate::colour::Rgb| pixel.distance(level.pixels[0]) > ALIKE;
            let (first, last) =
                (level.row(y).iter().position(differs)?, level.row(y).iter().rposition(differs)?);
            Some(Area { low: [first as f32, y as f32], high: [last as f32 + 1.0, y as f32 + 1.0] })
        });
        marked.reduce(Area::around).into_iter().chain([self.picture.area()])
    }
}

/// The grid of a frame, with its doubts.
fn examined(sampler: Sampler, frame: Frame) -> Option<Grid> {
    let grid = Grid::read(sampler, frame)?;
    Some(Grid { doubts: doubts::about(&grid, false), ..grid })
}

/// The best reading of the weightiest grid, and whether it has a rival: a grid elsewhere that comes
/// close, or a larger one of the same cells around it.
fn best(mut grids: Vec<Grid>) -> Option<(Grid, bool)> {
    let weighed = grids.iter().map(|grid| (grid.weight(), grid.area()));
    let (weight, area) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let overlap = |grid: &Grid| area.covered_by(&grid.area()).min(grid.area().covered_by(&area));
    let readings = (0..grids.len()).filter(|&grid| overlap(&grids[grid]) > SAME_AREA);
    let best = readings.min_by_key(|&grid| grids[grid].rank())?;
    let best = grids.swap_remove(best);
    let rival = |other: &Grid| {
        let alike =
            (other.sampler.lattice.pitch() / best.sampler.lattice.pitch() - 1.0).abs() < 0.05;
        let around = alike && area.covered_by(&other.area()) > 0.9 && overlap(other) <= SAME_AREA;
        (around || overlap(other) < 0.1) && other.weight() > weight / 3.0
    };
    let rivalled = grids.iter().any(rival);
    Some((best, rivalled))
}
