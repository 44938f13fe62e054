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
mod doubt;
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
use tilewright_flood::Board;

use self::choice::Survey;
pub use self::decode::decode;
use self::doubt::Doubt;
use self::pixels::Picture;
use self::sighting::Sighting;
pub use self::sighting::{Given, Reading};
use crate::picture::Encoding;

/// 50 megapixels of 16-bit RGBA, stored without compression, are just below this.
const MAX_BYTES: usize = 512 << 20;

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
        other => other,
    };

    let survey = Survey::new(picture);
    let (found, rivalled) =
        survey.board().map_or((None, false), |(grid, rivalled)| (Some(grid), rivalled));
    let is_clearer = |seen: &Sighting| {
        found.as_ref().is_none_or(|grid| match grid.area().size() / seen.area.size() {
            ..0.5 => true,
            2.0.. => false,
            _ => grid.doubts.len() > seen.doubts.len(),
        })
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
