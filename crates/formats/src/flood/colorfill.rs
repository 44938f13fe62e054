//! ColorFill's game IDs: `;ColorFill;WIDTH;HEIGHT;COLOURS;START;CELLS;STEP;HISTORY;`.

use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Rules, Start};

use super::game::Game;
use super::tatham::digits;
use crate::text::{Gap, Line, Lines, integer, natural, quoted};

const SEMICOLONS: usize = 9;

pub(super) fn is_id(text: &str) -> bool {
    text.trim_start_matches([' ', '\t', '"', ';']).starts_with("ColorFill;")
}

/// Reads the ID that starts on `line`. White space means nothing, so it may have been wrapped.
pub(super) fn read(mut line: Line, lines: &mut Lines) -> Result<Game> {
    let mut semicolons = line.text.matches(';').count();
    while semicolons < SEMICOLONS && line.text.len() < 2 * Board::MAX_CELLS {
        let Some(more) = lines.take_if(|next| next.gap == Gap::None && !is_id(&next.text))? else {
            break;
        };
        semicolons += more.text.matches(';').count();
        line.text.push_str(&more.text);
    }
    line.text.retain(|character| !character.is_whitespace());
    let fields: Vec<&str> = line.text.trim_matches(['"', ';']).splitn(SEMICOLONS, ';').collect();
    let [_, width, height, _, start, cells, step, history] = fields[..] else {
        return Err(
            line.error("expected ;ColorFill;width;height;colours;start;cells;step;history;")
        );
    };
    let number = |field| natural(field).map_err(|error| line.place(field, error));
    let (rows, cols) = (number(height)?, number(width)?);
    Board::check_size(cols, rows)?;
    let start = read_start(start, cols).map_err(|error| line.place(start, error))?;
    // The history opens with the start's own colour, and goes on past `step` with undone moves.
    let moves = history.as_bytes().get(1..=number(step)?);
    let Some(moves) = moves.filter(|moves| moves.iter().all(u8::is_ascii_digit)) else {
        return Err(line.error_at(
            history,
            format!("the history {} does not hold {step} moves", quoted(history)),
        ));
    };
    let (board, moves) = digits(rows, cols, cells, &line, moves)?;
    let mut rules = Rules::default();
    rules.start = start;
    Game { rules, ..board.into() }.after(&moves)
}

fn read_start(field: &str, cols: usize) -> Result<Start> {
    Ok(match integer(field)? {
        -1 => Start::TopLeft,
        -2 => Start::TopRight,
        -3 => Start::BottomLeft,
        -4 => Start::BottomRight,
        -5 => Start::Centre,
        cell @ 0.. => Start::At(cell as usize / cols, cell as usize % cols),
        other => return Err(Error::new(format!("{other} is not a start: they go from -5 up"))),
    })
}
