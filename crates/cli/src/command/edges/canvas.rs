//! A sheet of terminal cells, on which boxes join up where they meet.

use unicode_width::UnicodeWidthStr;

use crate::command::terminal::{FAINT, Paint};

/// The arms of a line-drawing character, and the character for each set of them.
const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const JOINTS: [char; 16] =
    [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// Text that may hold escape sequences, and the columns that it fills.
#[derive(Clone)]
pub struct Label {
    text: String,
    pub width: usize,
}

impl Label {
    pub fn new(plain: &str, paint: impl FnOnce(&str) -> String) -> Self {
        Self { text: paint(plain), width: plain.width() }
    }
}

#[derive(Clone)]
enum Mark {
    Arms(u8),
    Stroke(char),
    Text(String),
}

#[derive(Default)]
pub struct Canvas {
    rows: Vec<Vec<Mark>>,
}

impl Canvas {
    fn at(&mut self, x: usize, y: usize) -> &mut Mark {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, Vec::new());
        }
        if self.rows[y].len() <= x {
            self.rows[y].resize(x + 1, Mark::Arms(0));
        }
        &mut self.rows[y][x]
    }

    fn join(&mut self, x: usize, y: usize, arm: u8) {
        if let Mark::Arms(arms) = self.at(x, y) {
            *arms |= arm;
        }
    }

    /// A box whose top left corner is at `x`, `y`.
    pub fn frame(&mut self, x: usize, y: usize, width: usize, height: usize) {
        for (x, y) in (x..x + width).flat_map(|x| [(x, y), (x, y + height)]) {
            self.join(x, y, RIGHT);
            self.join(x + 1, y, LEFT);
        }
        for (x, y) in (y..y + height).flat_map(|y| [(x, y), (x + width, y)]) {
            self.join(x, y, DOWN);
            self.join(x, y + 1, UP);
        }
    }

    /// A piece of a line, unless something is there already.
    pub fn stroke(&mut self, x: usize, y: usize, stroke: char) {
        if let mark @ Mark::Arms(0) = self.at(x, y) {
            *mark = Mark::Stroke(stroke);
        }
    }

    /// A label that starts at `x`.
    pub fn label(&mut self, x: usize, y: usize, label: &Label) {
        for column in 0..label.width {
            let text = if column == 0 { label.text.clone() } else { String::new() };
            *self.at(x + column, y) = Mark::Text(text);
        }
    }

    /// A label whose middle is at `x`.
    pub fn centre(&mut self, x: usize, y: usize, label: &Label) {
        self.label(x - label.width / 2, y, label);
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The rows, with the lines fainter than the labels.
    pub fn lines(&self, paint: Paint) -> Vec<String> {
        let is_line = |mark: &Mark| !matches!(mark, Mark::Text(_));
        let spell = |mark: &Mark| match mark {
            Mark::Arms(arms) => JOINTS[usize::from(*arms)].to_string(),
            Mark::Stroke(stroke) => stroke.to_string(),
            Mark::Text(text) => text.clone(),
        };
        let run = |marks: &[Mark]| {
            let text: String = marks.iter().map(spell).collect();
            if is_line(&marks[0]) { paint.styled(FAINT, text) } else { text }
        };
        let row =
            |row: &Vec<Mark>| row.chunk_by(|a, b| is_line(a) == is_line(b)).map(run).collect();
        self.rows.iter().filter(|row| !row.is_empty()).map(row).collect()
    }
}
