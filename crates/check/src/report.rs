//! What a check found, for one certificate and for a file.

use std::fmt;

use serde::Serialize;

use crate::{Fault, Int};

/// The judgement of one certificate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The number of its problem, unless the claim is too damaged to tell.
    pub index: Option<usize>,
    /// What became of the claim.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Report {
    /// The report on a problem of the input that no certificate is about.
    pub fn missing(index: usize) -> Self {
        let cause = "this problem of the input has no certificate".into();
        Self { index: Some(index), verdict: Verdict::Refused { cause } }
    }
}

/// What became of a claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are an answer's")]
pub enum Verdict {
    /// The solution has this cost, and none costs less than the bound.
    Confirmed { cost: Int, lower_bound: Int, optimal: bool },
    /// The certificate doesn't show what it claims.
    Refused { cause: String },
    /// A limit on time or memory stopped the check.
    Undecided { cause: String },
}

impl From<Fault> for Verdict {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Refused(cause) => Self::Refused { cause },
            Fault::Undecided(cause) => Self::Undecided { cause },
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Problem {}: ", self.index.map_or("?".into(), |index| index.to_string()))?;
        match &self.verdict {
            Verdict::Confirmed { cost, optimal: true, .. } => {
                write!(f, "confirmed, cost {}, optimal", cost.0)
            }
            Verdict::Confirmed { cost, lower_bound, .. } => {
                write!(f, "confirmed, cost {}, lower bound {}", cost.0, lower_bound.0)
            }
            // A cause may quote the file, which must not steer a terminal or forge a line.
            Verdict::Refused { cause } => {
                write!(f, "refused: {}", cause.replace(char::is_control, " "))
            }
            Verdict::Undecided { cause } => write!(f, "undecided: {cause}"),
        }
    }
}

/// The sum of some reports.
#[derive(Default)]
pub struct Tally {
    confirmed: u128,
    refused: u128,
    undecided: u128,
    cost: i128,
    bound: i128,
}

impl Tally {
    /// Counts one more.
    pub fn add(&mut self, report: &Report) {
        let count = match report.verdict {
            Verdict::Confirmed { cost, lower_bound, .. } => {
                self.cost = self.cost.saturating_add(cost.0.into());
                self.bound = self.bound.saturating_add(lower_bound.0.into());
                &mut self.confirmed
            }
            Verdict::Refused { .. } => &mut self.refused,
            Verdict::Undecided { .. } => &mut self.undecided,
        };
        *count = count.saturating_add(1);
    }

    /// Whether every claim was confirmed.
    pub fn is_clean(&self) -> bool {
        self.refused == 0 && self.undecided == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { confirmed, refused, undecided, cost, bound } = self;
        write!(f, "{confirmed} confirmed")?;
        match self.is_clean() {
            true if cost == bound => write!(f, ": total cost {cost}, optimal"),
            true => write!(f, ": total cost {cost}, lower bound {bound}"),
            false => write!(f, ", {refused} refused, {undecided} undecided"),
        }
    }
}
