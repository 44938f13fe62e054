//! How a command ends.

use tilewright_core::Error;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    WrongAnswer = 1,
    Refused = 2,
    Interrupted = 130,
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Stop {
    /// Bad input, bad usage or a failed write.
    Error(Error),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// What a command, or a step of one, comes to.
pub type Outcome<T = Status> = Result<T, Stop>;
