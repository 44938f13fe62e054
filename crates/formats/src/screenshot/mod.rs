//! Reading a Flood-It board from a picture of any game's screen.
//!
//! The picture falls into flat `patches`. Where those line up there is a `lattice`, in which a
//! `frame` holds the board. Its cells are sorted into `colours`. That gives several grids, and a
//! `choice` among them. Last, the reading is examined for `doubts`.

mod cell;
mod choice;
mod colours;
mod decode;
mod doubts;
mod frame;
mod grid;
mod lattice;
mod names;
mod patches;
mod pixels;

use std::io::Read;

use tilewright_core::{Kind, Note, Result, Setting, Value};
use tilewright_flood::Board;

use self::choice::Survey;
use self::doubts::Doubt;
use self::grid::Grid;
use self::pixels::Picture;
use crate::picture::{Encoding, Screenshot};

/// 50 megapixels of 16-bit RGBA, stored without compression, are just below this.
const MAX_BYTES: usize = 512 << 20;

/// What the user has said about a picture.
#[derive(Clone, Copy)]
pub struct Given {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub memory_limit: Option<usize>,
}

/// A board as it was seen in a picture.
pub struct Reading {
    /// Its colours are named in words, such as `red` and `dark-blue`.
    pub board: Board,
    pub screenshot: Screenshot,
    /// Why the reading may be wrong.
    pub notes: Vec<Note>,
}

/// Finds the board in a picture's file.
pub fn read(input: impl Read, encoding: Encoding, given: Given) -> Result<Reading> {
    let Given { size, memory_limit } = given;
    size.map(|(rows, cols)| Board::check_size(rows, cols)).transpose()?;
    let (mut bytes, most) = (Vec::new(), memory_limit.unwrap_or(MAX_BYTES).min(MAX_BYTES));
    if input.take(most as u64).read_to_end(&mut bytes)? == most {
        let cause = format!("the picture's file is past the limit of {} MB", most >> 20);
        return Err(Note::new(Kind::TooLarge, cause).into());
    }
    let picture = Picture::new(decode::decode(&bytes, encoding, memory_limit)?);
    let survey = Survey::new(&picture);
    let (found, rivalled) =
        survey.board().map_or((None, false), |(grid, rivalled)| (Some(grid), rivalled));
    let grid = match (found, size) {
        (Some(grid), _) if size.is_none_or(|size| size == (grid.rows(), grid.cols())) => grid,
        (found, Some((rows, cols))) => survey
            .board_of([cols, rows], found.as_ref())
            .ok_or_else(|| wrong_size(rows, cols, found))?,
        _ => return Err(no_board().into()),
    };
    let names = names::names(&grid.colours.means);
    let doubts = doubts::about(&grid, size.is_some());
    let mut notes: Vec<_> = doubts.iter().map(|doubt| doubt.describe(&grid, &names)).collect();
    if rivalled {
        let cause = "the picture may hold several boards, or a larger one than was read";
        notes.push(Note::new(Kind::Doubt, cause));
    }
    let cells = doubts.iter().flat_map(|doubt| match doubt {
        Doubt::Cells(cells) => cells.clone(),
        Doubt::Highlighted => grid.colours.highlighted.clone(),
        Doubt::Lone(cell) => vec![*cell],
        _ => Vec::new(),
    });
    let (area, whole) = (grid.area(), picture.area().high);
    let screenshot = Screenshot {
        area: [area.low, area.high]
            .map(|[x, y]| [x / whole[0], y / whole[1]])
            .concat()
            .try_into()
            .unwrap_or_default(),
        doubtful: cells.map(|cell| (cell / grid.cols(), cell % grid.cols())).collect(),
    };
    let board = Board::new(grid.rows(), grid.cols(), grid.colours.of_cell, names)?;
    Ok(Reading { board, screenshot, notes })
}

fn no_board() -> Note {
    let cause = "no board was found in the picture; if it shows one that is very small, or nearly \
                 all one colour, give ";
    Note::new(Kind::Invalid, cause).setting(Setting::new("size", Value::Form("RxC")))
}

fn wrong_size(rows: usize, cols: usize, found: Option<Grid>) -> Note {
    let instead = found.map(|grid| format!(", but one of {}x{}", grid.rows(), grid.cols()));
    let instead = instead.unwrap_or_default();
    Note::new(Kind::Invalid, format!("no board of {rows}x{cols} was found in the picture{instead}"))
}
