//! One machine's share of a count.

use std::fmt;
use std::str::FromStr;

use tilewright_core::{Error, Result};

/// One of several parts of a count. Every layout is in exactly one, so their counts add up.
///
/// Parts fit together only if their counts name the same plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    index: usize,
    parts: usize,
}

impl Part {
    /// The whole count.
    pub const WHOLE: Self = Self { index: 0, parts: 1 };

    /// The part with this index, from 0, among `parts`.
    pub fn new(index: usize, parts: usize) -> Result<Self> {
        if index >= parts {
            let number = index.saturating_add(1);
            return Err(Error::new(format!("there is no part {number} among {parts}")));
        }
        Ok(Self { index, parts })
    }

    pub(crate) fn index(self) -> usize {
        self.index
    }

    pub(crate) fn parts(self) -> usize {
        self.parts
    }

    pub(crate) fn holds(self, subtree: u64) -> bool {
        subtree % self.parts as u64 == self.index as u64
    }
}

impl FromStr for Part {
    type Err = Error;

    /// Reads `K/N`, where K counts from 1.
    fn from_str(text: &str) -> Result<Self> {
        let number = |digits: &str| digits.trim().parse::<usize>().ok();
        let numbers =
            text.split_once('/').and_then(|(k, n)| number(k)?.checked_sub(1).zip(number(n)));
        let unknown =
            || Error::new(format!("{text:?} is not a part: give K/N, with K from 1 to N"));
        let (index, parts) = numbers.ok_or_else(unknown)?;
        Self::new(index, parts)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.parts)
    }
}
