//! The lines of a file, streamed, with as much lookahead as a reader asks for.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use tilewright_core::{Error, Result};

use super::cells::Dialect;
use super::decode;
use super::line::{Gap, Line};
use super::notes::{Notes, doubt, too_large};

/// The most bytes in one line or JSON value: over 30 for each cell of the largest board.
pub(super) const MAX_BYTES: usize = 128 << 20;
/// A line that opens with a bracket comes in pieces of this size: it may list a million problems.
const PIECE_BYTES: usize = 64 << 10;
/// The most lines of title that may stand above the data.
const MAX_TITLES: usize = 12;
/// The most line ends in the quoted cells of one row.
const MAX_BREAKS: usize = 200;

/// The lines of a file that are neither blank nor comments. A fault in reading ends them.
pub struct Lines {
    input: Option<BufReader<Box<dyn Read + Send>>>,
    /// The text up to the next LF, and how much of it is done. Old Macs end lines with a bare CR.
    block: Vec<u8>,
    done: usize,
    number: usize,
    /// How many characters of a line that comes in pieces have been handed out.
    offset: usize,
    dialect: Dialect,
    pub(super) ahead: VecDeque<Line>,
    /// Whether commas and quotes are JSON's, rather than a table's.
    pub(super) is_json: bool,
    pub notes: Notes,
}

impl Lines {
    /// Opens text in any common encoding, and refuses workbooks and the like.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self> {
        Ok(Self { input: Some(BufReader::new(decode::utf8(input)?)), ..Self::none() })
    }

    /// No lines at all.
    pub fn none() -> Self {
        Self {
            input: None,
            block: Vec::new(),
            done: 0,
            number: 0,
            offset: 0,
            dialect: Dialect::default(),
            ahead: VecDeque::new(),
            is_json: false,
            notes: Notes::default(),
        }
    }

    pub fn take_line(&mut self) -> Result<Option<Line>> {
        self.take_if(|_| true)
    }

    /// Takes the next line, if it is `wanted`.
    pub fn take_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Result<Option<Line>> {
        Ok(if self.peek(0)?.is_some_and(wanted) { self.ahead.pop_front() } else { None })
    }

    /// Makes a line the next one.
    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// The line that is `distance` after the next one.
    pub fn peek(&mut self, distance: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= distance {
            let Some(line) = self.read().inspect_err(|_| self.close())? else { break };
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(distance))
    }

    /// The next `count` lines. They are fewer at the end of the file, or past `bytes` in all.
    pub fn sample(&mut self, count: usize, bytes: usize) -> Result<Vec<&Line>> {
        let (mut lines, mut taken) = (0, 0);
        while lines < count && taken <= bytes {
            let Some(line) = self.peek(lines)? else { break };
            (lines, taken) = (lines + 1, taken + line.text.len());
        }
        Ok(self.ahead.range(..lines).collect())
    }

    /// What `recognise` makes of the first line that it knows, if only titles stand above that.
    /// It is given the distance of each line in turn. The titles are then skipped.
    pub fn below_titles<T>(
        &mut self,
        mut recognise: impl FnMut(&mut Self, usize) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        for distance in 0..=MAX_TITLES {
            let Some(line) = self.peek(distance)? else { break };
            let could_be_title = line.is_wordy() && line.text.len() < PIECE_BYTES;
            if let Some(found) = recognise(self, distance)? {
                self.skip_titles(distance);
                return Ok(Some(found));
            } else if !could_be_title {
                break;
            }
        }
        Ok(None)
    }

    /// Skips lines that were seen ahead and are not data, with a note.
    pub fn skip_titles(&mut self, count: usize) {
        self.notes.skipped(&self.ahead.range(..count).collect::<Vec<_>>());
        self.ahead.drain(..count);
    }

    /// Reads no more of the file.
    pub(super) fn close(&mut self) {
        (self.input, self.block) = (None, Vec::new());
    }

    fn read(&mut self) -> Result<Option<Line>> {
        let (mut gap, mut comment) = (Gap::None, None);
        while let Some(mut line) = self.read_raw()? {
            // Most lines are digits and spaces, and need no closer look.
            let is_plain = |byte: u8| byte.is_ascii_digit() | (byte == b' ');
            if comment.is_none()
                && line.text.bytes().fold(!line.text.is_empty(), |all, byte| all & is_plain(byte))
            {
                line.gap = gap;
                return Ok(Some(line));
            }
            let is_data = line.offset > 0 || self.is_json && line.text.trim() == ",";
            if let Some(kind) = filler(&line.text).filter(|_| !is_data) {
                gap = gap.max(kind);
                comment = if kind == Gap::None { Some(line) } else { comment };
                continue;
            }
            if !self.is_json && line.offset == 0 {
                line.separator = self.dialect.separator(&line.text);
                line = self.close_quotes(line)?;
            }
            if !line.text.is_ascii() && line.text.contains(char::REPLACEMENT_CHARACTER) {
                let cause = "some letters were lost in decoding: save the file as UTF-8";
                self.notes.once("encoding", doubt(line.number, cause));
            }
            self.check_comment(comment, Some(&line));
            return Ok(Some(Line { gap, ..line }));
        }
        self.check_comment(comment, None);
        Ok(None)
    }

    /// Carries a line on for as long as one of its cells awaits its closing quote.
    fn close_quotes(&mut self, mut line: Line) -> Result<Line> {
        let is_table = || !line.text.trim_start().starts_with(['[', '{']);
        if !line.text.contains('"') || !is_table() {
            return Ok(line);
        }
        while line.split().is_open {
            let has_room = self.number - line.number < MAX_BREAKS && line.text.len() < PIECE_BYTES;
            let Some(more) = self.read_raw()?.filter(|_| has_room) else {
                return Err(line.error("a cell has no closing quote"));
            };
            line.text = line.text + "\n" + &more.text;
            let separator = line.separator.or_else(|| self.dialect.separator(&line.text));
            line = line.split_at(separator);
        }
        Ok(line)
    }

    /// Doubts a comment whose mark may be part of the first cell of a row.
    fn check_comment(&mut self, comment: Option<Line>, below: Option<&Line>) {
        let Some(Line { number, text, .. }) = comment else { return };
        let is_glued =
            text.trim_start().strip_prefix(['#', '%']).is_some_and(|rest| !rest.starts_with(' '));
        let row = Line::new(number, text);
        let is_row = |below: &Line| {
            (2..=64).contains(&row.cells().count())
                && row.cells().count() == below.cells().count()
                && row.cells().any(|cell| below.cells().any(|other| other == cell))
        };
        if is_glued && below.map_or(self.dialect.fits(&row.text), is_row) {
            let cause = "this was skipped as a comment: if it is a row, quote its first cell";
            self.notes.once("comment", doubt(number, cause));
        }
    }

    /// The next line of any kind, or a piece of one.
    fn read_raw(&mut self) -> Result<Option<Line>> {
        let offset = self.offset;
        let number = self.number + usize::from(offset == 0);
        if self.done >= self.block.len() && !self.fill().map_err(|error| error.at_line(number))? {
            return Ok(None);
        }
        let rest = &self.block[self.done..];
        let end = memchr::memchr3(b'\n', b'\r', 0, rest);
        let bytes = &rest[..end.unwrap_or(rest.len())];
        if end.is_some_and(|end| rest[end] == 0) {
            let cause = "this is not text: it holds a NUL byte. If it is UTF-16, save it as UTF-8";
            return Err(Error::new(cause).at_line(number));
        }
        let mut text = decode::plain(str::from_utf8(bytes).expect("decoded, and cut at ASCII"));
        if end.is_some() {
            // Old DOS programs end a file with Ctrl-Z.
            text.truncate(text.trim_end_matches([' ', '\x0C', '\x1A']).len());
        }
        self.offset = if end.is_some() { 0 } else { offset + text.chars().count() };
        (self.number, self.done) = (number, self.done + bytes.len() + 1);
        Ok(Some(Line { number, text, offset, ..Line::default() }))
    }

    /// Reads the next block, if there is one. Unless it is a piece, it ends in a lone LF.
    fn fill(&mut self) -> Result<bool> {
        let (Some(input), block) = (&mut self.input, &mut self.block) else { return Ok(false) };
        block.clear();
        self.done = 0;
        while input.take(PIECE_BYTES as u64).read_until(b'\n', block)? > 0 {
            let is_list = self.offset > 0 || matches!(block.trim_ascii_start(), [b'[' | b'{', ..]);
            if block.ends_with(b"\n") {
                break;
            } else if block.len() >= MAX_BYTES {
                return Err(too_large("the line is past the limit of 128 MB"));
            } else if is_list
                && block.len() >= PIECE_BYTES
                && matches!(block[..], [.., b' '..=b'~'])
            {
                return Ok(true);
            }
            // Doubling from any other size could take twice the limit.
            block.reserve_exact((block.len() + PIECE_BYTES).next_power_of_two() - block.len());
        }
        if !block.ends_with(b"\n") {
            self.input = None;
        }
        let is_empty = block.is_empty();
        while block.pop_if(|last| matches!(last, b'\r' | b'\n')).is_some() {}
        block.push(b'\n');
        self.done = usize::from(is_empty);
        Ok(!is_empty)
    }
}

