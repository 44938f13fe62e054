//! What only Flood-It has.

use serde_json::json;
use tilewright_core::{Error, Result};
use tilewright_library::flood::{AnalysisRecord, Solution};
use tilewright_library::{Flood, Game, Record, json};

use crate::request::{Request, report, tell};

pub fn analyse(request: &mut Request) -> Result<String> {
    let (reading, settings) = request.problem::<Flood>(&[])?;
    if request.is_watched {
        let mut quick = settings.options();
        quick.fast = true;
        let answer = Record::new(1, &reading, &reading.solve(&quick, None, None));
        report(&AnalysisRecord { answer, after: None, solutions: None, difficulty: None });
    }
    let analysed = reading.analyse(&settings.options());
    tell(&analysed.solved.notes);
    json::line(&AnalysisRecord::new(1, &reading, &analysed))
}

/// The position after some moves, and what a game would show of it.
pub fn play(request: &mut Request) -> Result<String> {
    let problem = request.problem::<Flood>(&[])?.0.problem;
    let moves = serde_json::from_value::<Solution>(request.answer.take().unwrap_or_default());
    let moves = moves.map_err(|error| Error::new(format!("these are not moves: {error}")))?;
    let after = problem.play(&moves.moves_on(&problem)?)?;
    let flood = after.flood();
    let position = json!({
        "won": after.is_won(),
        "flood": flood.chunks(after.board().cols()).collect::<Vec<_>>(),
        "legal": Solution::new(&after, &after.legal_moves()),
    });
    Ok(format!("[{},{position}]", Flood::to_json(&after)))
}
