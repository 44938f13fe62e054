//! The `tilewright` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    tilewright::command::run(std::env::args_os()).into()
}
