//! `tilewright check`.

use std::path::PathBuf;

use clap::builder::ValueParser;
use clap::{ArgMatches, Args, FromArgMatches, ValueHint};
use serde::Serialize;

use super::{edges, flood};

#[derive(Args, Serialize)]
pub struct CheckArgs {
    /// A file that --certificate wrote, or several joined; `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    #[serde(skip)]
    pub certificates: PathBuf,

    /// Also confirm that they are about exactly this file's problems, under the rules given here
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub input: Option<PathBuf>,

    /// How to write the verdicts
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    #[serde(skip)]
    pub format: String,

    /// Seconds for each certificate, after which it is undecided [default: none]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<String>,

    /// Memory for the whole process, such as 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<String>,

    #[command(flatten)]
    #[serde(skip)]
    pub read: EitherReadArgs,
}

/// Both games' flags for reading an input, since only the certificates tell which game it is.
pub struct EitherReadArgs {
    pub flood: flood::ReadArgs,
    pub edges: edges::ReadArgs,
}

impl Args for EitherReadArgs {
    fn augment_args(mut command: clap::Command) -> clap::Command {
        let games = [
            (
                "Reading --input, for Flood-It",
                flood::ReadArgs::augment_args(clap::Command::default()),
            ),
            (
                "Reading --input, for the Tile Game",
                edges::ReadArgs::augment_args(clap::Command::default()),
            ),
        ];
        for (heading, game) in &games {
            for flag in game.get_arguments() {
                command = if command.get_arguments().any(|known| known.get_id() == flag.get_id()) {
                    // The games name different formats.
                    command.mut_arg(flag.get_id(), |flag| {
                        flag.value_parser(ValueParser::string()).help_heading(None)
                    })
                } else {
                    command.arg(flag.clone().help_heading(heading).requires("input"))
                };
            }
        }
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EitherReadArgs {
    fn from_arg_matches(given: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            flood: FromArgMatches::from_arg_matches(given)?,
            edges: FromArgMatches::from_arg_matches(given)?,
        })
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(given).map(|args| *self = args)
    }
}
