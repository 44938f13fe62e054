//! `edges solve`: what it may go on from, and how it shows an answer.

use tilewright_edges::{Answer, Match, Problem};
use tilewright_formats::text::printable;
use tilewright_library::edges::{Breakdown, Layouts, Onward};
use tilewright_library::words::{counted, thousands};
use tilewright_library::{Edges, Game, Settings};

use super::sketch::Sketch;
use crate::command::args::BatchArgs;
use crate::command::args::edges::OnwardArgs;
use crate::command::args::proof::CertificateArgs;
use crate::command::checkpoint;
use crate::command::format::Format;
use crate::command::input::Input;
use crate::command::run::{Selection, Style};
use crate::command::solve::{Shown, run_with};
use crate::command::status::Outcome;

pub fn run(
    mut selection: Selection<Edges>,
    batch: &BatchArgs,
    proof: &CertificateArgs,
    format: Option<Format>,
    onward: &OnwardArgs,
    settings: &Settings,
) -> Outcome {
    let from = onward.from.as_deref().map(Input::new);
    let layouts = from.as_ref().map(|from| from.read(Layouts::read)).transpose()?;
    let layouts = layouts.zip(from.as_ref().map(Input::name));
    selection.other_inputs.extend(from);
    checkpoint::keep(onward.checkpoint.as_deref(), batch, |checkpoint| {
        run_with(selection, batch, proof, format, settings, move |reading, job, earlier, watch| {
            let (mut known, mut warning) = (Vec::from_iter(earlier), None);
            if let Some((layouts, file)) = &layouts {
                let best = layouts.best(job.index, &reading.problem);
                let (layout, note) = best.map_err(|error| error.in_file(file))?;
                known.extend(layout);
                warning = note.map(|note| note.in_file(file));
            }
            let checkpoint = checkpoint.as_deref().map(|file| (file, job.index));
            let onward = Onward { known: &known, checkpoint, cluster: None };
            let mut solved = reading.solve_onward(job.options, onward, watch)?;
            solved.notes.extend(warning);
            Ok(solved)
        })
    })
}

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
