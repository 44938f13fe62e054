//! Judging files of moves.

use std::io::Read;

use tilewright_core::Result;
use tilewright_flood::{Problem, verify};
use tilewright_formats::flood::{Answers, Claim, read_answers, write};
use tilewright_formats::text::Stated;

use super::Flood;
use crate::verify::{Referee, Ruling};

impl Referee for Flood {
    type Claim = Claim;
    type Claims = Answers;

    /// Digits, or several cells. A single word is more likely a file's name, mistyped.
    fn is_typed_answer(text: &str) -> bool {
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        is_digits || (text.contains([' ', ',']) && !text.contains(['.', '/', '\\']))
    }

    fn read_claims(input: Box<dyn Read + Send>) -> Result<Answers> {
        read_answers(input)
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

    fn judge(problem: &Problem, claim: &Claim) -> Ruling {
        let moves = match claim.moves(problem) {
            Ok(moves) => moves,
            Err(error) => return Ruling::Wrong(None, error.cause().into()),
        };
        let may_be_cut = moves.len() == write::RESULTS_MOVES && claim.cost.is_none();
        match verify(problem, &moves) {
            Ok(cost) => Ruling::Right(cost),
            Err(error) if may_be_cut => Ruling::Cut(moves.len() as u64, error.cause().into()),
            Err(error) => Ruling::Wrong(Some(moves.len() as u64), error.cause().into()),
        }
    }
}
