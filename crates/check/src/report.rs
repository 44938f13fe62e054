//! What a check found, for one certificate and for a file.

use std::fmt;

use crate::Int;

/// Why a claim is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The certificate doesn't show it.
    Refused(String),
    /// A limit on time or memory stopped the check.
    Undecided(String),
}

/// What a step of a check gives.
pub type Result<T> = std::result::Result<T, Fault>;

pub fn refusal(cause: &str) -> Fault {
    Fault::Refused(cause.into())
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Refused(format!("the certificate is damaged: {error}"))
    }
}

/// What became of a claim.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are an answer's, and the faults are above")]
pub enum Verdict {
    Confirmed { cost: Int, lower_bound: Int, optimal: bool },
    Refused { cause: String },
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

/// The judgement of one certificate.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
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

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match &self.verdict {
            Verdict::Confirmed { cost, lower_bound, .. } => {
                format!("confirmed, {}", standing(cost.0.into(), lower_bound.0.into()))
            }
            // A cause may quote the file, which must not steer a terminal or forge a line.
            Verdict::Refused { cause } => {
                format!("refused: {}", cause.replace(char::is_control, " "))
            }
            Verdict::Undecided { cause } => format!("undecided: {cause}"),
        };
        write!(f, "Problem {}: {verdict}", self.index.map_or("?".into(), |index| index.to_string()))
    }
}

fn standing(cost: i128, bound: i128) -> String {
    let rest = if cost == bound { "optimal".into() } else { format!("lower bound {bound}") };
    format!("cost {cost}, {rest}")
}

/// How many reports are confirmed, refused and undecided, and the confirmed costs and bounds.
#[derive(Default)]
pub struct Tally([i128; 5]);

impl Tally {
    /// Counts one more.
    pub fn add(&mut self, report: &Report) {
        let more = match report.verdict {
            Verdict::Confirmed { cost, lower_bound, .. } => [1, 0, 0, cost.0, lower_bound.0],
            Verdict::Refused { .. } => [0, 1, 0, 0, 0],
            Verdict::Undecided { .. } => [0, 0, 1, 0, 0],
        };
        self.0 = std::array::from_fn(|i| self.0[i].saturating_add(more[i].into()));
    }

    /// Whether every claim was confirmed.
    pub fn is_clean(&self) -> bool {
        matches!(self.0, [_, 0, 0, ..])
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [all, 0, 0, cost, bound] => {
                write!(f, "{all} confirmed: total {}", standing(cost, bound))
            }
            [yes, no, open, ..] => write!(f, "{yes} confirmed, {no} refused, {open} undecided"),
        }
    }
}
