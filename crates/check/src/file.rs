//! Cuts a stream into certificates, each a line with a claim and a line of evidence.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Claim, Fault, Limits, Problem, Report, Result, Verdict};

/// No line of a certificate is this long.
const LONGEST_LINE: usize = 256 << 20;
/// What a byte of a line may take in memory once it is parsed, at most.
const BYTES_PER_BYTE: usize = 16;

/// One certificate as it was read, which may be damaged.
pub struct Certificate {
    /// The line with the claim.
    pub claim: Result<Vec<u8>>,
    /// The line with the evidence.
    pub evidence: Result<Vec<u8>>,
}

/// What a certificate must be about.
#[derive(Clone, Copy, PartialEq)]
pub enum Input<'a> {
    /// Whatever it says.
    Any,
    /// The problem that this JSON states.
    Problem(&'a str),
    /// Nothing, since the input has no problem of its number left.
    Spent,
}

/// What marks a line as a claim.
#[derive(Deserialize)]
struct Heading {
    #[serde(rename = "certificate")]
    _version: IgnoredAny,
    index: Option<usize>,
}

fn heading(line: &Result<Vec<u8>>) -> Option<Heading> {
    serde_json::from_slice(line.as_ref().ok()?).ok()
}

impl Certificate {
    /// The number of the problem that it says it is about.
    pub fn index(&self) -> Option<usize> {
        heading(&self.claim)?.index
    }

    /// Judges the claim, which must be about the `input`'s problem.
    pub fn check(&self, input: Input, limits: &Limits) -> Report {
        let judge = || {
            let claim = Claim::read(self.claim.as_ref().map_err(Fault::clone)?, limits)?;
            let problem = Problem::read(&claim.game, claim.problem.get(), limits)?;
            require!(input != Input::Spent, "the input has no such problem, or it came twice");
            if let Input::Problem(json) = input {
                let same = Problem::read(&claim.game, json, limits).is_ok_and(|own| own == problem);
                require!(same, "it is about another problem than the input's, or other rules");
            }
            claim.confirm(&problem, self.evidence.as_ref().map_err(Fault::clone)?, limits)
        };
        Report { index: self.index(), verdict: judge().unwrap_or_else(Verdict::from) }
    }
}

/// The certificates of a stream, of which one is in memory at a time.
pub struct Certificates<R> {
    stream: io::Take<R>,
    memory: usize,
    /// A line that was read too early.
    ahead: Option<Result<Vec<u8>>>,
}

impl<R: BufRead> Certificates<R> {
    /// Fails unless the stream opens with a claim, or with a line that is too long to tell.
    pub fn new(stream: R, memory: usize) -> io::Result<Self> {
        let mut this = Self { stream: stream.take(u64::MAX), memory, ahead: None };
        this.ahead = this.line()?;
        let cause = match &this.ahead {
            Some(line) if line.is_err() || heading(line).is_some() => return Ok(this),
            Some(_) => "the first line is not a certificate's, or is cut short",
            None => "the file holds no certificates",
        };
        Err(io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    fn certificate(&mut self) -> io::Result<Option<Certificate>> {
        let Some(claim) = self.line()? else { return Ok(None) };
        self.ahead = self.line()?;
        let missing = || Err(Fault::Refused("the evidence is missing: was the file cut?".into()));
        let evidence = self.ahead.take_if(|line| heading(line).is_none()).unwrap_or_else(missing);
        Ok(Some(Certificate { claim, evidence }))
    }

    /// The next line that isn't blank. One that is too long for the memory is never held whole.
    fn line(&mut self) -> io::Result<Option<Result<Vec<u8>>>> {
        let most = |bytes: usize| u64::try_from(bytes).unwrap_or(u64::MAX);
        let room = most((self.memory / BYTES_PER_BYTE).clamp(1, LONGEST_LINE));
        while self.ahead.is_none() {
            let mut line = Vec::new();
            let mut length = self.stream.by_ref().take(room).read_until(b'\n', &mut line)?;
            if length == 0 {
                break;
            } else if !line.ends_with(b"\n") {
                let rest = self.stream.by_ref().take(most(LONGEST_LINE)).skip_until(b'\n')?;
                length = length.saturating_add(rest);
            }
            let fits =
                Limits { memory: self.memory, expired: &|| false }.hold(length, BYTES_PER_BYTE);
            if length >= LONGEST_LINE {
                self.stream.set_limit(0);
                self.ahead = Some(Err(Fault::Refused("a line is over the limit of 256 MB".into())));
            } else if fits.is_err() || !line.trim_ascii().is_empty() {
                self.ahead = Some(fits.map(|()| line));
            }
        }
        Ok(self.ahead.take())
    }
}

impl<R: BufRead> Iterator for Certificates<R> {
    type Item = io::Result<Certificate>;

    fn next(&mut self) -> Option<Self::Item> {
        self.certificate().transpose()
    }
}
