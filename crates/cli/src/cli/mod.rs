//! The `tilewright` command: arguments, files and the terminal. The games' crates do the rest.

mod args;
mod console;
mod draw;
mod edges;
mod flood;
mod game;
mod generate;
mod input;
mod interrupt;
mod manual;
mod output;
mod progress;
mod record;
mod run;
mod status;
mod terminal;
mod verify;
mod words;

use std::ffi::OsString;

use clap::Parser;

use args::{Cli, Command, ServeArgs};
use output::Output;
use status::{Outcome, Status, Stop};

/// Runs a command line, whose first word is the program's name, and returns the exit status.
/// It takes over Ctrl-C, so a process calls it once.
pub fn run(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> u8 {
    let outcome = match Cli::try_parse_from(args) {
        Ok(cli) => dispatch(cli.command),
        Err(usage) => explain(&usage),
    };
    let status = match outcome {
        Ok(_) if interrupt::happened() => {
            terminal::note("interrupted");
            Status::Interrupted
        }
        Ok(status) => status,
        Err(Stop::ClosedPipe) => Status::Answered,
        Err(Stop::Error(error)) => {
            terminal::error(error.note().spelled(tilewright_core::Setting::as_flag));
            Status::Refused
        }
    };
    status as u8
}

fn dispatch(command: Command) -> Outcome {
    interrupt::listen();
    match command {
        Command::Flood(command) => flood::run(command),
        Command::Edges(command) => edges::run(command),
        Command::Serve(args) => serve(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    }
}

/// Prints the help, the version or a fault of usage.
fn explain(usage: &clap::Error) -> Outcome {
    if usage.use_stderr() {
        drop(usage.print());
        return Ok(Status::Refused);
    }
    let text = usage.render();
    let is_plain = terminal::Paint::of_stdout() == terminal::Paint::None;
    Output::print(if is_plain { text.to_string() } else { text.ansi().to_string() })
}

fn serve(args: &ServeArgs) -> Outcome {
    // The page is worth serving even if nobody reads its address.
    let announce = |address| drop(Output::print(format!("Serving on http://{address}\n")));
    tilewright_web::serve(args.port, &args.budget.options(), announce)?;
    Ok(Status::Answered)
}
