//! Reading a Flood-It board from a picture of any game's screen.
//!
//! The picture falls into flat `patches`. Where those line up there is a `lattice`, in which a
//! `frame` holds the board. Its cells are sorted into `colours`. That gives several grids, and a
//! `choice` among them. Last, the reading is examined for `doubts`.

mod cell;
mod choice;
mod colours;
mod doubts;
mod frame;
mod grid;
mod lattice;
mod patches;
mod pixels;

use tilewright_core::{Error, Result};
use tilewright_flood::Board;

use self::choice::Survey;
use self::grid::Grid;
use self::pixels::Picture;
use crate::words;

/// A board as it was seen in a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The cells. Colours are named in words, such as `red` and `dark-blue`.
    pub board: Board,
    /// Why the reading may be wrong, to be shown to the user. Empty if it is sure.
    pub doubts: Vec<String>,
}

/// Whether a file that begins with these bytes, 12 or more, is a PNG, a JPEG or a WebP.
pub fn is_picture(bytes: &[u8]) -> bool {
    pixels::format_of(bytes).is_some()
}

/// Finds the board in a PNG, JPEG or WebP. `size` gives its rows and columns, if they are known.
pub fn read_screenshot(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Reading> {
    size.map(|(rows, cols)| Board::check_size(rows, cols)).transpose()?;
    let picture = Picture::decode(bytes)?;
    let survey = Survey::new(&picture);
    let (found, rivalled) =
        survey.board().map_or((None, false), |(grid, rivalled)| (Some(grid), rivalled));
    let grid = match (found, size) {
        (Some(grid), _) if size.is_none_or(|size| size == (grid.rows(), grid.cols())) => grid,
        (found, Some((rows, cols))) => survey
            .board_of([cols, rows], found.as_ref())
            .ok_or_else(|| wrong_size(rows, cols, found))?,
        _ => return Err(Error::new(NO_BOARD)),
    };
    let names = words::names(&grid.colours.means);
    let doubts = doubts::about(&grid, size.is_some());
    let mut doubts: Vec<_> = doubts.iter().map(|doubt| doubt.describe(&grid, &names)).collect();
    if rivalled {
        doubts.push("the picture may hold several boards, or a larger one than was read".into());
    }
    let board = Board::new(grid.rows(), grid.cols(), grid.colours.of_cell, names)?;
    Ok(Reading { board, doubts })
}

const NO_BOARD: &str = "no board was found in the picture; if it shows one that is very small, or \
                        nearly all one colour, give --size RxC";

fn wrong_size(rows: usize, cols: usize, found: Option<Grid>) -> Error {
    let instead = found.map(|grid| format!(", but one of {}x{}", grid.rows(), grid.cols()));
    let instead = instead.unwrap_or_default();
    Error::new(format!("no board of {rows}x{cols} was found in the picture{instead}"))
}
