//! The command line. The doc comments here are the text of `--help` and of the man page.
//!
//! A flag that is one of the library's settings has its name, and its value is passed on as it was
//! typed. So a struct that is `Serialize` holds settings, but for the fields that it skips.

pub mod check;
mod common;
pub mod edges;
pub mod flood;
pub mod proof;
mod shard;
mod style;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use serde::Serialize;
use serde_json::Value;
use tilewright_core::{Error, Result};
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Settings};

pub use common::{BatchArgs, BudgetArgs, DrawArgs, SearchArgs, VerifyArgs};
pub use shard::Shard;

/// The settings that some structs of flags hold, whose memory limit is for this process.
pub fn settings<G: Game>(flags: impl Serialize) -> Result<Settings> {
    let flags = serde_json::to_value(flags).map_err(|error| Error::new(error.to_string()))?;
    let settings = Settings::new::<G>(Scope::ALL, given(String::new(), flags))?;
    super::allocator::fit(&settings.options());
    Ok(settings)
}

/// The flags that were given, where `--no-turn` is the switch `turn`, off.
fn given(name: String, value: Value) -> Vec<(String, Value)> {
    match (name.strip_prefix("no_"), value) {
        (_, Value::Null | Value::Bool(false)) => Vec::new(),
        (_, Value::Object(flags)) => flags.into_iter().flat_map(|(n, v)| given(n, v)).collect(),
        (_, Value::Array(groups)) if name.is_empty() => {
            groups.into_iter().flat_map(|group| given(String::new(), group)).collect()
        }
        (Some(switch), _) => vec![(switch.into(), false.into())],
        (None, value) => vec![(name, value)],
    }
}

/// Solves Flood-It and the Tile Game, with a proven lower bound on every answer
#[derive(Parser)]
#[command(name = "tilewright", bin_name = "tilewright", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  tilewright flood challenge tiles.txt
  tilewright flood solve screenshot.png
  tilewright edges solve tiles.json
  tilewright serve

Exit status:
  0    answered, proven or not
  1    verify found a wrong answer, or check could not confirm a claim
  2    bad input, bad usage or a failed write
  130  interrupted by Ctrl-C; after SIGTERM or SIGHUP it saves likewise, and dies by the signal")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Flood-It: turn a board into one colour in the fewest moves
    #[command(subcommand)]
    Flood(flood::Command),

    /// The Tile Game and edge-matching puzzles: lay tiles so that touching edges agree
    #[command(subcommand)]
    Edges(edges::Command),

    /// Confirm every claim in a file of certificates, with no help from the solvers
    #[command(after_help = "\
Examples:
  tilewright flood challenge tiles.txt --certificate proofs.jsonl
  tilewright check proofs.jsonl --input tiles.txt")]
    Check(Box<check::CheckArgs>),

    /// Play and solve both games on a web page, served on 127.0.0.1
    #[command(after_help = "Examples:\n  tilewright serve\n  tilewright serve --port 0")]
    Serve(ServeArgs),

    /// Print the completion script for a shell
    #[command(after_help = "\
Examples:
  tilewright completions bash > ~/.local/share/bash-completion/completions/tilewright
  tilewright completions fish > ~/.config/fish/completions/tilewright.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },

    /// Print the man page
    #[command(after_help = "Examples:\n  tilewright man | man -l -")]
    Man,
}

#[derive(Args)]
pub struct ServeArgs {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 8419)]
    pub port: u16,

    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn examples(command: &clap::Command) -> Vec<String> {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let own = help.lines().filter(|line| line.starts_with("  tilewright ")).map(String::from);
        let all: Vec<_> = own.chain(command.get_subcommands().flat_map(examples)).collect();
        assert!(!all.is_empty(), "{} has no examples", command.get_name());
        all
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        Cli::command().debug_assert();
        for example in examples(&Cli::command()) {
            // Every second piece lies between quotes, and is one word.
            let words = example.split('\'').enumerate().flat_map(|(place, piece)| {
                if place % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            });
            let parsed =
                Cli::try_parse_from(words.take_while(|word| !["|", ">", "<"].contains(word)));
            assert!(parsed.is_ok(), "{example}: {}", parsed.err().unwrap());
        }
    }
}
