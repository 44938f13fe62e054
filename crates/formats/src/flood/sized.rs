//! Boards that open with `rows cols colours`: UFPR's, with a row a line, and Manteuffel's, with
//! every cell on one line and the optimum below.

use crate::text::{Gap, Line, Lines, natural, plural};
use tilewright_core::Result;

use super::Format;
use super::palette::Palette;
use tilewright_flood::Board;

/// The most rows that are counted to tell a board of three columns from a plain grid.
const COUNTED_ROWS: usize = 10_000;

fn header(line: &Line) -> Option<[usize; 3]> {
    let numbers: Vec<usize> = line.cells().take(4).map(natural).collect::<Result<_>>().ok()?;
    numbers.try_into().ok()
}

/// Whether the line at `distance` is such a header, rather than the first row of a grid.
pub(super) fn opens(lines: &mut Lines, distance: usize, format: Option<Format>) -> Result<bool> {
    let Some([rows, cols, colours]) = lines.peek(distance)?.and_then(header) else {
        return Ok(false);
    };
    let cells = rows.saturating_mul(cols);
    if format.is_some() || cells > Board::MAX_CELLS && colours <= Board::MAX_COLOURS {
        return Ok(true);
    }
    let mut width = |below: usize| -> Result<_> {
        Ok(lines.peek(distance + below)?.map(|line| (line.cells().count(), line.gap)))
    };
    Ok(match (width(1)?, width(2)?) {
        (None, _) => false,
        (Some((3, _)), Some((1, _))) if cells == 3 => true,
        (Some((3, _)), _) => cols == 3 && has_three_columns(lines, distance, rows, colours)?,
        (Some((width, _)), _) if width == cols || width == cells => true,
        (Some((width, gap)), third) => {
            gap == Gap::None && width > 3 && third.is_none_or(|third| third.0 != 3)
        }
    })
}

/// Whether a header fits rows that are as wide as itself. This is a guess, so it leaves a note.
fn has_three_columns(
    lines: &mut Lines,
    distance: usize,
    rows: usize,
    colours: usize,
) -> Result<bool> {
    let sample = lines.sample(distance + rows.min(COUNTED_ROWS) + 2, usize::MAX)?;
    let (first, below) = (sample[distance], &sample[distance + 1..]);
    let in_block = below.iter().take_while(|line| line.gap == Gap::None).count();
    // Any later board must have the same header. In one block, that must not pass for a row.
    let is_repeated = below.get(rows).is_none_or(|next| next.text == first.text);
    let has_rows = is_repeated && (in_block == rows || in_block > rows && rows > colours);
    // Three lines of three in CSV are far more often a square grid.
    let is_square_sheet = first.cells().is_delimited() && rows == 2;
    let is_colour = |cell| natural(cell).is_ok_and(|colour| (1..=colours).contains(&colour));
    let has_colours = below.iter().take(rows).flat_map(|line| line.cells()).all(is_colour);
    let (is_header, line) = (has_rows && has_colours && !is_square_sheet, first.number);
    if is_header {
        lines.note(format!(
            "line {line} was read as `rows cols colours`; --input-format grid reads it as a row"
        ));
    } else if has_rows || has_colours && rows > colours {
        lines.note(format!(
            "line {line} was read as a row; --input-format ufpr reads it as `rows cols colours`"
        ));
    }
    Ok(is_header)
}

/// A file of such boards.
#[derive(Default)]
pub(super) struct SizedBoards {
    /// The columns of the last board, if it had a fault and its rows may still lie ahead.
    faulty: Option<usize>,
}

impl SizedBoards {
    /// Moves to the next header. Among rows of three cells, only a gap marks one.
    pub fn advance(&mut self, lines: &mut Lines) -> Result<()> {
        let Some(cols) = self.faulty.take() else { return Ok(()) };
        let is_row = |line: &Line| header(line).is_none() || cols == 3 && line.gap == Gap::None;
        while lines.take_if(is_row)?.is_some() {}
        Ok(())
    }

    /// Reads the board that `first` opens.
    pub fn read(&mut self, first: &Line, lines: &mut Lines) -> Result<Board> {
        let size = header(first);
        let board = match size {
            Some(size) => read_cells(first, size, lines),
            None => Err(first.error("expected the three numbers `rows cols colours`")),
        };
        self.faulty = board.is_err().then(|| size.map_or(0, |[_, cols, _]| cols));
        board
    }
}

fn read_cells(first: &Line, [rows, cols, colours]: [usize; 3], lines: &mut Lines) -> Result<Board> {
    let cells = Board::check_size(rows, cols)?;
    let mut palette = Palette::new();
    let mut lines_read = 0;
    while palette.len() < cells {
        let Some(line) = lines.take_line()? else {
            let found = plural(palette.len() / cols, "row");
            return Err(first
                .error(format!("the header says {rows}x{cols}, but the file ends after {found}")));
        };
        let before = palette.len();
        line.cells()
            .try_for_each(|cell| palette.push(cell, &|part, error| line.place(part, error)))?;
        let width = palette.len() - before;
        if width != cols && (width, before) != (cells, 0) {
            let has = plural(width, "cell");
            return Err(
                line.error(format!("the line has {has}, but the header says {rows}x{cols}"))
            );
        }
        lines_read += 1;
    }
    if lines_read == 1 {
        // Manteuffel's optimum, which we prove for ourselves.
        lines.take_if(|line| {
            line.cells().count() == 1 && line.cells().all(|cell| natural(cell).is_ok())
        })?;
    }
    if let Some(extra) = lines.take_if(|line| header(line).is_none())? {
        return Err(extra.error(format!("this line is past the {rows}x{cols} board of the header")));
    }
    let board = palette.finish(cols, lines)?;
    let names = board.colours().filter_map(|colour| natural(board.name(colour)).ok());
    if let Some(highest) = names.max().filter(|&highest| highest > colours) {
        let line = first.number;
        lines.note(format!(
            "line {line}: the header says {colours} colours, but the board holds colour {highest}"
        ));
    }
    Ok(board)
}
