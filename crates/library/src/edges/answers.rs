//! Judging files of layouts.

use std::io::Read;

use tilewright_core::Result;
use tilewright_edges::{Problem, verify};
use tilewright_formats::edges::{Answers, Claim, read_answers};
use tilewright_formats::text::Stated;

use super::Edges;
use crate::verify::{Referee, Ruling};

impl Referee for Edges {
    type Claim = Claim;
    type Claims = Answers;

    fn is_typed_answer(text: &str) -> bool {
        text.starts_with('{')
    }

    fn read_claims(input: Box<dyn Read + Send>) -> Result<Answers> {
        read_answers(input)
    }

    fn next_claim(claims: &mut Answers, _: Option<&Problem>) -> Option<Result<Claim>> {
        claims.next()
    }

    fn stated(claim: &Claim) -> &Stated {
        claim
    }

    fn total(_: &Answers) -> Option<u64> {
        None
    }

    fn judge(problem: &Problem, claim: &Claim) -> Ruling {
        match claim.layout(problem).and_then(|layout| verify(problem, &layout)) {
            Ok(cost) => Ruling::Right(cost),
            Err(error) => Ruling::Wrong(None, error.cause().into()),
        }
    }
}
