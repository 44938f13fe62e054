//! What writing a certificate is like in both games: its time, its claim and its two lines.

use serde::Serialize;
use serde_json::value::RawValue;
use tilewright_check::{Claim, Fault, Int, LONGEST_LINE, Limits, MEMORY, Problem, VERSION};
use tilewright_core::{Budget, Error, Kind, Note, Options, Result, parallel};

/// The proof of an optimum may take this many times the time limit: the checker's steps are plain,
/// and so slower than the search's. A lesser bound gets the time limit once more.
const PATIENCE: u32 = 10;

/// The certificate of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// Its two lines, each with a newline.
    pub text: String,
    /// The bound that it shows, which is at most the answer's.
    pub lower_bound: u64,
}

/// A certificate in the making.
pub struct Draft {
    pub claim: Claim,
    /// The answer's bound.
    pub goal: Int,
    /// What reaching the goal may take.
    pub budget: Budget,
    pub options: Options,
}

impl Draft {
    /// A claim of the bound 0, which has no solution yet.
    pub fn new(
        game: &str,
        index: usize,
        problem: String,
        [cost, goal]: [u64; 2],
        options: &Options,
    ) -> Self {
        let claim = Claim {
            certificate: VERSION,
            game: game.into(),
            index,
            problem: RawValue::from_string(problem).expect("a problem is written as JSON"),
            cost: Int(cost as i64),
            ..Claim::default()
        };
        let mut options = options.clone();
        options.fast = false;
        let mut patient = options.clone();
        if cost == goal {
            patient.time_limit = options.time_limit.and_then(|time| time.checked_mul(PATIENCE));
        }
        Self { claim, goal: Int(goal as i64), budget: Budget::start(&patient), options }
    }

    /// The time limit once more, from now.
    pub fn another_budget(&self) -> Budget {
        Budget::start(&self.options)
    }

    /// Gives the certificate, once `prove` has raised the bound as far as it can and returned the
    /// evidence. Where a limit stops it from starting, the bound stays 0, which needs none.
    pub fn finish<E: Serialize + Default>(
        mut self,
        prove: impl FnOnce(&Self, &Problem) -> tilewright_check::Result<(Int, E)>,
    ) -> Result<Certificate> {
        let proof = patiently(&self.budget, |limits| {
            limits.hold(self.claim.problem.get().len(), Claim::BYTES_PER_BYTE)?;
            parallel::with_team(|| prove(&self, &self.claim.replay(limits)?))
        });
        let (bound, evidence) = match proof {
            Ok(proof) => proof,
            Err(Fault::Undecided(_)) => Default::default(),
            Err(Fault::Refused(cause)) => {
                return Err(Error::new(format!("the answer is wrong: {cause}")));
            }
        };
        self.claim.lower_bound = bound.min(self.goal);
        let lines = serde_json::to_string(&self.claim)
            .and_then(|claim| Ok([claim, serde_json::to_string(&evidence)?]));
        let text = lines.expect("text and numbers are always valid JSON").join("\n") + "\n";
        if text.len() as u64 >= LONGEST_LINE {
            return Err(Note::new(Kind::TooLarge, "a certificate has a limit of 256 MB").into());
        }
        Ok(Certificate { text, lower_bound: self.claim.lower_bound.0 as u64 })
    }
}

/// Runs one of the checker's steps on a budget, and in no more memory than it has by default.
pub fn within<T>(budget: &Budget, step: impl FnOnce(&Limits) -> T) -> T {
    step(&Limits { memory: budget.memory().min(MEMORY), expired: &|| budget.expired() })
}

/// The same, for a step whose time is about linear, and that is worth finishing even after Ctrl-C.
pub fn patiently<T>(budget: &Budget, step: impl FnOnce(&Limits) -> T) -> T {
    within(budget, |limits| step(&Limits { expired: &|| false, ..*limits }))
}

/// `None` for a step that a limit stopped. A refusal stays an error.
pub fn settled<T>(step: tilewright_check::Result<T>) -> tilewright_check::Result<Option<T>> {
    match step {
        Err(Fault::Undecided(_)) => Ok(None),
        step => step.map(Some),
    }
}
