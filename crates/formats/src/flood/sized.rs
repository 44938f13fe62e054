//! Boards below a line or two of numbers that give their size, as contests and courses have them.
//!
//! UFPR's and Manteuffel's open with `rows cols colours`. What any other numbers mean is told by
//! the shape of the rows below them.

use tilewright_core::{Error, Kind, Note, Result, Setting, Value};
use tilewright_flood::Board;

use super::options::{Format, ReadOptions};
use super::palette::Palette;
use super::shape::{could_be_board, length};
use crate::text::{Gap, Line, Lines, doubt, input_format, natural, plural};

/// The most rows that are counted to tell a board of three columns from a plain grid.
const COUNTED_ROWS: usize = 10_000;
/// The most lines of numbers above a board.
const MOST_LINES: usize = 3;

/// The numbers of a line such as `6`, `4x6` or `4 6 3`.
fn numbers(line: &Line) -> Option<Vec<usize>> {
    let cells = line.cells().filter(|&cell| cell != "x").flat_map(|cell| cell.split(['x', '×']));
    let numbers = cells.take(4).map(|cell| natural(cell).ok()).collect::<Option<Vec<_>>>();
    numbers.filter(|numbers| (1..=3).contains(&numbers.len()))
}

/// The number of a line's cells, and whether separators stand between them.
fn shape(line: &Line) -> (usize, bool) {
    let mut cells = line.cells();
    match (cells.next(), cells.count()) {
        // No row is like `4x6`.
        _ if line.text.len() < 16 && line.text.contains(['x', '×']) && numbers(line).is_some() => {
            (0, true)
        }
        (Some(text), 0) => (length(text), false),
        (_, others) => (others + 1, true),
    }
}

/// What the numbers above a board say.
struct Size {
    /// The lines that they take, and that the cells take.
    height: (usize, usize),
    rows: usize,
    cols: usize,
    others: Vec<usize>,
}

impl Size {
    /// The reading of the numbers at `distance` which the rows below them bear out.
    fn fitting(lines: &mut Lines, distance: usize, most_lines: usize) -> Result<Option<Self>> {
        let mut all = Vec::new();
        for top in distance + 1..=distance + most_lines {
            let last = lines.peek(top - 1)?.filter(|line| all.is_empty() || line.gap == Gap::None);
            let last = last.and_then(|line| Some((numbers(line)?, shape(line))));
            let Some((more, above)) = last else { break };
            let Some(row) = lines.peek(top)?.map(shape) else { break };
            let could_be_row = more.len() == 1 && above == row;
            all.extend(more);
            if could_be_row || all.len() > 5 {
                continue;
            }
            let (a, b) = (all[0], all.get(1).copied().unwrap_or(0));
            for (rows, cols, used) in [(a, b, 2), (a, a, 1), (b, a, 2)] {
                let Ok(cells) = Board::check_size(rows, cols) else { continue };
                let height = if row.0 == cols { rows } else { usize::from(row.0 == cells) };
                let sample = lines.sample(top + height + 1, 8 * Board::MAX_CELLS)?;
                let below = sample.iter().skip(top + 1);
                let run = below.take_while(|line| line.gap == Gap::None && shape(line) == row);
                if run.count() + 1 == height {
                    let others = all.split_off(used);
                    return Ok(Some(Self { height: (top - distance, height), rows, cols, others }));
                }
            }
        }
        Ok(None)
    }

    /// The usual reading of one line of numbers.
    fn stated(numbers: &[usize]) -> Self {
        let (rows, cols) = (numbers[0], *numbers.get(1).unwrap_or(&numbers[0]));
        Self { height: (1, rows), rows, cols, others: numbers.iter().skip(2).copied().collect() }
    }
}

/// What a line of numbers at the top of a file is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    Size,
    /// The number of boards, and whether each has its size.
    Count(usize, bool),
}

