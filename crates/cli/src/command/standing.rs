//! How text names a problem, and says how good its answer is known to be.

use tilewright_formats::text::printable;
use tilewright_library::words::thousands;
use tilewright_library::{Game, Marks, Score, Totals};

use super::terminal::{GOOD, Paint, UNSURE};

/// How text opens what it says of one problem: `Board 7 (its name)`.
pub fn heading<G: Game>(index: usize, name: Option<&str>) -> String {
    let (initial, rest) = G::NOUN.split_at(1);
    let name = name.map(|name| format!(" ({})", printable(name)));
    format!("{}{rest} {index}{}", initial.to_uppercase(), name.unwrap_or_default())
}

/// `optimal`, or the bound and the gap.
pub fn of_score(score: Score, paint: Paint) -> String {
    if score.optimal() {
        return paint.styled(GOOD, "optimal");
    }
    let state = paint.styled(UNSURE, if score.interrupted { "interrupted" } else { "unproven" });
    let [bound, gap] = [score.lower_bound, score.cost - score.lower_bound].map(thousands);
    format!("{state} (lower bound {bound}, gap {gap})")
}

/// The same for many answers.
pub fn of_totals(totals: &Totals, paint: Paint) -> String {
    if totals.proven == totals.answers {
        return paint.styled(GOOD, "all optimal");
    }
    let [proven, answers] = [totals.proven, totals.answers].map(thousands);
    let [bound, gap] = [totals.lower_bound, totals.cost - totals.lower_bound].map(thousands);
    format!("{proven} of {answers} proven optimal (lower bound {bound}, gap {gap})")
}

/// What follows the standing of an answer whose problem may have been misread.
pub fn of_reading(marks: &Marks, paint: Paint) -> String {
    match marks.doubts.is_empty() {
        true => String::new(),
        false => format!(", {}", paint.styled(UNSURE, "for a reading that is in doubt")),
    }
}
