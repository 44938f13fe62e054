//! `--checkpoint`, for the commands that have it.

use std::path::Path;
use std::sync::Arc;

use tilewright_core::Error;
use tilewright_library::Checkpoint;

use super::args::BatchArgs;
use super::input::Input;
use super::status::Outcome;

/// Runs a command with its checkpoint, if it has one, and writes what is left of that at the end.
pub fn keep(
    path: Option<&Path>,
    args: &BatchArgs,
    command: impl FnOnce(Option<Arc<Checkpoint>>) -> Outcome,
) -> Outcome {
    let Some(path) = path else { return command(None) };
    let checkpoint = Arc::new(Checkpoint::open(path)?);
    if args.output.as_deref().is_some_and(|output| Input::new(path).is_at(output)) {
        return Err(Error::new("the checkpoint and the output must be different files").into());
    }
    let outcome = command(Some(checkpoint.clone()));
    checkpoint.flush()?;
    outcome
}