/// What the line at `distance` is, unless it is the first row of a grid.
pub(super) fn opening(
    lines: &mut Lines,
    distance: usize,
    format: Option<Format>,
) -> Result<Option<Opening>> {
    let is_forced = matches!(format, Some(Format::Ufpr | Format::Manteuffel));
    let Some(line) = lines.peek(distance)?.filter(|_| is_forced || format != Some(Format::Grid))
    else {
        return Ok(None);
    };
    let (Some(stated), own, number) = (numbers(line), shape(line), line.number) else {
        return Ok(None);
    };
    if let [rows, cols, colours] = stated[..]
        && (is_forced || format.is_none() && is_ufpr(lines, distance, [rows, cols, colours])?)
    {
        return Ok(Some(Opening::Size));
    }
    let Some(next) = lines.peek(distance + 1)? else { return Ok(None) };
    let (row, is_close) = (shape(next), next.gap == Gap::None);
    let is_unlike = own != row || !next.text.contains(char::is_numeric);
    let size = Size::fitting(lines, distance, MOST_LINES)?;
    if let [count] = stated[..]
        && size.as_ref().is_none_or(|size| size.height.0 > 1)
    {
        if let Some(Size { height, cols, .. }) = Size::fitting(lines, distance + 1, MOST_LINES)?
            // In a grid of digits, `1x3` is a row with a slip.
            && (row.0, own.0) != (0, cols)
        {
            let after = lines.peek(distance + 1 + height.0 + height.1)?.and_then(numbers);
            if size.is_none() || count == 1 || after.is_some_and(|numbers| numbers[0] > 0) {
                return Ok(Some(Opening::Count(count, true)));
            }
        } else if size.is_none() && could_be_board(row.0) && count != row.0 && own.0 < 10 {
            return Ok(Some(Opening::Count(count, false)));
        }
    }
    let Some(Size { height, rows, .. }) = size else {
        // The rows will get the blame for not fitting.
        let is_size = is_unlike && is_close && row.0 > 1 && Size::stated(&stated).cols == row.0;
        return Ok((is_forced || is_size).then_some(Opening::Size));
    };
    let first = lines.peek(distance + height.0)?;
    let is_plain = first.is_some_and(|first| shape(first) != own || first.is_wordy());
    if is_forced || is_unlike || is_plain {
        return Ok(Some(Opening::Size));
    } else if stated.len() == 2 && rows > 1 && format.is_none() {
        let note = doubt(number, "this was read as a row; ").setting(input_format("ufpr"));
        lines.notes.add(note.then(" reads it as the size"));
    }
    Ok(None)
}

