//! Which of all the grids in a picture is the board.

use super::cell::{ALIKE, Sampler};
use super::frame::{self, Field};
use super::grid::{CHANGES_PER_FAULT, Grid};
use super::lattice::{self, Fit, Lattice};
use super::patches;
use super::pixels::{Area, Picture};

/// The ripple within a patch. The first keeps close colours apart, and the second survives noise.
const RIPPLES: [u8; 2] = [10, 30];
const LATTICES_TRIED: usize = 24;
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
        for ripple in RIPPLES {
            if survey.board().is_none_or(|(grid, _)| !grid.doubts.is_empty()) {
                let fits = survey.find_lattices(ripple);
                survey.add_fields(fits);
            }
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

    fn add_fields(&mut self, fits: Vec<Fit>) {
        let mut cells_left = CELLS_TRIED;
        for fit in fits.iter().take(LATTICES_TRIED) {
            for lattice in [fit.lattice].into_iter().chain(fit.lattice.around_symbols()) {
                let sampler = Sampler::new(self.picture, lattice);
                let frame = frame::surroundings(&sampler, &fit.extent, &self.picture.area());
                let cells = frame[0].len() * frame[1].len();
                if cells <= cells_left || cells_left == CELLS_TRIED {
                    cells_left = cells_left.saturating_sub(cells);
                    self.fields.push((sampler, Field::new(&sampler, frame)));
                }
            }
        }
    }

    /// The board, and whether there seems to be another one elsewhere.
    pub fn board(&self) -> Option<(Grid<'a>, bool)> {
        let read = |(sampler, field): &(Sampler<'a>, Field)| {
            Grid::read(*sampler, field.trimmed(field.best(None)?))
        };
        best(self.fields.iter().filter_map(read).filter(|grid| self.is_board(grid)).collect())
    }

    /// A board of these columns and rows, which must account for the one that was `found`, if any.
    pub fn board_of(&self, size: [usize; 2], found: Option<&Grid>) -> Option<Grid<'a>> {
        let windows =
            self.fields.iter().filter_map(|(s, field)| Grid::read(*s, field.best(Some(size))?));
        let outlines = found.map(Grid::area).into_iter().chain(self.content());
        let divided = outlines.chain(self.outlines.iter().copied()).filter_map(|outline| {
            let sampler = Sampler::new(self.picture, Lattice::dividing(&outline, size));
            let [across, down] = sampler.lattice.0.map(|axis| axis.pitch);
            let shapely = across.min(down) >= (across.max(down) / 2.0).max(1.0);
            let grid = Grid::read(sampler, shapely.then(|| size.map(|cells| 0..cells as i32))?)?;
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
        grid.rows().min(grid.cols()) >= 2
            && grid.doubts.len() <= if grid.sampler.lattice.pitch() < TINY_PITCH { 1 } else { 3 }
            && grid.mixed.len() * CHANGES_PER_FAULT <= grid.count_changes()
            && share >= if cells <= FEW_CELLS { LEAST_SHARE_OF_FEW } else { LEAST_SHARE }
            && colours.len() >= if grey { 4 } else { 2 }
            && (cells >= 9 && 4 * colours.len() <= 3 * cells || share > 0.5)
    }

    /// The whole picture, and what is left of it without a plain border.
    fn content(&self) -> impl Iterator<Item = Area> {
        let level = &self.picture.0[0];
        let marked = (0..level.height).filter_map(|y| {
            let differs = |pixel: &crate::Rgb| pixel.distance(level.pixels[0]) > ALIKE;
            let (first, last) =
                (level.row(y).iter().position(differs)?, level.row(y).iter().rposition(differs)?);
            Some(Area { low: [first as f32, y as f32], high: [last as f32 + 1.0, y as f32 + 1.0] })
        });
        marked.reduce(Area::around).into_iter().chain([self.picture.area()])
    }
}

/// The best reading of the weightiest grid, and whether a grid elsewhere comes close to it.
fn best(grids: Vec<Grid>) -> Option<(Grid, bool)> {
    let weighed = grids.iter().map(|grid| (grid.weight(), grid.area()));
    let (weight, area) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let rival = |grid: &Grid| grid.area().covered_by(&area) < 0.1 && grid.weight() > weight / 3.0;
    let rivalled = grids.iter().any(rival);
    let same =
        |grid: &Grid| area.covered_by(&grid.area()).min(grid.area().covered_by(&area)) > SAME_AREA;
    Some((grids.into_iter().filter(same).min_by_key(Grid::rank)?, rivalled))
}
