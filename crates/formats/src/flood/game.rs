//! A position as a file states it, before the options have their say.

use tilewright_core::{Kind, Note, Result};
use tilewright_flood::{Board, Move, Problem, Rules};

use super::options::ReadOptions;
use super::palette::key;
use crate::text::{Notes, is_slip_for, quoted};

pub(super) struct Game {
    pub board: Board,
    pub rules: Rules,
    pub finish: Option<String>,
    pub name: Option<String>,
    pub moves_left: Option<u64>,
    pub is_lost: bool,
}

impl From<Board> for Game {
    fn from(board: Board) -> Self {
        let rules = Rules::default();
        Self { board, rules, finish: None, name: None, moves_left: None, is_lost: false }
    }
}

impl Game {
    /// The position after the moves of a saved game, which were played by its own rules.
    pub fn after(self, moves: &[Move]) -> Result<Self> {
        let (rules, finish) = (self.rules, self.finish.clone());
        let played = self.under(&ReadOptions::default(), &mut Notes::default())?.play(moves)?;
        let (moves_left, is_lost) = (played.moves_left(), played.is_lost());
        Ok(Self { rules, finish, moves_left, is_lost, ..played.board().clone().into() })
    }

    pub fn under(self, options: &ReadOptions, notes: &mut Notes) -> Result<Problem> {
        let mut rules = self.rules;
        rules.start = options.start.unwrap_or(rules.start);
        rules.lattice = options.lattice.unwrap_or(rules.lattice);
        rules.wrap |= options.wrap;
        rules.diagonal |= options.diagonal;
        rules.free |= options.free;
        let mut problem = Problem::new(self.board, rules)?;
        if let Some(finish) = options.finish.as_ref().or(self.finish.as_ref()) {
            let finish = spelling(finish, problem.board(), notes).to_owned();
            problem = problem.with_finish(&finish)?;
        }
        if let Some(name) = self.name {
            problem = problem.with_name(name);
        }
        Ok(match options.moves_left.or(self.moves_left) {
            _ if self.is_lost && options.moves_left.is_none() => problem.lost(),
            Some(moves) => problem.with_moves_left(moves),
            None => problem,
        })
    }
}

/// The finish as the board spells it. It need not be on the board, so a slip would cost a move.
fn spelling<'a>(finish: &'a str, board: &'a Board, notes: &mut Notes) -> &'a str {
    let mut names = board.colours().map(|colour| board.name(colour));
    let same = names.find(|name| key(name) == key(finish));
    if let Some(name) = board.colour(finish).map(|_| finish).or(same) {
        return name;
    }
    let is_meant = |name: &&str| name.eq_ignore_ascii_case(finish) || is_slip_for(finish, name);
    if let Some(meant) = board.colours().map(|colour| board.name(colour)).find(is_meant) {
        let (finish, meant) = (quoted(finish), quoted(meant));
        let cause = format!("the finish {finish} was read as another colour than {meant}");
        notes.once("finish", Note::new(Kind::Doubt, cause));
    }
    finish
}
