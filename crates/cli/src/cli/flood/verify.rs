//! `flood verify`.

use tilewright_core::Result;
use tilewright_flood::{Problem, verify};
use tilewright_formats::flood::{Answers, Claim, read_answers, write};
use tilewright_formats::text::Stated;

use super::Flood;
use crate::cli::input::Bytes;
use crate::cli::verify::{Referee, Replay};

impl Referee for Flood {
    type Claim = Claim;
    type Claims = Answers;

    const SHOWS_RIGHT: bool = false;

    /// Digits, or several cells. A single word is more likely a file's name, mistyped.
    fn is_typed_answer(argument: &str) -> bool {
        let is_digits = argument.bytes().all(|byte| byte.is_ascii_digit());
        is_digits || (argument.contains([' ', ',']) && !argument.contains(['.', '/', '\\']))
    }

    fn read_claims(bytes: Bytes) -> Result<Answers> {
        read_answers(bytes)
    }

    fn next_claim(claims: &mut Answers, problem: Option<&Problem>) -> Option<Result<Claim>> {
        match problem {
            Some(problem) => claims.next_for(problem),
            None => claims.next(),
        }
    }

    fn stated(claim: &Claim) -> &Stated {
        claim
    }

    fn total(claims: &Answers) -> Option<u64> {
        claims.total().map(|total| total as u64)
    }

    fn replay(problem: &Problem, claim: &Claim) -> Replay {
        let moves = match claim.moves(problem) {
            Ok(moves) => moves,
            Err(error) => return Replay::Wrong(None, error.cause().into()),
        };
        let may_be_cut = moves.len() == write::RESULTS_MOVES && claim.cost.is_none();
        match verify(problem, &moves) {
            Ok(cost) => Replay::Right(cost),
            Err(error) if may_be_cut => Replay::Cut(moves.len() as u64, error.cause().into()),
            Err(error) => Replay::Wrong(Some(moves.len() as u64), error.cause().into()),
        }
    }
}
