//! The lines of a file, streamed, with as much lookahead as a reader asks for.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::{Cells, decode, quoted};
use tilewright_core::{Error, Result};

/// The most bytes in one line or JSON value: over 30 for each cell of the largest board.
pub(super) const MAX_BYTES: usize = 128 << 20;
/// A line that opens with a bracket comes in pieces of this size: it may list a million problems.
const PIECE_BYTES: usize = 64 << 10;
/// The most lines of title that may stand above the data.
const MAX_TITLES: usize = 12;
/// Notes past this many are dropped until some are taken, so that memory stays constant.
const MAX_NOTES: usize = 20;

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

/// A line that holds something.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its text, without the line end.
    pub text: String,
    /// What stands above it.
    pub gap: Gap,
    /// How many characters of the file's line come before `text`.
    pub(super) offset: usize,
}

impl Line {
    /// The cells between the separators.
    pub fn cells(&self) -> Cells<'_> {
        Cells::new(&self.text)
    }

    /// A fault in this line.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at_line(self.number)
    }

    /// Places a fault at `part`, which is a slice of this line's text.
    pub fn place(&self, part: &str, error: Error) -> Error {
        match before(&self.text, part) {
            Some(before) => error.at_column(self.offset + before.chars().count() + 1),
            None => error,
        }
        .at_line(self.number)
    }

    /// A fault at `part`, which is a slice of this line's text.
    pub fn error_at(&self, part: &str, cause: impl Into<String>) -> Error {
        self.place(part, Error::new(cause))
    }

    /// Whether the line could be a title: it holds a word.
    pub fn is_wordy(&self) -> bool {
        let pairs = self.text.chars().zip(self.text.chars().skip(1));
        pairs.take(200).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    }
}

/// What comes before `part`, if it is a slice of `whole`.
pub(super) fn before<'a>(whole: &'a str, part: &str) -> Option<&'a str> {
    whole.get(..(part.as_ptr() as usize).checked_sub(whole.as_ptr() as usize)?)
}

/// The lines of a file that are neither blank nor comments. A fault in reading ends them.
pub struct Lines {
    input: Option<BufReader<Box<dyn Read + Send>>>,
    pub(super) ahead: VecDeque<Line>,
    number: usize,
    /// How many characters of a line that comes in pieces have been handed out.
    offset: usize,
    /// How many CRs were the last bytes read.
    returns: usize,
    /// Whether a lone comma is punctuation, rather than an empty row.
    pub(super) is_json: bool,
    notes: Vec<String>,
    noted: Vec<String>,
}

