//! Boards and answers as other programs read them. No text here ends in a newline.
//!
//! Each format has its own alphabet. A board whose names fit it keeps them, and any other has its
//! colours renamed in order.

use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Colour, Lattice, Move, Problem};

use super::shape::could_be_board;
use crate::text::{as_cell, natural, printable};

/// The most moves on a line of the challenge's `results.txt`.
pub const RESULTS_MOVES: usize = 25;
/// One character for each colour, in the order of the public sets with many colours.
const CHARACTERS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A square board on one line.
pub fn line(problem: &Problem) -> Result<String> {
    let board = plain(problem, "a line")?;
    if board.rows() != board.cols() {
        let size = format!("{}x{}", board.rows(), board.cols());
        return Err(Error::new(format!("only a square board fits on a line, and this is {size}")));
    }
    let names = characters(board).ok_or_else(|| too_many("a line", CHARACTERS.len(), board))?;
    Ok(rows(board, &names, "", ""))
}

/// A board with a row a line, spaced wherever it could otherwise be misread.
pub fn grid(problem: &Problem) -> Result<String> {
    let board = plain(problem, "a grid")?;
    let is_short =
        |name: &String| name.len() == 1 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let names: Vec<String> = board.colours().map(|colour| as_cell(board.name(colour))).collect();
    let is_plain = names.iter().all(is_short) && !could_be_board(board.cols());
    Ok(rows(board, &names, if is_plain { "" } else { " " }, "\n"))
}

/// A board as UFPR's course has it: `rows cols colours`, then the rows.
pub fn ufpr(problem: &Problem) -> Result<String> {
    let board = plain(problem, "UFPR's format")?;
    check_no_holes(board, "UFPR's format")?;
    let numbers = numbers(board, 1..=usize::MAX);
    let names: Vec<String> = numbers.iter().map(usize::to_string).collect();
    let colours = numbers.iter().max().unwrap_or(&0);
    Ok(format!("{} {} {colours}\n{}", board.rows(), board.cols(), rows(board, &names, " ", "\n")))
}

/// An answer as UFPR's course has it: the number of moves, then a line of them.
pub fn ufpr_answer(problem: &Problem, moves: &[Move]) -> String {
    format!("{}\n{}", moves.len(), spaced(problem, moves))
}

/// A game ID for Simon Tatham's Flood, which is lost after `limit` moves.
pub fn tatham(problem: &Problem, limit: u64) -> Result<String> {
    const COLOURS: usize = 10;
    /// Flood 20230122 refuses digits past its setting for colours, whatever the ID says.
    const USUAL_COLOURS: usize = 6;
    let (board, rules) = (plain(problem, "Tatham's Flood")?, problem.rules());
    check_no_holes(board, "Tatham's Flood")?;
    if rules.wrap || rules.diagonal || rules.free || problem.start() != (0, 0) {
        return Err(Error::new(
            "Tatham's Flood has only the classic rules, played from the top left",
        ));
    } else if board.colours().len() > COLOURS {
        return Err(too_many("Tatham's Flood", COLOURS, board));
    } else if board.rows() * board.cols() < 2 {
        return Err(Error::new("Tatham's Flood needs at least two cells"));
    }
    let most = if board.colours().len() > USUAL_COLOURS { COLOURS } else { USUAL_COLOURS };
    let digits = numbers(board, 0..=most - 1);
    let names: Vec<String> = digits.iter().map(usize::to_string).collect();
    Ok(format!("{}x{}:{},{limit}", board.cols(), board.rows(), rows(board, &names, "", "")))
}

/// A line of `results.txt`: the first [`RESULTS_MOVES`] moves.
pub fn results_line(problem: &Problem, moves: &[Move]) -> String {
    let (board, moves) = (problem.board(), &moves[..moves.len().min(RESULTS_MOVES)]);
    let is_plain = board.colours().all(|colour| board.name(colour).chars().count() == 1);
    if !is_plain || problem.rules().free {
        return spaced(problem, moves);
    }
    moves.iter().map(|played| printable(board.name(played.colour))).collect()
}

/// The last line of `results.txt`.
pub fn results_total(moves: usize) -> String {
    format!("Total Moves = {moves}")
}

/// Moves with spaces between them. A free move is `colour@ROW,COL`.
pub fn spaced(problem: &Problem, moves: &[Move]) -> String {
    let spell = |played: &Move| match (as_cell(problem.board().name(played.colour)), played.at) {
        (name, Some((row, col))) => format!("{name}@{},{}", row + 1, col + 1),
        (name, None) => name,
    };
    moves.iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn rows(board: &Board, names: &[String], between_cells: &str, between_rows: &str) -> String {
    let mut text = String::new();
    for row in 0..board.rows() {
        text.push_str(if row > 0 { between_rows } else { "" });
        for col in 0..board.cols() {
            text.push_str(if col > 0 { between_cells } else { "" });
            text.push_str(board.get(row, col).map_or(".", |colour| &names[colour.index()]));
        }
    }
    text
}

/// One character for each colour, if there are enough.
fn characters(board: &Board) -> Option<Vec<String>> {
    let own = |colour| {
        Some(board.name(colour))
            .filter(|name| name.len() == 1 && (*name == "0" || CHARACTERS.contains(name)))
    };
    let ordinal = |colour: Colour| CHARACTERS.get(colour.index()..=colour.index());
    let names: Option<Vec<&str>> = board.colours().map(own).collect();
    let names = names.or_else(|| board.colours().map(ordinal).collect())?;
    Some(names.into_iter().map(String::from).collect())
}

/// A different number within `allowed` for each colour.
fn numbers(board: &Board, allowed: std::ops::RangeInclusive<usize>) -> Vec<usize> {
    let own = |colour| natural(board.name(colour)).ok().filter(|number| allowed.contains(number));
    let numbers: Option<Vec<usize>> = board.colours().map(own).collect();
    let all_differ =
        |numbers: &Vec<usize>| (1..numbers.len()).all(|n| !numbers[..n].contains(&numbers[n]));
    numbers.filter(all_differ).unwrap_or_else(|| allowed.take(board.colours().len()).collect())
}

/// The board, unless its cells and their names alone would state another game.
pub fn plain<'a>(problem: &'a Problem, format: &str) -> Result<&'a Board> {
    let lost = match problem.rules().lattice {
        _ if problem.board().is_graph() => "the links of a graph".into(),
        Lattice::Square if problem.finish().is_some() => "a finish".into(),
        Lattice::Square => return Ok(problem.board()),
        lattice => format!("a {lattice} lattice"),
    };
    Err(Error::new(format!("{format} cannot hold {lost}: write JSON")))
}

fn check_no_holes(board: &Board, format: &str) -> Result<()> {
    if (0..board.rows()).any(|row| (0..board.cols()).any(|col| board.get(row, col).is_none())) {
        return Err(Error::new(format!("{format} has no holes, and this board does")));
    }
    Ok(())
}

fn too_many(format: &str, most: usize, board: &Board) -> Error {
    let colours = board.colours().len();
    Error::new(format!("{format} holds at most {most} colours, and this board has {colours}"))
}
