//! `tilewright flood`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use serde::Serialize;
use tilewright_flood::{Grade, Lattice};
use tilewright_formats::flood::Format as InputFormat;

use super::proof::{CertificateArgs, ExportArgs};
use super::style::FloodStyleArgs;
use super::{BatchArgs, BudgetArgs, DrawArgs, SearchArgs, VerifyArgs};
use crate::command::format::Format;

#[derive(Subcommand)]
pub enum Command {
    /// Solve the 1,000-board challenge: write results.txt beside the input, and print the total
    #[command(after_help = "\
Examples:
  tilewright flood challenge
  tilewright flood challenge examples/tiles.txt --fast -o quick.txt")]
    Challenge(ChallengeArgs),

    /// Find the shortest sequence of moves for every board
    #[command(after_help = "\
Examples:
  tilewright flood solve screenshot.png --moves-left 12
  tilewright flood solve 3x3:012120201,4
  tilewright flood solve board.txt --start centre --time-limit 60
  tilewright flood solve boards.txt -o answers.jsonl --resume")]
    Solve {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        proof: CertificateArgs,
        /// How to write the answers; `lines` holds only the moves, a board a line [default: text]
        #[arg(long)]
        format: Option<Format>,
        #[command(flatten)]
        read: ReadArgs,
        #[command(flatten)]
        search: SearchArgs,
    },

    /// Give each first move's cost, the number of optimal solutions, and the board's difficulty
    #[command(
        alias = "analyze",
        after_help = "\
Examples:
  tilewright flood analyse examples/grid.txt
  tilewright flood analyse levels.jsonl -o levels.csv"
    )]
    Analyse {
        #[command(flatten)]
        batch: BatchArgs,
        /// How to write the analyses: text, json, csv or excel [default: text]
        #[arg(long, hide_possible_values = true)]
        format: Option<Format>,
        #[command(flatten)]
        read: ReadArgs,
        #[command(flatten)]
        budget: BudgetArgs,
    },

    /// Replay answers by the rules alone: ours, a results.txt, or a player's moves
    #[command(after_help = "\
Examples:
  tilewright flood verify tiles.txt results.txt
  tilewright flood verify board.txt '2 1 3 2' --compare")]
    Verify {
        #[command(flatten)]
        verify: VerifyArgs,
        #[command(flatten)]
        read: ReadArgs,
    },

    /// Make boards, at random or with a proven par
    #[command(after_help = "\
Examples:
  tilewright flood generate --size 14x14 --colours 6 --count 1000 --format lines -o tiles.txt
  tilewright flood generate --size 10x10 --colours 5 --moves 12-14 --format tatham
  tilewright flood generate --size 12x12 --colours 6 --moves 10-22 --count 100 --graded -o pack.jsonl")]
    Generate(GenerateArgs),

    /// Write a formula that a SAT solver can satisfy exactly if so many moves win
    #[command(after_help = "\
Examples:
  tilewright flood export board.txt -o board.cnf --at-most 20")]
    Export {
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        read: ReadArgs,
    },

    /// Draw a board and its solution as SVG, PNG, PDF or an animated GIF
    #[command(after_help = "\
Examples:
  tilewright flood draw board.txt -o solution.gif --pace 2
  tilewright flood draw screenshot.png --free --steps -o steps.png
  tilewright flood draw tiles.txt --index 7 --unsolved -o board.svg")]
    Draw {
        #[command(flatten)]
        draw: DrawArgs,
        #[command(flatten)]
        style: FloodStyleArgs,
        #[command(flatten)]
        read: ReadArgs,
    },
}

#[derive(Args, Serialize)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Where moves are played: top-left, top-right, bottom-left, bottom-right, centre, ROW,COL, or
    /// on a graph a cell's number [default: the file's own, or top-left]
    #[arg(long, value_name = "CELL", conflicts_with = "free")]
    start: Option<String>,

    /// The shape of the cells [default: the file's own, or square]
    #[arg(long, value_name = "SHAPE")]
    #[arg(value_parser = PossibleValuesParser::new(Lattice::ALL.iter().map(|lattice| lattice.name())))]
    lattice: Option<String>,

    /// Opposite sides of the board touch, as on a torus
    #[arg(long)]
    wrap: bool,

    /// Cells touch at their corners too
    #[arg(long)]
    diagonal: bool,

    /// A move may recolour any region, as in KAMI
    #[arg(long)]
    free: bool,

    /// The board must end in this colour, which need not be on it
    #[arg(long, value_name = "COLOUR")]
    finish: Option<String>,
}

#[derive(Args, Serialize)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// The input's format, where its content leaves a doubt
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::NAMES))]
    input_format: Option<String>,

    /// The rows and columns of a screenshot's board, where the picture leaves a doubt
    #[arg(long, value_name = "RxC")]
    size: Option<String>,

    /// How many colours a screenshot's board has, where the picture leaves a doubt
    #[arg(long, alias = "colors", value_name = "K")]
    colours: Option<usize>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Also tell whether the game can be won in N moves
    #[arg(long, value_name = "N")]
    moves_left: Option<u64>,
}

#[derive(Args, Serialize)]
pub struct ChallengeArgs {
    /// A square board on each line, with a character for each cell
    #[arg(default_value = "tiles.txt")]
    #[serde(skip)]
    pub input: PathBuf,

    /// Write to this file [default: results.txt beside the input]
    #[arg(long, short, value_name = "FILE")]
    #[serde(skip)]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    #[serde(skip)]
    pub proof: CertificateArgs,

    /// Where moves are played, as for `solve` [default: top-left]
    #[arg(long, value_name = "CELL")]
    start: Option<String>,

    /// Report the time taken
    #[arg(long)]
    #[serde(skip)]
    pub stats: bool,

    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args, Serialize)]
pub struct GenerateArgs {
    /// Rows and columns
    #[arg(long, value_name = "RxC")]
    size: String,

    /// How many colours, from 2 to 255
    #[arg(long, alias = "colors", value_name = "K")]
    colours: usize,

    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// The par: make different boards whose proven optimum is K, or from A to B, and solve them
    #[arg(long, value_name = "K|A-B")]
    moves: Option<String>,

    /// Make a pack in rising difficulty, with pars spread over the range of --moves
    #[arg(long)]
    graded: bool,

    /// Pick each board from several: the easiest, the middle one or the hardest
    #[arg(long, value_name = "GRADE")]
    #[arg(value_parser = PossibleValuesParser::new(Grade::ALL.iter().map(|grade| grade.name())))]
    difficulty: Option<String>,

    /// How to write the boards; `text` and `csv` are grids [default: text]
    #[arg(long)]
    #[serde(skip)]
    pub format: Option<Format>,

    /// Write to this file; .json, .jsonl and .csv imply their format
    #[arg(long, short, value_name = "FILE")]
    #[serde(skip)]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}
