//! The `tilewright` command: arguments, files and the terminal. The library does the rest.

mod allocator;
mod args;
mod certify;
mod check;
mod checkpoint;
mod console;
mod draw;
mod edges;
mod export;
mod flood;
mod format;
mod generate;
mod input;
mod manual;
mod output;
mod progress;
mod run;
mod signals;
mod solve;
mod standing;
mod status;
mod terminal;
mod verify;

use std::ffi::OsString;

use clap::Parser;
use tilewright_library::Flood;

use args::{Cli, Command, ServeArgs};
use output::Output;
use status::{Outcome, Status, Stop};

/// Runs a command line, whose first word is the program's name, and returns the exit status.
/// It takes over the signals that stop a process, and may die by one, so a process calls it once.
pub fn run(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> u8 {
    terminal::prepare();
    let outcome = match Cli::try_parse_from(args) {
        Ok(cli) => dispatch(cli.command),
        Err(usage) => explain(&usage),
    };
    let status = match outcome {
        Ok(_) if signals::interrupted() => {
            terminal::note("interrupted");
            Status::Interrupted
        }
        Ok(status) => status,
        Err(Stop::ClosedPipe) => Status::Answered,
        Err(Stop::Error(error)) => {
            terminal::tell(error.note());
            Status::Refused
        }
    };
    signals::pass_on();
    status as u8
}

fn dispatch(command: Command) -> Outcome {
    signals::listen(output::remove_unfinished);
    match command {
        Command::Flood(command) => flood::run(command),
        Command::Edges(command) => edges::run(command),
        Command::Check(args) => check::run(&args),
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
    let options = signals::stoppable(args::settings::<Flood>(&args.budget)?.options());
    // The page is worth serving even if nobody reads its address.
    let announce = |address| drop(Output::print(format!("Serving on http://{address}\n")));
    tilewright_web::serve(args.port, &options, announce)?;
    Ok(Status::Answered)
}
