//! The result of a search: moves that win, and how few could possibly do.

use crate::{Move, Problem, verify};

/// The best moves found, with a proven lower bound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Moves that leave the board in one colour.
    pub moves: Vec<Move>,
    /// The number of moves.
    pub cost: u64,
    /// No solution has fewer moves than this.
    pub lower_bound: u64,
    /// Whether the game can be won within the problem's limit on moves. `None` if it has no limit,
    /// or the search couldn't tell.
    pub winnable: Option<bool>,
    /// Whether the search was cancelled before it had a proof.
    pub interrupted: bool,
    /// About how many bytes the board and its solution took, if that alone was past the memory
    /// limit. A board that cannot fit is answered all the same.
    pub memory_needed: Option<u64>,
}

impl Answer {
    /// Whether no shorter solution exists.
    pub fn optimal(&self) -> bool {
        self.cost == self.lower_bound
    }

    /// Makes an answer of moves and a bound, once the rules have replayed the moves. The bound is
    /// taken on trust, unless it is above their number.
    pub fn checked(
        problem: &Problem,
        moves: Vec<Move>,
        lower_bound: u64,
        interrupted: bool,
    ) -> tilewright_core::Result<Self> {
        let cost = verify(problem, &moves)?;
        if lower_bound > cost {
            let cause = format!("the lower bound {lower_bound} is above the cost {cost}");
            return Err(tilewright_core::Error::new(cause));
        }
        let decided = problem.moves_left().filter(|&left| cost <= left || left < lower_bound);
        let winnable = decided.map(|left| cost <= left && !problem.is_lost());
        Ok(Self {
            moves,
            cost,
            lower_bound,
            winnable,
            interrupted: interrupted && lower_bound < cost,
            memory_needed: None,
        })
    }
}
