//! Checking a file of certificates, perhaps against the problems that they should be about.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::iter::{Fuse, Peekable};

use serde::Deserialize;
pub use tilewright_check::{Certificate as Unchecked, Certificates, Report, Tally, Verdict};
use tilewright_check::{Input, Limits};
use tilewright_core::{Budget, Kind, Note, Options, Result, Setting, Value};

use crate::certificate::Provable;

/// The verdict on each certificate of a file, as it is asked for. An error is a failure to read.
pub struct Checks {
    certificates: Peekable<Certificates<BufReader<Box<dyn Read + Send>>>>,
    options: Options,
    input: Option<Expected>,
}

impl Checks {
    /// Fails unless the file opens with a certificate. The time limit is for each one.
    pub fn open(file: impl Read + Send + 'static, options: &Options) -> Result<Self> {
        let file: Box<dyn Read + Send> = Box::new(file);
        let certificates =
            Certificates::new(BufReader::new(file), Budget::start(options).memory())?;
        Ok(Self { certificates: certificates.peekable(), options: options.clone(), input: None })
    }

    /// Whether the next certificate is about this game, which tells how to read an input.
    pub fn is_about<G: Provable>(&mut self) -> bool {
        #[derive(Deserialize)]
        struct Heading {
            game: String,
        }
        let claim =
            self.certificates.peek().and_then(|next| next.as_ref().ok()?.claim.as_ref().ok());
        claim
            .and_then(|line| serde_json::from_slice(line).ok())
            .is_some_and(|own: Heading| own.game == G::NAME)
    }

    /// Also requires one certificate for each of these problems, in any order, and no others.
    #[must_use]
    pub fn against<G: Provable>(
        self,
        problems: impl Iterator<Item = Result<G::Problem>> + Send + 'static,
    ) -> Self {
        let stated =
            (1_usize..).zip(problems).map(|(index, problem)| Ok((index, G::stated(&problem?))));
        let unread = (Box::new(stated) as Stated).fuse();
        Self {
            input: Some(Expected { unread, waiting: BTreeMap::new(), last: 0, bytes: 0 }),
            ..self
        }
    }

    fn check(&mut self, certificate: &Unchecked) -> Result<Report> {
        let budget = Budget::start(&self.options);
        let take =
            |input: &mut Expected| input.take(certificate.index().unwrap_or(0), budget.memory());
        let problem = self.input.as_mut().map(take).transpose()?;
        let input = problem
            .as_ref()
            .map_or(Input::Any, |own| own.as_deref().map_or(Input::Spent, Input::Problem));
        let memory =
            budget.memory().saturating_sub(self.input.as_ref().map_or(0, |input| input.bytes));
        Ok(certificate.check(input, &Limits { memory, expired: &|| budget.expired() }))
    }
}

impl Iterator for Checks {
    type Item = Result<Report>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.certificates.next() {
            Some(certificate) => {
                Some(certificate.map_err(Into::into).and_then(|own| self.check(&own)))
            }
            None => {
                let input = self.input.as_mut()?;
                let left = input.waiting.pop_first().map(Ok).or_else(|| input.unread.next())?;
                Some(left.map(|(index, _)| Report::missing(index)))
            }
        }
    }
}

type Stated = Box<dyn Iterator<Item = Result<(usize, String)>> + Send>;

/// The input's problems, which are read as far as the certificates ask for them.
struct Expected {
    unread: Fuse<Stated>,
    /// Those that were passed over, by their indices, and their size.
    waiting: BTreeMap<usize, String>,
    bytes: usize,
    last: usize,
}

impl Expected {
    /// The problem at an index, unless there is none or it was taken before.
    fn take(&mut self, index: usize, memory: usize) -> Result<Option<String>> {
        while self.last < index
            && let Some((index, problem)) = self.unread.next().transpose()?
        {
            if self.bytes > memory / 2 {
                let note = Note::new(
                    Kind::TooLarge,
                    "the certificates are too far out of order for this ",
                );
                return Err(note.setting(Setting::new("memory_limit", Value::Any)).into());
            }
            (self.last, self.bytes) = (index, self.bytes + problem.capacity());
            self.waiting.insert(index, problem);
        }
        Ok(self.waiting.remove(&index).inspect(|problem| self.bytes -= problem.capacity()))
    }
}