/// The gap that a line makes, if it holds no data.
fn filler(text: &str) -> Option<Gap> {
    let text = text.trim_start();
    let is_rule = text.len() > 2 && text.bytes().all(|byte| b"-=_*".contains(&byte));
    if text.is_empty() || is_rule {
        Some(Gap::Blank)
    } else if text.bytes().all(|byte| b",;\t \"".contains(&byte)) {
        Some(Gap::EmptyRow)
    } else {
        is_comment(text).then_some(Gap::None)
    }
}

/// Whether a line is a comment, Excel's `sep=` or a Markdown fence.
fn is_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        return text.starts_with(['/', '%', '`', 's'])
            && ["//", "%", "```", "sep="].iter().any(|mark| text.starts_with(mark));
    };
    let word = rest.split([' ', ',', ';', '\t']).next().unwrap_or_default();
    let numbers_a_board = rest.len() < 6 && rest.bytes().all(|byte| byte.is_ascii_digit());
    let is_colour = matches!(word.len(), 3 | 4 | 6 | 8)
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !numbers_a_board;
    let is_failed_formula = ["N/A", "REF!", "VALUE!", "NAME?", "DIV/0!", "NUM!"].contains(&word);
    let is_address = rest.starts_with("flood?") || rest.starts_with("edges?");
    !(is_colour || is_failed_formula || is_address || rest.starts_with([',', ';']))
}
