//! The other problems that a table may mean. Whether one has a perfect layout is for a search to
//! say: here they are only sifted by counting.

use std::collections::HashMap;

use tilewright_core::{Setting, Value};
use tilewright_edges::{Match, Problem, Rules, Shape};

use super::options::ReadOptions;
use super::order::{EdgeOrder, Frame};

/// No search would find a perfect layout of more cells in the moment that it is given.
const MOST_CELLS: usize = 1024;
/// The same, where tiles turn and the rim is free.
const MOST_TURNING: usize = 36;
/// A perfect layout says nothing where random tiles would have more than this many.
const CHANCE: f64 = 0.02;

/// Another reading of a file, and the settings that select it.
pub type Alternative = (Problem, Vec<Setting>);

/// The plausible problems besides the one that was read, whose tiles were listed in this `order`.
pub(super) fn alternatives(
    problem: &Problem,
    (order, is_named): (EdgeOrder, bool),
    options: &ReadOptions,
) -> Vec<Alternative> {
    let (board, own) = (problem.board(), problem.rules());
    if !(2..=MOST_CELLS.min(problem.tiles().len())).contains(&board.cells()) {
        return Vec::new();
    }
    let mut all_rules = Vec::from_iter((own.matching != Match::Difference).then(|| own.clone()));
    // A frame of zeros that closes is no accident.
    let listed: Vec<Vec<i32>> = problem.tiles().map(|tile| order.listed(tile)).collect();
    let is_closed = |order: EdgeOrder| board.sides() == 4 && order.frame(&listed) == Frame::Closes;
    let is_framed =
        own.rim == Some(0) && listed.iter().any(|tile| tile.contains(&0)) && is_closed(order);
    // Numbers may be TetraVex, or the same with tiles that turn.
    if problem.symbols().is_empty()
        && !(is_framed && own.matching == Match::Equal)
        && (own.matching == Match::Equal
            || own.matching == Match::Difference && options.matching.is_none())
        && problem.tiles().len() == board.cells()
    {
        let mut rules = own.clone();
        (rules.matching, rules.rim) = (Match::Equal, own.rim.filter(|_| options.rim.is_some()));
        for turn in [false, true] {
            rules.turn = turn;
            let is_allowed = options.turn.map_or(own.turn || !turn, |given| given == turn);
            if is_allowed && rules != *own && (!turn || could_turn(problem)) {
                all_rules.push(rules.clone());
            }
        }
    }

    let mut found = Vec::new();
    for rules in all_rules {
        let mut orders = vec![order];
        if board.sides() == 4 && !is_named {
            orders.extend(EdgeOrder::KINDS.into_iter().filter(|&other| other != order));
            if !rules.turn
                && matches!(board.shape(), Shape::Rectangle { rows, cols } if rows != cols)
            {
                orders.extend(EdgeOrder::KINDS.map(EdgeOrder::transposed));
            }
        }
        for other in orders.into_iter().filter(|&other| other != order || rules != *own) {
            let tiles: Vec<_> = listed.iter().map(|tile| other.clockwise(tile)).collect();
            let has_frame = !is_framed || rules != *own || is_closed(other);
            if has_frame && (rules.turn || could_lie(&tiles, &rules, board.shape())) {
                let settings = settings(own, &rules, (other != order).then_some(other));
                let problem = Problem::new(board.clone(), tiles, rules.clone());
                found.extend(problem.ok().map(|problem| (problem, settings)));
            }
        }
    }
    found
}

/// Whether tiles that don't turn have enough edges to face each other, in both directions.
fn could_lie(tiles: &[Vec<i32>], rules: &Rules, shape: Shape) -> bool {
    let Shape::Rectangle { rows, cols } = shape else { return rules.matching == Match::Opposite };
    let sign = if rules.matching == Match::Opposite { -1 } else { 1 };
    let unmatched = |side: usize| {
        let mut surplus: HashMap<i32, isize> = HashMap::new();
        for tile in tiles {
            *surplus.entry(tile[side]).or_default() += 1;
            *surplus.entry(sign * tile[side + 2]).or_default() -= 1;
        }
        surplus.values().map(|surplus| surplus.unsigned_abs()).sum::<usize>() / 2
    };
    let spare = tiles.len() - rows * cols;
    unmatched(0) <= cols + spare && unmatched(1) <= rows + spare
}

/// Whether turning tiles have enough equal edges for a perfect layout, which would not be chance.
fn could_turn(problem: &Problem) -> bool {
    let (cells, sides) = (problem.board().cells(), problem.board().sides());
    let mut uses: HashMap<i32, usize> = HashMap::new();
    problem.tiles().flatten().for_each(|&value| *uses.entry(value).or_default() += 1);
    let (edges, seams) = (cells * sides, problem.board().seams().count());
    let agree = uses.values().map(|uses| uses * (uses - 1)).sum::<usize>() as f64
        / (edges * (edges - 1)) as f64;
    cells <= MOST_TURNING
        && uses.values().map(|uses| uses / 2).sum::<usize>() >= seams
        && (2..=cells).map(|free| (free * sides) as f64).product::<f64>() * agree.powi(seams as i32)
            < CHANCE
}

fn settings(own: &Rules, rules: &Rules, order: Option<EdgeOrder>) -> Vec<Setting> {
    let settings = [
        (rules.matching != own.matching).then(|| Setting::word("match", rules.matching)),
        (rules.rim != own.rim).then(|| Setting::word("rim", "free")),
        (rules.turn != own.turn).then(|| Setting::new("turn", Value::Switch(rules.turn))),
        order.map(|order| Setting::word("edge_order", order)),
    ];
    settings.into_iter().flatten().collect()
}
