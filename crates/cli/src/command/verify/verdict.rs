//! A verdict in words.

use tilewright_formats::text::printable;
use tilewright_library::Game;
use tilewright_library::verify::{Finding, Verdict};
use tilewright_library::words::thousands;

use crate::command::standing;
use crate::command::terminal::{BAD, GOOD, Paint, UNSURE};

pub fn text<G: Game>(verdict: &Verdict, paint: Paint) -> String {
    let cost = G::spell_cost(verdict.cost.unwrap_or(0).into());
    let cause = printable(verdict.cause.as_deref().unwrap_or_default());
    let finding = match verdict.verdict {
        Finding::Right => format!("{}, {cost}", paint.styled(GOOD, "right")),
        Finding::Cut => format!("{} at {cost}, {cause}", paint.styled(UNSURE, "cut")),
        Finding::Wrong => format!("{}, {cause}", paint.styled(BAD, "wrong")),
        Finding::Missing => paint.styled(BAD, "no answer"),
    };
    let heading = standing::heading::<G>(verdict.index, verdict.name.as_deref());
    format!("{heading}: {finding}{}", comparison(verdict).unwrap_or_default())
}

fn comparison(verdict: &Verdict) -> Option<String> {
    let (best, bound) = (thousands(verdict.best?), thousands(verdict.lower_bound?));
    Some(match (verdict.excess, best == bound) {
        (Some(0), true) => ", optimal".into(),
        (Some(0), false) => format!(", the best known (lower bound {bound})"),
        (Some(over), true) => format!(", {} over the optimum of {best}", thousands(over)),
        (Some(over), false) => {
            format!(", {} over the best known, {best} (lower bound {bound})", thousands(over))
        }
        (None, true) => format!("; the optimum is {best}"),
        (None, false) => format!("; the optimum is from {bound} to {best}"),
    })
}
