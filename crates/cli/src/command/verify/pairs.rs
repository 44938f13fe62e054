//! Each problem beside its answer, with both read as streams.

use tilewright_core::Result;

use tilewright_library::verify::Referee;

use crate::command::input::Input;
use crate::command::run::{Entry, Problems};

pub enum Pair<G: Referee> {
    /// A problem, and its answer unless that is missing.
    Problem(Entry<G>, Option<G::Claim>),
    /// An answer, on this line, that no problem is left for.
    Stray(usize),
    /// The end of both, and the total that the answers state.
    End(Option<u64>),
}

pub struct Pairs<G: Referee> {
    problems: Problems<G>,
    claims: G::Claims,
    answers_name: String,
    /// What was read, and has not found its partner yet.
    entry: Option<Entry<G>>,
    claim: Option<G::Claim>,
    ended: bool,
}

impl<G: Referee> Pairs<G> {
    pub fn new(problems: Problems<G>, answers: &Input) -> Result<Self> {
        let (claims, answers_name) = (answers.read(G::read_claims)?, answers.name());
        Ok(Self { problems, claims, answers_name, entry: None, claim: None, ended: false })
    }

    /// An answer that gives its index goes to that problem, and any other to the next one.
    fn pair(&mut self) -> Result<Pair<G>> {
        let entry = self.entry.take().or_else(|| self.problems.wait());
        let problem = entry.as_ref().and_then(|entry| Some(&entry.reading.as_ref().ok()?.problem));
        let claim = self.claim.take().map(Ok).or_else(|| G::next_claim(&mut self.claims, problem));
        let claim = claim.transpose().map_err(|error| error.in_file(&self.answers_name))?;
        let (line, index) =
            claim.as_ref().map(G::stated).map(|said| (said.line, said.index)).unzip();
        Ok(match (entry, line, index.flatten()) {
            (None, None, _) => Pair::End(G::total(&self.claims)),
            (None, Some(line), _) => Pair::Stray(line),
            (Some(entry), Some(line), Some(index)) if index < entry.index => {
                self.entry = Some(entry);
                Pair::Stray(line)
            }
            (Some(entry), _, Some(index)) if index > entry.index => {
                self.claim = claim;
                Pair::Problem(entry, None)
            }
            (Some(entry), ..) => Pair::Problem(entry, claim),
        })
    }
}

impl<G: Referee> Iterator for Pairs<G> {
    type Item = Result<Pair<G>>;

    fn next(&mut self) -> Option<Self::Item> {
        let pair = (!self.ended).then(|| self.pair())?;
        self.ended = matches!(pair, Err(_) | Ok(Pair::End(_)));
        Some(pair)
    }
}
