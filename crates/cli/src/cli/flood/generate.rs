//! `flood generate`.

use tilewright_core::{Options, Result};
use tilewright_flood::{Board, Level, Recipe, generate, solve};
use tilewright_formats::flood::{Record, to_json, write};

use super::sketch;
use crate::cli::args::Format;
use crate::cli::args::flood::GenerateArgs;
use crate::cli::generate::{self as shared, Plan};
use crate::cli::record;
use crate::cli::status::Outcome;
use crate::cli::terminal::Paint;
use crate::cli::words::counted;

pub fn run(args: &GenerateArgs) -> Outcome {
    let options = shared::options(&args.budget);
    let levels = generate(&recipe(args), &options)?;
    let plan = Plan::open(args.output.as_deref(), args.count, args.moves.is_some())?;
    let format = Format::choose(args.format, args.output.as_deref());
    let writer = Writer { format, paint: plan.output.paint(), width: plan.output.width() };
    let texts = (1..).zip(levels).map(|(index, level)| writer.write(index, &level?));
    plan.write(&args.budget, &options, texts)
}

fn recipe(args: &GenerateArgs) -> Recipe {
    let mut recipe = Recipe::new(args.size.0, args.size.1, args.colours);
    recipe.count = args.count;
    recipe.moves = args.moves.clone();
    recipe.rules.start = args.rules.start.unwrap_or_default();
    recipe.rules.wrap = args.rules.wrap;
    recipe.rules.diagonal = args.rules.diagonal;
    recipe.rules.free = args.rules.free;
    recipe
}

struct Writer {
    format: Format,
    paint: Paint,
    width: usize,
}

impl Writer {
    fn write(&self, index: usize, level: &Level) -> Result<String> {
        let board = level.problem.board();
        Ok(match self.format {
            Format::Text => framed(index, level, &self.grid(board)),
            Format::Csv => framed(index, level, &csv_grid(board)),
            Format::Json => json(index, level)?,
            Format::Lines => write::line(board)?,
            Format::Ufpr => write::ufpr(board)?,
            Format::Tatham => write::tatham(&level.problem, winnable_limit(level))?,
        })
    }

    fn grid(&self, board: &Board) -> String {
        let coloured =
            (self.paint != Paint::None).then(|| sketch::board(board, self.paint, self.width));
        coloured.flatten().map_or_else(|| write::grid(board), |lines| lines.join("\n"))
    }
}

/// A grid after a blank line, and under its solution as a comment, so that it still reads as a grid.
fn framed(index: usize, level: &Level, grid: &str) -> String {
    let solution = level.answer.as_ref().map(|answer| {
        let moves = write::spaced(&level.problem, &answer.moves);
        format!("# {}: {moves}\n", counted(answer.cost, "move"))
    });
    format!("{}{}{grid}", if index > 1 { "\n" } else { "" }, solution.unwrap_or_default())
}

/// Generated colours are numbers, which need no quotes.
fn csv_grid(board: &Board) -> String {
    let cell = |row, col| board.get(row, col).map_or(".", |colour| board.name(colour));
    let row = |row| (0..board.cols()).map(|col| cell(row, col)).collect::<Vec<_>>().join(",");
    (0..board.rows()).map(row).collect::<Vec<_>>().join("\n")
}

/// One object that reads both as a problem and as its answer.
fn json(index: usize, level: &Level) -> Result<String> {
    let problem = to_json(&level.problem);
    let Some(answer) = &level.answer else { return Ok(problem) };
    let answer = record::json(&Record::new(index, &level.problem, answer))?;
    Ok(format!("{},{}", &answer[..answer.len() - 1], &problem[1..]))
}

/// The par, or else the length of a quick solution.
fn winnable_limit(level: &Level) -> u64 {
    let mut quick = Options::default();
    quick.fast = true;
    level.answer.as_ref().map_or_else(|| solve(&level.problem, &quick).cost, |answer| answer.cost)
}
