//! The rules of a table, which it doesn't state. Settings come first, then what the tiles show.
//!
//! Numbers are the Tile Game unless they bear the marks of a matching puzzle, which random values
//! almost never do. Whatever was assumed goes into one note, as the settings that would change it.

use std::collections::BTreeMap;

use tilewright_core::{Kind, Note, Result, Setting, Value};
use tilewright_edges::{Board, Match, Pin, Pose, Problem, Rules};

use super::doubts::{Alternative, alternatives};
use super::options::{ReadOptions, Rim};
use super::order::{EdgeOrder, Frame};
use super::row::{Mark, Style};
use super::shapes::{self, check_sides, exact_board};
use super::symbols::Values;
use super::table::Table;
use crate::text::{Notes, counts_up, doubt, printable};

/// A problem, and what else its file may mean.
pub(super) struct Reading {
    pub problem: Problem,
    pub alternatives: Vec<Alternative>,
}

pub(super) fn problem(table: &Table, options: &ReadOptions, notes: &mut Notes) -> Result<Reading> {
    let rim_symbol = match &options.rim {
        Some(Rim::Shows(symbol)) => Some(symbol.as_str()),
        _ => None,
    };
    let mut values = Values::read(table, options.matching, rim_symbol, notes)?;
    note_counting_row(table, notes);
    let board =
        shapes::board(&table.numbers, (table.rows.len(), table.sides()), options.board.as_ref())?;
    check_sides(table.sides(), &board).map_err(|error| error.at_line(table.rows[0].line.number))?;
    let signs = Signs::new(table, &values, &board);
    let matching = options.matching.or(values.matching).unwrap_or_else(|| signs.matching(options));
    let rim = match (&options.rim, rim_symbol) {
        (_, Some(symbol)) => Some(values.rim(symbol, matching)?),
        (Some(_), None) => None,
        (None, None) => signs.rim(matching),
    };
    let stated_order = options.edge_order.or(table.order);
    let order =
        stated_order.unwrap_or_else(|| signs.order(matching, &values)).check(board.sides())?;
    let pins = options.all_pins(pins(table, &board)?, &board)?;
    let mut rules = Rules::new(matching);
    (rules.rim, rules.turn, rules.pins) = (rim, options.turn.unwrap_or(!signs.is_tetravex), pins);

    let tiles = values.tiles.iter().map(|listed| order.clockwise(listed)).collect();
    let problem =
        Problem::new(board, tiles, rules)?.with_symbols(std::mem::take(&mut values.symbols));
    note_assumptions(&problem, options, stated_order.is_none().then_some(order), notes);
    signs.note_doubts(&problem, options, order, &values, notes);
    let alternatives = alternatives(&problem, (order, table.order.is_some()), options);
    Ok(Reading { problem, alternatives })
}

fn pins(table: &Table, board: &Board) -> Result<Vec<Pin>> {
    let pins = table.rows.iter().enumerate().filter_map(|(tile, row)| match row.mark {
        Mark::Stays => Some(Ok(Pin { cell: tile, pose: Pose { tile, turn: 0 } })),
        Mark::Pinned(hint) => Some(hint.on(board).map_err(|error| error.at_line(row.line.number))),
        Mark::None | Mark::Turned(_) => None,
    });
    pins.collect()
}

/// What a table's tiles show of the puzzle that they come from.
struct Signs {
    is_tetravex: bool,
    is_literal: bool,
    has_symbols: bool,
    /// How many numbers the size line has.
    size_line: usize,
    /// The zeros are those of four corners and a border, as in Eternity.
    is_framed: bool,
    /// Every value but 0 can be paired off.
    pairs_off: bool,
    /// Every value is as common as any other, as in MacMahon's sets.
    is_even: bool,
    zeros: usize,
    rim_sides: usize,
    sides: usize,
}

impl Signs {
    fn new(table: &Table, values: &Values, board: &Board) -> Self {
        let mut uses: BTreeMap<i32, usize> = BTreeMap::new();
        values.tiles.iter().flatten().for_each(|&value| *uses.entry(value).or_default() += 1);
        let with_zeros = |zeros| {
            values
                .tiles
                .iter()
                .filter(|tile| tile.iter().filter(|&&edge| edge == 0).count() == zeros)
                .count()
        };
        let (zeros, sides) = (uses.get(&0).copied().unwrap_or(0), board.sides());
        let rim_sides = board.cells() * sides - 2 * board.seams().count();
        let has_symbols = !values.symbols.is_empty();
        let first = uses.values().next().copied();
        Self {
            is_tetravex: table.style == Style::Unspaced && !has_symbols && sides == 4,
            is_literal: table.is_literal,
            has_symbols,
            size_line: table.numbers.first().map_or(0, |(_, size)| size.len()),
            is_framed: sides == 4
                && zeros == rim_sides
                && with_zeros(2) == 4
                && with_zeros(1) + 8 == zeros,
            pairs_off: uses.iter().all(|(&value, uses)| value == 0 || uses % 2 == 0),
            is_even: first > Some(sides) && uses.values().all(|&uses| Some(uses) == first),
            zeros,
            rim_sides,
            sides,
        }
    }

