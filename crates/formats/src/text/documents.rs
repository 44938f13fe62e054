//! Cutting a stream of JSON into its values, so that a file of any length takes constant memory,
//! and a broken value doesn't hide the ones after it.

use std::io::{self, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use tilewright_core::{Error, Result};

use super::json::{Document, Json};
use super::line::{Position, end_of};
use super::lines::{Lines, MAX_BYTES};
use super::notes::too_large;

/// The values of a file, one after another. A list of problems gives its items.
pub struct Documents {
    /// Lines that have been taken, and how many of their bytes are done.
    text: String,
    done: usize,
    /// Where the first byte that is not done stands.
    position: Position,
    last_line: usize,
    in_list: bool,
    /// Whether an object or a list of lists is a whole problem, rather than a part of one.
    is_whole: fn(Json) -> bool,
}

impl Documents {
    pub fn new(is_whole: fn(Json) -> bool) -> Self {
        let text = String::new();
        Self { text, done: 0, position: (0, 0), last_line: 0, in_list: false, is_whole }
    }

    /// Cuts the next value from the lines.
    pub fn take(&mut self, lines: &mut Lines) -> Result<Option<Document>> {
        lines.is_json = true;
        let next = self.cut(lines);
        if next.is_err() {
            // There is no telling where the next value starts.
            *self = Self::new(self.is_whole);
            lines.close();
            lines.ahead.clear();
        }
        next
    }

    fn cut(&mut self, lines: &mut Lines) -> Result<Option<Document>> {
        while let Some(byte) = self.byte(0, lines)? {
            match byte {
                b' ' | b'\t' | b'\n' | b',' => {}
                b']' if self.in_list => self.in_list = false,
                b'[' if !self.in_list && self.opens_list(lines)? => self.in_list = true,
                _ => {
                    let scanned = self.scan(0, lines)?;
                    let length = scanned.map_or_else(|| self.broken(lines), Ok)?;
                    let text = self.text[self.done..][..length].trim_end();
                    let document = Document::at(text, self.position, scanned.is_some());
                    self.advance(length);
                    return Ok(Some(document));
                }
            }
            self.advance(1);
        }
        match self.in_list {
            true => Err(Error::new("the list has no closing \"]\"").at_line(self.last_line)),
            false => Ok(None),
        }
    }

    /// Whether the bracket ahead opens a list of problems.
    fn opens_list(&mut self, lines: &mut Lines) -> Result<bool> {
        let (first, byte) = self.token(1, lines)?;
        if byte != b'{' && (byte != b'[' || self.token(first + 1, lines)?.1 != b'[') {
            return Ok(false);
        }
        let Some(end) = self.scan(first, lines)? else { return Ok(true) };
        Ok(Document::new(&self.text[self.done..][first..end]).parse().is_ok_and(self.is_whole))
    }

    /// Where the list or object that starts `at` bytes ahead ends, if it is valid.
    fn scan(&mut self, at: usize, lines: &mut Lines) -> Result<Option<usize>> {
        if !matches!(self.byte(at, lines)?, Some(b'[' | b'{')) {
            return Ok(None);
        }
        let mut feed = Feed { documents: self, lines, at, fault: None };
        let scanned =
            IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut feed));
        feed.fault.map_or(Ok(scanned.ok().map(|_| feed.at)), Err)
    }

    /// The length of a broken value: up to a line that opens another, and is indented no further.
    fn broken(&mut self, lines: &mut Lines) -> Result<usize> {
        let mut at = 0;
        while let Some(byte) = self.byte(at, lines)? {
            at += 1;
            if byte == b'\n' {
                let rest = &self.text[self.done + at..];
                let indent = rest.bytes().take_while(|byte| b" \t".contains(byte)).count();
                let opens = rest[indent..].starts_with('{') || rest[indent..].starts_with("[[");
                if opens && indent <= self.position.1 {
                    return Ok(at);
                }
            }
        }
        self.in_list = false;
        Ok(at)
    }

    /// The first byte from `at` on that is not white space, and how far ahead it is.
    fn token(&mut self, mut at: usize, lines: &mut Lines) -> Result<(usize, u8)> {
        while self.byte(at, lines)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            at += 1;
        }
        Ok((at, self.byte(at, lines)?.unwrap_or(0)))
    }

    /// The byte that is `at` bytes ahead.
    #[inline]
    fn byte(&mut self, at: usize, lines: &mut Lines) -> Result<Option<u8>> {
        while self.done + at >= self.text.len() && self.take_line(lines)? {}
        Ok(self.text.as_bytes().get(self.done + at).copied())
    }

    #[cold]
    fn take_line(&mut self, lines: &mut Lines) -> Result<bool> {
        let Some(line) = lines.take_line()? else { return Ok(false) };
        self.text.drain(..std::mem::take(&mut self.done));
        let ends = line.number - self.last_line;
        if self.text.len() + ends + line.text.len() > MAX_BYTES {
            return Err(too_large("the value is past the limit of 128 MB").at_line(self.position.0));
        }
        self.text.extend(std::iter::repeat_n('\n', ends));
        self.text += &line.text;
        self.last_line += ends + line.text.matches('\n').count();
        Ok(true)
    }

    fn advance(&mut self, bytes: usize) {
        self.position = end_of(&self.text[self.done..][..bytes], self.position);
        self.done += bytes;
    }
}

/// Hands the parser one byte at a time, so that it takes no line past the value's end.
struct Feed<'a> {
    documents: &'a mut Documents,
    lines: &'a mut Lines,
    at: usize,
    fault: Option<Error>,
}

impl Read for Feed<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.documents.byte(self.at, self.lines) {
            Ok(Some(byte)) => (buffer[0], self.at) = (byte, self.at + 1),
            end => {
                self.fault = end.err();
                return Ok(0);
            }
        }
        Ok(1)
    }
}
