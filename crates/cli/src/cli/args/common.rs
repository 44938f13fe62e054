//! The flags that both games take.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use tilewright_core::Options;

use super::values::{self, Shard, TimeLimit};
use crate::cli::interrupt;

/// The machine and the time that a search may use.
#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    /// Seconds for each problem, or `none` [default: 10, but none for `challenge` and `count`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<TimeLimit>,

    /// Memory for the whole process, such as 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory_limit: Option<u64>,

    /// Threads to use [default: every core]
    #[arg(long, short = 'j', value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,

    /// The seed of every random choice [default: 0, but `generate` draws one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl BudgetArgs {
    /// The options of a search. From here on, Ctrl-C cancels it.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit.map_or(options.time_limit, |limit| limit.0);
        options.memory_limit = self.memory_limit;
        options.threads = self.threads;
        options.seed = self.seed.unwrap_or(options.seed);
        options.cancel = interrupt::switch();
        options
    }

    /// The same options, with no clock unless the flag gives one.
    pub fn unhurried(&self, mut options: Options) -> Options {
        options.time_limit = self.time_limit.and_then(|limit| limit.0);
        options
    }
}

/// A budget, or one quick pass.
#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub struct SearchArgs {
    #[command(flatten)]
    pub budget: BudgetArgs,

    /// One short pass of fixed effort, with no proof and no clock; always gives the same bytes
    #[arg(long)]
    fast: bool,
}

impl SearchArgs {
    pub fn options(&self) -> Options {
        let mut options = self.budget.options();
        options.fast = self.fast;
        options
    }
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

impl BatchArgs {
    /// The format that was asked for, or that the other flags imply.
    pub fn format(&self, asked: Option<Format>) -> Format {
        let asked = asked.or(self.resume.then_some(Format::Json));
        Format::choose(asked, self.output.as_deref())
    }
}

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Lines,
    Ufpr,
    Tatham,
}

impl Format {
    /// The format that was asked for, or else the one in the output's name, or else text.
    pub fn choose(asked: Option<Self>, output: Option<&Path>) -> Self {
        asked.or_else(|| Self::of_name(output?)).unwrap_or(Self::Text)
    }

    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    /// Parses only the formats that every command writes.
    pub fn common() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(["text", "json", "csv"])
            .try_map(|name| Self::from_str(&name, false))
    }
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

    /// The picture: .svg, .png, or .gif for an animation of the solution
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,

    /// Which of the input's problems to draw [default: 1]
    #[arg(long, value_name = "N")]
    pub index: Option<NonZeroUsize>,

    /// Draw the problem as it is given, without solving it
    #[arg(long)]
    pub unsolved: bool,

    #[command(flatten)]
    pub search: SearchArgs,
}
