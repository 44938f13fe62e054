//! `flood generate`.

use tilewright_core::Result;
use tilewright_flood::{Lattice, Problem};
use tilewright_formats::flood::write;
use tilewright_library::words::counted;
use tilewright_library::{Flood, Level};

use super::sketch;
use crate::command::args::flood::GenerateArgs;
use crate::command::args::settings;
use crate::command::format::Format;
use crate::command::generate;
use crate::command::output::Output;
use crate::command::status::Outcome;
use crate::command::terminal::Paint;

pub fn run(args: &GenerateArgs) -> Outcome {
    let (settings, path) = (settings::<Flood>(args)?, args.output.as_deref());
    // A grid cannot hold these rules.
    let is_plain =
        settings.finish.is_none() && settings.lattice.unwrap_or_default() == Lattice::Square;
    let format = if is_plain { Format::Text } else { Format::Json }.unless(args.format, path);
    generate::run(&settings, path, |index, level, output| spell(index, level, format, output))
}

fn spell(index: usize, level: &Level<Flood>, format: Format, output: &Output) -> Result<String> {
    let problem = &level.problem;
    match format {
        Format::Text => Ok(framed(index, level, &grid(problem, output)?)),
        Format::Csv | Format::Excel => Ok(framed(index, level, &csv_grid(problem)?)),
        Format::Json => level.to_json(index),
        Format::Lines => write::line(problem),
        Format::Ufpr => write::ufpr(problem),
        Format::Tatham => write::tatham(problem, level.fair_cost()),
    }
}

fn grid(problem: &Problem, output: &Output) -> Result<String> {
    let (text, paint) = (write::grid(problem)?, output.paint());
    let coloured = (paint != Paint::None).then(|| sketch::board(problem, paint, output.width()));
    Ok(coloured.flatten().map_or(text, |lines| lines.join("\n")))
}

/// A grid after a blank line, and under its solution as a comment, so that it still reads as a grid.
fn framed(index: usize, level: &Level<Flood>, grid: &str) -> String {
    let solution = level.answer.as_ref().map(|answer| {
        let moves = write::spaced(&level.problem, &answer.moves);
        let difficulty = level.difficulty.map(|value| format!(", difficulty {value:.2}"));
        format!("# {}{}: {moves}\n", counted(answer.cost, "move"), difficulty.unwrap_or_default())
    });
    format!("{}{}{grid}", if index > 1 { "\n" } else { "" }, solution.unwrap_or_default())
}

/// Generated colours are numbers, which need no quotes.
fn csv_grid(problem: &Problem) -> Result<String> {
    let board = write::plain(problem, "CSV")?;
    let cell = |row, col| board.get(row, col).map_or(".", |colour| board.name(colour));
    let row = |row| (0..board.cols()).map(|col| cell(row, col)).collect::<Vec<_>>().join(",");
    Ok((0..board.rows()).map(row).collect::<Vec<_>>().join("\n"))
}
