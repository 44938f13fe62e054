//! `edges verify`.

use tilewright_core::Result;
use tilewright_edges::verify;
use tilewright_formats::edges::{Answers, Claim, read_answers};
use tilewright_formats::text::Stated;

use super::{Edges, Reading};
use crate::cli::input::Bytes;
use crate::cli::verify::{Referee, Replay};

impl Referee for Edges {
    type Claim = Claim;
    type Claims = Answers;

    const SHOWS_RIGHT: bool = true;

    fn is_typed_answer(argument: &str) -> bool {
        argument.starts_with('{')
    }

    fn read_claims(bytes: Bytes) -> Result<Answers> {
        read_answers(bytes)
    }

    fn next_claim(claims: &mut Answers, _: Option<&Reading>) -> Option<Result<Claim>> {
        claims.next()
    }

    fn stated(claim: &Claim) -> &Stated {
        claim
    }

    fn total(_: &Answers) -> Option<u64> {
        None
    }

    fn replay(Reading { problem, .. }: &Reading, claim: &Claim) -> Replay {
        match claim.layout(problem).and_then(|layout| verify(problem, &layout)) {
            Ok(cost) => Replay::Right(cost),
            Err(error) => Replay::Wrong(None, error.cause().into()),
        }
    }
}
