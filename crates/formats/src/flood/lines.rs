//! One square board a line, as in the challenge, and how such a file differs from a grid.

use tilewright_core::{Kind, Note, Result};
use tilewright_flood::Board;

use super::game::Game;
use super::layout::Layout;
use super::options::Format;
use super::palette::Palette;
use super::shape::{could_be_board, is_square};
use crate::text::{Gap, Line, Lines, Notes, doubt, heights, input_format, plural};

/// The cells of a board in the challenge.
const CHALLENGE: usize = 14 * 14;
/// How many cells are looked through for a blank line, if the first grid could not be square.
const LOOKAHEAD: usize = 1 << 16;

pub(super) struct BoardLines {
    layout: Layout,
    /// The usual number of cells on a line.
    length: usize,
    format: Option<Format>,
}

impl BoardLines {
    /// The reader of the lines ahead, unless they are the rows of grids.
    pub fn open(
        lines: &mut Lines,
        layout: &Layout,
        format: Option<Format>,
    ) -> Result<Option<Self>> {
        let length = match format {
            None | Some(Format::Challenge) => usual_length(lines, layout)?,
            Some(Format::Lines) => lines.peek(0)?.map_or(0, |line| layout.width(line)),
            Some(_) => return Ok(None),
        };
        let are_boards =
            format.is_some() || could_be_board(length) && are_boards(lines, layout, length)?;
        Ok(are_boards.then_some(Self { layout: layout.clone(), length, format }))
    }

    pub fn read(&self, line: &Line, notes: &mut Notes) -> Result<Game> {
        let mut palette = Palette::new();
        self.layout.read(line, &mut palette)?;
        let (length, usual) = (palette.len(), self.length);
        if length != usual || !is_square(length) {
            let has = format!("the line has {}", plural(length, "cell"));
            let is_allowed = match self.format {
                Some(Format::Lines) => is_square(length),
                Some(_) => false,
                None => could_be_board(length),
            };
            if is_allowed {
                let note =
                    Note::new(Kind::Warning, format!("{has}, where earlier ones have {usual}"));
                notes.once("length", note.at_line(line.number));
            } else if is_square(usual) {
                return Err(line.error(format!("{has}, but the other boards have {usual}")));
            } else {
                return Err(line.error(format!("{has}, which make no square board")));
            }
        }
        if self.format == Some(Format::Challenge) && length == CHALLENGE {
            self.check_challenge_colours(line)?;
        }
        let board = palette.finish(length.isqrt(), notes)?;
        Ok(Game { name: self.layout.name(line), ..board.into() })
    }

    /// Refuses a few cells outside the challenge's 1 to 6. Many of them are another set of colours.
    fn check_challenge_colours(&self, line: &Line) -> Result<()> {
        const FEW: usize = 4;
        let text = self.layout.unspaced(line).unwrap_or_default();
        let mut strays = text.matches(|cell| !('1'..='6').contains(&cell));
        match strays.next() {
            Some(stray) if strays.count() < FEW => Err(line
                .error_at(stray, format!("stray {stray:?}: the challenge's colours are 1 to 6"))),
            _ => Ok(()),
        }
    }
}

/// The commonest length of the first lines, so that a first line that is cut short gets the blame.
fn usual_length(lines: &mut Lines, layout: &Layout) -> Result<usize> {
    let first = lines.sample(3, Board::MAX_CELLS)?;
    let block = &first[..heights(&first).next().unwrap_or(0)];
    let lengths: Vec<usize> = block.iter().map(|line| layout.width(line)).collect();
    let votes = |&length: &usize| {
        (lengths.iter().filter(|&&other| other == length).count(), could_be_board(length), length)
    };
    Ok(lengths.iter().copied().max_by_key(votes).unwrap_or(0))
}

/// Whether lines that are long enough to be boards are boards, rather than the rows of wide grids.
fn are_boards(lines: &mut Lines, layout: &Layout, length: usize) -> Result<bool> {
    let could_be_square = length.saturating_mul(length) <= Board::MAX_CELLS;
    let count = (LOOKAHEAD / length).max(if could_be_square { length + 1 } else { 2 });
    let sample = lines.sample(count, 8 * Board::MAX_CELLS)?;
    let (heights, first): (Vec<usize>, _) = (heights(&sample).collect(), sample[0].number);
    if layout.unspaced(sample[0]).is_none() && layout.unspaced(sample[sample.len() / 2]).is_none() {
        if heights[0] != length {
            let note = doubt(first, "the rows were read as one grid; ");
            lines.notes.add(note.setting(input_format("lines")).then(" reads each as a board"));
        }
        return Ok(false);
    }
    if heights == [length] && sample.len() < count {
        let cause =
            format!("{length} lines of {length} cells could be {length} boards or one grid: give ");
        return Err(Note::new(Kind::Ambiguous, cause)
            .setting(input_format("lines"))
            .then(" or ")
            .setting(input_format("grid"))
            .into());
    }
    let Some(gap) = sample.iter().skip(1).find(|line| line.gap != Gap::None) else {
        return Ok(true);
    };
    if heights.iter().all(|&height| height == 1) {
        return Ok(true);
    }
    // Blank lines separate grids, but a list of boards may have a stray one. Grids are alike in
    // height, or at least not slivers, and seldom as wide as a board of the challenge is long.
    let whole = &heights[..heights.len() - usize::from(sample.len() == count)];
    let are_alike = whole.len() > 1 && whole.iter().all(|&height| height == whole[0]);
    let are_tall = whole.iter().all(|&height| height * 4 >= length);
    let differ_in_width =
        sample.iter().any(|line| line.gap != Gap::None && layout.width(line) != length);
    if heights[0] == length || differ_in_width || length != CHALLENGE && (are_alike || are_tall) {
        return Ok(false);
    }
    let note = doubt(gap.number, "the empty row above this was skipped; with ");
    lines.notes.add(note.setting(input_format("grid")).then(" it separates grids"));
    Ok(true)
}
