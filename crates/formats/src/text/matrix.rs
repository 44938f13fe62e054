//! Data in brackets: JSON, or a matrix as MATLAB, Python and NumPy write one.

use super::lines::MAX_BYTES;
use super::{Gap, Line, Lines};
use tilewright_core::{Error, Result};

/// As many rows as a problem may have tiles.
const MAX_ROWS: usize = 250_000;

/// What kind of data an opening bracket begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    /// One or more JSON values.
    Json,
    /// A literal such as `tiles = [1 2; 3 4];`.
    Matrix,
}

impl Lines {
    /// The kind of bracketed data that opens at the line `distance` ahead, if any does.
    pub fn brackets(&mut self, distance: usize) -> Result<Option<Brackets>> {
        /// Enough to see past the brackets of indented JSON, to its first value.
        const OPENING: usize = 3;
        let mut opening = String::new();
        for distance in distance..distance + OPENING {
            let Some(line) = self.peek(distance)? else { break };
            if opening.is_empty() && assignment(&line.text).is_some() {
                return Ok(Some(Brackets::Matrix));
            }
            opening.extend(line.text.trim().chars().take(64));
            if !opening.chars().all(|character| character == '[') {
                break;
            }
        }
        let inside = opening.trim_start_matches(['[', ' ']);
        let depth = opening[..opening.len() - inside.len()].matches('[').count();
        let first_value = inside.split([',', ']']).next().unwrap_or_default().trim_end();
        let is_json = inside.starts_with('{')
            || depth > 0 && inside.starts_with(['"', ']'])
            || depth > 1 && !first_value.contains([' ', '\'']);
        Ok(if is_json { Some(Brackets::Json) } else { (depth > 0).then_some(Brackets::Matrix) })
    }

    /// Reads the rest of the file as a matrix, and puts its rows back as lines.
    pub fn open_matrix(&mut self) -> Result<()> {
        let mut matrix = Matrix::default();
        let mut bytes = 0;
        while let Some(line) = self.take_line()? {
            bytes += line.text.len();
            if bytes > MAX_BYTES {
                return Err(line.error("the matrix is past the limit of 128 MB"));
            }
            matrix.add(&line)?;
        }
        if matrix.depth > 0 {
            return Err(Error::new("the matrix has no closing \"]\"").at_line(matrix.row.number));
        }
        self.ahead = matrix.rows.into();
        Ok(())
    }
}

/// The length of `name =`, in a line that assigns a matrix.
fn assignment(text: &str) -> Option<usize> {
    let (name, value) = text.split_once('=')?;
    let is_name = name.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    (is_name && value.trim_start().starts_with('[')).then_some(name.len() + 1)
}

#[derive(Default)]
struct Matrix {
    rows: Vec<Line>,
    row: Line,
    depth: usize,
    /// Whether the last line ended in `...`.
    continued: bool,
}

impl Matrix {
    fn add(&mut self, line: &Line) -> Result<()> {
        if line.offset == 0 && !self.continued {
            self.end_row(line)?;
        }
        let code = line.text.split('%').next().unwrap_or_default();
        let (code, continued) = code.split_once("...").map_or((code, false), |cut| (cut.0, true));
        let start = if self.rows.is_empty() { assignment(code).unwrap_or(0) } else { 0 };
        for (column, (place, character)) in code.char_indices().enumerate() {
            match character {
                _ if place < start => {}
                '[' => self.depth += 1,
                ']' | ';' if self.depth > 0 => {
                    self.depth -= usize::from(character == ']');
                    self.end_row(line)?;
                }
                ' ' | '\t' | ',' | ';' if self.row.text.is_empty() => {}
                _ if self.depth == 0 => {
                    let cause = "this stands outside the matrix, and a file holds one matrix alone";
                    return Err(line.error_at(&code[place..], cause));
                }
                _ => {
                    if self.row.text.is_empty() {
                        (self.row.number, self.row.offset) = (line.number, line.offset + column);
                    }
                    // MATLAB mixes commas and spaces freely.
                    self.row.text.push(if ",\t".contains(character) { ' ' } else { character });
                }
            }
        }
        if continued && !self.row.text.is_empty() {
            self.row.text.push(' ');
        }
        self.continued = continued;
        Ok(())
    }

    fn end_row(&mut self, line: &Line) -> Result<()> {
        let next = Line { number: line.number, text: String::new(), gap: Gap::None, offset: 0 };
        let row = std::mem::replace(&mut self.row, next);
        self.rows.extend((!row.text.is_empty()).then_some(row));
        if self.rows.len() > MAX_ROWS {
            return Err(line.error("the matrix is past the limit of 250,000 rows"));
        }
        Ok(())
    }
}
