//! Layouts that other programs write as tables: a turned tile for each cell, or a place for each tile.

use std::collections::HashMap;

use tilewright_core::{Error, Result};
use tilewright_edges::{Match, Pose, Problem};

use super::options::{ReadOptions, after_clockwise};
use super::order::EdgeOrder;
use super::row::{Mark, Style, is_digit_tile};
use super::shapes::check_sides;
use super::symbols::{binary, check_value};
use super::table::Table;
use crate::text::{Line, Notes, folded, integer, natural, plural, quoted};

type Layout = Vec<Option<Pose>>;

/// The conflicts that a solution from INF6102 states, above the size of its board.
pub(super) fn stated_cost(lines: &[Line]) -> Option<u64> {
    let number =
        |line: &Line| natural(line.text.trim()).ok().filter(|_| !is_digit_tile(line.text.trim()));
    number(lines.get(1)?).and(number(&lines[0])).map(|cost| cost as u64)
}

pub(super) fn layout(lines: &[Line], problem: &Problem) -> Result<Layout> {
    let board = problem.board();
    let options = ReadOptions { board: Some(board.clone()), ..ReadOptions::default() };
    let table = Table::new(lines, &options, &mut Notes::default())?;
    if let [(line, size)] = &table.numbers[..]
        && let (&[width, height], 3, 4) = (&size[..], table.sides(), board.sides())
    {
        return places(&table, width, height, problem).map_err(|error| error.at_line(line.number));
    }
    check_sides(table.sides(), board)?;
    if table.rows.len() != board.cells() {
        let (tiles, cells) = (plural(table.rows.len(), "tile"), plural(board.cells(), "cell"));
        return Err(Error::new(format!("the layout has {tiles}, but the board has {cells}")));
    }
    let listed = values(&table, problem)?;
    let is_course = table.numbers.len() == 2 && board.sides() == 4;
    let likeliest = match table.style {
        _ if is_course => EdgeOrder::NSWE,
        Style::Unspaced if problem.symbols().is_empty() && board.sides() == 4 => EdgeOrder::NWES,
        _ => EdgeOrder::CLOCKWISE,
    };
    let mut orders = vec![table.order.unwrap_or(likeliest)];
    if table.order.is_none() && !is_course {
        orders
            .extend(EdgeOrder::ALL.into_iter().filter(|order| order.check(board.sides()).is_ok()));
    }
    // The tiles themselves tell the order. If none fits, the one that fits longest has the fault.
    let mut fault: Option<Error> = None;
    for order in orders {
        match identify(&table, &listed, order, is_course, problem) {
            Ok(layout) => return Ok(layout),
            Err(error) if fault.as_ref().is_none_or(|fault| fault.line() < error.line()) => {
                fault = Some(error)
            }
            Err(_) => {}
        }
    }
    Err(fault.expect("at least one order was tried"))
}

/// The table's edges, in the values that the problem gave its symbols.
fn values(table: &Table, problem: &Problem) -> Result<Vec<Vec<i32>>> {
    let symbols = problem.symbols().iter();
    let known: HashMap<_, _> = symbols.map(|(&value, symbol)| (folded(symbol), value)).collect();
    table.map(|cell| match table.style {
        Style::Binary => binary(cell),
        _ if known.is_empty() => check_value(integer(cell)?, Match::Opposite),
        _ => known
            .get(&folded(cell))
            .copied()
            .ok_or_else(|| Error::new(format!("no tile has the symbol {}", quoted(cell)))),
    })
}

/// Finds the problem's tile for each row, each at most once. INF6102 lists the bottom row first.
fn identify(
    table: &Table,
    listed: &[Vec<i32>],
    order: EdgeOrder,
    is_upside_down: bool,
    problem: &Problem,
) -> Result<Layout> {
    let (rows, cols) = problem.board().table_size();
    let mut stock = Stock::new(problem);
    let mut layout = vec![None; listed.len()];
    for (place, (row, listed)) in table.rows.iter().zip(listed).enumerate() {
        let cell =
            if is_upside_down { (rows - 1 - place / cols) * cols + place % cols } else { place };
        let mut shown = order.clockwise(listed);
        if let Mark::Turned(turn) = row.mark {
            shown.rotate_left(turn);
        }
        layout[cell] = stock.take(cell, &shown).map_err(|cause| row.line.error(cause))?;
    }
    Ok(layout)
}

