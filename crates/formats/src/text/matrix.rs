//! Data in brackets: JSON, or a matrix as MATLAB, Python and NumPy write one.

use tilewright_core::{Error, Result};

use super::line::Line;
use super::lines::{Lines, MAX_BYTES};
use super::notes::{doubt, too_large};
use super::numbers::natural;
use super::output::quoted;

/// As many rows as a problem may have tiles.
const MAX_ROWS: usize = 250_000;
const MAX_MATRICES: usize = 16;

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
            if opening.is_empty() && assigned(&line.text).is_some() {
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

    /// Reads the rest of the file as matrices, and puts the rows of the data back as lines.
    /// It gives the rows and columns that a variable such as `boardSize` holds, and its line.
    pub fn open_matrix(&mut self) -> Result<Option<([usize; 2], usize)>> {
        let (mut matrices, mut bytes) = (Matrices::default(), 0);
        while let Some(line) = self.take_line()? {
            bytes += line.text.len();
            if bytes > MAX_BYTES {
                return Err(
                    too_large("the matrix is past the limit of 128 MB").at_line(line.number)
                );
            }
            matrices.add(&line)?;
        }
        if matrices.depth > 0 {
            return Err(Error::new("the matrix has no closing \"]\"").at_line(matrices.row.number));
        }
        let (mut size, mut has_data) = (None, false);
        for Matrix { name, line, rows } in matrices.all {
            if name.to_lowercase().contains("size") && size.is_none() {
                let numbers = rows.iter().flat_map(Line::cells).take(3).map(natural);
                let numbers = numbers.collect::<Result<Vec<_>>>().map_err(|e| e.at_line(line))?;
                let fault = |_| Error::new(format!("{} is not [rows columns]", quoted(&name)));
                size = Some((numbers.try_into().map_err(|e| fault(e).at_line(line))?, line));
            } else if std::mem::replace(&mut has_data, true) {
                let cause = format!("{} was ignored: only the first matrix is read", quoted(&name));
                self.notes.add(doubt(line, cause));
            } else {
                self.ahead = rows.into();
            }
        }
        Ok(size)
    }
}

/// The name and its `=`, if the text opens by assigning a matrix.
fn assigned(text: &str) -> Option<&str> {
    let is_name = |letter: char| letter.is_alphanumeric() || "_.() \t".contains(letter);
    let value = text.trim_start_matches(is_name).strip_prefix('=')?;
    let name = &text[..text.len() - value.len()];
    (!name.trim_end_matches(['=', ' ']).trim().contains(' ') && value.trim_start().starts_with('['))
        .then_some(name)
}

struct Matrix {
    name: String,
    line: usize,
    rows: Vec<Line>,
}

#[derive(Default)]
struct Matrices {
    all: Vec<Matrix>,
    rows: usize,
    row: Line,
    depth: usize,
    /// Whether the last line ended in `...`.
    continued: bool,
}

impl Matrices {
    fn add(&mut self, line: &Line) -> Result<()> {
        if line.offset == 0 && !self.continued {
            self.end_row(line)?;
        }
        let code = line.text.split('%').next().unwrap_or_default();
        let (code, continued) = code.split_once("...").map_or((code, false), |cut| (cut.0, true));
        let mut named_until = 0;
        for (column, (place, character)) in code.char_indices().enumerate() {
            match character {
                _ if place < named_until => {}
                '[' => self.depth += 1,
                ']' | ';' if self.depth > 0 => {
                    self.depth -= usize::from(character == ']');
                    self.end_row(line)?;
                }
                ' ' | '\t' | ',' | ';' if self.row.text.is_empty() => {}
                _ if self.depth == 0 => {
                    let rest = &code[place..];
                    let name = assigned(rest).filter(|_| self.all.len() < MAX_MATRICES);
                    let name =
                        name.ok_or_else(|| line.error_at(rest, "this stands outside the matrix"))?;
                    named_until = place + name.len();
                    let name = name.trim_end_matches('=').trim().to_owned();
                    self.all.push(Matrix { name, line: line.number, rows: Vec::new() });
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
        let row = std::mem::replace(&mut self.row, Line::new(line.number, "")).split_at(None);
        if row.text.is_empty() {
            return Ok(());
        }
        match self.all.last_mut() {
            Some(matrix) => matrix.rows.push(row),
            None => {
                self.all.push(Matrix { name: String::new(), line: row.number, rows: vec![row] })
            }
        }
        self.rows += 1;
        if self.rows > MAX_ROWS + MAX_MATRICES {
            return Err(
                too_large("the matrix is past the limit of 250,000 rows").at_line(line.number)
            );
        }
        Ok(())
    }
}
