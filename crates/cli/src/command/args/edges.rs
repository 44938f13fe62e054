//! `tilewright edges`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use serde::Serialize;
use tilewright_edges::Board;
use tilewright_formats::edges::Format as InputFormat;

use super::proof::{CertificateArgs, ExportArgs};
use super::style::EdgesStyleArgs;
use super::{BatchArgs, BudgetArgs, DrawArgs, SearchArgs, VerifyArgs};
use crate::command::format::Format;

#[derive(Subcommand)]
pub enum Command {
    /// Find the cheapest layout for every problem
    #[command(after_help = "\
Examples:
  tilewright edges solve problem.json
  tilewright edges solve tiles.csv --board 4x5 --time-limit 60
  tilewright edges solve pieces.txt --match equal --rim free --no-turn
  tilewright edges solve problems.jsonl -o answers.jsonl --resume
  tilewright edges solve problem.json --time-limit none --checkpoint progress")]
    Solve {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        proof: CertificateArgs,
        /// How to write the answers [default: text]
        #[arg(long, value_parser = Format::common())]
        format: Option<Format>,
        #[command(flatten)]
        read: ReadArgs,
        #[command(flatten)]
        search: SearchArgs,
        #[command(flatten)]
        onward: OnwardArgs,
    },

    /// Ask for the tiles one value at a time, then solve
    #[command(after_help = "\
Examples:
  tilewright edges prompt
  tilewright edges prompt --board 2x3 < values.txt")]
    Prompt(PromptArgs),

    /// Score layouts by the rules alone
    #[command(after_help = "\
Examples:
  tilewright edges verify problems.jsonl answers.jsonl
  tilewright edges verify pieces.txt my-board.txt --compare")]
    Verify {
        #[command(flatten)]
        verify: VerifyArgs,
        #[command(flatten)]
        read: ReadArgs,
    },

    /// Count the perfect layouts of a matching puzzle
    #[command(after_help = "\
Examples:
  tilewright edges count puzzle.csv --list
  tilewright edges count pieces.txt --part 3/16 --format json")]
    Count(CountArgs),

    /// Add up the parts of a count
    #[command(after_help = "\
Examples:
  tilewright edges merge part-1.json part-2.json --format json")]
    Merge(MergeArgs),

    /// Make random tiles, or matching puzzles that have a solution
    #[command(after_help = "\
Examples:
  tilewright edges generate --board 4x4 --count 100 -o problems.jsonl
  tilewright edges generate --board hex:1 --match equal --colours 5 --unique")]
    Generate(GenerateArgs),

    /// Write a problem for a SAT solver, or for a solver of integer programs
    #[command(after_help = "\
Examples:
  tilewright edges export problem.json -o problem.cnf --at-most 17
  tilewright edges export problem.json -o problem.lp")]
    Export {
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        read: ReadArgs,
    },

    /// Draw the best layout as SVG, PNG, PDF or an animated GIF
    #[command(after_help = "\
Examples:
  tilewright edges draw problem.json -o layout.svg
  tilewright edges draw puzzle.csv --cut-out --pictures art -o cards.pdf
  tilewright edges draw puzzle.csv --unsolved -o tiles.png")]
    Draw {
        #[command(flatten)]
        draw: DrawArgs,
        #[command(flatten)]
        style: EdgesStyleArgs,
        #[command(flatten)]
        read: ReadArgs,
    },
}

#[derive(Args, Serialize)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// What a seam costs: the `difference` of its edges, or 1 unless they are `equal` or `opposite`
    #[arg(long, value_name = "RULE")]
    #[arg(value_parser = PossibleValuesParser::new(["difference", "equal", "opposite"]))]
    r#match: Option<String>,

    /// What the outside shows, or `free` where outer edges don't count
    #[arg(long, value_name = "VALUE|free", allow_negative_numbers = true)]
    rim: Option<String>,

    /// Tiles may not be turned
    #[arg(long)]
    no_turn: bool,
}

#[derive(Args, Serialize)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// The input's format, where its content leaves a doubt
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::NAMES))]
    input_format: Option<String>,

    /// The board for a bare list of tiles: RxC, hex:RADIUS, triangle:SIDE or hex-of-triangles:SIDE
    /// [default: the one that holds them exactly]
    #[arg(long, value_name = "RxC")]
    board: Option<String>,

    /// The order in which a table lists a tile's edges, such as NESW or NSWE
    #[arg(long, value_name = "ORDER")]
    edge_order: Option<String>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Tiles may be turned, even in a format whose tiles usually may not
    #[arg(long, conflicts_with = "no_turn")]
    turn: bool,

    /// Pin the tiles that this file of `piece col row turns` lines places
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub hints: Option<PathBuf>,

    /// Ignore the input's own pins
    #[arg(long = "no-pins")]
    ignore_pins: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Long searches")]
pub struct OnwardArgs {
    /// Start from the layouts in this file of answers, and never return a worse one
    #[arg(long, value_name = "ANSWERS")]
    pub from: Option<PathBuf>,

    /// Keep the search's progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub struct PromptArgs {
    /// The board: RxC, hex:RADIUS, triangle:SIDE or hex-of-triangles:SIDE
    #[arg(long, value_name = "RxC", default_value = "2x2")]
    pub board: Board,

    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args, Serialize)]
pub struct CountArgs {
    #[command(flatten)]
    #[serde(skip)]
    pub batch: BatchArgs,

    /// How to write the counts [default: text]
    #[arg(long, value_parser = Format::common())]
    #[serde(skip)]
    pub format: Option<Format>,

    /// Print each distinct layout as it is found, before the count
    #[arg(long, conflicts_with = "resume")]
    #[serde(skip)]
    pub list: bool,

    /// Count only part K of N of each puzzle; `merge` adds the parts up
    #[arg(long, value_name = "K/N", conflicts_with = "resume")]
    part: Option<String>,

    /// Keep the count's progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "list")]
    #[serde(skip)]
    pub checkpoint: Option<PathBuf>,

    #[command(flatten)]
    #[serde(skip)]
    pub read: ReadArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The JSON answers of `count --part`, or - for standard input
    #[arg(value_name = "PARTS", required = true)]
    pub parts: Vec<PathBuf>,

    /// How to write the counts [default: text]
    #[arg(long, value_parser = Format::common())]
    pub format: Option<Format>,

    /// Write to this file; .json and .csv imply their formats
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args, Serialize)]
pub struct GenerateArgs {
    /// The board: RxC, hex:RADIUS, triangle:SIDE or hex-of-triangles:SIDE
    #[arg(long, value_name = "RxC")]
    board: String,

    /// How many problems
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// How many values edges take [default: 10, or what suits a matching puzzle's size]
    #[arg(long, alias = "colors", value_name = "K")]
    colours: Option<usize>,

    /// Make matching puzzles with exactly one solution; implies --match equal
    #[arg(long)]
    unique: bool,

    /// Name the colours; under --match opposite, the pictures. Implies --match equal
    #[arg(long, value_name = "NAME,...")]
    symbols: Option<String>,

    /// Give each matching puzzle a difficulty, and put the easiest first; implies --match equal
    #[arg(long)]
    graded: bool,

    /// How to write the problems; `text` and `csv` are a bare table of tiles [default: json]
    #[arg(long, value_parser = Format::common())]
    #[serde(skip)]
    pub format: Option<Format>,

    /// Write to this file; .csv implies its format
    #[arg(long, short, value_name = "FILE")]
    #[serde(skip)]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}