impl Lines {
    /// Opens text in UTF-8, UTF-16 or Windows-1252, and refuses workbooks and the like.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self> {
        Ok(Self {
            input: Some(BufReader::with_capacity(PIECE_BYTES, decode::utf8(input)?)),
            ahead: VecDeque::new(),
            number: 0,
            offset: 0,
            returns: 0,
            is_json: false,
            notes: Vec::new(),
            noted: Vec::new(),
        })
    }

    /// Takes the next line.
    pub fn take_line(&mut self) -> Result<Option<Line>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Takes the next line, if it is `wanted`.
    pub fn take_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Result<Option<Line>> {
        Ok(if self.peek(0)?.is_some_and(wanted) { self.ahead.pop_front() } else { None })
    }

    /// The line that is `distance` after the next one.
    pub fn peek(&mut self, distance: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= distance {
            let Some(line) = self.read().inspect_err(|_| self.input = None)? else { break };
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

    /// Skips lines that were seen ahead and are not data. The first such skip is noted.
    pub fn skip_titles(&mut self, count: usize) {
        let skipped: Vec<Line> = self.ahead.drain(..count).collect();
        let Some(Line { number, text, .. }) = skipped.first() else { return };
        let last = skipped[count - 1].number;
        self.note_once("title", || match count {
            1 => format!("line {number}, {}, was skipped as a heading", quoted(text)),
            _ => format!("lines {number} to {last} were skipped as headings"),
        });
    }

    /// Records a warning, or a guess that the user should know of.
    pub fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note);
        }
    }

    /// Records a note, unless this file has had one on the same `topic`.
    pub fn note_once(&mut self, topic: &str, note: impl FnOnce() -> String) {
        if self.noted.len() < MAX_NOTES && !self.noted.iter().any(|noted| noted == topic) {
            self.noted.push(topic.into());
            self.note(note());
        }
    }

    /// The notes since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Gives up on the rest of the file.
    pub(super) fn close(&mut self) {
        self.input = None;
        self.ahead.clear();
    }

    fn read(&mut self) -> Result<Option<Line>> {
        let mut gap = Gap::None;
        loop {
            let offset = self.offset;
            self.number += usize::from(offset == 0);
            let number = self.number;
            let Some((bytes, ended)) = self.read_bytes()? else { return Ok(None) };
            if memchr::memchr(0, &bytes).is_some() {
                return Err(Error::new("this is not text: it holds a NUL byte").at_line(number));
            }
            let (mut text, guessed) = decode::text(bytes);
            if guessed {
                let note = || format!("line {number} is not UTF-8, and was read as Windows-1252");
                self.note_once("encoding", note);
            }
            self.offset = if ended { 0 } else { offset + text.chars().count() };
            if ended {
                // Old DOS programs end a file with Ctrl-Z.
                text.truncate(text.trim_end_matches([' ', '\x0C', '\x1A']).len());
            }
            let line = Line { number, text, gap, offset };
            let is_data = offset > 0 || self.is_json && line.text.trim() == ",";
            match if is_data { None } else { filler(&line.text) } {
                Some(kind) => gap = gap.max(kind),
                None => return Ok(Some(line)),
            }
        }
    }

    /// A line or a piece of one, and whether it ended. Lines end in LF, CRLF or CR.
    fn read_bytes(&mut self) -> Result<Option<(Vec<u8>, bool)>> {
        let Some(input) = &mut self.input else { return Ok(None) };
        let mut bytes = Vec::new();
        loop {
            let buffer = match input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            let Some(&first) = buffer.first() else {
                self.input = None;
                return Ok((!bytes.is_empty()).then_some((bytes, true)));
            };
            // Programs on Windows often end a line in CR CR LF. With no LF, each CR ends one.
            match (self.returns, first) {
                (0, _) => {}
                (returns, b'\r' | b'\n') => {
                    self.returns = if first == b'\r' { returns + 1 } else { 0 };
                    input.consume(1);
                    continue;
                }
                (1, _) => {}
                _ => {
                    self.returns -= 1;
                    return Ok(Some((bytes, true)));
                }
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            if bytes.len() + length > MAX_BYTES {
                return Err(Error::new("the line is past the limit of 128 MB").at_line(self.number));
            }
            bytes.extend_from_slice(&buffer[..length]);
            self.returns = end.map_or(0, |end| usize::from(buffer[end] == b'\r'));
            input.consume(end.map_or(length, |end| end + 1));
            let may_break = bytes.len() >= PIECE_BYTES
                && bytes.last().is_some_and(u8::is_ascii)
                && (self.offset > 0 || matches!(bytes.trim_ascii_start(), [b'[' | b'{', ..]));
            if end.is_some() || may_break {
                return Ok(Some((bytes, end.is_some())));
            }
        }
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
        return ["//", "%", "```", "sep="].iter().any(|mark| text.starts_with(mark));
    };
    let word = rest.split([' ', ',', ';', '\t']).next().unwrap_or_default();
    let is_colour = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_failed_formula = ["N/A", "REF!", "VALUE!", "NAME?", "DIV/0!", "NUM!"].contains(&word);
    let heads_a_column = rest.starts_with([',', ';']);
    !(is_colour || is_failed_formula || heads_a_column)
}
