//! The command line. The doc comments here are the text of `--help` and of the man page.

mod common;
pub mod edges;
pub mod flood;
mod values;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

pub use common::{BatchArgs, BudgetArgs, DrawArgs, Format, SearchArgs, VerifyArgs};
pub use values::Shard;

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
  1    verify found a wrong answer
  2    bad input, bad usage or a failed write
  130  interrupted")]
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