/// The tiles that have not been laid yet, by what they look like.
struct Stock<'a> {
    problem: &'a Problem,
    /// For each look, its first tile, and those that are left but for the pinned ones.
    tiles: HashMap<Vec<i32>, (usize, Vec<usize>)>,
}

impl<'a> Stock<'a> {
    fn new(problem: &'a Problem) -> Self {
        let mut is_pinned = vec![false; problem.tiles().len()];
        problem.rules().pins.iter().for_each(|pin| is_pinned[pin.pose.tile] = true);
        let mut tiles: HashMap<_, (usize, Vec<usize>)> = HashMap::new();
        for tile in (0..is_pinned.len()).rev() {
            let alike = tiles.entry(look(problem.tile(tile), problem)).or_default();
            alike.0 = tile;
            alike.1.extend((!is_pinned[tile]).then_some(tile));
        }
        Self { problem, tiles }
    }

    fn take(&mut self, cell: usize, shown: &[i32]) -> Result<Option<Pose>, String> {
        let (problem, pins) = (self.problem, &self.problem.rules().pins);
        let shows =
            |pose: &Pose| (0..shown.len()).all(|side| problem.edge(*pose, side) == shown[side]);
        if let Ok(pin) = pins.binary_search_by_key(&cell, |pin| pin.cell) {
            let pose = pins[pin].pose;
            return if shows(&pose) {
                Ok(Some(pose))
            } else {
                Err(format!("tile {} has left its pin", pose.tile + 1))
            };
        }
        let could_be_empty =
            problem.rules().matching == Match::Difference && shown.iter().all(|&edge| edge == 0);
        match self.tiles.get_mut(&look(shown, problem)).map(|(first, left)| (*first, left.pop())) {
            Some((_, Some(tile))) => {
                Ok((0..shown.len()).map(|turn| Pose { tile, turn }).find(shows))
            }
            _ if could_be_empty => Ok(None),
            Some((first, None)) => Err(format!("tile {} is used twice", first + 1)),
            None => {
                Err("this is none of the problem's tiles, in any turn that the rules allow".into())
            }
        }
    }
}

/// What the allowed turns of a tile have in common.
fn look(edges: &[i32], problem: &Problem) -> Vec<i32> {
    let turns = if problem.rules().turn { edges.len() } else { 1 };
    (0..turns).map(|turn| [&edges[turn..], &edges[..turn]].concat()).min().unwrap_or_default()
}

/// Brendan Owen's solutions: `x y turns` for each tile, from the bottom left and clockwise.
fn places(table: &Table, width: usize, height: usize, problem: &Problem) -> Result<Layout> {
    let (rows, cols) = problem.board().table_size();
    // His size line is width first, and ours rows first. A quarter turn of the whole mends that.
    let is_turned = (rows, cols) != (height, width);
    if is_turned && (rows, cols) != (width, height) {
        return Err(Error::new(format!(
            "the layout is {height}x{width}, but the board is {rows}x{cols}"
        )));
    }
    let mut layout = vec![None; rows * cols];
    for (tile, (place, row)) in table.map(natural)?.iter().zip(&table.rows).enumerate() {
        let (x, y, quarters) = (place[0], place[1], place[2]);
        if x >= width || y >= height || quarters > 3 {
            return Err(row
                .line
                .error("expected a column and a row on the board, then 0 to 3 quarter turns"));
        }
        let cell = if is_turned { x * cols + y } else { (height - 1 - y) * cols + x };
        let pose = Pose { tile, turn: after_clockwise(quarters + usize::from(is_turned)) };
        if let Some(other) = layout[cell].replace(pose) {
            return Err(row.line.error(format!(
                "tiles {} and {} lie on one cell",
                other.tile + 1,
                tile + 1
            )));
        }
    }
    Ok(layout)
}
