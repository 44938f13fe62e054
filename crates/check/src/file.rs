//! Cuts a stream into certificates, each a line with a claim and a line of evidence.

use std::io::{self, BufRead, Read};

use crate::{Claim, Fault, Input, Limits, Report, Result, Verdict, refusal};

/// No line of a certificate is this long.
pub const LONGEST_LINE: u64 = 256 << 20;
/// What a byte of a line may take in memory once it is parsed, at most.
const BYTES_PER_BYTE: usize = 16;

type Line = Result<Vec<u8>>;

/// One certificate as it was read, which may be damaged.
pub struct Certificate {
    /// The line with the claim.
    pub claim: Line,
    /// The line with the evidence.
    pub evidence: Line,
}

/// What marks a line as a claim.
#[derive(serde::Deserialize)]
struct Heading {
    #[serde(rename = "certificate")]
    _version: serde::de::IgnoredAny,
    index: Option<usize>,
}

fn heading(line: &Line) -> Option<Heading> {
    serde_json::from_slice(line.as_ref().ok()?).ok()
}

impl Certificate {
    /// The number of the problem that it says it is about.
    pub fn index(&self) -> Option<usize> {
        heading(&self.claim)?.index
    }

    /// Judges the claim, which must be about the `input`'s problem.
    pub fn check(&self, input: Input, limits: &Limits) -> Report {
        let [claim, evidence] = [&self.claim, &self.evidence].map(|line| line.as_deref());
        let claim = claim.map_err(Fault::clone).and_then(|line| Claim::read(line, limits));
        let judge = || claim?.confirm(evidence.map_err(Fault::clone)?, input, limits);
        Report { index: self.index(), verdict: judge().unwrap_or_else(Verdict::from) }
    }
}

/// The certificates of a stream, of which one is in memory at a time.
pub struct Certificates<R> {
    stream: io::Take<R>,
    limits: Limits<'static>,
    /// A line that was read too early.
    ahead: Option<Line>,
}

impl<R: BufRead> Certificates<R> {
    /// Fails unless the stream opens with a claim, or with a line that is too long to tell.
    pub fn new(stream: R, memory: usize) -> io::Result<Self> {
        let limits = Limits { memory, expired: &|| false };
        let mut this = Self { stream: stream.take(u64::MAX), limits, ahead: None };
        this.ahead = this.line()?;
        match &this.ahead {
            Some(line) if line.is_err() || heading(line).is_some() => Ok(this),
            Some(_) => Err(io::Error::other("the first line is not a certificate's, or is cut")),
            None => Err(io::Error::other("the file holds no certificates")),
        }
    }

    /// The next line that isn't blank. One that is too long for the memory is never held whole.
    fn line(&mut self) -> io::Result<Option<Line>> {
        let room = u64::try_from(self.limits.memory / BYTES_PER_BYTE).unwrap_or(u64::MAX);
        while self.ahead.is_none() {
            let (mut stream, mut line) = (self.stream.by_ref().take(LONGEST_LINE), Vec::new());
            let held = stream.by_ref().take(room.max(1)).read_until(b'\n', &mut line)?;
            let rest = if line.ends_with(b"\n") { 0 } else { stream.skip_until(b'\n')? };
            let fits = self.limits.hold(held.saturating_add(rest), BYTES_PER_BYTE);
            if held == 0 {
                break;
            } else if stream.limit() == 0 {
                self.stream.set_limit(0);
                self.ahead = Some(Err(refusal("a line is over the limit of 256 MB")));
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
        Some(self.line().transpose()?.and_then(|claim| {
            self.ahead = self.line()?;
            let missing = Err(refusal("the evidence is missing: was the file cut?"));
            let evidence = self.ahead.take_if(|line| heading(line).is_none()).unwrap_or(missing);
            Ok(Certificate { claim, evidence })
        }))
    }
}
