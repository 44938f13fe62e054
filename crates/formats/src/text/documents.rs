//! Cutting a stream of JSON into its values, so that a file of any length takes constant memory,
//! and a broken value doesn't hide the ones after it.

use super::lines::{MAX_BYTES, before};
use super::{Json, Line, Lines};
use tilewright_core::{Error, Result};

/// The text of one JSON value, and where in its file it starts.
#[derive(Debug, Default)]
pub struct Document {
    text: String,
    line: usize,
    /// How many characters of its first line come before it.
    offset: usize,
}

impl Document {
    /// A value that is the whole of its input.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), line: 1, offset: 0 }
    }

    /// The line on which the value starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The value, if the text is valid JSON.
    pub fn parse(&self) -> Result<Json<'_>> {
        serde_json::from_str(&self.text).map(|raw| Json::new(raw, self)).map_err(|error| {
            let (line, column) = (error.line().max(1), error.column().max(1));
            let message = error.to_string();
            let cause = match message.split(" at line ").next() {
                _ if error.is_eof() => "it ends too soon",
                cause => cause.unwrap_or_default(),
            };
            self.at(line - 1, column - 1, Error::new(format!("this is not valid JSON: {cause}")))
        })
    }

    /// Places a fault at `part`, which is a slice of the text.
    pub(super) fn place(&self, part: &str, error: Error) -> Error {
        let before = before(&self.text, part).unwrap_or_default();
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count(), in_line.chars().count(), error)
    }

    fn at(&self, lines: usize, columns: usize, error: Error) -> Error {
        let offset = if lines == 0 { self.offset } else { 0 };
        error.at_line(self.line + lines).at_column(offset + columns + 1)
    }
}

/// The values of a file, one after another. A list of objects or of matrices gives its items.
#[derive(Default)]
pub struct Documents {
    /// The line being cut, and how many of its bytes and characters are done.
    line: Line,
    bytes: usize,
    columns: usize,
    in_list: bool,
}

/// Where the scan of a value stands.
#[derive(Default)]
struct Scan {
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not white space.
    last: u8,
    /// Whether anything but `[` has been seen.
    begun: bool,
}

enum Step {
    Goes,
    Ends,
    /// The value's first bracket turns out to open a list of values.
    OpensList,
}

impl Scan {
    fn step(&mut self, byte: u8, in_list: bool) -> Step {
        if self.in_string {
            self.in_string = self.escaped || byte != b'"';
            self.escaped = !self.escaped && byte == b'\\';
            return Step::Goes;
        } else if byte.is_ascii_whitespace() {
            return Step::Goes;
        }
        let opens_list = !self.begun && matches!((self.depth, byte), (1, b'{') | (2, b'['));
        self.begun |= byte != b'[';
        self.last = byte;
        match byte {
            b'{' | b'[' if opens_list && !in_list => return Step::OpensList,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' if self.depth <= 1 => return Step::Ends,
            b'}' | b']' => self.depth -= 1,
            b'"' => self.in_string = true,
            _ => {}
        }
        Step::Goes
    }
}

impl Documents {
    /// Cuts the next value from the lines.
    pub fn take(&mut self, lines: &mut Lines) -> Result<Option<Document>> {
        lines.is_json = true;
        if !self.skip_between(lines)? {
            return Ok(None);
        }
        let offset = self.line.offset + self.columns;
        let mut document = Document { text: String::new(), line: self.line.number, offset };
        let mut scan = Scan::default();

        loop {
            let rest = &self.line.text[self.bytes..];
            let stop = rest.bytes().enumerate().find_map(|(place, byte)| {
                match scan.step(byte, self.in_list) {
                    Step::Goes => None,
                    step => Some((place + 1, step)),
                }
            });
            let taken = &rest[..stop.as_ref().map_or(rest.len(), |stop| stop.0)];
            if document.text.len() + taken.len() > MAX_BYTES {
                // There is no telling where the next value starts.
                *self = Self::default();
                lines.close();
                return Err(
                    Error::new("the value is past the limit of 128 MB").at_line(document.line)
                );
            }
            document.text.push_str(taken);
            self.advance(taken.len());
            match stop {
                Some((_, Step::OpensList)) => {
                    self.in_list = true;
                    document = without_first_bracket(document);
                }
                Some(_) => break,
                None if self.go_on(lines, &mut scan, &mut document)? => {}
                None => break,
            }
        }

        Ok(Some(document))
    }

    /// Moves to the start of the next value, if there is one.
    fn skip_between(&mut self, lines: &mut Lines) -> Result<bool> {
        loop {
            match self.line.text.as_bytes().get(self.bytes) {
                Some(b' ' | b'\t' | b',') => self.advance(1),
                Some(b']') if self.in_list => {
                    self.in_list = false;
                    self.advance(1);
                }
                Some(_) => return Ok(true),
                None => match lines.take_line()? {
                    Some(line) => self.start(line),
                    None if std::mem::take(&mut self.in_list) => {
                        return Err(self.line.error("the list has no closing \"]\""));
                    }
                    None => return Ok(false),
                },
            }
        }
    }

    /// Moves to the next line, if that continues the value. A line that opens an object, where no
    /// key awaits one, starts a new value: the last one was torn.
    fn go_on(
        &mut self,
        lines: &mut Lines,
        scan: &mut Scan,
        document: &mut Document,
    ) -> Result<bool> {
        let awaited = !scan.begun || scan.last == b':' && !self.line.text.starts_with('{');
        let continues = |line: &Line| {
            line.offset > 0 || scan.depth > 0 && (awaited || !line.text.starts_with('{'))
        };
        let Some(line) = lines.take_if(continues)? else { return Ok(false) };
        scan.in_string &= line.offset > 0;
        let ends =
            (line.number - self.line.number).min(MAX_BYTES.saturating_sub(document.text.len()));
        document.text.extend(std::iter::repeat_n('\n', ends));
        self.start(line);
        Ok(true)
    }

    fn start(&mut self, line: Line) {
        (self.line, self.bytes, self.columns) = (line, 0, 0);
    }

    fn advance(&mut self, bytes: usize) {
        self.columns += self.line.text[self.bytes..][..bytes].chars().count();
        self.bytes += bytes;
    }
}

fn without_first_bracket(document: Document) -> Document {
    let text = document.text.get(1..).unwrap_or_default().trim_start();
    let start = document.place(text, Error::new(""));
    let (line, column) = (start.line().unwrap_or(1), start.column().unwrap_or(1));
    Document { text: text.to_owned(), line, offset: column - 1 }
}
