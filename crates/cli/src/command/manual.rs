//! Shell completions and the man page, both made from the definitions behind `--help`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use tilewright_core::Error;

use super::args::Cli;
use super::output::Output;
use super::status::Outcome;

pub fn completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tilewright", &mut script);
    Output::print(script)
}

/// One page, with a section for each command.
pub fn man_page() -> Outcome {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let mut page = Vec::new();
    write_page(&root, &mut page).map_err(Error::from)?;
    Output::print(page)
}

fn write_page(root: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(root.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    write_verbatim(root, page)?;
    root.get_subcommands().try_for_each(|command| write_command(command, page))
}

fn write_command(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_command(command, page));
    }
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    Roff::new().control("SH", [name.as_str()]).to_writer(page)?;
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    page.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
    write_verbatim(command, page)
}

/// The examples that end a command's help, line for line.
fn write_verbatim(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(page)
}