/// Whether three numbers are `rows cols colours`, rather than the first row of a grid.
fn is_ufpr(lines: &mut Lines, distance: usize, [rows, cols, colours]: [usize; 3]) -> Result<bool> {
    let cells = rows.saturating_mul(cols);
    if cells > Board::MAX_CELLS && colours <= Board::MAX_COLOURS {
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
    let is_square_sheet = first.separator.is_some() && rows == 2;
    let is_colour = |cell| natural(cell).is_ok_and(|colour| (1..=colours).contains(&colour));
    let has_colours = below.iter().take(rows).flat_map(|line| line.cells()).all(is_colour);
    let is_header = has_rows && has_colours && !is_square_sheet;
    if has_rows || has_colours && rows > colours {
        let mut readings = ["a row", "`rows cols colours`"];
        readings.rotate_left(usize::from(is_header));
        let note = doubt(first.number, format!("this was read as {}; ", readings[0]))
            .setting(input_format(if is_header { "grid" } else { "ufpr" }));
        lines.notes.add(note.then(&format!(" reads it as {}", readings[1])));
    }
    Ok(is_header)
}

/// A file of such boards.
#[derive(Default)]
pub(super) struct SizedBoards {
    /// The shape of the first line above the last board, which the others share.
    header: (usize, bool),
    /// The lines of numbers above each board.
    height: Option<usize>,
    /// The columns of the last board, if it had a fault and its rows may still lie ahead.
    faulty: Option<usize>,
}

impl SizedBoards {
    /// Moves to the next size, or past the zeros that end the file. Among rows that are as wide
    /// as a size, only a gap marks one.
    pub fn advance(&mut self, lines: &mut Lines) -> Result<()> {
        if let Some(cols) = self.faulty.take() {
            let is_alike = cols == self.header.0;
            let is_row = |line: &Line| !self.is_size(line) || is_alike && line.gap == Gap::None;
            while lines.take_if(is_row)?.is_some() {}
        }
        if lines.peek(0)?.is_some_and(is_end) && lines.peek(1)?.is_none() {
            lines.take_line()?;
        }
        Ok(())
    }

    fn is_size(&self, line: &Line) -> bool {
        let (width, is_spaced) = shape(line);
        let is_alike = if is_spaced { (width, true) == self.header } else { !self.header.1 };
        numbers(line).is_some_and(|numbers| is_alike && numbers[0] < 1000) || is_end(line)
    }

    /// Reads the board ahead.
    pub fn read(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Board> {
        let first = lines.peek(0)?.cloned().unwrap_or_default();
        let stated = numbers(&first);
        let is_ufpr = stated.as_ref().is_some_and(|numbers| numbers.len() == 3);
        let has_start = stated.as_ref().is_some_and(|numbers| numbers.get(1) != Some(&2))
            && lines.peek(1)?.is_some_and(|line| shape(line) == (2, true));
        let fitting = if is_ufpr && !has_start {
            None
        } else {
            Size::fitting(lines, 0, self.height.unwrap_or(MOST_LINES))?
        };
        let size = fitting.or_else(|| stated.as_deref().map(Size::stated));
        for _ in 0..size.as_ref().map_or(1, |size| size.height.0) {
            lines.take_line()?;
        }
        self.faulty = Some(size.as_ref().map_or(0, |size| size.cols));
        let size =
            size.ok_or_else(|| first.error("expected a size, such as `rows cols colours`"))?;
        (self.header, self.height) = (shape(&first), Some(size.height.0));
        let board = self.read_cells(&size, lines).map_err(|error| error.at_line(first.number))?;
        self.faulty = None;

        let Size { rows, cols, others, .. } = size;
        let names = board.colours().filter_map(|colour| natural(board.name(colour)).ok());
        let (kind, more) = match (&others[..], names.max()) {
            (&[colours], Some(highest)) if highest > colours => (
                if is_ufpr { Kind::Warning } else { Kind::Doubt },
                format!(", and {colours} colours, but the board holds colour {highest}"),
            ),
            _ if is_ufpr && others.len() == 1 => return Ok(board),
            ([], _) => (Kind::Remark, String::new()),
            (&[colours], _) => (Kind::Remark, format!(", and {colours} colours")),
            _ if options.start.is_some() || options.free => {
                (Kind::Remark, ", and a start that was ignored".into())
            }
            ([0, 0] | [_, 0, 0], _) => (Kind::Remark, ", and a start at the top left".into()),
            _ => {
                let cause = format!(
                    "after the size come the numbers {others:?}, which may hold a start, counted from 0 or 1: give "
                );
                let note = Note::new(Kind::Ambiguous, cause);
                return Err(note.setting(Setting::new("start", Value::Form("ROW,COL"))).into());
            }
        };
        let note = Note::new(kind, format!("this was read as the size, {rows}x{cols}{more}"));
        lines.notes.once(&format!("size {kind:?}"), note.at_line(first.number));
        Ok(board)
    }

    fn read_cells(&self, &Size { rows, cols, .. }: &Size, lines: &mut Lines) -> Result<Board> {
        let cells = Board::check_size(rows, cols)?;
        let mut palette = Palette::new();
        let mut lines_read = 0;
        while palette.len() < cells {
            let Some(line) = lines.take_line()? else {
                let found = plural(palette.len() / cols, "row");
                let cause =
                    format!("the header says {rows}x{cols}, but the file ends after {found}");
                return Err(Error::new(cause));
            };
            let (before, place) = (palette.len(), |part: &str, error| line.place(part, error));
            let mut row = line.cells();
            match (row.next(), row.next()) {
                (Some(text), None) if cols > 1 => palette.push_unspaced(text, &place)?,
                _ => line.cells().try_for_each(|cell| palette.push(cell, &place))?,
            }
            let width = palette.len() - before;
            if width != cols && (width, before) != (cells, 0) {
                let has = plural(width, "cell");
                return Err(
                    line.error(format!("the line has {has}, but the header says {rows}x{cols}"))
                );
            }
            lines_read += 1;
        }
        if lines_read == 1 && self.header == (3, true) {
            // Manteuffel's optimum, which we prove for ourselves.
            lines.take_if(|line| numbers(line).is_some_and(|numbers| numbers.len() == 1))?;
        }
        if let Some(extra) = lines.take_if(|line| !self.is_size(line))? {
            return Err(
                extra.error(format!("this line is past the {rows}x{cols} board of the header"))
            );
        }
        palette.finish(cols, &mut lines.notes)
    }
}

fn is_end(line: &Line) -> bool {
    line.cells().take(4).all(|cell| cell == "0") && line.cells().count() < 4
}
