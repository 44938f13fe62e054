//! One line of a file, and the position of anything in it.

use std::str::SplitAsciiWhitespace;
use std::sync::OnceLock;

use tilewright_core::Error;

use super::cells::{Cells, Dialect, bare, without_empty_end};

/// What stands between a line and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, or only comments.
    #[default]
    None,
    /// A blank line, or a rule such as `-----`.
    Blank,
    /// A spreadsheet's empty row, such as `,,,`.
    EmptyRow,
}

/// A line that holds something. A quoted cell may carry it over line ends.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its place in the file, from 1.
    pub number: usize,
    pub text: String,
    /// What stands above it.
    pub gap: Gap,
    /// What stands between its cells, unless that is only spaces.
    pub separator: Option<u8>,
    /// How many characters of the file's line come before `text`.
    pub(super) offset: usize,
    /// Filled at once if the line holds quotes, and otherwise only if it has a separator.
    pub(super) split: OnceLock<Cells>,
}

impl Line {
    /// A line that stands alone.
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        let text = text.into();
        let separator = Dialect::default().separator(&text);
        Self { number, text, ..Self::default() }.split_at(separator)
    }

    /// A line of cells that came as values, and were never text.
    pub fn of_cells(number: usize, cells: &[impl AsRef<str>]) -> Self {
        let mut split = Cells::default();
        cells.iter().for_each(|cell| split.push(cell.as_ref()));
        Self { number, separator: Some(b','), split: split.into(), ..Self::default() }
    }

    /// The same line, split at another separator.
    pub fn split_at(self, separator: Option<u8>) -> Self {
        let line = Self { separator, split: OnceLock::new(), ..self };
        if line.text.contains('"') {
            line.split();
        }
        line
    }

    /// The cells, without their padding and quotes. Empty cells at the end are left out.
    pub fn cells(&self) -> CellIter<'_> {
        if self.separator.is_none() && self.split.get().is_none() {
            return CellIter::Words(without_empty_end(&self.text).split_ascii_whitespace());
        }
        CellIter::Split(self.split(), 0)
    }

    pub(super) fn split(&self) -> &Cells {
        self.split.get_or_init(|| Cells::split(&self.text, self.separator.unwrap_or(b' ')))
    }

    /// Two neighbours among the [`cells`](Self::cells), as one.
    pub fn joined(&self, first: &str, second: &str) -> &str {
        let whole = self.split.get().map_or(&self.text, |split| &split.text);
        let span = before(whole, first).zip(before(whole, second));
        span.map_or("", |(start, end)| &whole[start.len()..end.len() + second.len()])
    }

    /// A fault in this line.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at_line(self.number)
    }

    /// Places a fault at `part`, which is a slice of this line's text or of one of its cells.
    pub fn place(&self, part: &str, error: Error) -> Error {
        let in_cell = || {
            let split = self.split.get()?;
            let at = before(&split.text, part)?.len();
            let cell = split.ends.partition_point(|&(end, _)| (end as usize) < at);
            let start = cell.checked_sub(1).map_or(0, |last| split.ends[last].0 as usize + 1);
            let source = split.ends.get(cell)?.1 as usize;
            let is_quoted = at > start && self.text.get(source..)?.starts_with('"');
            self.text.get(..source + at - start + usize::from(is_quoted))
        };
        match before(&self.text, part).or_else(in_cell) {
            Some(before) => placed(error, (self.number, self.offset), before),
            None => error.at_line(self.number),
        }
    }

    /// A fault at `part`, as [`place`](Self::place) finds it.
    pub fn error_at(&self, part: &str, cause: impl Into<String>) -> Error {
        self.place(part, Error::new(cause))
    }

    /// Whether the line could be a title: it holds a word.
    pub fn is_wordy(&self) -> bool {
        let pairs = self.text.chars().zip(self.text.chars().skip(1));
        pairs.take(200).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    }
}

/// The cells of a [`Line`].
#[derive(Clone)]
pub enum CellIter<'a> {
    Words(SplitAsciiWhitespace<'a>),
    Split(&'a Cells, usize),
}

impl<'a> Iterator for CellIter<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        match self {
            Self::Words(words) => words.next().map(bare),
            Self::Split(Cells { text, ends, .. }, next) => {
                let end = ends.get(*next)?.0 as usize;
                let start = next.checked_sub(1).map_or(0, |last| ends[last].0 as usize + 1);
                *next += 1;
                Some(bare(&text[start..end]))
            }
        }
    }
}

/// The number of lines in each block that gaps set apart.
pub fn heights<'a>(lines: &'a [&Line]) -> impl Iterator<Item = usize> + 'a {
    lines.chunk_by(|_, line| line.gap == Gap::None).map(<[_]>::len)
}

/// What comes before `part`, if it is a slice of `whole`.
pub(super) fn before<'a>(whole: &'a str, part: &str) -> Option<&'a str> {
    whole.get(..(part.as_ptr() as usize).checked_sub(whole.as_ptr() as usize)?)
}

/// A line, from 1, and the number of its characters that come first.
pub(super) type Position = (usize, usize);

/// Where a text ends, given where it starts.
pub(super) fn end_of(text: &str, (line, offset): Position) -> Position {
    match text.rsplit_once('\n') {
        Some((_, last)) => (line + text.matches('\n').count(), last.chars().count()),
        None => (line, offset + text.chars().count()),
    }
}

/// Places a fault just past the text `before`.
pub(super) fn placed(error: Error, start: Position, before: &str) -> Error {
    let (line, offset) = end_of(before, start);
    error.at_line(line).at_column(offset + 1)
}
