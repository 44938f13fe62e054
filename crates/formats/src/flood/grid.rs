//! Grids: a row a line, and blank lines between boards.

use tilewright_core::Result;
use tilewright_flood::Board;

use super::doubts;
use super::labels::Doubtful;
use super::layout::Layout;
use super::options::Format;
use super::palette::Palette;
use crate::text::{Gap, Line, Lines, doubt, heights, input_format, plural};

/// The longest file, in lines and bytes, that is checked for being one grid with empty rows in it.
const WHOLE: (usize, usize) = (257, 1 << 20);

pub(super) struct Grids {
    layout: Layout,
    doubtful: Doubtful,
    /// Whether the lines ahead are rows, with their titles and header already skipped.
    is_at_rows: bool,
    /// Whether the file is one grid, whatever gaps it has.
    is_one: bool,
    may_guess: bool,
    /// The width of the last grid.
    cols: Option<usize>,
}

impl Grids {
    /// Skips the first grid's titles and header.
    pub fn open(lines: &mut Lines, format: Option<Format>) -> Result<Self> {
        let doubtful = match format {
            Some(Format::Grid) => Doubtful::Cells,
            Some(Format::Labelled) => Doubtful::Labels,
            _ => Doubtful::Guess,
        };
        let layout = Layout::find(lines, doubtful)?;
        // Among a million boards some will count by chance, so the first one speaks for all.
        let is_settled = doubtful == Doubtful::Guess && !layout.is_labelled;
        let doubtful = if is_settled { Doubtful::Cells } else { doubtful };
        Ok(Self {
            layout,
            doubtful,
            is_at_rows: true,
            is_one: false,
            may_guess: format.is_none(),
            cols: None,
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Decides whether the gaps ahead part grids.
    pub fn look_at_gaps(&mut self, lines: &mut Lines) -> Result<()> {
        self.is_one = self.may_guess && self.is_split_by_empty_rows(lines)?;
        Ok(())
    }

    /// Moves to the first row of the next grid.
    pub fn advance(&mut self, lines: &mut Lines) -> Result<()> {
        if std::mem::take(&mut self.is_at_rows) {
            return Ok(());
        }
        // What is left of a grid that had a fault.
        while self.next_row(lines)?.is_some() {}
        let is_bare = |line: &Line| !line.text.contains(char::is_alphabetic);
        if self.layout != Layout::default() || !lines.peek(0)?.is_some_and(is_bare) {
            self.layout = Layout::find(lines, self.doubtful)?;
        }
        Ok(())
    }

    fn next_row(&self, lines: &mut Lines) -> Result<Option<Line>> {
        lines.take_if(|line| self.is_one || line.gap == Gap::None)
    }

    /// Reads the grid that `first` opens.
    pub fn read(&mut self, first: &Line, lines: &mut Lines) -> Result<Board> {
        let mut palette = Palette::new();
        self.layout.read(first, &mut palette)?;
        let (cols, mut rows) = (palette.len(), 1);
        while let Some(line) = self.next_row(lines)? {
            self.layout.read(&line, &mut palette)?;
            let width = palette.len() - rows * cols;
            if width != cols {
                let third = if rows == 1 { self.next_row(lines)? } else { None };
                let is_first_odd = third.is_some_and(|third| self.layout.width(&third) == width);
                let (odd, has, others) =
                    if is_first_odd { (first, cols, width) } else { (&line, width, cols) };
                let has = plural(has, "cell");
                return Err(odd.error(format!("the row has {has}, but the grid is {others} wide")));
            }
            rows += 1;
        }
        let board = palette.finish(cols, &mut lines.notes)?;
        let above = self.cols.replace(cols);
        if self.may_guess {
            doubts::check(&board, first, &mut lines.notes)?;
        }
        if self.may_guess && rows == 1 && cols < 4 && first.text.contains(char::is_numeric) {
            let beside = above.or(lines.peek(0)?.map(|below| self.layout.width(below)));
            if beside.is_some_and(|beside| beside != cols) {
                let cause = "this was read as a board of its own: if it is a count, a size or a start, remove it";
                lines.notes.once("stub", doubt(first.number, cause));
            }
        }
        Ok(board)
    }

    /// Whether the gaps in a short file are stray rows in one grid. Two signs must agree: the whole
    /// is square, the pieces are uneven or single rows, a spreadsheet wrote the gaps, or it has labels.
    fn is_split_by_empty_rows(&self, lines: &mut Lines) -> Result<bool> {
        /// Below this, the pieces are as likely to be small boards written by hand.
        const NARROWEST: usize = 4;
        let count = lines.sample(WHOLE.0, WHOLE.1)?.len();
        if lines.peek(count)?.is_some() {
            return Ok(false);
        }
        let rows = lines.sample(count, WHOLE.1)?;
        let heights: Vec<usize> = heights(&rows).collect();
        let Some(gap) = rows.iter().skip(1).find(|row| row.gap != Gap::None) else {
            return Ok(false);
        };
        let width = self.layout.width(rows[0]);
        let is_heading =
            |row: &Line| self.layout.is_header(row) || row.is_wordy() && !rows[0].is_wordy();
        if rows.iter().any(|row| self.layout.width(row) != width || is_heading(row)) {
            return Ok(false);
        }
        let is_square = count == width;
        let is_uneven = heights.iter().any(|&height| height != heights[0] || height == 1);
        let is_sheet = gap.gap == Gap::EmptyRow || self.layout.is_labelled;
        let signs = [is_square, is_uneven && (is_sheet || width >= NARROWEST), is_sheet];
        let (is_one, line) = (signs.into_iter().filter(|&sign| sign).count() > 1, gap.number);
        if is_one {
            let note = doubt(line, "the empty row above this was skipped; with ");
            lines.notes.add(note.setting(input_format("grid")).then(" it starts a new board"));
        } else if is_square || is_uneven {
            let cause =
                "the empty row above this starts a new board; remove it if the rows are one board";
            lines.notes.add(doubt(line, cause));
        }
        Ok(is_one)
    }
}
