//! A board as it was seen, whatever its lattice, and what to tell the player about it.

use tilewright_core::{Kind, Note, Result, Setting, Value, plural};
use tilewright_flood::{Board, Lattice};

use super::cell::Cell;
use super::doubt::Doubt;
use super::doubts;
use super::grid::Grid;
use super::pixels::Area;
use super::{light, names};
use crate::colour::Rgb;
use crate::picture::Screenshot;

/// Light that moves a colour by this much is uneven.
const UNEVEN: u8 = 14;
const CELLS_NAMED: usize = 5;

/// What the user has said about a picture.
#[derive(Clone, Copy)]
pub struct Given {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub colours: Option<usize>,
    pub lattice: Option<Lattice>,
    pub memory_limit: Option<usize>,
}

/// A board as it was seen in a picture.
pub struct Reading {
    /// Its colours are named in words, such as `red` and `dark-blue`.
    pub board: Board,
    pub lattice: Lattice,
    /// Whether it has the grain of paper, as in KAMI.
    pub is_paper: bool,
    pub screenshot: Screenshot,
    /// Why the reading may be wrong.
    pub notes: Vec<Note>,
}

pub struct Sighting {
    pub lattice: Lattice,
    pub rows: usize,
    pub cols: usize,
    /// Row by row: a place in `means`, or [`Board::HOLE`].
    pub of_cell: Vec<u8>,
    pub means: Vec<Rgb>,
    pub area: Area,
    pub is_paper: bool,
    pub doubts: Vec<Doubt>,
}

impl Sighting {
    /// A grid of squares. Its colours are sorted again if the light is uneven or their number wrong.
    pub fn of_grid(grid: Grid, given: Given) -> Self {
        let mut doubts = doubts::about(&grid, given.size.is_some());
        let (rows, cols, area) = (grid.rows(), grid.cols(), grid.area());
        let cells: Vec<_> = grid.cells.iter().map(|cell| Some(cell.colour)).collect();
        let pairs: Vec<_> = grid.pairs(0).chain(grid.pairs(1)).collect();
        let (mut of_cell, mut means) = (grid.colours.of_cell, grid.colours.means);
        let is_miscounted = given.colours.is_some_and(|colours| colours != means.len());
        let strays = |(cell, &colour): (&Cell, &u8)| {
            cell.colour.distance(means[usize::from(colour)]) >= UNEVEN
        };
        let is_unclear = doubts.iter().any(Doubt::is_about_colours)
            || grid.cells.iter().zip(&of_cell).any(strays);
        let sorted = (is_miscounted || is_unclear)
            .then(|| light::sort(&cells, cols, &pairs, given.colours))
            .flatten();
        if let Some(sorted) = sorted.filter(|sorted| is_miscounted || sorted.unevenness >= UNEVEN) {
            doubts.retain(|doubt| !doubt.is_about_colours());
            doubts.extend(sorted.doubts);
            (of_cell, means) = (sorted.of_cell, sorted.means);
        } else if given.colours.is_some() {
            doubts.retain(|doubt| !matches!(doubt, Doubt::Alike(..) | Doubt::ManyColours));
        }
        Self { lattice: Lattice::Square, rows, cols, of_cell, means, area, is_paper: false, doubts }
    }

    pub fn reading(self, whole: &Area, given: Given) -> Result<Reading> {
        let names = names::names(&self.means);
        let mut notes: Vec<Note> =
            self.doubts.iter().map(|doubt| self.describe(doubt, &names)).collect();
        if let Some(colours) = given.colours.filter(|&colours| colours != names.len()) {
            let cause = format!("the board shows {}, in spite of ", plural(names.len(), "colour"));
            let setting = Setting::new("colours", Value::Number(colours as i64));
            notes.push(Note::new(Kind::Doubt, cause).setting(setting));
        }
        let mut cells: Vec<usize> = self.doubts.iter().flat_map(Doubt::cells).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        let (Area { low, high }, [width, height]) = (self.area, whole.high);
        let screenshot = Screenshot {
            area: [low[0] / width, low[1] / height, high[0] / width, high[1] / height],
            doubtful: cells.into_iter().map(|cell| (cell / self.cols, cell % self.cols)).collect(),
        };
        let board = Board::new(self.rows, self.cols, self.of_cell, names)?;
        Ok(Reading { board, lattice: self.lattice, is_paper: self.is_paper, screenshot, notes })
    }

    fn describe(&self, doubt: &Doubt, names: &[String]) -> Note {
        let plain = |cause: String| Note::new(Kind::Doubt, cause);
        let settled = |cause: String, setting, form| {
            plain(cause + "; ")
                .setting(Setting::new(setting, Value::Form(form)))
                .then(" settles it")
        };
        let of_colours = |cause: String| settled(cause, "colours", "K");
        let of_size = |reason: &str| {
            let cause = format!("the board was read as {}x{}, but {reason}", self.rows, self.cols);
            settled(cause, "size", "RxC")
        };
        let cells = self.list(doubt.cells(), names);
        match doubt {
            Doubt::Cells(_) => plain(format!("more than one colour shows at {cells}")),
            Doubt::Highlighted(_) | Doubt::Between(_) => {
                plain(format!("an odd shade shows at {cells}"))
            }
            Doubt::Lone(_) => plain(format!("no other cell has the colour of {cells}")),
            Doubt::Alike(one, other) => of_colours(format!(
                "{} and {} are so alike that they may be one",
                names[*one], names[*other]
            )),
            Doubt::Smeared => {
                of_colours("the colours run into each other, so cells may be misread".into())
            }
            Doubt::ManyColours => {
                of_colours(format!("some of the {} colours may be shades of one", names.len()))
            }
            Doubt::GoesOn(sides) if sides.is_empty() => {
                plain("the board seems to be cropped".into())
            }
            Doubt::GoesOn(sides) => {
                plain(format!("the board seems to go on at the {}", sides.join(" and ")))
            }
            Doubt::Holes => {
                plain("the board was read with holes, but they look like one of its colours".into())
            }
            Doubt::Rival => {
                plain("the picture may hold several boards, or a larger one than was read".into())
            }
            Doubt::Background => of_size("its background has one of its colours"),
            Doubt::Margin => of_size("a line of one colour may not be part of it"),
            Doubt::FewChanges => of_size("too few cells differ to show their size"),
            Doubt::Stretched => of_size("its cells are far from square"),
        }
    }

    /// The first few cells, each with the colour that it was given.
    fn list(&self, cells: &[usize], names: &[String]) -> String {
        let place = |&cell: &usize| {
            let name = &names[usize::from(self.of_cell[cell])];
            format!(
                "row {}, column {} (read as {name})",
                cell / self.cols + 1,
                cell % self.cols + 1
            )
        };
        let mut places: Vec<String> = cells.iter().take(CELLS_NAMED).map(place).collect();
        if cells.len() > CELLS_NAMED {
            places.push(format!("and {} more", cells.len() - CELLS_NAMED));
        }
        places.join("; ")
    }
}
