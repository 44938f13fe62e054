//! The `tilewright` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    tilewright::cli::run(std::env::args_os()).into()
}
