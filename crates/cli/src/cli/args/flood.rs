//! `tilewright flood`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use tilewright_flood::Start;
use tilewright_formats::flood::Format as InputFormat;

use super::{BatchArgs, BudgetArgs, DrawArgs, Format, SearchArgs, VerifyArgs, values};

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
        /// How to write the answers; `lines` holds only the moves, a board a line [default: text]
        #[arg(long)]
        format: Option<Format>,
        #[command(flatten)]
        read: ReadArgs,
        #[command(flatten)]
        search: SearchArgs,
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
  tilewright flood generate --size 10x10 --colours 5 --moves 12-14 --format tatham")]
    Generate(GenerateArgs),

    /// Draw a board and its solution as SVG, PNG or an animated GIF
    #[command(after_help = "\
Examples:
  tilewright flood draw board.txt -o solution.gif
  tilewright flood draw tiles.txt --index 7 --unsolved -o board.svg")]
    Draw {
        #[command(flatten)]
        draw: DrawArgs,
        #[command(flatten)]
        read: ReadArgs,
    },
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Where moves are played: top-left, top-right, bottom-left, bottom-right, centre or ROW,COL
    /// [default: the file's own, or top-left]
    #[arg(long, value_name = "CELL", conflicts_with = "free")]
    pub start: Option<Start>,

    /// Opposite sides of the board touch, as on a torus
    #[arg(long)]
    pub wrap: bool,

    /// Cells touch at their corners too
    #[arg(long)]
    pub diagonal: bool,

    /// A move may recolour any region, as in KAMI
    #[arg(long)]
    pub free: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// The input's format, where its content leaves a doubt
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::NAMES).try_map(|name| name.parse::<InputFormat>()))]
    pub input_format: Option<InputFormat>,

    /// The rows and columns of a screenshot's board, where the picture leaves a doubt
    #[arg(long, value_name = "RxC", value_parser = values::size)]
    pub size: Option<(usize, usize)>,

    #[command(flatten)]
    pub rules: RuleArgs,

    /// Also tell whether the game can be won in N moves
    #[arg(long, value_name = "N")]
    pub moves_left: Option<u64>,
}

#[derive(Args)]
pub struct ChallengeArgs {
    /// A square board on each line, with a character for each cell
    #[arg(default_value = "tiles.txt")]
    pub input: PathBuf,

    /// Write to this file [default: results.txt beside the input]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Where moves are played, as for `solve` [default: top-left]
    #[arg(long, value_name = "CELL")]
    pub start: Option<Start>,

    /// Report the time taken
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// Rows and columns
    #[arg(long, value_name = "RxC", value_parser = values::size)]
    pub size: (usize, usize),

    /// How many colours, from 2 to 255
    #[arg(long, alias = "colors", value_name = "K")]
    pub colours: usize,

    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,

    /// The par: make different boards whose proven optimum is K, or from A to B, and solve them
    #[arg(long, value_name = "K|A-B", value_parser = values::range)]
    pub moves: Option<RangeInclusive<u64>>,

    /// How to write the boards; `text` and `csv` are grids [default: text]
    #[arg(long)]
    pub format: Option<Format>,

    /// Write to this file; .json, .jsonl and .csv imply their format
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub rules: RuleArgs,

    #[command(flatten)]
    pub budget: BudgetArgs,
}
