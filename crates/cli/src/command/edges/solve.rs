//! How `edges solve` shows an answer.

use tilewright_edges::{Answer, Match, Problem};
use tilewright_formats::text::printable;
use tilewright_library::edges::Breakdown;
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Edges, Game};

use super::sketch::Sketch;
use crate::command::run::Style;
use crate::command::solve::Shown;

impl Shown for Edges {
    fn headline(problem: &Problem, answer: &Answer) -> String {
        match (problem.rules().matching, answer.cost) {
            (Match::Difference, cost) => Self::spell_cost(cost.into()),
            (_, 0) => "a perfect layout".into(),
            (_, cost) => counted(cost, "mismatch"),
        }
    }

    fn lines(problem: &Problem, answer: &Answer, style: &Style) -> Vec<String> {
        let mut lines = Vec::new();
        if problem.rules().matching != Match::Difference && answer.lower_bound > 0 {
            let reason = answer.reason.as_deref().map(|reason| format!(": {}", printable(reason)));
            lines.push(format!("No perfect layout exists{}", reason.unwrap_or_default()));
        }
        lines.extend(Sketch::numbered(problem, &answer.layout, style.paint).describe(style.width));
        lines.extend(Breakdown::new(problem, &answer.layout).map(|parts| explain(parts, answer)));
        lines
    }
}

fn explain(parts: Breakdown, answer: &Answer) -> String {
    let [seams, rim, left_out, spare] =
        [parts.seams, parts.rim, parts.left_out, parts.unavoidable].map(thousands);
    let mut text = format!("Seams {seams}, rim {rim}");
    if parts.left_out > 0 {
        text += &format!(", tiles left out {left_out}");
    }
    if parts.unavoidable > 0 {
        let [cost, bound] = [answer.cost, answer.lower_bound]
            .map(|whole| thousands(whole.saturating_sub(parts.unavoidable)));
        text += &format!(
            "\nNo layout avoids {spare} for spare tiles; beyond that, the cost is {cost} and the \
             bound {bound}"
        );
    }
    text
}
