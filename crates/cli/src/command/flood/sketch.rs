//! A board and its moves in text, in colour where that can be shown.

use tilewright_flood::{Colour, Lattice, Move, Problem};
use tilewright_formats::flood::write;
use tilewright_formats::text::printable;
use tilewright_pictures::{Rgb, palette};
use unicode_width::UnicodeWidthStr;

use crate::command::terminal::{FAINT, Paint};

/// A taller board would scroll its answer out of sight.
const MAX_ROWS: usize = 60;
/// Longer names give way to a letter each, and a legend.
const MAX_NAME_WIDTH: usize = 3;

/// The lines of a board, if it fits in `width` columns.
pub fn board(problem: &Problem, paint: Paint, width: usize) -> Option<Vec<String>> {
    let board = problem.board();
    let names: Vec<String> =
        board.colours().map(|colour| printable(board.name(colour)).into()).collect();
    let is_short = names.iter().all(|name| name.width() <= MAX_NAME_WIDTH);
    let keys = if is_short { names.clone() } else { initials(&names) };
    let sketch = Sketch { problem, keys, palette: palette(board), paint };
    let mut lines = if board.is_graph() { sketch.graph(width)? } else { sketch.grid(width)? };
    if !is_short {
        let entry = |(colour, name)| match paint {
            Paint::None => format!("{} = {name}", sketch.keys[colour]),
            _ => format!("{} {name}", sketch.swatch(colour)),
        };
        lines.push(names.iter().enumerate().map(entry).collect::<Vec<_>>().join(", "));
    }
    Some(lines)
}

struct Sketch<'a> {
    problem: &'a Problem,
    /// What stands for each colour.
    keys: Vec<String>,
    palette: Vec<Rgb>,
    paint: Paint,
}

impl Sketch<'_> {
    fn swatch(&self, colour: usize) -> String {
        self.paint.on(self.palette[colour], format!(" {} ", self.keys[colour]))
    }

    /// A line for each cell, with those that it touches.
    fn graph(&self, width: usize) -> Option<Vec<String>> {
        let board = self.problem.board();
        if board.cols() > MAX_ROWS {
            return None;
        }
        let line = |cell: usize| {
            let colour = board.get(0, cell)?.index();
            let others = self.problem.neighbours(0, cell).into_iter();
            let others: String = others.map(|(_, other)| format!(" {}", other + 1)).collect();
            let others = if others.is_empty() { " none".into() } else { others };
            Some((format!("{:>2}{}touches{others}", cell + 1, self.swatch(colour)), others.len()))
        };
        let lines = (0..board.cols()).filter_map(line);
        lines.map(|(line, others)| (others + 14 <= width).then_some(line)).collect()
    }

    /// Hexagons are set off by half a cell, triangles point, and a free game has rulers.
    fn grid(&self, width: usize) -> Option<Vec<String>> {
        let (board, rules) = (self.problem.board(), self.problem.rules());
        let (rows, cols, lattice) = (board.rows(), board.cols(), rules.lattice);
        let digits = |count: usize| if rules.free { count.to_string().len() } else { 0 };
        let key_width = self.keys.iter().map(|key| key.width()).max()?;
        let face = (key_width + usize::from(lattice == Lattice::Triangle)).max(digits(cols));
        let ruler = digits(rows) + usize::from(rules.free);
        let offset = |pitch: usize| if lattice == Lattice::Hex { pitch / 2 } else { 0 };
        let fits = |&pitch: &usize| ruler + cols * pitch + offset(pitch) <= width;
        let even =
            |pitch: usize| if lattice == Lattice::Hex { pitch.next_multiple_of(2) } else { pitch };
        let roomy = (self.paint != Paint::None).then_some(face + 2);
        let pitch = roomy.into_iter().chain([face + 1]).map(even).find(fits)?;
        // Every other column of hexagons lies a line lower.
        let halves = if lattice == Lattice::HexColumns { 2 } else { 1 };
        if rows * halves > MAX_ROWS {
            return None;
        }

        let pad = |text: &str| format!("{}{text} ", " ".repeat(pitch - 1 - text.width()));
        let cell = |row: usize, col: usize, has_key: bool| {
            let Some(colour) = board.get(row, col).map(Colour::index) else {
                return pad(if has_key { "." } else { "" });
            };
            let key = match (&self.keys[colour], lattice) {
                _ if !has_key => String::new(),
                (key, Lattice::Triangle) if (row + col).is_multiple_of(2) => format!("{key}>"),
                (key, Lattice::Triangle) => format!("<{key}"),
                (key, _) => key.clone(),
            };
            self.paint.on(self.palette[colour], pad(&key))
        };
        let line = |line: usize| {
            let cells = (0..cols).map(|col| match line.checked_sub(col % halves) {
                Some(down) => cell(down / halves, col, down.is_multiple_of(halves)),
                None => pad(""),
            });
            let number = match (rules.free, line % halves) {
                (true, 0) => {
                    self.paint.styled(FAINT, format!("{:>1$} ", line / halves + 1, ruler - 1))
                }
                _ => " ".repeat(ruler),
            };
            number + &" ".repeat(line % 2 * offset(pitch)) + &cells.collect::<String>()
        };
        let numbers: String =
            (1..=cols).filter(|_| rules.free).map(|col| pad(&col.to_string())).collect();
        let numbers = rules.free.then(|| " ".repeat(ruler) + &self.paint.styled(FAINT, numbers));
        let lines = numbers.into_iter().chain((0..rows * halves).map(line));
        Some(lines.map(|line| line.trim_end().to_owned()).collect())
    }
}

/// The moves, spaced as `verify` reads them.
pub fn moves(problem: &Problem, moves: &[Move], paint: Paint) -> String {
    if paint == Paint::None {
        return write::spaced(problem, moves);
    }
    let palette = palette(problem.board());
    let spell = |&played: &Move| {
        paint.on(palette[played.colour.index()], format!(" {} ", write::spaced(problem, &[played])))
    };
    moves.iter().map(spell).collect()
}

/// A different key for each name: one of its own letters while any is free.
fn initials(names: &[String]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for name in names {
        let last_word = name.rsplit(['-', ' ', '_']).next().unwrap_or(name);
        let letters =
            last_word.chars().take(1).chain(name.chars()).filter(char::is_ascii_alphabetic);
        let letters = letters.map(|letter| letter.to_ascii_uppercase().to_string());
        let mut choices = letters.chain((1_u32..).map(|number| number.to_string()));
        keys.push(choices.find(|key| !keys.contains(key)).unwrap_or_default());
    }
    keys
}

#[cfg(test)]
mod tests {
    use tilewright_flood::{Board, Rules};

    use super::*;

    #[test]
    fn words_become_letters_with_a_legend() {
        let cells = [Some("blue"), Some("black"), None, Some("dark-red")];
        let problem = Problem::new(Board::from_names(2, 2, cells).unwrap(), Rules::default());
        let lines = board(&problem.unwrap(), Paint::None, 80).unwrap();
        assert_eq!(lines, ["B L", ". R", "B = blue, L = black, R = dark-red"]);
    }
}
