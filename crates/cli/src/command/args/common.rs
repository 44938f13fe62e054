//! The flags that both games take.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use super::shard::Shard;
use crate::command::format::Format;

/// The machine and the time that a search may use.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    /// Seconds for each problem, or `none` [default: 10, but none for `challenge` and `count`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<String>,

    /// Memory for the whole process, such as 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<String>,

    /// Threads to use [default: every core]
    #[arg(long, short = 'j', value_name = "N")]
    threads: Option<String>,

    /// The seed of every random choice [default: 0, but `generate` draws one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

/// A budget, or one quick pass.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Budget")]
pub struct SearchArgs {
    #[command(flatten)]
    budget: BudgetArgs,

    /// One short pass of fixed effort, with no proof and no clock; always gives the same bytes
    #[arg(long)]
    fast: bool,
}

/// Many problems in, and their answers out.
#[derive(Args)]
pub struct BatchArgs {
    /// Files, or `-` for standard input; for Flood-It also game IDs and screenshots
    #[arg(required = true, value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,

    /// Write to this file; .json, .jsonl and .csv imply their format
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Go on from the JSON answers that the output file holds
    #[arg(long, requires = "output")]
    pub resume: bool,

    /// With --resume, search again where an answer is unproven, and keep what is better
    #[arg(long, requires = "resume")]
    pub improve: bool,

    /// Report a bad problem, answer the rest, and exit 2
    #[arg(long)]
    pub keep_going: bool,

    /// Only problems K, K+N, K+2N, ...
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// Add the seconds that each answer took
    #[arg(long)]
    pub stats: bool,
}

/// Answers to hold against their problems.
#[derive(Args)]
pub struct VerifyArgs {
    /// The problems: a file, or `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: PathBuf,

    /// The answers: a file, or `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub answers: PathBuf,

    /// Solve each problem too, and tell how far its answer is from the optimum
    #[arg(long)]
    pub compare: bool,

    /// How to write the verdicts [default: text]
    #[arg(long, value_parser = Format::common())]
    pub format: Option<Format>,

    /// Write to this file; .json, .jsonl and .csv imply their format
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The answers are only those to problems K, K+N, K+2N, ...
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    #[command(flatten)]
    pub search: SearchArgs,
}

/// One problem in, and a picture out.
#[derive(Args)]
pub struct DrawArgs {
    /// A file, or `-` for standard input; for Flood-It also a game ID or a screenshot
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: PathBuf,

    /// The picture: .svg, .png, .pdf, or .gif for an animation of the solution
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,

    /// Which of the input's problems to draw [default: 1]
    #[arg(long, value_name = "N")]
    pub index: Option<NonZeroUsize>,

    /// Draw the problem as it is given, without solving it; a .json file then holds it as it was read
    #[arg(long)]
    pub unsolved: bool,

    #[command(flatten)]
    pub search: SearchArgs,
}
