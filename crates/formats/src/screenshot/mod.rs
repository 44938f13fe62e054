//! Reading a Flood-It board from a picture of any game's screen.
//!
//! Triangles, hexagons and sheets of paper are found by their edges. Those `strokes` suggest a few
//! `tiling`s, in one of which a `mosaic` of cells is the board. Its colours are sorted with the
//! `light` taken out.
//!
//! Squares come in far more styles, and are found by their faces. The picture falls into flat
//! `patches`. Where those line up there is a `lattice`, in which a `frame` holds the board. Its
//! cells are sorted into `colours`. That gives several grids, and a `choice` among them.
//!
//! Either way ends in a `sighting`, with its `doubts` and the `names` of its colours.

mod cell;
mod choice;
mod colours;
mod decode;
mod doubts;
mod frame;
mod grid;
pub mod groups;
mod lattice;
mod light;
mod mosaic;
mod names;
mod patches;
mod pixels;
mod sighting;
mod strokes;
mod tiling;

use std::io::Read;

use tilewright_core::{Kind, Note, Result, Setting, Value};
use tilewright_flood::{Board, Lattice};

use self::choice::Survey;
pub use self::decode::decode;
use self::doubts::Doubt;
use self::grid::Grid;
use self::pixels::Picture;
use self::sighting::Sighting;
use crate::picture::{Encoding, Screenshot};

/// 50 megapixels of 16-bit RGBA, stored without compression, are just below this.
const MAX_BYTES: usize = 512 << 20;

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

/// Finds the board in a picture's file.
pub fn read(input: impl Read, encoding: Encoding, given: Given) -> Result<Reading> {
    let Given { size, memory_limit, .. } = given;
    size.map(|(rows, cols)| Board::check_size(rows, cols)).transpose()?;
    if given.colours.is_some_and(|colours| !(1..=Board::MAX_COLOURS).contains(&colours)) {
        let setting = Setting::new("colours", Value::Any);
        return Err(Note::new(Kind::Invalid, "")
            .setting(setting)
            .then(" must be from 1 to 255")
            .into());
    }
    let (mut bytes, most) = (Vec::new(), memory_limit.unwrap_or(MAX_BYTES).min(MAX_BYTES));
    if input.take(most as u64).read_to_end(&mut bytes)? == most {
        let cause = format!("the picture's file is past the limit of {} MB", most >> 20);
        return Err(Note::new(Kind::TooLarge, cause).into());
    }
    let picture = Picture::new(decode(&bytes, encoding, memory_limit)?);
    sight(&picture, given)?.reading(&picture.area(), given)
}

fn sight(picture: &Picture, given: Given) -> Result<Sighting> {
    let has_size = |rows, cols| given.size.is_none_or(|size| size == (rows, cols));
    let mosaic =
        mosaic::find(picture, |lattice| given.lattice.is_none_or(|given| given == lattice));
    let tiled = mosaic.and_then(|mosaic| mosaic.sighting(given.colours, &picture.area()));
    let other_size = tiled.as_ref().map(|seen| (seen.rows, seen.cols));
    let tiled = match tiled.filter(|seen| has_size(seen.rows, seen.cols) && seen.means.len() > 1) {
        Some(seen) if seen.is_paper => return Ok(seen),
        Some(seen) if seen.lattice != Lattice::Square && seen.doubts.is_empty() => return Ok(seen),
        doubted => doubted,
    };

    let survey = Survey::new(picture);
    let (found, rivalled) =
        survey.board().map_or((None, false), |(grid, rivalled)| (Some(grid), rivalled));
    let is_clearer = |seen: &Sighting| {
        let is_less = |grid: &Grid| grid.area().size() < seen.area.size() / 2.0;
        found.as_ref().is_none_or(|grid| grid.doubts.len() > seen.doubts.len() || is_less(grid))
    };
    if let Some(seen) = tiled.filter(is_clearer) {
        return Ok(seen);
    }
    let grid = match (found, given.size) {
        (Some(grid), _) if has_size(grid.rows(), grid.cols()) => grid,
        (found, Some(size)) => {
            survey.board_of([size.1, size.0], found.as_ref()).ok_or_else(|| {
                wrong_size(size, other_size.or(found.map(|grid| (grid.rows(), grid.cols()))))
            })?
        }
        _ => return Err(no_board().into()),
    };
    let mut seen = Sighting::of_grid(grid, given);
    seen.doubts.extend(rivalled.then_some(Doubt::Rival));
    Ok(seen)
}

fn no_board() -> Note {
    let cause = "no board was found in the picture; if it shows one that is very small, or nearly \
                 all one colour, give ";
    Note::new(Kind::Invalid, cause).setting(Setting::new("size", Value::Form("RxC")))
}

fn wrong_size((rows, cols): (usize, usize), found: Option<(usize, usize)>) -> Note {
    let instead = found.map(|(rows, cols)| format!(", but one of {rows}x{cols}"));
    let instead = instead.unwrap_or_default();
    Note::new(Kind::Invalid, format!("no board of {rows}x{cols} was found in the picture{instead}"))
}
