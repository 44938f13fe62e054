//! The board of a file that lists only tiles.

use tilewright_core::{Error, Kind, Note, Result, Setting, Value};
use tilewright_edges::{Board, Shape};

use crate::text::{Line, plural};

/// The given board, or that of a size line, or else the one that holds the tiles exactly. A size
/// line must fit the tiles or the given board, or it may be a tile that has lost some edges.
pub(super) fn board(
    numbers: &[(&Line, Vec<usize>)],
    (tiles, sides): (usize, usize),
    given: Option<&Board>,
) -> Result<Board> {
    let unsized_board = || given.cloned().map_or_else(|| exact_board(tiles, sides), Ok);
    let (line, rows, cols) = match numbers {
        [] => return unsized_board(),
        [(line, size)] if size.len() == 2 => (line, size[0], size[1]),
        // A count of the tiles, or of SPOJ's test cases.
        [(_, size)] if size[0] == tiles || size[0] == 1 => return unsized_board(),
        [(line, size)] => (line, size[0], size[0]),
        [_, (line, _), ..] => {
            let cause = "a second line of numbers stands above the tiles: is this a solution?";
            return Err(line.error(cause));
        }
    };
    let board = Board::rectangle(rows, cols).map_err(|error| error.at_line(line.number))?;
    if board.cells() != tiles && given.is_none_or(|given| given.cells() != board.cells()) {
        let tiles = plural(tiles, "tile");
        let cause = format!(
            "this line is too short for a tile, and the size {rows}x{cols} doesn't fit {tiles}: if it is meant, give "
        );
        return Err(Note::new(Kind::Ambiguous, cause)
            .setting(setting(&board))
            .at_line(line.number)
            .into());
    }
    Ok(given.cloned().unwrap_or(board))
}

/// The built-in board with one cell for each tile.
pub(super) fn exact_board(tiles: usize, sides: usize) -> Result<Board> {
    let root = |square: usize| Some(square.isqrt()).filter(|root| root * root == square);
    let board = match sides {
        3 if tiles.is_multiple_of(6) && root(tiles / 6).is_some() => {
            root(tiles / 6).map(Board::hex_of_triangles)
        }
        3 => root(tiles).map(Board::triangle),
        4 => root(tiles).map(|side| Board::rectangle(side, side)),
        6 => Some((tiles / 3).isqrt())
            .filter(|radius| 3 * radius * (radius + 1) + 1 == tiles)
            .map(Board::hex),
        _ => None,
    };
    board.unwrap_or_else(|| {
        let cause = format!("no board holds exactly {} of {sides} edges: ", plural(tiles, "tile"));
        let form = match sides {
            3 => "triangle:SIDE or hex-of-triangles:SIDE",
            4 => "ROWSxCOLS",
            6 => "hex:RADIUS",
            _ => {
                return Err(Error::new(
                    cause
                        + "write JSON with `cells` and `seams`, or head a column of ids with `id`",
                ));
            }
        };
        Err(Note::new(Kind::Ambiguous, cause + "give ")
            .setting(Setting::new("board", Value::Form(form)))
            .into())
    })
}

pub(super) fn check_sides(edges: usize, board: &Board) -> Result<()> {
    let sides = board.sides();
    if edges != sides {
        return Err(Error::new(format!(
            "the tiles have {edges} edges, but the board's cells have {sides} sides"
        )));
    }
    Ok(())
}

/// The setting that selects a built-in board.
pub(super) fn setting(board: &Board) -> Setting {
    match board.shape() {
        Shape::Rectangle { rows, cols } => Setting::new("board", Value::Size(rows, cols)),
        shape => Setting::word("board", shape),
    }
}