    /// Whether the values are unlikely to be the Tile Game's.
    fn is_puzzle(&self) -> bool {
        match self.size_line {
            0 => self.is_framed && self.pairs_off || self.is_even && self.sides != 4,
            _ => self.is_framed || self.pairs_off && self.zeros >= self.rim_sides,
        }
    }

    fn matching(&self, options: &ReadOptions) -> Match {
        // A bare table with a given board is how the Tile Game is given, whatever its values.
        let is_tile_game =
            self.is_literal || options.board.is_some() && self.size_line == 0 && self.sides == 4;
        let is_puzzle = options.puzzle || self.is_tetravex || self.is_puzzle() && !is_tile_game;
        if is_puzzle { Match::Equal } else { Match::Difference }
    }

    fn rim(&self, matching: Match) -> Option<i32> {
        let shows_zero = match matching {
            Match::Difference => true,
            _ if self.has_symbols => self.zeros >= self.rim_sides,
            Match::Equal => self.zeros > 0 && !self.is_tetravex,
            _ => false,
        };
        shows_zero.then_some(0)
    }

    fn order(&self, matching: Match, values: &Values) -> EdgeOrder {
        // INF6102's files open with one number, and are the only such that close in its order.
        let is_course = matching == Match::Equal && self.size_line == 1 && self.is_framed;
        let fits = || {
            let frame = EdgeOrder::NSWE.frame(&values.tiles);
            frame == Frame::Closes || frame > EdgeOrder::CLOCKWISE.frame(&values.tiles)
        };
        if self.is_tetravex {
            EdgeOrder::NWES
        } else if is_course && fits() {
            EdgeOrder::NSWE
        } else {
            EdgeOrder::CLOCKWISE
        }
    }

    /// Points out the settings that the tiles seem to ask for.
    fn note_doubts(
        &self,
        problem: &Problem,
        options: &ReadOptions,
        order: EdgeOrder,
        values: &Values,
        notes: &mut Notes,
    ) {
        let Rules { matching, rim, .. } = *problem.rules();
        if matching == Match::Difference
            && options.matching.is_none()
            && (self.is_puzzle() || self.is_framed)
        {
            let cause = "the tiles look like a matching puzzle: if edges must be equal, give ";
            notes.add(Note::new(Kind::Doubt, cause).setting(Setting::word("match", Match::Equal)));
        }
        if matching != Match::Equal || rim != Some(0) || !self.is_framed {
            return;
        }
        let frame = |order: &EdgeOrder| order.frame(&values.tiles);
        let best = EdgeOrder::KINDS.into_iter().rev().max_by_key(frame);
        if let Some(best) = best.filter(|best| frame(best) > frame(&order)) {
            let cause =
                format!("the border tiles cannot make a frame in the edge order {order}, and fit ");
            notes.add(
                Note::new(Kind::Doubt, cause)
                    .setting(Setting::word("edge_order", best))
                    .then(" better"),
            );
        }
    }
}

/// Points out a first tile that may be a header of numbers, where there is one tile too many.
fn note_counting_row(table: &Table, notes: &mut Notes) {
    let (first, others) = (&table.rows[0], table.rows.len() - 1);
    let is_first_line = table.numbers.is_empty() && table.order.is_none();
    if is_first_line
        && others > 1
        && counts_up(first.edges.iter().copied())
        && exact_board(others, table.sides()).is_ok()
    {
        notes.add(doubt(
            first.line.number,
            "this was read as a tile; if it is a header, put # before it",
        ));
    }
}

fn note_assumptions(
    problem: &Problem,
    options: &ReadOptions,
    order: Option<EdgeOrder>,
    notes: &mut Notes,
) {
    let (rules, board) = (problem.rules(), problem.board());
    let rim = match rules.rim {
        None => Value::Word("free".into()),
        Some(rim) if problem.symbols().is_empty() => Value::Number(rim.into()),
        Some(rim) => Value::Word(printable(&problem.symbol(rim)).into()),
    };
    let order =
        order.map(|order| if board.sides() == 4 { order.to_string() } else { "clockwise".into() });
    let assumed = [
        options.board.is_none().then(|| shapes::setting(board)),
        options.matching.is_none().then(|| Setting::word("match", rules.matching)),
        options.rim.is_none().then(|| Setting::new("rim", rim)),
        order.map(|order| Setting::word("edge_order", order)),
        options.turn.is_none().then(|| Setting::new("turn", Value::Switch(rules.turn))),
    ];
    note(assumed.into_iter().flatten(), notes);
}

/// Notes the settings that were assumed, if any were.
pub(super) fn note(assumed: impl IntoIterator<Item = Setting>, notes: &mut Notes) {
    let note = Note::new(Kind::Assumed, "assumed");
    let note = assumed.into_iter().fold(note, |note, setting| note.then(" ").setting(setting));
    if note.settings().next().is_some() {
        notes.unless_told(note);
    }
}
